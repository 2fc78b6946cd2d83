"""Pictures of a board's pieces as they are about to be slid together, numbered and with arrows."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.stage import Stage, digit_outlines
from stammtisch.joints.seam.joint import joining_steps, seams_of
from stammtisch.kit.colours import AMBER, CREAM, INK, WHITE, contrast
from stammtisch.measuring.meshes import as_mesh, as_solid

_CAMERA = Camera(azimuth=0, elevation=76)
# This is far more than a piece has to slide, so that it shows in a small picture.
_OFFSET = 16.0
_BETWEEN_GROUPS = 45.0
# The marks are drawn for a floor with this side, and smaller on a smaller one.
_FLOOR_SIDE = 80.0
_NUMBER_HEIGHT = 22.0
_ARROW = [(-4, 15), (-4, 0), (-10, 0), (0, -15), (10, 0), (4, 0), (4, 15)]
_ARROW_GAP = 5.0
_CLOSE_CAMERA = Camera(azimuth=30, elevation=52)
_CLOSE_UP = (44.0, 62.0, 50.0)
_SAME_LEVEL = 0.01


def joining_picture(stage: Stage, numbers: Collection[int], size: tuple[int, int]) -> Image.Image:
    """Draw the pieces just before the steps with these numbers. Pieces of later steps lie well apart."""
    manifest, bodies = stage.manifest, stage.posed()
    pieces, (_, _, floor) = manifest.joined_to(seams_of(manifest)[0].fixed), seams_of(manifest)[0].origin
    shifts = {piece: np.zeros(3) for piece in pieces}
    axes: dict[str, Array] = {}
    for step in joining_steps(manifest):
        axis, across = np.array(step.joints[0].axis), np.array(step.across)
        if step.number in numbers:
            axes |= dict.fromkeys(step.moving, axis)
        if step.number >= min(numbers):
            shift = _OFFSET * (axis + across / 2) if step.number in numbers else _BETWEEN_GROUPS * across
            for piece in _pieces_carried_along(stage, step.number, step.moving):
                shifts[piece] += shift
    shown = []
    for piece in pieces:
        apart = frames.move(*shifts[piece])
        body, *inlays = (replace(each, matrix=apart @ each.matrix) for each in bodies[piece])
        _, _, number = piece.rpartition("-")
        shown += [body, *inlays, _marks_on_floor(body, floor, _number_and_arrow(number, axes.get(piece)))]
    return render(shown, size, _CAMERA)


def seam_close_up(stage: Stage, size: tuple[int, int]) -> Image.Image:
    """Draw the clasp of the first seam, with the next piece pulled off it."""
    step = next(joining_steps(stage.manifest))
    joint, bodies = step.joints[0], stage.posed()
    along, across = np.array(joint.axis), np.array(step.across)
    seam_frame = np.eye(4)
    seam_frame[:3] = np.column_stack([across, along, frames.Z, (*joint.origin[:2], 0)])
    to_seam = frames.inverse(seam_frame)
    (clasped, *_), (ribbed, *_) = bodies[joint.fixed], bodies[joint.moving]
    points = frames.apply(to_seam @ clasped.matrix, clasped.mesh.vertices)
    # Of all that the piece has at its outer end, the clasp reaches furthest across.
    outer_end = points[:, 1].min()
    clasp = points[points[:, 1] < outer_end + _CLOSE_UP[1] / 2, 0].max()
    window = Manifold.cube(_CLOSE_UP).translate((clasp - _CLOSE_UP[0] / 2, outer_end, 0))
    shown = []
    drawn_off = frames.move(_OFFSET, _OFFSET / 2)
    for body, shift, colour in ((clasped, frames.move(), AMBER), (ribbed, drawn_off, CREAM)):
        near = as_solid(body.mesh).transform((to_seam @ body.matrix)[:3]) ^ window
        shown.append(Body(as_mesh(near), shift, colour))
    return render(shown, size, _CLOSE_CAMERA)


def _pieces_carried_along(stage: Stage, number: int, moving: tuple[str, ...]) -> set[str]:
    """Return the `moving` pieces, and all that will later be joined to them from the same side."""
    carried, across = set(moving), None
    for step in joining_steps(stage.manifest):
        across = step.across if step.number == number else across
        if step.across == across and carried.intersection(step.fixed):
            carried.update(step.moving)
    return carried


def _number_and_arrow(number: str, axis: Array | None) -> CrossSection:
    """Return the outlines of a piece's number and, if it slides along an `axis`, of an arrow."""
    marks = _centred(digit_outlines(number, _NUMBER_HEIGHT))
    if axis is not None:
        heading = float(np.degrees(np.arctan2(-axis[0], axis[1])))
        arrow = CrossSection([_ARROW]).rotate(heading)
        (_, _, number_end, _), (arrow_start, _, _, _) = marks.bounds(), arrow.bounds()
        marks += arrow.translate((number_end + _ARROW_GAP - arrow_start, 0))
    return _centred(marks)


def _centred(region: CrossSection) -> CrossSection:
    left, front, right, back = region.bounds()
    return region.translate((-(left + right) / 2, -(front + back) / 2))


def _marks_on_floor(piece: Body, floor: float, marks: CrossSection) -> Body:
    """Return the marks as a body on the middle of a piece's floor, in a contrasting colour."""
    triangles = frames.apply(piece.matrix, piece.mesh.triangles)
    is_floor = (np.abs(triangles[:, :, 2] - floor) < _SAME_LEVEL).all(axis=1)
    areas = piece.mesh.area_faces[is_floor]
    middle = np.average(triangles[is_floor].mean(axis=1), axis=0, weights=areas)
    scale = min(1.0, float(np.sqrt(areas.sum())) / _FLOOR_SIDE)
    colour = max((INK, WHITE), key=lambda each: contrast(each, piece.colour))
    return Body(as_mesh(marks.scale((scale, scale)).extrude(1)), frames.move(*middle), colour)
