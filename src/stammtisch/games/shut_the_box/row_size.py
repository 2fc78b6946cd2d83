"""The sizes of one row of flaps, and of the bank that carries it."""

import math
from dataclasses import dataclass

from stammtisch.base.sizes import Point
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.joints.slide.sizes import KEEPER
from stammtisch.printing.rules import MAX_CLEARANCE

# The walls beside the flaps: thick enough for a keeper's groove outside, and for the axle to bear in.
CHEEK = 6.6
DIVIDER = 1.8
THIN_WALL = 1.8
# Along the tongue's slopes, a seam's gap is √2 times its clearance. This is a little more.
_WIDEST_GAP = 1.5 * MAX_CLEARANCE
# Each of two pieces keeps a whole divider.
SEAM_DIVIDER = 2 * DIVIDER + _WIDEST_GAP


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
