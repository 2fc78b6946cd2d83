"""Every size of the board. It is centred on x = 0, with its front face at y = −depth / 2."""

import math
from dataclasses import dataclass, replace

from stammtisch.toolkit import KEEPER, MOVING_GAP, Box, FlapSize, Point, Size, SlideSize, mating_height

# Thick enough for the cover's groove inside and a keeper's outside.
WALL = 6.6
FLOOR = 2.0
FELT = 1.0
DIVIDER = 1.8
CORNER_RADIUS = 4.0
WELL_RADIUS = 3.0
TIP_OVERHANG = 8.0


@dataclass(frozen=True)
class BoardSize:
    flaps: int
    flap: FlapSize
    well_depth: float
    die_edge: float

    LEAST_WALL_HEIGHT = 26.0
    WALL_ABOVE_DIE = 10.0
    STOP_ABOVE_FLAP = 5.6
    FELT_LEDGE = 1.6
    FELT_PLAY = 0.5
    COVER_THICKNESS = 2.6
    COVER_LIP = 1.0
    COVER_REBATE = 2.0
    KEEPER_FORWARD = 2.5
    AXLE_END_PLAY = 0.8
    LABEL_MARGIN = 5.0
    TALLEST_LABEL = 12.0

    @property
    def for_any_flaps(self) -> "BoardSize":
        """Without the flaps' clearance, which changes nothing of the board."""
        return replace(self, flap=replace(self.flap, hinge=self.flap.hinge.fixed))

    @property
    def pocket_width(self) -> float:
        return self.flap.pocket_width

    @property
    def inner_width(self) -> float:
        return self.flaps * self.pocket_width + (self.flaps - 1) * DIVIDER

    @property
    def width(self) -> float:
        return self.inner_width + 2 * WALL

    @property
    def depth(self) -> float:
        return self.well_depth + self.flap.reach + self.flap.hinge.swing_radius + 2 * WALL

    def flap_x(self, number: int) -> float:
        return (number - (self.flaps + 1) / 2) * (self.pocket_width + DIVIDER)

    @property
    def well_front(self) -> float:
        return WALL - self.depth / 2

    @property
    def axle_y(self) -> float:
        return self.well_front + self.well_depth + self.flap.reach

    @property
    def deck_front(self) -> float:
        """The well's back wall. Shut flaps jut out over it, for a finger to lift them."""
        return self.well_front + self.well_depth + TIP_OVERHANG

    @property
    def well_floor(self) -> float:
        return FLOOR + FELT

    @property
    def cover_floor(self) -> float:
        """The top of the back wall, on which the cover slides and against which open flaps lean."""
        return mating_height(
            self.well_floor + max(self.LEAST_WALL_HEIGHT, self.die_edge + self.WALL_ABOVE_DIE)
        )

    @property
    def divider_top(self) -> float:
        """Level with the backs of the shut flaps."""
        return self.cover_floor - self.STOP_ABOVE_FLAP

    @property
    def deck(self) -> float:
        return self.divider_top - self.flap.BLADE

    @property
    def axle_z(self) -> float:
        return self.divider_top - self.flap.hinge.knuckle_radius

    @property
    def axle(self) -> Point:
        return self.axle_y, self.axle_z

    @property
    def height(self) -> float:
        return self.cover_floor + self.cover.recess

    @property
    def bounds(self) -> Box:
        return Box.centred(self.width, self.depth, self.height)

    @property
    def cover(self) -> SlideSize:
        reach = self.COVER_THICKNESS - SlideSize.LAND
        # The lips end just inside the walls, so that no sliver of wall is left under them.
        width = self.inner_width + 2 * (reach - MOVING_GAP)
        length = self.depth - WALL + self.COVER_REBATE
        return SlideSize(round(width + MOVING_GAP, 6), round(length, 6), self.COVER_THICKNESS, self.COVER_LIP)

    @property
    def axle_length(self) -> int:
        """Whole millimetres, a little less than lies between the keepers."""
        return math.floor(self.width - 2 * KEEPER.recess - self.AXLE_END_PLAY)

    @property
    def felt(self) -> Size:
        """Whole millimetres too. The recess is made to suit."""
        border = 2 * (self.FELT_LEDGE + self.FELT_PLAY)
        return (
            math.floor(self.inner_width - border),
            math.floor(self.well_depth + TIP_OVERHANG - border),
            FELT,
        )

    @property
    def well_centre(self) -> float:
        return (self.well_front + self.deck_front) / 2
