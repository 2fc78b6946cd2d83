"""Where the seams of a board in pieces run, and how large each piece is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from stammtisch.base.sizes import Box, Point, exact
from stammtisch.games.shut_the_box.dimensions import (
    BACK,
    FRONT,
    LEFT,
    RIGHT,
    BoardSize,
    RowSize,
    opposite,
    to_the_left,
    to_the_right,
)
from stammtisch.joints.seam.sizes import HalfSeam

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


class Place(NamedTuple):
    """How many pieces lie before one, and how many to its left, as seen from outside a side.

    From the front, these are its strip and its column.
    """

    before: int
    along: int


@dataclass(frozen=True)
class BoardPiece:
    """Strips count from the front, and columns from the left, both from 0."""

    size: BoardSize
    strip: int
    column: int

    @property
    def name(self) -> str:
        number = self.strip * self.size.columns + self.column + 1
        return f"board-{number}" if self.size.piece_count > 1 else "board"

    def place(self, side: int) -> Place:
        from_the_right = self.size.columns - 1 - self.column
        from_the_back = self.size.strips - 1 - self.strip
        before, along = {
            FRONT: (self.strip, self.column),
            RIGHT: (from_the_right, self.strip),
            BACK: (from_the_back, from_the_right),
            LEFT: (self.column, from_the_back),
        }[side]
        return Place(before, along)

    def touches(self, side: int) -> bool:
        return self.place(side).before == 0

    @property
    def rows(self) -> list[RowSize]:
        """Those of which it carries a part."""
        return [row for row in self.size.rows if self in pieces_under(self.size, row)]

    def borders(self) -> Iterator[Border]:
        for side in _SIDES:
            before, along = self.place(side)
            behind = self.place(opposite(side)).before
            if before <= behind:
                for index, half in enumerate(half_seams(self.size, side)):
                    if index in (along - 1, along):
                        yield Border(half, index == along, before == 0, before == behind)

    @property
    def bounds(self) -> Box:
        """On the board. It has what a clasp or a tongue adds to it, and none of a seam's clearance."""
        sides = list(filter(self.touches, _SIDES))
        # By side: how far the piece reaches from the board's middle towards that side.
        reach = {side: self.size.wall(side).outside for side in sides}
        for border in self.borders():
            across, outwards = _reach(border)
            side = border.half.turn
            neighbour = to_the_right(side) if border.is_left else to_the_left(side)
            reach[neighbour] = max(reach.get(neighbour, -math.inf), across if border.is_left else -across)
            if border.reaches_the_wall:
                reach[side] = max(reach[side], -outwards)
        return Box(
            (-reach[LEFT], -reach[FRONT], 0), (reach[RIGHT], reach[BACK], self.size.piece_height(sides))
        )

    def original(self) -> tuple["BoardPiece", int]:
        """The first piece that is like this one, and the turn that brings that one here."""
        turn = min(self.size.symmetries, key=self.place)
        strip, column = self.place(turn)
        return replace(self, strip=strip, column=column), turn


def pieces_of(size: BoardSize) -> list[BoardPiece]:
    return [BoardPiece(size, *place) for place in product(range(size.strips), range(size.columns))]


def overall_size(size: BoardSize) -> Point:
    """Seen from above, with the clasps."""
    boxes = [piece.bounds for piece in pieces_of(size)]
    width, depth = (
        max(box.high[axis] for box in boxes) - min(box.low[axis] for box in boxes) for axis in (0, 1)
    )
    return width, depth


def pieces_under(size: BoardSize, row: RowSize) -> list[BoardPiece]:
    """From flap 1 on."""
    on_its_side = [piece for piece in pieces_of(size) if piece.touches(size.side_of(row))]
    return sorted(on_its_side, key=lambda piece: piece.place(row.turn).along)


def half_seams(size: BoardSize, side: int) -> list[HalfSeam]:
    """Those that end in this side's wall, from left to right."""
    across = floor_lines(size, to_the_right(side))
    middle = (across[(len(across) - 1) // 2] + across[len(across) // 2]) / 2 if across else 0
    return [
        HalfSeam(side, middle, line, exact(crossing), size.wall(side), size.needs_latches(side))
        for line, crossing in zip(floor_lines(size, side), size.seams_in(side), strict=True)
    ]


def has_room_for_its_seams(size: BoardSize) -> bool:
    """Each seam runs through the well's floor, and each latch has a piece of that to itself."""
    for side in _SIDES:
        left_wall = size.wall(to_the_left(side)).inside
        across = floor_lines(size, to_the_right(side))
        for half in half_seams(size, side):
            if half.line + left_wall < _LEAST_FLOOR:
                return False
            if half.is_latched and half.latch_root + _PAST_THE_LATCH > min([half.middle, *across]):
                return False
    return True


def floor_lines(size: BoardSize, side: int) -> list[float]:
    """Halfway between the places where each seam crosses the two walls."""
    far_ends = reversed(size.seams_in(opposite(side)))
    return [exact((near - far) / 2) for near, far in zip(size.seams_in(side), far_ends, strict=True)]


def _reach(border: Border) -> Point:
    """How far a piece reaches towards its neighbour, and out from the wall, in the half seam's frame."""
    half = border.half
    if not border.reaches_the_wall:
        return half.line + (half.TONGUE if border.is_left else 0), 0
    return half.clasp_corner if border.is_left else (half.line, half.rib_end)
