"""Close-ups of a kit's lettering, drawn from its meshes, by which it can be proofread."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.artwork.faces import Face, WrappedFace
from stammtisch.artwork.inscription import Inscription, Lettering
from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.drawing.line_drawing import Camera, render
from stammtisch.drawing.stage import Stage
from stammtisch.kit.plan import Part
from stammtisch.measuring.meshes import Mesh, as_mesh, as_solid, make_mesh

_STRAIGHT_ON = Camera(azimuth=0, elevation=90)
_MOST_IN_A_ROW, _ROW_HEIGHT = 4, 440
_MOST_UNROLLED_IN_A_ROW, _UNROLLED_HEIGHT = 2, 240
# A close-up shows this margin round the lettering. A part that is no larger than a cup is shown whole.
_SURROUNDINGS = 8.0
_SHOWN_WHOLE = 100.0
# Lettering that reaches further round a wall cannot be read from one side, so the wall is unrolled.
_SEEN_AT_A_GLANCE = math.radians(90)
_MOST_UNROLLED_DEGREES = 350
# A wall lies within this distance of its face's radius.
_WALL_WITHIN = 6.0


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
    face, extent = lettering.face, lettering.extent
    wrapped = face if isinstance(face, WrappedFace) and _wraps_round(lettering) else None
    if wrapped or max(stage.manifest.part(part).size) > _SHOWN_WHOLE:
        window = _ring_round(wrapped, extent) if wrapped else _box_round(face, extent)
        solids = (as_solid(mesh) ^ window for mesh in stage.meshes[part])
        stage = Stage(stage.manifest, {part: list(map(as_mesh, solids))})
    bodies = stage.part(part, frames.inverse(face.matrix @ face.reading_turn))
    if wrapped:
        bodies = [replace(body, mesh=_unrolled(body.mesh, wrapped)) for body in bodies]
    return render(bodies, size, _STRAIGHT_ON)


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


def _box_round(face: Face, extent: Extent) -> Manifold:
    sides = extent.width + 2 * _SURROUNDINGS, extent.height + 2 * _SURROUNDINGS, MAX_LENGTH
    return Manifold.cube(sides, True).transform((face.matrix @ frames.move(*extent.middle))[:3])


def _ring_round(face: WrappedFace, extent: Extent) -> Manifold:
    """Return the sector of a ring that holds the wall round some lettering."""
    angle = 2 * (max(-extent.left, extent.right) + _SURROUNDINGS) / face.radius
    degrees = min(math.degrees(angle), _MOST_UNROLLED_DEGREES)
    section = CrossSection.square((2 * _WALL_WITHIN, extent.height + 2 * _SURROUNDINGS))
    corner = face.radius - _WALL_WITHIN, face.centre[2] + extent.bottom - _SURROUNDINGS
    return section.translate(corner).revolve(0, degrees).rotate((0, 0, -90 - degrees / 2))


def _unrolled(wall: Mesh, face: WrappedFace) -> Mesh:
    """Flatten a round wall onto the plane that touches its front."""
    x, y, z = wall.vertices.T
    depth = face.taper * (z - face.centre[2]) - np.hypot(x, y)
    return make_mesh(np.column_stack([face.radius * np.arctan2(x, -y), depth, z]), wall.faces)
