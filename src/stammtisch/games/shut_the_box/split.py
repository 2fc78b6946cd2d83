"""The pieces of a board: where their seams run, and how large each piece is."""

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
# This much floor must be left beside a seam, and past the root of a latch.
_LEAST_FLOOR = 12.0
_PAST_THE_LATCH = 3.0


class Border(NamedTuple):
    """Half a seam, as seen from one of the two pieces that meet in it."""

    half: HalfSeam
    is_left: bool
    reaches_the_wall: bool
    reaches_the_middle: bool


class Place(NamedTuple):
    """A piece's position as seen from outside one side: how many pieces lie before it, and to its left.

    From the front, these are its strip and its column.
    """

    before: int
    along: int


@dataclass(frozen=True)
class BoardPiece:
    """One piece of a board. Strips count from the front, and columns from the left, both from 0."""

    size: BoardSize
    strip: int
    column: int

    @property
    def name(self) -> str:
        number = self.strip * self.size.columns + self.column + 1
        return f"board-{number}" if self.size.piece_count > 1 else "board"

    def place(self, side: int) -> Place:
        """Return this piece's position as seen from outside that side."""
        from_the_right = self.size.columns - 1 - self.column
        from_the_back = self.size.strips - 1 - self.strip
        return {
            FRONT: Place(self.strip, self.column),
            RIGHT: Place(from_the_right, self.strip),
            BACK: Place(from_the_back, from_the_right),
            LEFT: Place(self.column, from_the_back),
        }[side]

    def touches_side(self, side: int) -> bool:
        return self.place(side).before == 0

    @property
    def rows(self) -> list[RowSize]:
        """The rows of which this piece carries a part."""
        return [row for row in self.size.rows if self in pieces_under(self.size, row)]

    def borders(self) -> Iterator[Border]:
        """Yield each half seam along which this piece meets a neighbour."""
        for side in _SIDES:
            before, along = self.place(side)
            behind = self.place(opposite(side)).before
            if before <= behind:
                for index, half in enumerate(half_seams(self.size, side)):
                    if index in (along - 1, along):
                        yield Border(half, index == along, before == 0, before == behind)

    @property
    def bounds(self) -> Box:
        """The piece's bounding box on the board, with its clasps and tongues but without seam clearance."""
        sides = list(filter(self.touches_side, _SIDES))
        # This maps each side to how far the piece reaches towards it from the board's middle.
        reach = {side: self.size.wall(side).outside for side in sides}
        for border in self.borders():
            across, outwards = _reach(border)
            side = border.half.turn
            neighbour = to_the_right(side) if border.is_left else to_the_left(side)
            reach[neighbour] = max(reach.get(neighbour, -math.inf), across if border.is_left else -across)
            if border.reaches_the_wall:
                reach[side] = max(reach[side], -outwards)
        height = self.size.piece_height(sides)
        return Box((-reach[LEFT], -reach[FRONT], 0), (reach[RIGHT], reach[BACK], height))

    def original(self) -> tuple["BoardPiece", int]:
        """Return the first piece that is identical to this one, and the turn that brings it here."""
        turn = min(self.size.symmetry_angles, key=self.place)
        strip, column = self.place(turn)
        return replace(self, strip=strip, column=column), turn


def pieces_of(size: BoardSize) -> list[BoardPiece]:
    return [BoardPiece(size, *place) for place in product(range(size.strips), range(size.columns))]


def overall_size(size: BoardSize) -> Point:
    """Return the width and depth of the assembled board, with its clasps."""
    boxes = [piece.bounds for piece in pieces_of(size)]
    width, depth = (max(box.high[i] for box in boxes) - min(box.low[i] for box in boxes) for i in (0, 1))
    return width, depth


def pieces_under(size: BoardSize, row: RowSize) -> list[BoardPiece]:
    """Return the pieces that carry a row, in order from flap 1."""
    on_its_side = [piece for piece in pieces_of(size) if piece.touches_side(size.side_of(row))]
    return sorted(on_its_side, key=lambda piece: piece.place(row.turn).along)


def half_seams(size: BoardSize, side: int) -> list[HalfSeam]:
    """Return the half seams that end in this side's wall, from left to right."""
    across = floor_lines(size, to_the_right(side))
    middle = (across[(len(across) - 1) // 2] + across[len(across) // 2]) / 2 if across else 0
    return [
        HalfSeam(side, middle, line, exact(crossing), size.wall(side), size.needs_latches(side))
        for line, crossing in zip(floor_lines(size, side), size.seams_in(side), strict=True)
    ]


def has_room_for_its_seams(size: BoardSize) -> bool:
    """Say whether each seam runs through the well's floor, and each latch has enough floor to itself."""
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
    """Return where the seams from this side run through the floor: midway between their wall crossings."""
    far_ends = reversed(size.seams_in(opposite(side)))
    return [exact((near - far) / 2) for near, far in zip(size.seams_in(side), far_ends, strict=True)]


def floor_borders(size: BoardSize) -> tuple[list[float], list[float]]:
    """Return the x and the y of the lines that bound the pieces' floors: the well's walls, and the seams."""
    half_width, half_length = size.well_width / 2, size.well_length / 2
    xs = [-half_width, *floor_lines(size, FRONT), half_width]
    ys = [size.well_centre - half_length, *floor_lines(size, RIGHT), size.well_centre + half_length]
    return xs, ys


def _reach(border: Border) -> Point:
    """Return how far a piece reaches towards its neighbour and out from the wall, in the seam's frame."""
    half = border.half
    if not border.reaches_the_wall:
        return half.line + (half.TONGUE if border.is_left else 0), 0
    return half.clasp_corner if border.is_left else (half.line, half.rib_end)
