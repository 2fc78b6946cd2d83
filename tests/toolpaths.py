"""Slice with PrusaSlicer and measure its G-code. Nothing here shares code with the checks."""

import re
import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection
from PIL import Image, ImageDraw
from scipy import ndimage
from trimesh.transformations import translation_matrix

from support import as_mesh, bounds, program

OUTER = ("External perimeter", "Overhang perimeter")
SPARSE = ("Internal infill", "Skirt/Brim", "Custom")
BED_MIDDLE = 150.0
# Only the outer beads of a thread count, and the rest is slow to slice.
WALLS_ONLY = ("--fill-density=0", "--top-solid-layers=0", "--bottom-solid-layers=1")
# The search for a hidden place for the seam takes seconds for each plate.
REAR_SEAM = "--seam-position=rear"
# This takes a third of the time, and changes a weight by about 1 %.
ROUGHLY = (
    *("--perimeter-generator=classic", "--resolution=0.05", "--gcode-resolution=0.05", "--no-cooling"),
    REAR_SEAM,
)


class Move(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    width: float
    kind: str


class Print(NamedTuple):
    """`layers` has the extrusions of each, from the bed up, in the part's own coordinates."""

    layers: list[list[Move]]
    layer_height: float
    grams: float

    def middle_of(self, layer):
        return (layer + 0.5) * self.layer_height


def sliced(solid, nozzle, layer_height, *options):
    """With two walls and 15 % infill, as a stock profile has them."""
    with tempfile.TemporaryDirectory() as folder:
        stl, gcode = Path(folder, "part.stl"), Path(folder, "part.gcode")
        as_mesh(solid).export(stl)
        stock = (
            f"--nozzle-diameter={nozzle} --layer-height={layer_height} --first-layer-height={layer_height} "
            f"--first-layer-extrusion-width={1.125 * nozzle} --perimeters=2 --top-solid-layers=4 "
            f"--bottom-solid-layers=4 --fill-density=15% --fill-pattern=grid --skirts=0 {REAR_SEAM} "
            f"--filament-density=1.24 --bed-shape=0x0,300x0,300x300,0x300 --center={BED_MIDDLE},{BED_MIDDLE}"
        )
        command = [
            program("prusa-slicer"),
            "--export-gcode",
            *stock.split(),
            *options,
            "--output",
            gcode,
            stl,
        ]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        text = gcode.read_text()
    grams = float(re.search(r"total filament used \[g\] = ([\d.]+)", text)[1])
    return Print(read_layers(text, bounds(solid).mean(axis=0)[:2] - BED_MIDDLE), layer_height, grams)


def read_layers(text, shift):
    layers, at, extruded, width, kind = defaultdict(list), {"X": 0.0, "Y": 0.0}, 0.0, 0.0, "Custom"
    height = 0.0
    for line in text.splitlines():
        if line.startswith(";Z:"):
            height = float(line[3:])
        elif line.startswith(";WIDTH:"):
            width = float(line[7:])
        elif line.startswith(";TYPE:"):
            kind = line[6:]
        elif line.startswith("G92 E"):
            extruded = 0.0
        elif line.startswith("G1 "):
            words = {word[0]: float(word[1:]) for word in line.partition(";")[0].split()[1:]}
            start = (at["X"] + shift[0], at["Y"] + shift[1])
            at |= words
            end = (at["X"] + shift[0], at["Y"] + shift[1])
            if words.get("E", extruded) > extruded and start != end:
                layers[height].append(Move(start, end, width, kind))
            extruded = words.get("E", extruded)
    return [layers[height] for height in sorted(layers)]


class Extrusions(NamedTuple):
    """Those of a whole plate, as arrays. `filament` is the length that each takes."""

    start: np.ndarray
    end: np.ndarray
    z: np.ndarray
    filament: np.ndarray
    tool: np.ndarray
    kind: np.ndarray

    def along(self, chosen):
        """Points on the chosen ones, close enough for none to jump a start line."""
        shares = np.linspace(0, 1, 250)[:, None, None]
        return (self.start[chosen] * (1 - shares) + self.end[chosen] * shares).reshape(-1, 2)


def read_extrusions(text):
    """From PrusaSlicer's G-code or CuraEngine's. An arc becomes a few straight moves."""
    rows, at, tool, kind = [], {"X": 0.0, "Y": 0.0, "Z": 0.0, "E": 0.0}, 0, "Custom"
    is_relative = False
    for line in text.splitlines():
        if line.startswith(";TYPE:"):
            kind = line[6:]
        elif line.startswith(("M82", "M83")):
            is_relative = line.startswith("M83")
        elif change := re.match(r"T(\d+)", line):
            tool = int(change[1])
        elif line.startswith(("G0 ", "G1 ", "G2 ", "G3 ", "G92 ")):
            code, *words = line.partition(";")[0].split()
            words = {word[0]: float(word[1:]) for word in words}
            start, extruded = (at["X"], at["Y"]), 0 if is_relative else at["E"]
            at |= words
            end, filament = (at["X"], at["Y"]), words.get("E", extruded) - extruded
            if filament > 0 and start != end:
                points = arc(start, end, words, code == "G3") if code in ("G2", "G3") else [start, end]
                rows += [
                    (*ends, at["Z"], filament / (len(points) - 1), tool, kind) for ends in pairwise(points)
                ]
    return Extrusions(*map(np.array, zip(*rows, strict=True)))


def arc(start, end, words, is_anticlockwise):
    """Points along it. I and J lead from its start to its centre."""
    centre = complex(*start) + complex(words.get("I", 0), words.get("J", 0))
    first, last = complex(*start) - centre, complex(*end) - centre
    angle = np.angle(last / first) % (2 * np.pi if is_anticlockwise else -2 * np.pi)
    points = centre + first * np.exp(1j * np.linspace(0, angle, 9))
    return list(zip(points.real, points.imag, strict=True))


def balance_of_a_die(printed, edge, middle):
    """The volume of the die that stands at `middle`, and the way from its middle to its centre of mass."""
    places = (printed.start + printed.end) / 2
    of_the_die = (np.abs(places - middle).max(axis=1) < edge / 2) & (printed.kind != "Custom")
    tops = printed.z[of_the_die]
    levels = np.unique(tops)
    heights = tops - np.diff(levels, prepend=0)[np.searchsorted(levels, tops)] / 2
    volumes = printed.filament[of_the_die] * np.pi * 1.75**2 / 4
    centre = volumes @ np.column_stack([places[of_the_die], heights]) / volumes.sum()
    return volumes.sum(), centre - (*middle, levels[-1] / 2)


def bead_edges(moves, origin, directions):
    """Where rays from a point cross the outer beads: the distances to their near and their far edges."""
    outer = [move for move in moves if move.kind in OUTER]
    if not outer:
        return np.full((2, len(directions), 1), np.nan)
    start, end = (np.array([move[index] for move in outer]) - origin for index in (0, 1))
    half_width = np.array([move.width for move in outer]) / 2
    along = end - start
    with np.errstate(divide="ignore", invalid="ignore"):
        skew = np.outer(directions[:, 0], along[:, 1]) - np.outer(directions[:, 1], along[:, 0])
        distance = (start[:, 0] * along[:, 1] - start[:, 1] * along[:, 0]) / skew
        share = (np.outer(directions[:, 1], start[:, 0]) - np.outer(directions[:, 0], start[:, 1])) / skew
    distance = np.where((share >= 0) & (share <= 1) & (distance > 0), distance, np.nan)
    return distance - half_width, distance + half_width


def thread_band(kit, name, layer_height):
    """Three turns of a part's thread that start at one of the whole part's layers, and their matrix."""
    joint, matrix = kit.joint("lid"), kit.matrix(name.partition("-")[0])  # A spare has its lid's place.
    in_assembly = joint["origin"][2] + joint["pitch"] * np.array([1.5, 4.5])
    low, high = np.sort((in_assembly - matrix[2, 3]) / matrix[2, 2] // layer_height) * layer_height
    radius = joint["diameter"] / 2
    ring = CrossSection.circle(radius + 2.5, 96) - CrossSection.circle(radius - 3.5, 96)
    band = kit.solid(name).translate((0, 0, -low)) ^ ring.extrude(high - low)
    return band, matrix @ translation_matrix((0, 0, low))


def sliced_thread(kit, name, *options, layer_height=None):
    """That band's print and its matrix, in the kit's own layers unless others are given."""
    process = kit.json["process"]
    layer_height = layer_height or process["layer_height"]
    band, matrix = thread_band(kit, name, layer_height)
    return sliced(band, process["nozzle"], layer_height, *WALLS_ONLY, *options), matrix


def thread_beads(part, matrix, joint, is_post, angles=181):
    """The height of each layer of a thread in the assembly, and its bead's radius there at each angle."""
    low, high = joint["origin"][2], joint["origin"][2] + joint["turns"] * joint["pitch"]
    turn = np.linspace(0, 2 * np.pi, angles, endpoint=False)
    in_assembly = np.column_stack([np.cos(turn), np.sin(turn)])
    heights, radii = [], []
    for layer, moves in enumerate(part.layers):
        z = matrix[2, 3] + matrix[2, 2] * part.middle_of(layer)
        if low < z < high:
            near, far = bead_edges(moves, (0, 0), in_assembly @ matrix[:2, :2])
            if is_post:
                reach = joint["diameter"] / 2 + joint["pitch"]
                radii.append(np.where(far < reach, far, -np.inf).max(axis=1))
            else:
                radii.append(np.where(near > 0, near, np.inf).min(axis=1))
            heights.append(z)
    return np.array(heights), np.array(radii)


def thread_overlap(post, nut, post_matrix, nut_matrix, joint):
    """How far the beads of the two crests reach past each other, with the nut in the middle."""
    _, of_post = thread_beads(post, post_matrix, joint, is_post=True)
    _, of_nut = thread_beads(nut, nut_matrix, joint, is_post=False)
    return float(np.median(of_post.max(axis=0) - of_nut.min(axis=0)))


def thread_play(post, nut, post_matrix, nut_matrix, joint):
    """The least radial gap between the outer beads, at the nut's worst turn and its best height."""
    step, pitch = post.layer_height, joint["pitch"]
    post_z, post_radii = thread_beads(post, post_matrix, joint, is_post=True)
    nut_z, nut_radii = thread_beads(nut, nut_matrix, joint, is_post=False)
    angles = post_radii.shape[1]
    plays = []
    for turned in range(0, angles, 2):
        rise = nut_z[:, None] + pitch * turned / angles - post_z
        of_nut, of_post = np.nonzero(np.abs(rise) < pitch / 3 + step)
        gaps = (np.roll(nut_radii, turned, axis=1)[of_nut] - post_radii[of_post]).min(axis=1)
        apart = rise[of_nut, of_post] + np.linspace(-pitch / 3, pitch / 3, 201)[:, None]
        # Two half circles that are not level with each other pass a little further.
        passing = np.where(np.abs(apart) < step, step - np.sqrt(np.abs(step**2 - apart**2)), np.inf)
        plays.append((gaps + passing).min(axis=1).max())
    return float(min(plays))


def hole_play(part, centre, axle):
    """The largest circle inside the beads round a hole along x through `centre`, less the axle."""
    (x, y, z), half = centre, part.layer_height / 2
    sideways, window = np.array([(0.0, -1.0), (0.0, 1.0)]), axle + 1
    across, up = np.meshgrid(*[np.linspace(-0.4, 0.4, 161)] * 2)
    radius = np.full(across.shape, np.inf)
    for layer, moves in enumerate(part.layers):
        rise = part.middle_of(layer) - z
        if abs(rise) < window:
            near, _ = bead_edges(moves, (x, y), sideways)
            left, right = np.where(np.isnan(near), np.inf, near).min(axis=1)
            is_open = max(left, right) < axle / 2 + 0.8
            to_spine = np.minimum(left + half + across, right + half - across).clip(0) if is_open else 0
            radius = np.minimum(radius, np.hypot(to_spine, up - rise) - half)
    return float(radius.max()) - axle / 2


def load_path(part, top, reach, pixel=0.05):
    """The narrowest section of wall and solid fill, within `reach` of the axis, from the bed up to `top`."""
    side = round(2 * reach / pixel)
    spread = 1.5 * part.layer_height / pixel
    offsets = np.arange(-int(spread), int(spread) + 1)
    disc = np.hypot(offsets[:, None], offsets) <= spread + 1e-6

    def drawn(moves):
        image = Image.new("1", (side, side))
        pen = ImageDraw.Draw(image)
        for move in moves:
            if move.kind not in SPARSE:
                ends = [((x + reach) / pixel, (y + reach) / pixel) for x, y in (move.start, move.end)]
                pen.line(ends, fill=1, width=round(move.width / pixel))
        # Lines are drawn without their round ends, which leaves chinks at each bend.
        return ndimage.binary_closing(np.array(image))

    def spreading(layers):
        reached = [layers[0]]
        for layer in layers[1:]:
            reached.append(layer & ndimage.binary_dilation(reached[-1], disc, mask=layer))
        return reached

    from_the_bed = spreading([drawn(moves) for moves in part.layers[: round(top / part.layer_height)]])
    return min(section.sum() for section in spreading(from_the_bed[::-1])) * pixel**2
