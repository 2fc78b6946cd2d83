"""The non-slip pads under a board, and the rings that mark their places."""

from __future__ import annotations

from itertools import product

from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import OVERSHOOT, placed, rectangle, revolved
from stammtisch.games.shut_the_box.dimensions import BACK, LEFT, RIGHT, RowSize
from stammtisch.games.shut_the_box.split import BoardPiece, floor_borders
from stammtisch.kit.records import Bought

_DIAMETER = 8.0
_THICKNESS = 2.0
_RING_RADII = (4.2, 5.4)
_RING_DEPTH = 0.4
_FROM_A_WALL = 8.0
# A seam has a jog near each wall, and may have a latch beside it.
_FROM_A_SEAM = 15.0
_LEAST_APART = 14.0


def pad_places(piece: BoardPiece) -> list[Point]:
    """Return a place in each corner of a piece, so that no seam sags. A row's feet take the outermost."""
    size = piece.size
    inset = _FROM_A_SEAM if size.piece_count > 1 else _FROM_A_WALL
    xs, ys = floor_borders(size)
    across = _near_both_ends(xs[piece.column], xs[piece.column + 1], inset)
    along = _near_both_ends(ys[piece.strip], ys[piece.strip + 1], inset)
    places = list(product(across, along))
    for row in (each for each in piece.rows if each.has_feet and piece.touches_side(BACK)):
        for side, sign in ((LEFT, -1), (RIGHT, 1)):
            if piece.touches_side(side):
                places = _without_back_corner(places, sign) if len(along) > 1 else places
                places.append(_on_the_foot(row, sign))
    return places


def pad_marks(piece: BoardPiece) -> list[cq.Shape]:
    """Return the cutters for the rings in a piece's underside."""
    inner, outer = _RING_RADII
    ring = revolved(rectangle((inner, -OVERSHOOT), (outer, _RING_DEPTH)))
    return [placed(ring, frames.move(*place)) for place in pad_places(piece)]


def pads_under(piece: BoardPiece) -> list[Bought]:
    return [
        Bought(
            id=f"pad-{number}-of-{piece.name}",
            item="pad",
            shape="cylinder",
            size=(_DIAMETER, _DIAMETER, _THICKNESS),
            matrix=frames.move(*place, -_THICKNESS / 2),
        )
        for number, place in enumerate(pad_places(piece), start=1)
    ]


def _near_both_ends(start: float, end: float, inset: float) -> list[float]:
    """Return a position near each end of a span, or one in the middle of a short span if it has room."""
    if end - start >= 2 * inset + _LEAST_APART:
        return [start + inset, end - inset]
    return [(start + end) / 2] if end - start >= 2 * inset else []


def _without_back_corner(places: list[Point], sign: int) -> list[Point]:
    corner = max(places, key=lambda place: (sign * place[0], place[1]), default=None)
    return [place for place in places if place != corner]


def _on_the_foot(row: RowSize, sign: int) -> Point:
    x, y = row.foot_corner
    return sign * (x + row.FOOT / 2), y + row.FOOT / 2
