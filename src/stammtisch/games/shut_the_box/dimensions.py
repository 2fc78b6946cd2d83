"""The sizes that every board and its rows of flaps have. A board is centred on z, with its front towards −y."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import ClassVar, Self

from stammtisch.base.sizes import Box, Point, Size
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.joints.seam.sizes import HalfSeam, OuterWall
from stammtisch.joints.slide.sizes import KEEPER
from stammtisch.printing.rules import FELT, FELT_PLAY, MAX_CLEARANCE

# The walls beside the flaps: thick enough for a keeper's groove outside, and for the axle to bear in.
CHEEK = 6.6
DIVIDER = 1.8
THIN_WALL = 1.8
# Along the tongue's slopes, a seam's gap is √2 times its clearance. This is a little more.
_WIDEST_GAP = 1.5 * MAX_CLEARANCE
# Each of two pieces keeps a whole divider.
SEAM_DIVIDER = 2 * DIVIDER + _WIDEST_GAP


# A board's sides, by how far each is turned from the front.
FRONT, RIGHT, BACK, LEFT = 0, 90, 180, 270


def row_length(flaps: int, flap: FlapSize, seams: int) -> float:
    """From cheek to cheek."""
    return flaps * flap.pocket_width + (flaps - 1 - seams) * DIVIDER + seams * SEAM_DIVIDER


@dataclass(frozen=True)
class RowSize:
    """It is drawn along x for a player towards −y, and then turned by `turn` about z.

    Shut flaps end at `tips`, and open ones lean against the back wall, which ends at `stop_top`.
    `seams` has the numbers of the flaps after which the board is parted. The inside of the back wall
    lies `back_recess` behind the flaps' stops.
    """

    flaps: int
    flap: FlapSize
    tips: float
    deck_front: float
    divider_top: float
    stop_top: float
    height: float
    seams: tuple[int, ...] = ()
    cheek: float = CHEEK
    front_wall: float = THIN_WALL
    back_recess: float = 0
    turn: int = 0

    KEEPER_FORWARD = 2.5
    AXLE_END_PLAY = 0.8

    @property
    def numbers(self) -> range:
        return range(1, self.flaps + 1)

    @property
    def inner_width(self) -> float:
        return row_length(self.flaps, self.flap, len(self.seams))

    @property
    def width(self) -> float:
        return self.inner_width + 2 * self.cheek

    def flap_x(self, number: int) -> float:
        seams_passed = sum(seam < number for seam in self.seams) - len(self.seams) / 2
        evenly = (number - (self.flaps + 1) / 2) * (self.flap.pocket_width + DIVIDER)
        return evenly + seams_passed * (SEAM_DIVIDER - DIVIDER)

    def divider_x(self, after: int) -> float:
        return (self.flap_x(after) + self.flap_x(after + 1)) / 2

    @property
    def deck(self) -> float:
        return self.divider_top - self.flap.BLADE

    @property
    def axle(self) -> Point:
        return self.tips + self.flap.reach, self.divider_top - self.flap.hinge.knuckle_radius

    @property
    def axle_length(self) -> int:
        """Whole millimetres, a little less than lies between the keepers."""
        return math.floor(self.width - 2 * KEEPER.recess - self.AXLE_END_PLAY)


def opposite(side: int) -> int:
    return (side + 180) % 360


def to_the_right(side: int) -> int:
    """As seen from outside."""
    return (side + 90) % 360


def to_the_left(side: int) -> int:
    return opposite(to_the_right(side))


@dataclass(frozen=True)
class BoardSize(ABC):
    """A well, and the rows of flaps beside it. It comes in `columns` × `strips` pieces, seen from above."""

    flaps: int
    flap: FlapSize
    well_depth: float
    die_edge: float
    columns: int = 1
    strips: int = 1

    WHOLE_FLOOR: ClassVar[float]
    # From the outline to the well, and to the trough in which the flaps' heels swing.
    BORDER: ClassVar[float]
    BACK_BORDER: ClassVar[float]
    WELL_RADIUS: ClassVar[float]
    # Shut flaps jut out over the front of their bank, for a finger to lift them.
    TIP_OVERHANG: ClassVar[float]
    STOP_ABOVE_FLAP: ClassVar[float]

    # Can a seated player read a die over its walls?
    SHOWS_THE_DICE = True
    FELT_LEDGE = 1.6

    @property
    @abstractmethod
    def rows(self) -> tuple[RowSize, ...]:
        """By player, clockwise from the front."""

    @property
    @abstractmethod
    def width(self) -> float: ...

    @property
    @abstractmethod
    def depth(self) -> float: ...

    @property
    @abstractmethod
    def height(self) -> float: ...

    @property
    @abstractmethod
    def well_width(self) -> float: ...

    @property
    @abstractmethod
    def well_length(self) -> float:
        """From wall to wall."""

    @property
    @abstractmethod
    def well_centre(self) -> float: ...

    @abstractmethod
    def wall(self, side: int) -> OuterWall: ...

    @abstractmethod
    def seams_in(self, side: int) -> tuple[float, ...]:
        """Where they cross that wall, from left to right as seen from outside."""

    @property
    def symmetries(self) -> tuple[int, ...]:
        """The sides from which it looks as it does from the front."""
        return (FRONT,)

    def piece_height(self, sides: Collection[int]) -> float:
        """Of a piece that touches these sides."""
        return self.height if sides else self.floor

    @property
    def piece_count(self) -> int:
        return self.columns * self.strips

    @property
    def floor(self) -> float:
        return HalfSeam.FLOOR if self.piece_count > 1 else self.WHOLE_FLOOR

    @property
    def well_floor(self) -> float:
        return self.floor + FELT

    @property
    def bounds(self) -> Box:
        return Box.centred(self.width, self.depth, self.height)

    @property
    def for_any_flaps(self) -> Self:
        """Without the flaps' clearance, which changes nothing of the board."""
        return replace(self, flap=replace(self.flap, hinge=self.flap.hinge.fixed))

    @property
    def felt(self) -> Size:
        """Whole millimetres. The recess is made to suit."""
        border = 2 * (self.FELT_LEDGE + FELT_PLAY)
        return math.floor(self.well_width - border), math.floor(self.well_length - border), FELT

    def side_of(self, row: RowSize) -> int:
        return row.turn

    def needs_latches(self, side: int) -> bool:
        """Do the seams that end in this side? An axle that crosses a seam locks it."""
        return not any(row.turn in (side, opposite(side)) for row in self.rows)

    def seams_in_a_row(self, pieces: int, length: float) -> tuple[int, ...]:
        """Those that leave the longest piece of a side shortest. They mirror each other about its middle."""
        pitch = self.flap.pocket_width + DIVIDER
        beyond_the_row = (length - self.flaps * pitch) / 2
        middle = [math.ceil(self.flaps / 2)] if pieces % 2 == 0 else []

        def longest_piece(seams: tuple[int, ...]) -> float:
            ends = [-beyond_the_row, *(seam * pitch for seam in seams), length - beyond_the_row]
            return max(end - start for start, end in pairwise(ends))

        left_halves = combinations(range(1, (self.flaps - len(middle) + 1) // 2), (pieces - 1) // 2)
        ways = [(*left, *middle, *(self.flaps - seam for seam in reversed(left))) for left in left_halves]
        return min(ways, key=longest_piece)
