"""The steps that make every board: its well, its banks and its label, and the seams between its pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count

from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import OVERSHOOT, Waypoint, placed, prism, rounded_rectangle, subtract
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.shut_the_box import bank
from stammtisch.games.shut_the_box.dimensions import FRONT, RIGHT, BoardSize, RowSize
from stammtisch.games.shut_the_box.pads import pad_marks
from stammtisch.games.shut_the_box.split import BoardPiece, floor_borders
from stammtisch.joints.seam.joint import SeamJoint
from stammtisch.joints.seam.solids import SeamEdge, seam_joint
from stammtisch.printing.rules import FELT_PLAY

_FELT_RADIUS = 1.0


def well(size: BoardSize) -> cq.Shape:
    """Return the cutter for the well that the dice are thrown into."""
    outline = _outline_in_well(size, size.well_width, size.well_length, size.WELL_RADIUS)
    return prism(outline, "xy", size.well_floor, size.top + OVERSHOOT)


def with_banks(size: BoardSize, body: cq.Shape, rows: Iterable[RowSize]) -> cq.Shape:
    """Cut the felt's recess, the flaps' pockets and the keepers' grooves into a body that has its well."""
    width, length = (side + 2 * FELT_PLAY for side in size.felt[:2])
    outline = _outline_in_well(size, width, length, _FELT_RADIUS)
    recess = prism(outline, "xy", size.floor, size.well_floor + OVERSHOOT)
    dividers, grooves = _row_cutters(rows, bank.divider_cutters), _row_cutters(rows, bank.keeper_grooves)
    body = subtract(body, recess, *dividers, *grooves)
    # The pockets are cut last, because they make most of the faces.
    return subtract(body, *_row_cutters(rows, bank.flap_pockets))


def with_holes_and_label(body: cq.Shape, which: BoardPiece, label: Inscription | None) -> Workpiece:
    body = subtract(func.clean(body), *_row_cutters(which.rows, bank.axle_holes), *pad_marks(which))
    return inscribed(body, label) if label else Workpiece(body)


def piece(which: BoardPiece, shell: cq.Shape, clearance: float, label: Inscription | None) -> Workpiece:
    """Make one piece of a board, or its only piece, from the `shell` that has its outside and its well."""
    edges = [SeamEdge(*border, clearance) for border in which.borders()]
    body = shell
    for step in (SeamEdge.with_clasp_block, SeamEdge.cut, SeamEdge.with_latch):
        for edge in edges:
            body = step(edge, body)
    made = with_holes_and_label(with_banks(which.size, body, which.rows), which, label)
    return replace(made, zones=tuple(zone for edge in edges for zone in edge.zones()))


def _outline_in_well(size: BoardSize, width: float, length: float, radius: float) -> list[Waypoint]:
    low, high = (-width / 2, size.well_centre - length / 2), (width / 2, size.well_centre + length / 2)
    return rounded_rectangle(low, high, radius)


def _row_cutters(rows: Iterable[RowSize], cutters: Callable[[RowSize], list[cq.Shape]]) -> list[cq.Shape]:
    return [placed(cutter, frames.turn(row.turn)) for row in rows for cutter in cutters(row)]


def seam_joints(size: BoardSize, clearance: float) -> Iterator[SeamJoint]:
    """Yield the seams' joints in assembly order. Each has its origin on the floor, halfway along its seam."""
    steps = count(1)
    xs, ys = floor_borders(size)

    def joint(moving: BoardPiece, fixed: BoardPiece, side: int, x: float, y: float, step: int) -> SeamJoint:
        place = frames.move(x, y, size.floor) @ frames.turn(side)
        return seam_joint(moving.name, fixed.name, place, step, clearance, size.needs_latches(side))

    for strip in range(size.strips):
        for column in range(1, size.columns):
            right, left = BoardPiece(size, strip, column), BoardPiece(size, strip, column - 1)
            yield joint(right, left, FRONT, xs[column], (ys[strip] + ys[strip + 1]) / 2, next(steps))
    for strip, step in zip(range(1, size.strips), steps, strict=False):
        for column in range(size.columns):
            behind, before = BoardPiece(size, strip, column), BoardPiece(size, strip - 1, column)
            yield joint(behind, before, RIGHT, (xs[column] + xs[column + 1]) / 2, ys[strip], step)
