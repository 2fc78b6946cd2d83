"""What is done to every board: its well, its banks and its label, and the seams of one in pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from stammtisch.games.shut_the_box import bank
from stammtisch.games.shut_the_box.dimensions import BoardSize
from stammtisch.games.shut_the_box.row_size import RowSize
from stammtisch.games.shut_the_box.split import BoardPiece
from stammtisch.toolkit import (
    FELT_PLAY,
    OVERSHOOT,
    Inscription,
    SeamEdge,
    Waypoint,
    Workpiece,
    cq,
    frames,
    func,
    inscribed,
    placed,
    prism,
    rounded_rectangle,
    subtract,
)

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
