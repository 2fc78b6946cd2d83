"""Where the seams of a board in pieces run, and how large each piece is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from stammtisch.games.shut_the_box.dimensions import BACK, FRONT, LEFT, RIGHT
from stammtisch.games.shut_the_box.row import RowSize
from stammtisch.games.shut_the_box.solo_size import TraySize
from stammtisch.games.shut_the_box.table_size import TableSize
from stammtisch.toolkit import Box, HalfSeam, Point, exact

Splittable = TraySize | TableSize

_SIDES = (FRONT, RIGHT, BACK, LEFT)
# Of floor beside a seam, and past the root of a latch.
_LEAST_FLOOR = 12.0
_PAST_THE_LATCH = 3.0


class Border(NamedTuple):
    """Half a seam, as one piece has it."""

    half: HalfSeam
    is_left: bool
    reaches_the_wall: bool
    reaches_the_middle: bool


@dataclass(frozen=True)
class BoardPiece:
    """Strips count from the front, and columns from the left, both from 0."""

    size: Splittable
    strip: int
    column: int

    @property
    def name(self) -> str:
        number = self.strip * self.size.columns + self.column + 1
        return f"board-{number}" if self.size.piece_count > 1 else "board"

    def place(self, side: int) -> tuple[int, int]:
        """How many pieces lie to its left, and how many before it, as seen from outside that side."""
        from_the_right = self.size.columns - 1 - self.column
        from_the_back = self.size.strips - 1 - self.strip
        return {
            FRONT: (self.column, self.strip),
            RIGHT: (self.strip, from_the_right),
            BACK: (from_the_right, from_the_back),
            LEFT: (from_the_back, self.column),
        }[side]

    @property
    def rows(self) -> list[RowSize]:
        """Those of which it carries a part."""
        return [row for row in self.size.rows if self in pieces_under(self.size, row)]

    def borders(self) -> Iterator[Border]:
        for side in _SIDES:
            along, before = self.place(side)
            _, behind = self.place(_opposite(side))
            if before <= behind:
                for index, half in enumerate(half_seams(self.size, side)):
                    if index in (along - 1, along):
                        yield Border(half, index == along, before == 0, before == behind)

    @property
    def bounds(self) -> Box:
        """On the board. It has what a clasp or a tongue adds to it, and none of a seam's clearance."""
        # By side: how far the piece reaches from the board's middle towards that side.
        reach = {side: self.size.wall(side).outside for side in _SIDES if self.place(side)[1] == 0}
        for border in self.borders():
            across, outwards = _reach(border)
            side = border.half.turn
            neighbour = (side + (RIGHT if border.is_left else LEFT)) % 360
            reach[neighbour] = max(reach.get(neighbour, -math.inf), across if border.is_left else -across)
            if border.reaches_the_wall:
                reach[side] = max(reach[side], -outwards)
        return Box((-reach[LEFT], -reach[FRONT], 0), (reach[RIGHT], reach[BACK], self._height))

    @property
    def _height(self) -> float:
        size = self.size
        if isinstance(size, TraySize):
            return size.height if self.place(BACK)[1] == 0 else size.rim
        return size.height if any(self.place(side)[1] == 0 for side in _SIDES) else size.floor

    def original(self) -> tuple["BoardPiece", int]:
        """The first piece that is like this one, and the turn that brings that one here."""
        size, turns = self.size, [FRONT]
        if isinstance(size, TableSize):
            turns += [BACK, RIGHT, LEFT] if size.has_side_rows and size.columns == size.strips else [BACK]
        turn = min(turns, key=lambda side: self.place(side)[::-1])
        column, strip = self.place(turn)
        return replace(self, strip=strip, column=column), turn


def pieces_of(size: Splittable) -> list[BoardPiece]:
    return [BoardPiece(size, *place) for place in product(range(size.strips), range(size.columns))]


def overall_size(size: Splittable) -> Point:
    """Seen from above, with the clasps."""
    boxes = [piece.bounds for piece in pieces_of(size)]
    width, depth = (
        max(box.high[axis] for box in boxes) - min(box.low[axis] for box in boxes) for axis in (0, 1)
    )
    return width, depth


def pieces_under(size: Splittable, row: RowSize) -> list[BoardPiece]:
    """From flap 1 on."""
    on_its_side = [piece for piece in pieces_of(size) if piece.place(size.side_of(row))[1] == 0]
    return sorted(on_its_side, key=lambda piece: piece.place(row.turn))


def half_seams(size: Splittable, side: int) -> list[HalfSeam]:
    """Those that end in this side's wall, from left to right."""
    across = floor_lines(size, (side + RIGHT) % 360)
    middle = (across[(len(across) - 1) // 2] + across[len(across) // 2]) / 2 if across else 0
    return [
        HalfSeam(side, middle, line, exact(crossing), size.wall(side), size.needs_latches(side))
        for line, crossing in zip(floor_lines(size, side), size.seams_in(side), strict=True)
    ]


def has_room_for_its_seams(size: Splittable) -> bool:
    """Each seam runs through the well's floor, and each latch has a piece of that to itself."""
    for side in _SIDES:
        to_the_left = size.wall((side + LEFT) % 360).inside
        across = floor_lines(size, (side + RIGHT) % 360)
        for half in half_seams(size, side):
            if half.line + to_the_left < _LEAST_FLOOR:
                return False
            if half.is_latched and half.latch_root + _PAST_THE_LATCH > min([half.middle, *across]):
                return False
    return True


def _opposite(side: int) -> int:
    return (side + BACK) % 360


def floor_lines(size: Splittable, side: int) -> list[float]:
    """Halfway between the places where each seam crosses the two walls."""
    opposite = reversed(size.seams_in(_opposite(side)))
    return [exact((near - far) / 2) for near, far in zip(size.seams_in(side), opposite, strict=True)]


def _reach(border: Border) -> Point:
    """How far a piece reaches towards its neighbour, and out from the wall, in the half seam's frame."""
    half = border.half
    if not border.reaches_the_wall:
        return half.line + (half.TONGUE if border.is_left else 0), 0
    return half.clasp_corner if border.is_left else (half.line, half.rib_end)
