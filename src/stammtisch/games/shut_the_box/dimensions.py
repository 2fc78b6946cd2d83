"""The sizes of every board and its rows of flaps. A board is centred on z, with its front towards −y."""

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
# At a seam, each of the two pieces keeps a whole divider.
SEAM_DIVIDER = 2 * DIVIDER + _WIDEST_GAP

# A side of the board is named by its angle from the front, in degrees.
FRONT, RIGHT, BACK, LEFT = 0, 90, 180, 270


def row_length(flaps: int, flap: FlapSize, seams: int) -> float:
    """Return the length of a row of flaps, from cheek to cheek."""
    return flaps * flap.pocket_width + (flaps - 1 - seams) * DIVIDER + seams * SEAM_DIVIDER


@dataclass(frozen=True)
class RowSize:
    """The sizes of one row of flaps, drawn along x for a player towards −y and then turned by `turn`.

    Shut flaps end at `tips`, and open ones lean against the back wall, which ends at `stop_top`.
    `seams` has the numbers of the flaps after which the board is parted. The inside of the back wall
    lies `back_recess` behind the flaps' stops. A row that `has_feet` has a patch of floor in its back
    corners. If teeth guard the shut flaps' tips, they leave a `finger_gap` under each.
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
    has_feet: bool = False
    finger_gap: float = 0

    FOOT = 15.6
    FOOT_HEIGHT = 2.0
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
    def foot_corner(self) -> Point:
        """The inner corner of the right foot, a square that ends in the cheek and in the back wall."""
        axle_y, _ = self.axle
        return self.width / 2 - self.FOOT, axle_y + self.flap.hinge.swing_radius + THIN_WALL - self.FOOT

    @property
    def axle_length(self) -> int:
        """The axle's length in whole millimetres, a little less than the distance between the keepers."""
        return math.floor(self.width - 2 * KEEPER.recess - self.AXLE_END_PLAY)


def opposite(side: int) -> int:
    return (side + 180) % 360


def to_the_right(side: int) -> int:
    """Return the next side to the right, as seen from outside the board."""
    return (side + 90) % 360


def to_the_left(side: int) -> int:
    return opposite(to_the_right(side))


@dataclass(frozen=True)
class BoardSize(ABC):
    """The sizes of a well and the rows of flaps beside it. The board comes in `columns` × `strips` pieces."""

    flaps: int
    flap: FlapSize
    well_depth: float
    die_edge: float
    columns: int = 1
    strips: int = 1

    WHOLE_FLOOR: ClassVar[float]
    # The distances from the outline to the well, and to the trough in which the flaps' heels swing.
    BORDER: ClassVar[float]
    BACK_BORDER: ClassVar[float]
    WELL_RADIUS: ClassVar[float]
    # Shut flaps jut out over the front of their bank, for a finger to lift them.
    TIP_OVERHANG: ClassVar[float]
    STOP_ABOVE_FLAP: ClassVar[float]

    # This is true if a seated player can read a die over the board's walls.
    SHOWS_THE_DICE = True
    FELT_LEDGE = 1.6

    @property
    @abstractmethod
    def rows(self) -> tuple[RowSize, ...]:
        """The players' rows, clockwise from the front."""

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
        """The well's length along y, from wall to wall."""

    @property
    @abstractmethod
    def well_centre(self) -> float: ...

    @abstractmethod
    def wall(self, side: int) -> OuterWall: ...

    @abstractmethod
    def seams_in(self, side: int) -> tuple[float, ...]:
        """Return where the seams cross this side's wall, from left to right as seen from outside."""

    @property
    def symmetry_angles(self) -> tuple[int, ...]:
        """The sides from which the board looks as it does from the front."""
        return (FRONT,)

    @property
    def top(self) -> float:
        """The height of the board's highest wall."""
        return self.height

    def piece_height(self, sides: Collection[int]) -> float:
        """Return the height of a piece that touches these sides."""
        return self.top if sides else self.floor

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
        return Box.centred(self.width, self.depth, self.top)

    @property
    def without_flap_clearance(self) -> Self:
        """This size without the flaps' clearance, which changes nothing of the board itself."""
        return replace(self, flap=replace(self.flap, hinge=self.flap.hinge.fixed))

    @property
    def felt(self) -> Size:
        """The size of the felt, cut to whole millimetres. Its recess is made to suit."""
        border = 2 * (self.FELT_LEDGE + FELT_PLAY)
        return math.floor(self.well_width - border), math.floor(self.well_length - border), FELT

    def side_of(self, row: RowSize) -> int:
        """Return the side of the board along which a row lies."""
        return row.turn

    def needs_latches(self, side: int) -> bool:
        """Say whether the seams that end in this side need latches. An axle that crosses a seam locks it."""
        return not any(row.turn in (side, opposite(side)) for row in self.rows)

    def seams_in_a_row(self, pieces: int, length: float) -> tuple[int, ...]:
        """Return the flaps after which to part a row, symmetrically, to minimise its longest piece."""
        pitch = self.flap.pocket_width + DIVIDER
        beyond_the_row = (length - self.flaps * pitch) / 2
        middle = [math.ceil(self.flaps / 2)] if pieces % 2 == 0 else []

        def longest_piece(seams: tuple[int, ...]) -> float:
            ends = [-beyond_the_row, *(seam * pitch for seam in seams), length - beyond_the_row]
            return max(end - start for start, end in pairwise(ends))

        left_halves = combinations(range(1, (self.flaps - len(middle) + 1) // 2), (pieces - 1) // 2)
        ways = [(*left, *middle, *(self.flaps - seam for seam in reversed(left))) for left in left_halves]
        return min(ways, key=longest_piece)
