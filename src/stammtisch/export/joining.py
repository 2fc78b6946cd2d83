"""The pieces of a board as they are about to be slid together, numbered and with arrows."""

from collections.abc import Collection

import numpy as np
from manifold3d import CrossSection
from PIL import Image

from stammtisch.artwork.regions import region_of
from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.export.pictures import Stage
from stammtisch.export.raster import Body, Camera, render
from stammtisch.kit.colours import INK, WHITE, contrast

_CAMERA = Camera(azimuth=0, elevation=62)
# Far more than a piece has to slide, so that it shows in a small picture.
_OFFSET = 16.0
_BETWEEN_GROUPS = 45.0
_NUMBER_HEIGHT = 24.0
_ARROW = [(-4, 18), (-4, -2), (-11, -2), (0, -18), (11, -2), (4, -2), (4, 18)]
_BESIDE_THE_NUMBER = 24.0


def joining_picture(stage: Stage, numbers: Collection[int], size: tuple[int, int]) -> Image.Image:
    """Before the steps with these numbers. Pieces that a later step joins lie well apart."""
    manifest, bodies = stage.manifest, stage.posed()
    pieces = manifest.joined_to(manifest.seams[0].fixed)
    shifts = {piece: np.zeros(3) for piece in pieces}
    ways: dict[str, Array] = {}
    for step in manifest.joining_steps():
        axis = np.array(step.joints[0].axis)
        if step.number >= min(numbers):
            is_now = step.number in numbers
            shift = (
                _OFFSET * (axis + np.divide(step.across, 2))
                if is_now
                else _BETWEEN_GROUPS * np.array(step.across)
            )
            for piece in _carried_along(stage, step.number, step.moving):
                shifts[piece] += shift
            ways |= dict.fromkeys(step.moving if is_now else (), axis)
    shown = []
    for piece in pieces:
        matrix = frames.move(*shifts[piece])
        shown += [Body(each.mesh, matrix @ each.matrix, each.colour, each.recessed) for each in bodies[piece]]
        shown.append(_marks(shown[-len(bodies[piece])], piece.rpartition("-")[2], ways.get(piece)))
    return render(shown, size, _CAMERA)


def _carried_along(stage: Stage, number: int, moving: tuple[str, ...]) -> set[str]:
    """These, and all that will be joined to them from the same side later."""
    carried, across = set(moving), None
    for step in stage.manifest.joining_steps():
        across = step.across if step.number == number else across
        if step.across == across and carried.intersection(step.fixed):
            carried.update(step.moving)
    return carried


def _marks(piece: Body, number: str, axis: Array | None) -> Body:
    """Its number, and the way that it slides if it does. They hover over its middle."""
    letters = sum(map(region_of, set_line(number).outlines(_NUMBER_HEIGHT)), CrossSection())
    left, front, right, back = letters.bounds()
    marks = letters.translate((-(left + right) / 2, -(front + back) / 2))
    if axis is not None:
        heading = float(np.degrees(np.arctan2(-axis[0], axis[1])))
        arrow = CrossSection([_ARROW]).translate((_BESIDE_THE_NUMBER, 0))
        marks += arrow.rotate(heading)
    corners = frames.apply(piece.matrix, piece.mesh.corners)
    x, y, _ = corners.mean(axis=0)
    colour = max((INK, WHITE), key=lambda each: contrast(each, piece.colour))
    return Body(Mesh.from_solid(marks.extrude(1)), frames.move(x, y, corners[:, 2].max()), colour)
