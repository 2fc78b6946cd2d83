"""Threaded parts of known sizes, made without any of the product's code."""

import json
import math
from dataclasses import dataclass, replace

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold, Mesh64

from support import as_mesh, run_here

_ROUND = np.arange(12) / 12
# The corners of one pitch: the height as a share of the pitch, and the radius as a share of the depth.
PROFILES = {
    "iso": [(0, 0), (1 / 4, 0), (9 / 16, 1), (11 / 16, 1)],
    "sharp": [(0, 0), (0.5, 1)],
    "trapezoid": [(0, 0), (0.366, 0), (0.5, 1), (0.866, 1)],
    "square": [(0, 0), (0.5, 0), (0.5, 1), (1, 1)],
    "buttress": [(0, 0), (0.2, 0), (0.8, 1), (0.95, 1)],
    "narrow": [(0, 0), (0.7, 0), (0.8, 1), (0.9, 1)],
    "round": list(zip(_ROUND, (1 - np.cos(2 * np.pi * _ROUND)) / 2, strict=True)),
}


@dataclass(frozen=True)
class Screw:
    major: float = 12
    pitch: float = 1.75
    turns: float = 5
    profile: str = "iso"
    depth_per_pitch: float = 5 * math.sqrt(3) / 16
    starts: int = 1
    hand: str = "right"
    sides: int = 48

    @property
    def minor(self):
        return self.major - 2 * self.depth_per_pitch * self.pitch

    @property
    def length(self):
        return self.turns * self.pitch

    def wider(self, clearance):
        return replace(self, major=self.major + 2 * clearance)

    def rod(self):
        """The threaded rod, from z = 0 to its length."""
        shares, rises = np.array(PROFILES[self.profile]).T
        ridges = np.arange(-self.starts - 1, math.ceil(self.turns) + 2)
        heights = (ridges[:, None] + shares).ravel() * self.pitch
        radii = np.tile(self.minor + rises * (self.major - self.minor), len(ridges)) / 2
        turn = np.arange(self.sides)[:, None] / self.sides
        around = radii * np.exp(2j * np.pi * turn)
        points = np.stack([around.real, around.imag, heights + turn * self.starts * self.pitch], axis=-1)
        grid, skip = np.arange(around.size).reshape(around.shape), self.starts * len(shares)
        # The last column meets the first one a whole lead further up.
        left = np.vstack([grid[:-1, :-1].reshape(-1, 1), grid[-1, : -skip - 1, None]])[:, 0]
        right = np.vstack([grid[1:, :-1].reshape(-1, 1), grid[0, skip:-1, None]])[:, 0]
        faces = [np.column_stack([left, right, right + 1]), np.column_stack([left, right + 1, left + 1])]
        bottom = [*grid[:, 0], *grid[0, skip:0:-1]][::-1]
        top = [*grid[:, -1], *grid[-1, -2 : -skip - 2 : -1]]
        for tip, rim in enumerate((bottom, top), start=around.size):
            faces.append(np.column_stack([rim, np.roll(rim, -1), np.full(len(rim), tip)]))
        vertices = np.vstack([points.reshape(-1, 3), [(0, 0, -1000), (0, 0, 1000)]])
        rod = Manifold(Mesh64(vertices, np.vstack(faces).astype(np.uint64)))
        rod = rod.trim_by_plane((0, 0, 1), 0).trim_by_plane((0, 0, -1), -self.length)
        assert rod.volume() > 0
        return rod if self.hand == "right" else rod.mirror((0, 1, 0))

    def bolt(self):
        """The rod on a hexagonal head, which lies below z = 0."""
        return self.rod() + cylinder(self.major + 2, -4, 0, sides=6)

    def nut(self, wall=3, sides=6):
        return (
            cylinder((self.major / 2 + wall) / math.cos(math.pi / sides), 0, self.length, sides) - self.rod()
        )

    def cap(self, wall=2):
        """A round nut with a floor below z = 0."""
        return cylinder(self.major / 2 + wall, -2, self.length) - self.rod()


def cylinder(radius, low, high, sides=96):
    return Manifold.cylinder(high - low, radius, radius, sides).translate((0, 0, low))


def bottle_neck(turns):
    """A ridge of 27.4 × 2.7 from z = 8 on, round a neck of 24.2 mm with a collar from z = 4 to 5.5."""
    corners = np.array([(11.9, 0), (13.7, 0.6), (13.7, 1.3), (11.9, 1.9)])

    def section(turn):
        around = corners[:, 0] * np.exp(2j * np.pi * turn)
        return np.column_stack([around.real, around.imag, 8 + corners[:, 1] + 2.7 * turn])

    steps = np.arange(0, turns, 1 / 64)
    ridge = [Manifold.hull_points(np.vstack([section(at), section(at + 1.02 / 64)])) for at in steps]
    return sum(ridge, cylinder(12.1, 0, 18) + cylinder(14, 4, 5.5)) - cylinder(10.5, -1, 19)


def twisted_star(radius, height, teeth, degrees, depth=0.8):
    corners = np.exp(1j * np.pi * np.arange(2 * teeth) / teeth) * (
        radius - depth * (np.arange(2 * teeth) % 2)
    )
    outline = CrossSection([np.column_stack([corners.real, corners.imag])])
    return outline.extrude(height, n_divisions=24, twist_degrees=degrees)


def knurled(radius, height):
    """A cylinder with a diamond knurl."""
    right, left = (
        twisted_star(radius, height, int(2.5 * radius), way * 40 * height / radius) for way in (1, -1)
    )
    return right ^ left


def grooves(radius=6, pitch=1.75, count=7):
    ridges = [(radius - step % 2, step * pitch / 2) for step in range(2 * count + 1)]
    return CrossSection([[(0, 0), *ridges, (0, count * pitch)]]).revolve(48)


def anywhere(seed):
    """A random rotation and shift."""
    random = np.random.default_rng(seed)
    matrix = trimesh.transformations.random_rotation_matrix(random.random(3))
    matrix[:3, 3] = random.uniform(-80, 80, 3)
    return matrix


def save(solid, path):
    as_mesh(solid).export(path)
    return path


def thread_command(*arguments):
    """The exit status and the JSON of `stammtisch thread`."""
    result = run_here("thread", *arguments, "--json")
    return result.returncode, json.loads(result.stdout)


def figures(checks):
    return {each["aspect"]: each["measured"] for each in checks}
