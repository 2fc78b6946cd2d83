"""The sizes of the tray and the case for one player."""

import math
from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from stammtisch.base.sizes import Size, exact, rounded_up
from stammtisch.games.shut_the_box.dimensions import (
    BACK,
    CHEEK,
    FRONT,
    LEFT,
    RIGHT,
    THIN_WALL,
    BoardSize,
    RowSize,
    row_length,
)
from stammtisch.joints.seam.sizes import OuterWall
from stammtisch.joints.slide.sizes import CapSize, SlideSize
from stammtisch.printing.rules import MAX_CLEARANCE, MOVING_GAP, mating_height

_USUAL_WELL = 80.0
_WELL_PER_DIE = 5
_WELL_STEP = 5


def least_well_depth(die_edge: float) -> float:
    """Return the least room to throw on a board for one player."""
    return min(_USUAL_WELL, exact(_WELL_PER_DIE * die_edge))


@dataclass(frozen=True)
class SoloSize(BoardSize):
    """The sizes that tray and case have in common. Both have one row, behind the well."""

    # The margin round a logo on the cover.
    COVER_MARGIN = 14.0
    LARGEST_LOGO = 70.0

    @staticmethod
    @abstractmethod
    def well_depths(die_edge: float) -> tuple[float, ...]:
        """Return the depths that are tried, best first, if the user has not set one."""

    @property
    @abstractmethod
    def stop_top(self) -> float: ...

    @property
    def room_on_the_bed(self) -> Size:
        """The space on the bed that automatic sizes must allow for."""
        return self.bounds.size

    @cached_property
    def row(self) -> RowSize:
        tips = self.depth / 2 - self._behind_the_tips
        return RowSize(
            self.flaps,
            self.flap,
            tips=tips,
            deck_front=tips + self.TIP_OVERHANG,
            divider_top=self.stop_top - self.STOP_ABOVE_FLAP,
            stop_top=self.stop_top,
            height=self.height,
            seams=self.seams_in_a_row(self.columns, self.width),
            has_feet=True,
            finger_gap=self.finger_gap,
        )

    @property
    def finger_gap(self) -> float:
        """The gap between the teeth that guard the shut flaps' tips, or 0 if there are none."""
        return 0

    @property
    def rows(self) -> tuple[RowSize, ...]:
        return (self.row,)

    def side_of(self, row: RowSize) -> int:
        return BACK

    @property
    def inner_width(self) -> float:
        return row_length(self.flaps, self.flap, self.columns - 1)

    @property
    def width(self) -> float:
        return self.inner_width + 2 * CHEEK

    @property
    def depth(self) -> float:
        return self.BORDER + self.well_depth + self._behind_the_tips

    @property
    def _behind_the_tips(self) -> float:
        return self.flap.reach + self.flap.hinge.swing_radius + self.BACK_BORDER

    @property
    def well_width(self) -> float:
        return self.inner_width + 2 * (CHEEK - self.BORDER)

    @property
    def well_length(self) -> float:
        return exact(self.row.deck_front - self.well_front)

    @property
    def well_front(self) -> float:
        return self.BORDER - self.depth / 2

    @property
    def well_centre(self) -> float:
        return (self.well_front + self.row.deck_front) / 2


@dataclass(frozen=True)
class CaseSize(SoloSize):
    """A board with high walls and a groove for the cover. Recipes omit these sizes, so never change them."""

    WHOLE_FLOOR = 2.0
    BORDER = BACK_BORDER = CHEEK
    WELL_RADIUS = 3.0
    TIP_OVERHANG = 8.0
    STOP_ABOVE_FLAP = 5.6
    SHOWS_THE_DICE = False

    LEAST_WALL_HEIGHT = 26.0
    WALL_ABOVE_DIE = 10.0
    COVER_THICKNESS = 2.6
    COVER_LIP = 1.0
    COVER_REBATE = 2.0

    @staticmethod
    def well_depths(die_edge: float) -> tuple[float, ...]:
        return 90.0, 85.0, 80.0

    @property
    def stop_top(self) -> float:
        """The height of the flaps' stops, on which the cover slides."""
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
        return SlideSize(exact(width + MOVING_GAP), exact(length), self.COVER_THICKNESS, self.COVER_LIP)

    def wall(self, side: int) -> OuterWall:
        outside = self.depth / 2 if side in (FRONT, BACK) else self.width / 2
        return OuterWall(outside, outside - self.BORDER, clasp_height=0)

    def seams_in(self, side: int) -> tuple[float, ...]:
        return ()  # A case is always one piece.


