"""The pictures for a model site. All are 4:3, which is how the sites crop them."""

import math
from collections.abc import Mapping

from manifold3d import Manifold
from PIL import Image

from stammtisch.base import frames
from stammtisch.base.mesh import Mesh
from stammtisch.export.beads import shown_joint
from stammtisch.export.beds import DARK_BED, on_beds
from stammtisch.export.photo import photograph
from stammtisch.export.pictures import Stage, figures, png
from stammtisch.export.publication.cutaway import cutaway
from stammtisch.export.raster import Body, Camera, render
from stammtisch.kit.assembly import APART, Contents
from stammtisch.kit.colours import INK, contrast
from stammtisch.kit.joints import ScrewJoint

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
    if joint := shown_joint(stage.manifest):
        name = "cut-through-the-thread" if isinstance(joint, ScrewJoint) else "cut-through-the-hinge"
        pictures[name] = cutaway(stage, joint, _SIZE)
    return {f"pictures/{name}.png": png(picture) for name, picture in pictures.items()}


def _cover(stage: Stage) -> Image.Image:
    """What a closed box would hide lies beside it, and a board's cover is left out unless it is lettered."""
    manifest, assembled = stage.manifest, stage.posed()
    shown = dict(assembled)
    for contents in (each for each in manifest.contents if each.lids):
        is_lettered = any(manifest.part(name).lettering for name in manifest.parts_of(contents.lids))
        if contents.pose and not is_lettered:
            shown = {name: bodies for name, bodies in shown.items() if name not in contents.lids}
        elif not contents.pose and _is_walled_in(contents, assembled):
            shown |= stage.posed(APART, contents.items)
    return photograph([body for bodies in shown.values() for body in bodies], _SIZE)


def _is_walled_in(contents: Contents, assembled: Mapping[str, list[Body]]) -> bool:
    """At the height of its middle item, does the container or its lid reach further back than that?"""

    def solid(name: str) -> Manifold:
        body = assembled[name][0]
        return body.mesh.solid.transform(body.matrix[:3])

    _, _, bottom, _, back, top = solid(contents.items[len(contents.items) // 2]).bounding_box()
    cuts = (solid(name).slice((bottom + top) / 2) for name in (*contents.container, *contents.lids))
    return any(cut.bounds()[3] > back for cut in cuts if not cut.is_empty())


def _plates(stage: Stage) -> Image.Image:
    """In reading order, each with its number in front of it."""
    width, depth, _ = stage.manifest.printer.bed
    count, gap, letters = len(stage.manifest.plates), _BED_GAP * width, _NUMBER_HEIGHT * width
    columns = math.ceil(math.sqrt(count))
    corners, numbers = [], []
    for index in range(count):
        row, column = divmod(index, columns)
        corners.append(frames.move(column * (width + gap), -row * (depth + 2 * gap + letters)))
        digits = figures(str(index + 1), letters)
        in_front = corners[-1] @ frames.move(width / 2, -letters - gap / 2)
        numbers.append(Body(Mesh.from_solid(digits.extrude(1)), in_front, INK))
    colours = {colour for plate in stage.manifest.plates for colour in plate.filaments.values()}
    bed_colour = max(DARK_BED, _LIGHT_BED, key=lambda bed: min(contrast(bed, each) for each in colours))
    plated = [body for _, bodies in on_beds(stage, corners, bed_colour) for body in bodies]
    return render([*plated, *numbers] if count > 1 else plated, _SIZE, _ONTO_THE_BEDS)
