"""The pictures for a model site. All are 4:3, which is how the sites crop them."""

import math

from manifold3d import CrossSection
from PIL import Image

from stammtisch.artwork.regions import region_of
from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.mesh import Mesh
from stammtisch.export.beds import DARK_BED, on_beds
from stammtisch.export.photo import photograph
from stammtisch.export.pictures import Stage, png
from stammtisch.export.publication.cutaway import cutaway, first_joint
from stammtisch.export.raster import Body, Camera, render
from stammtisch.kit.assembly import APART, Contents
from stammtisch.kit.colours import INK, contrast
from stammtisch.kit.joints import ScrewJoint
from stammtisch.kit.manifest import PartEntry

_SIZE = (1600, 1200)
_LIGHT_BED = "#d5d2cb"
_ONTO_THE_BEDS = Camera(azimuth=0, elevation=58)
# In widths of a bed.
_BED_GAP = 0.08
_NUMBER_HEIGHT = 0.07


def published_pictures(stage: Stage) -> dict[str, bytes]:
    pictures = {"cover": _cover(stage)}
    if APART in stage.manifest.poses:
        pictures["taken-apart"] = stage.photo(_SIZE, APART)
    pictures["on-the-plates"] = _plates(stage)
    if joint := first_joint(stage.manifest):
        name = "cut-through-the-thread" if isinstance(joint, ScrewJoint) else "cut-through-the-hinge"
        pictures[name] = cutaway(stage, joint, _SIZE)
    return {f"pictures/{name}.png": png(picture) for name, picture in pictures.items()}


def _cover(stage: Stage) -> Image.Image:
    """What a closed box would hide lies beside it, and a board's cover is left out unless it is lettered."""
    bodies = stage.posed()
    for contents in (each for each in stage.manifest.contents if each.lids):
        if not contents.pose:
            bodies |= stage.posed(APART, contents.items) if _is_walled_in(contents, stage) else {}
        elif not any(
            _is_lettered(stage.manifest.part(name)) for name in stage.manifest.parts_of(contents.lids)
        ):
            bodies = {name: each for name, each in bodies.items() if name not in contents.lids}
    return photograph([body for each in bodies.values() for body in each], _SIZE)


def _is_walled_in(contents: Contents, stage: Stage) -> bool:
    """At the height of its middle item, does the container or its lid reach further back than that?"""
    solids = {name: body.mesh.solid.transform(body.matrix[:3]) for name, (body, *_) in stage.posed().items()}
    _, _, bottom, _, back, top = solids[contents.items[len(contents.items) // 2]].bounding_box()
    cuts = (solids[name].slice((bottom + top) / 2) for name in (*contents.container, *contents.lids))
    return any(cut.bounds()[3] > back for cut in cuts if not cut.is_empty())


def _is_lettered(part: PartEntry) -> bool:
    return any(zone.kind == "lettering" for zone in part.zones)


def _plates(stage: Stage) -> Image.Image:
    """In reading order, each with its number in front of it."""
    width, depth, _ = stage.manifest.printer.bed
    count, gap, letters = len(stage.manifest.plates), _BED_GAP * width, _NUMBER_HEIGHT * width
    columns = math.ceil(math.sqrt(count))
    corners, numbers = [], []
    for index in range(count):
        row, column = divmod(index, columns)
        corners.append(frames.move(column * (width + gap), -row * (depth + 2 * gap + letters)))
        digits = sum(map(region_of, set_line(str(index + 1)).outlines(letters)), CrossSection())
        in_front = corners[-1] @ frames.move(width / 2, -letters - gap / 2)
        numbers.append(Body(Mesh.from_solid(digits.extrude(1)), in_front, INK))
    colours = {colour for plate in stage.manifest.plates for colour in plate.filaments.values()}
    bed_colour = max(DARK_BED, _LIGHT_BED, key=lambda bed: min(contrast(bed, each) for each in colours))
    plated = [body for _, bodies in on_beds(stage, corners, bed_colour) for body in bodies]
    return render([*plated, *numbers] if count > 1 else plated, _SIZE, _ONTO_THE_BEDS)