@dataclass(frozen=True)
class TraySize(SoloSize):
    """An open board whose front is hardly higher than a die, and so hides none.

    The deck and the side walls are higher, and keep a bouncing die in. `deck_height` counts from the felt.
    """

    deck_height: float | None = None

    WHOLE_FLOOR = 1.6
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
    # With a lower deck, the cheeks would be too low for their keepers.
    LEAST_DECK_HEIGHT = 18.0
    DECK_PER_DIE = 26 / 16
    DECK_STEP = 0.5
    SIDES_BELOW_DECK = 1.0
    LEAST_RISE = 1.0
    # Teeth under the flaps' tips need this much room above a die. Their gaps take a fingertip, but no die.
    ROOM_FOR_TEETH = 7.0
    FINGER_GAP = 11.0
    GAP_PER_DIE = 0.8
    # The side walls rise over these lengths: from the front to their own height, and from that to the cheeks.
    FRONT_SWEEP = 12.0
    BACK_SWEEP = 18.0
    BEFORE_THE_CORNER = 1.0
    # Seams keep this far from the deck, because nearer to it the side walls sweep up to the cheeks.
    SEAM_FROM_DECK = 33.0

    @staticmethod
    def well_depths(die_edge: float) -> tuple[float, ...]:
        best, least = exact(_WELL_PER_DIE * die_edge), least_well_depth(die_edge)
        return *(best - less for less in range(0, math.ceil(best - least), _WELL_STEP)), least

    @classmethod
    def least_deck_height(cls, die_edge: float) -> float:
        """Return the height at which shut flaps just pass above a die, and the keepers have room."""
        return max(cls.LEAST_DECK_HEIGHT, exact(die_edge + cls.TIPS_ABOVE_DIE))

    @property
    def deck_above_felt(self) -> float:
        in_proportion = rounded_up(self.DECK_PER_DIE * self.die_edge, self.DECK_STEP)
        return self.deck_height or max(self.LEAST_DECK_HEIGHT, in_proportion)

    @property
    def depth(self) -> float:
        """The depth, rounded up to a whole step. The well takes up the difference."""
        return rounded_up(super().depth, self.DEPTH_STEP)

    @property
    def rim(self) -> float:
        """The height of the front wall, and of the ledge all round under which a cover clicks."""
        return mating_height(self.well_floor + self.die_edge + self.RIM_ABOVE_DIE)

    @property
    def side_top(self) -> float:
        top = mating_height(self.well_floor + self.deck_above_felt - self.SIDES_BELOW_DECK)
        return top if top >= self.rim + self.LEAST_RISE else self.rim

    @property
    def finger_gap(self) -> float:
        has_room = self.deck_above_felt - self.die_edge >= self.ROOM_FOR_TEETH
        return min(self.FINGER_GAP, self.flap.width, self.GAP_PER_DIE * self.die_edge) if has_room else 0

    @property
    def back_sweep_start(self) -> float:
        """The y at which the side walls start to rise to the cheeks, ahead of the well's round corners."""
        return self.row.deck_front - self.WELL_RADIUS - self.BEFORE_THE_CORNER - self.BACK_SWEEP

    @property
    def stop_top(self) -> float:
        deck = self.well_floor + self.deck_above_felt
        return mating_height(deck + self.flap.BLADE + self.STOP_ABOVE_FLAP)

    @property
    def height(self) -> float:
        return self.stop_top

    @property
    def cover(self) -> CapSize:
        headroom = exact(self.height - self.rim)
        beside_the_bumps = self.side_top if self.back_sweep_start >= CapSize.BUMP_END else self.height
        radii = self.FRONT_RADIUS, self.BACK_RADIUS
        return CapSize(self.width, self.depth, *radii, headroom, exact(beside_the_bumps - self.rim))

    @property
    def room_on_the_bed(self) -> Size:
        """The space needed with the loosest cover, so that `lid` and `slide_clearance` change no board."""
        width, depth, _ = self.cover.bounds(MAX_CLEARANCE).size
        return width, depth, self.height

    def piece_height(self, sides: Collection[int]) -> float:
        if BACK in sides:
            return self.height
        return self.side_top if LEFT in sides or RIGHT in sides else self.rim

    def wall(self, side: int) -> OuterWall:
        if side == BACK:
            _, axle_z = self.row.axle
            return OuterWall(self.depth / 2, self.row.deck_front, clasp_height=axle_z)
        outside = self.depth / 2 if side == FRONT else self.width / 2
        return OuterWall(outside, outside - self.BORDER, clasp_height=self.rim - CapSize.RIM_HEIGHT)

    def seams_in(self, side: int) -> tuple[float, ...]:
        if side in (FRONT, BACK):
            seams = [self.row.divider_x(after) for after in self.row.seams]
        else:
            last = min(self.depth / 2 - self.depth / self.strips, self.row.deck_front - self.SEAM_FROM_DECK)
            step = (last + self.depth / 2) / max(self.strips - 1, 1)
            seams = [step * number - self.depth / 2 for number in range(1, self.strips)]
        return tuple(seams) if side in (FRONT, RIGHT) else tuple(-each for each in reversed(seams))
