"""Close-ups of a kit's lettering, drawn from its meshes, by which it can be proofread."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.artwork.faces import WrappedFace
from stammtisch.artwork.inscription import Inscription, Lettering
from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.drawing.line_drawing import Camera, render
from stammtisch.drawing.stage import Stage
from stammtisch.kit.plan import Part
from stammtisch.measuring.meshes import as_mesh, as_solid

_STRAIGHT_ON = Camera(azimuth=0, elevation=90)
_MOST_IN_A_ROW, _ROW_HEIGHT = 4, 440
_MOST_UNROLLED_IN_A_ROW, _UNROLLED_HEIGHT = 2, 240
# A close-up shows this margin round the lettering. A part that is no larger than a cup is shown whole.
_SURROUNDINGS = 8.0
_SHOWN_WHOLE = 100.0
# Lettering that reaches further round a wall cannot be read from one side, so the wall is unrolled.
_SEEN_AT_A_GLANCE = math.radians(90)
_MOST_UNROLLED = math.radians(350)
# The unrolled wall has this depth, and facets of at most this length.
_UNROLLED_DEPTH, _FACET = 6.0, 2.0


def with_close_ups(picture: Image.Image, stage: Stage, parts: Sequence[Part]) -> Image.Image:
    """Add rows of close-ups below a picture, unless all lettering is a label that can be read in it."""
    inscriptions = {part.name: each for part in parts if (each := part.inscription) and not each.is_blank}
    if not any(map(_needs_a_close_up, inscriptions.values())):
        return picture
    unrolled = {name: each.lettering for name, each in inscriptions.items() if _wraps_round(each.lettering)}
    others = {name: each.lettering for name, each in inscriptions.items() if name not in unrolled}
    picture = _with_rows(picture, stage, others, _MOST_IN_A_ROW, _ROW_HEIGHT)
    return _with_rows(picture, stage, unrolled, _MOST_UNROLLED_IN_A_ROW, _UNROLLED_HEIGHT)


def close_up(stage: Stage, part: str, lettering: Lettering, size: tuple[int, int]) -> Image.Image:
    """Draw a part's lettering straight on. A large part is cropped, and a wall that it wraps is unrolled."""
    face = lettering.face
    if isinstance(face, WrappedFace) and _wraps_round(lettering):
        stage = _with_part_changed(stage, part, partial(_unrolled, face, lettering.extent))
    elif max(stage.manifest.part(part).size) > _SHOWN_WHOLE:
        stage = _with_part_changed(stage, part, partial(_cropped, lettering))
    return render(stage.part(part, frames.inverse(face.matrix)), size, _STRAIGHT_ON)


def _needs_a_close_up(inscription: Inscription) -> bool:
    if inscription.logo or inscription.setting != "label":
        return True
    return any(line.is_shaped for line in inscription.paragraph.lines) or _wraps_round(inscription.lettering)


def _wraps_round(lettering: Lettering) -> bool:
    face = lettering.face
    return isinstance(face, WrappedFace) and lettering.extent.width > _SEEN_AT_A_GLANCE * face.radius


def _with_rows(
    picture: Image.Image, stage: Stage, lettered: Mapping[str, Lettering], most_in_a_row: int, height: int
) -> Image.Image:
    if not lettered:
        return picture
    rows = math.ceil(len(lettered) / most_in_a_row)
    columns = math.ceil(len(lettered) / rows)
    width = picture.width // columns
    sheet = Image.new("RGB", (picture.width, picture.height + rows * height), "white")
    sheet.paste(picture)
    for index, (name, lettering) in enumerate(lettered.items()):
        row, column = divmod(index, columns)
        corner = column * width, picture.height + row * height
        sheet.paste(close_up(stage, name, lettering, (width, height)), corner)
    return sheet


def _with_part_changed(stage: Stage, part: str, change: Callable[[Manifold], Manifold]) -> Stage:
    return Stage(stage.manifest, {part: [as_mesh(change(as_solid(mesh))) for mesh in stage.meshes[part]]})


def _cropped(lettering: Lettering, solid: Manifold) -> Manifold:
    extent = lettering.extent
    sides = extent.width + 2 * _SURROUNDINGS, extent.height + 2 * _SURROUNDINGS, MAX_LENGTH
    place = lettering.face.matrix @ frames.move(*extent.middle)
    return solid ^ Manifold.cube(sides, True).transform(place[:3])


def _unrolled(face: WrappedFace, extent: Extent, solid: Manifold) -> Manifold:
    """Cut out the wall round some lettering, and flatten it onto the plane that touches its front."""
    angle = min(2 * (max(-extent.left, extent.right) + _SURROUNDINGS) / face.radius, _MOST_UNROLLED)
    bottom = face.centre[2] + extent.bottom - _SURROUNDINGS
    section = CrossSection.square((2 * _UNROLLED_DEPTH, extent.height + 2 * _SURROUNDINGS))
    ring = section.translate((face.radius - _UNROLLED_DEPTH, bottom)).revolve(0, math.degrees(angle))

    def flattened(points: Array) -> Array:
        x, y, z = points.T
        lean = face.taper * (z - face.centre[2])
        return np.column_stack([face.radius * np.arctan2(x, -y), lean - np.hypot(x, y), z])

    wall = solid ^ ring.rotate((0, 0, -90 - math.degrees(angle) / 2))
    return wall.refine_to_length(_FACET).warp_batch(flattened)
