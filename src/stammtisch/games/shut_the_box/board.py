"""What is done to every board: its well, its banks and its label, and the seams of one in pieces."""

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
from stammtisch.games.shut_the_box.split import BoardPiece, floor_lines
from stammtisch.joints.seam.joint import SeamJoint
from stammtisch.joints.seam.solids import SeamEdge, seam_joint
from stammtisch.printing.rules import FELT_PLAY

_FELT_RADIUS = 1.0


def well(size: BoardSize) -> cq.Shape:
    outline = _round_the_wells_middle(size, size.well_width, size.well_length, size.WELL_RADIUS)
    return prism(outline, "xy", size.well_floor, size.height + OVERSHOOT)


def with_banks(size: BoardSize, body: cq.Shape, rows: Iterable[RowSize]) -> cq.Shape:
    """A body that has its well, with the felt's recess, the flaps' pockets and the keepers' grooves."""
    width, length = (side + 2 * FELT_PLAY for side in size.felt[:2])
    outline = _round_the_wells_middle(size, width, length, _FELT_RADIUS)
    recess = prism(outline, "xy", size.floor, size.well_floor + OVERSHOOT)
    body = subtract(body, recess, *_of_each(rows, bank.across_the_dividers), *_of_each(rows, bank.grooves))
    return subtract(body, *_of_each(rows, bank.pockets))  # Last, because they make most of the faces.


def finished(body: cq.Shape, rows: Iterable[RowSize], label: Inscription | None) -> Workpiece:
    """With its axle holes and its label."""
    body = subtract(func.clean(body), *_of_each(rows, bank.holes))
    return inscribed(body, label) if label else Workpiece(body)


def piece(which: BoardPiece, shell: cq.Shape, clearance: float, label: Inscription | None) -> Workpiece:
    """From the `shell` of the whole board, which has its outside and its well. It may be the only piece."""
    edges = [SeamEdge(*border, clearance) for border in which.borders()]
    body = shell
    for step in (SeamEdge.with_clasp_block, SeamEdge.cut, SeamEdge.with_latch):
        for edge in edges:
            body = step(edge, body)
    made = finished(with_banks(which.size, body, which.rows), which.rows, label)
    return replace(made, zones=tuple(zone for edge in edges for zone in edge.zones()))


def _round_the_wells_middle(size: BoardSize, width: float, length: float, radius: float) -> list[Waypoint]:
    low, high = (-width / 2, size.well_centre - length / 2), (width / 2, size.well_centre + length / 2)
    return rounded_rectangle(low, high, radius)


def _of_each(rows: Iterable[RowSize], cutters: Callable[[RowSize], list[cq.Shape]]) -> list[cq.Shape]:
    return [placed(cutter, frames.turn(row.turn)) for row in rows for cutter in cutters(row)]


def seam_joints(size: BoardSize, clearance: float) -> Iterator[SeamJoint]:
    """In the order of their steps. Each has its origin on the floor, halfway along what the two share."""
    steps = count(1)
    half_width, half_length = size.well_width / 2, size.well_length / 2
    xs = [-half_width, *floor_lines(size, FRONT), half_width]
    ys = [size.well_centre - half_length, *floor_lines(size, RIGHT), size.well_centre + half_length]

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
