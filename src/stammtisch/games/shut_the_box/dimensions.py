"""Every size of the two boards. A board is centred on x = 0, with its front face at y = −depth / 2."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from stammtisch.toolkit import (
    FELT,
    FELT_PLAY,
    KEEPER,
    MAX_CLEARANCE,
    MOVING_GAP,
    Box,
    CapSize,
    FlapSize,
    Point,
    Size,
    SlideSize,
    mating_height,
    rounded_up,
)

# The walls beside the flaps: thick enough for a keeper's groove outside, and for the axle to bear in.
CHEEK = 6.6
DIVIDER = 1.8
THIN_WALL = 1.8


@dataclass(frozen=True)
class BoardSize(ABC):
    """What tray and case have in common: a well, and behind it the bank that carries the flaps."""

    flaps: int
    flap: FlapSize
    well_depth: float
    die_edge: float

    # What is tried for a well whose depth is left open, best first.
    WELL_DEPTHS: ClassVar[tuple[float, ...]]
    FLOOR: ClassVar[float]
    # From the outline to the well, and to the trough in which the flaps' heels swing.
    BORDER: ClassVar[float]
    BACK_BORDER: ClassVar[float]
    WELL_RADIUS: ClassVar[float]
    TIP_OVERHANG: ClassVar[float]
    STOP_ABOVE_FLAP: ClassVar[float]

    FELT_LEDGE = 1.6
    KEEPER_FORWARD = 2.5
    AXLE_END_PLAY = 0.8
    # Round a logo on the cover.
    COVER_MARGIN = 14.0
    LARGEST_LOGO = 70.0

    @property
    @abstractmethod
    def stop_top(self) -> float:
        """The top of the back wall, against which open flaps lean."""

    @property
    @abstractmethod
    def height(self) -> float: ...

    @property
    def room_on_the_bed(self) -> Size:
        """What automatic sizes must leave room for."""
        return self.bounds.size

    @property
    def for_any_flaps(self) -> Self:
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
        return self.inner_width + 2 * CHEEK

    @property
    def depth(self) -> float:
        return self.BORDER + self.well_depth + self.behind_the_tips

    @property
    def behind_the_tips(self) -> float:
        return self.flap.reach + self.flap.hinge.swing_radius + self.BACK_BORDER

    @property
    def bounds(self) -> Box:
        return Box.centred(self.width, self.depth, self.height)

    def flap_x(self, number: int) -> float:
        return (number - (self.flaps + 1) / 2) * (self.pocket_width + DIVIDER)

    @property
    def well_width(self) -> float:
        return self.inner_width + 2 * (CHEEK - self.BORDER)

    @property
    def well_front(self) -> float:
        return self.BORDER - self.depth / 2

    @property
    def tips(self) -> float:
        """Where shut flaps end."""
        return self.depth / 2 - self.behind_the_tips

    @property
    def deck_front(self) -> float:
        """The well's back wall. Shut flaps jut out over it, for a finger to lift them."""
        return self.tips + self.TIP_OVERHANG

    @property
    def well_centre(self) -> float:
        return (self.well_front + self.deck_front) / 2

    @property
    def well_floor(self) -> float:
        return self.FLOOR + FELT

    @property
    def divider_top(self) -> float:
        """Level with the backs of the shut flaps."""
        return self.stop_top - self.STOP_ABOVE_FLAP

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

    @property
    def felt(self) -> Size:
        """Whole millimetres too. The recess is made to suit."""
        border = 2 * (self.FELT_LEDGE + FELT_PLAY)
        length = self.well_depth + self.TIP_OVERHANG
        return math.floor(self.well_width - border), math.floor(length - border), FELT


@dataclass(frozen=True)
class CaseSize(BoardSize):
    """High walls with a groove for the cover. Recipes do not store these sizes, so none may ever change."""

    WELL_DEPTHS = (90.0, 85.0, 80.0)
    FLOOR = 2.0
    BORDER = BACK_BORDER = CHEEK
    WELL_RADIUS = 3.0
    TIP_OVERHANG = 8.0
    STOP_ABOVE_FLAP = 5.6

    LEAST_WALL_HEIGHT = 26.0
    WALL_ABOVE_DIE = 10.0
    COVER_THICKNESS = 2.6
    COVER_LIP = 1.0
    COVER_REBATE = 2.0

    @property
    def stop_top(self) -> float:
        """The cover slides on it."""
        wall = max(self.LEAST_WALL_HEIGHT, self.die_edge + self.WALL_ABOVE_DIE)
        return mating_height(self.well_floor + wall)

    @property
    def height(self) -> float:
        return self.stop_top + self.cover.recess

    @property
    def cover(self) -> SlideSize:
        reach = self.COVER_THICKNESS - SlideSize.LAND
        # The lips end just inside the walls, so that no sliver of wall is left under them.
        width = self.inner_width + 2 * (reach - MOVING_GAP)
        length = self.depth - self.BORDER + self.COVER_REBATE
        return SlideSize(round(width + MOVING_GAP, 6), round(length, 6), self.COVER_THICKNESS, self.COVER_LIP)


@dataclass(frozen=True)
class TraySize(BoardSize):
    """Its rim is hardly higher than a die, and its flaps' tips pass well above one, so neither hides it."""

    WELL_DEPTHS = (80.0,)
    FLOOR = 1.6
    BORDER = THIN_WALL + CapSize.RIM_LEDGE
    BACK_BORDER = 3.6
    WELL_RADIUS = 5.4
    TIP_OVERHANG = 6.0
    STOP_ABOVE_FLAP = 3.4

    DEPTH_STEP = 0.1
    FRONT_RADIUS = 8.0
    BACK_RADIUS = 2.0
    RIM_ABOVE_DIE = 1.2
    TIPS_ABOVE_DIE = 2.0
    # With less, the cheeks would be too low for their keepers.
    LEAST_DECK_HEIGHT = 18.0

    @property
    def depth(self) -> float:
        """A round figure. The well gets what that adds."""
        return rounded_up(super().depth, self.DEPTH_STEP)

    @property
    def rim(self) -> float:
        return mating_height(self.well_floor + self.die_edge + self.RIM_ABOVE_DIE)

    @property
    def stop_top(self) -> float:
        deck = self.well_floor + max(self.LEAST_DECK_HEIGHT, self.die_edge + self.TIPS_ABOVE_DIE)
        return mating_height(deck + self.flap.BLADE + self.STOP_ABOVE_FLAP)

    @property
    def height(self) -> float:
        return self.stop_top

    @property
    def cover(self) -> CapSize:
        headroom = round(self.height - self.rim, 6)
        return CapSize(self.width, self.depth, self.FRONT_RADIUS, self.BACK_RADIUS, headroom)

    @property
    def room_on_the_bed(self) -> Size:
        """With the loosest cover, so that neither `lid` nor `slide_clearance` changes the board."""
        width, depth, _ = self.cover.bounds(MAX_CLEARANCE).size
        return width, depth, self.height
