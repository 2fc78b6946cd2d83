"""The tray for two or four players."""

from __future__ import annotations

from stammtisch.base.sizes import Point, exact
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    prism,
    rounded_corners,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.games.shut_the_box import board
from stammtisch.games.shut_the_box.dimensions import BACK, FRONT, LEFT, RIGHT, THIN_WALL, to_the_right
from stammtisch.games.shut_the_box.multiplayer_size import MultiplayerSize
from stammtisch.printing.rules import BED_CHAMFER

_EDGE_RADIUS = 3.0
# Between four banks, each corner is a bowl. It is low, so that the axles pass over it.
_BOWL_HEIGHT = 15.0
_BOWL_RADIUS = 16.0
_BOWL_FLOOR = 1.2
_BOWL_SETBACK = 1.6


def shell(size: MultiplayerSize) -> cq.Shape:
    """Make the tray's outside and its well, without the banks' pockets or any seams."""
    block = prism(rounded_corners(_outline(size), _EDGE_RADIUS), "xy", 0, size.height)
    if size.top > size.height:
        walls = subtract(unite(chamfer_ends(block), _parapet(size)), board.well(size))
        body = chamfer_ends(walls, bottom=0, top=BED_CHAMFER)
    else:
        body = chamfer_ends(subtract(block, board.well(size)))
    return unite(body, _bowls(size)) if size.has_side_rows else body


def _outline(size: MultiplayerSize) -> list[Point]:
    """Return the tray's outline, anticlockwise round each bank and the well's corner to its right."""
    x, y = size.width / 2, size.depth / 2
    if not size.has_side_rows:
        return [(-x, -y), (x, -y), (x, y), (-x, y)]
    halves = {row.turn: exact(row.width / 2) for row in size.rows}
    corner = exact(size.well_width / 2 + size.BORDER)
    outline = []
    for side in (FRONT, RIGHT, BACK, LEFT):
        own, following = halves[side], halves[to_the_right(side)]
        ends_early, next_starts_late = own < corner, following < corner
        steps = [(own, -corner)] if ends_early else []
        # Where only one bank reaches the corner, that lies on a straight stretch.
        steps += [(corner, -corner)] if ends_early == next_starts_late else []
        steps += [(corner, -following)] if next_starts_late else []
        outline += [_turned(point, side) for point in ((-own, -y), (own, -y), *steps)]
    return outline


def _parapet(size: MultiplayerSize) -> cq.Shape:
    """Make the block of which the well's cutter leaves the parapet."""
    x, y = size.well_width / 2 + size.PARAPET, size.well_length / 2 + size.PARAPET
    outline = rounded_rectangle((-x, -y), (x, y), size.WELL_RADIUS + size.PARAPET)
    return prism(outline, "xy", size.height - OVERSHOOT, size.top)


def _bowls(size: MultiplayerSize) -> cq.Shape:
    """Make the four corner bowls as one shallow tray, which shows only where no bank stands."""

    def square(inset: float, bottom: float, top: float) -> cq.Shape:
        half = size.width / 2 - _BOWL_SETBACK - inset
        return prism(rounded_rectangle((-half, -half), (half, half), _BOWL_RADIUS - inset), "xy", bottom, top)

    hollow = square(THIN_WALL, _BOWL_FLOOR, _BOWL_HEIGHT + OVERSHOOT)
    return chamfer_ends(subtract(square(0, 0, _BOWL_HEIGHT), hollow))


def _turned(point: Point, degrees: int) -> Point:
    """Return a point rotated about the origin by a multiple of 90°."""
    x, y = point
    for _ in range(degrees % 360 // 90):
        x, y = -y, x
    return x, y
