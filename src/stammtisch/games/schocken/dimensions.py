"""Every size of the Schocken box, from the floor up. Heights count from the table."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from stammtisch.base.sizes import exact
from stammtisch.cad.cup_sizes import CupSize, RoundWall
from stammtisch.joints.screw.sizes import M12
from stammtisch.printing.process import Process
from stammtisch.printing.rules import EASED_EDGE, MOVING_GAP, mating_height

POST_RADIUS = 9.0
POST_FILLET = 2.0
FLOOR = 2.4
RIB_ROOM = 2.4
DISC_PLAY = 0.5
DIE_PLAY = 0.5
WALL_GAP = 1.0
FINGER_BELOW_STACK = 4.0
# The post is plain for this many half turns below the lid's thread, since a thread cutter stops that short.
RUN_OUT = 3


@dataclass(frozen=True)
class DiscSize:
    diameter: float
    thickness: float

    HOLE_RADIUS = POST_RADIUS + DISC_PLAY

    @property
    def radius(self) -> float:
        return self.diameter / 2


@dataclass(frozen=True)
class LidSize:
    """The sizes of the plate lid. Heights count from its underside."""

    radius: float
    thread_start: float

    PLATE = 3.0
    KNOB_RADIUS = 12.5
    LEAD_IN = 0.5
    LABEL_MARGIN = 1.2
    LABEL_DEGREES = 330
    TALLEST_LABEL = 7.0
    LABEL_BREADTH = 10.5

    @property
    def height(self) -> float:
        return self.thread_start + M12.length + self.LEAD_IN


@dataclass(frozen=True)
class CupLidSize:
    """The sizes of a dice cup that serves as the lid. `thread_start` counts from its inside floor."""

    least_radius: float
    depth: float
    thread_start: float

    LEAST_MOUTH = 66.0
    FLARE = 4.0
    # A funnel leads the post into the nut, which nobody can see.
    FUNNEL = 2.4
    ABOVE_POST = 1.2
    OUTER_FLOOR = 2.4
    LABEL_MARGIN = 1.5
    TALLEST_LABEL = 9.0

    @property
    def nut_depth(self) -> float:
        return mating_height(self.thread_start + M12.length + self.ABOVE_POST)

    @property
    def cup(self) -> CupSize:
        mouth = max(self.LEAST_MOUTH, 2 * (self.least_radius + self.FLARE))
        floor = exact(self.nut_depth + self.OUTER_FLOOR)
        return CupSize(mouth, exact(floor + self.depth), floor, self.FLARE, nests=False)


@dataclass(frozen=True)
class PostBore:
    """The walls round the post's bore. A solid post's stud would stand on infill and tear off."""

    post_wall: float
    stud_wall: float

    @classmethod
    def suiting(cls, process: Process) -> "PostBore":
        return cls(process.handled_wall, process.solid_wall)


@dataclass(frozen=True)
class BaseSize(ABC):
    """The sizes that every style of base has: a post for the stack, and a bay under it for each die."""

    disc: DiscSize
    discs: int
    dice: int
    die_edge: float

    HEADROOM = 0.5
    HEADROOM_PER_DISC = 0.1
    SILL = 1.0
    # The least height from the floor to the lid's seat.
    LEAST_ROOM = 0.0
    SHOULDER_BELOW_SEAT = 0.4
    ROOT_CONE = 0.9
    # Five bays would put a rib into a finger slot.
    BAY_COUNTS = (3, 4, 6)

    @property
    @abstractmethod
    def outer_radius(self) -> float: ...

    @property
    def floor(self) -> float:
        return FLOOR

    @property
    def bays(self) -> int:
        return next(count for count in self.BAY_COUNTS if count >= self.dice)

    @property
    def bay_height(self) -> float:
        """The height under the stack. A low stack is raised, if the style needs a `LEAST_ROOM`."""
        for_the_dice = self.die_edge + 2 * DIE_PLAY if self.dice else FINGER_BELOW_STACK + self.SILL
        return max(for_the_dice, self.LEAST_ROOM - self.discs * self.disc.thickness - self.headroom)

    @property
    def die_inner_radius(self) -> float:
        """The distance from the axis to a die's inner face, clear of the post's fillet and of the ribs."""
        half_bay = math.pi / self.bays
        between_ribs = (self.die_edge / 2 * math.cos(half_bay) + RIB_ROOM / 2 + DIE_PLAY) / math.sin(half_bay)
        return max(POST_RADIUS + POST_FILLET, between_ribs)

    @property
    def inner_radius(self) -> float:
        far_corner = math.hypot(self.die_inner_radius + self.die_edge, self.die_edge / 2)
        return round(max(self.disc.radius + WALL_GAP, far_corner + DIE_PLAY if self.dice else 0), 2)

    @property
    def keeps_dice_in(self) -> bool:
        return True

    @property
    def deck(self) -> float:
        """The height at which the stack rests."""
        return mating_height(self.floor + self.bay_height)

    @property
    def headroom(self) -> float:
        return exact(self.HEADROOM + self.HEADROOM_PER_DISC * self.discs)

    @property
    def seat(self) -> float:
        """The height at which the lid stops: on the rim, on the spindle's shoulder, or above the stack."""
        return mating_height(self.deck + self.discs * self.disc.thickness + self.headroom)

    def printed_headroom(self, process: Process) -> float:
        """Return what is left above the stack once deck, seat and discs are rounded to whole layers."""
        printed = process.printed_height
        return exact(printed(self.seat) - printed(self.deck) - self.discs * printed(self.disc.thickness))

    @property
    def shoulder(self) -> float:
        return self.seat - self.SHOULDER_BELOW_SEAT

    @property
    def thread_start(self) -> float:
        """The height above the seat at which the lid's thread starts."""
        above_shoulder = self.ROOT_CONE + RUN_OUT * M12.pitch / 2
        return exact(above_shoulder - (self.seat - self.shoulder))

    @property
    def lid(self) -> LidSize:
        """The plate lid. The post ends flush with its knob, even where a cup takes its place."""
        return LidSize(self.outer_radius, self.thread_start)

    @property
    def height(self) -> float:
        return self.seat + self.lid.height


@dataclass(frozen=True)
class BoxSize(BaseSize):
    """A base with a wall round the stack, which has two slots for the fingers."""

    OPENING_PER_DIE = 0.75
    LEAST_SLOT_BELOW_STACK = 1.0
    NARROWEST_SLOT = 20.0
    WIDEST_SLOT = 28.0

    @property
    def outer_radius(self) -> float:
        return self.inner_radius + RoundWall.FULL

    @property
    def wall(self) -> RoundWall:
        return RoundWall(RoundWall.BAND, self.seat - RoundWall.BAND, self.inner_radius)

    @property
    def slot_width(self) -> float:
        """The width of a finger slot: about a sixth of the circle, to end at the ribs between the dice."""
        return min(max(self.inner_radius, self.NARROWEST_SLOT), self.WIDEST_SLOT)

    @property
    def slot_below_stack(self) -> float:
        """The distance that the finger slots may reach below the stack without letting a die out.

        The worst case is a box on its head, with the stack against the lid and pushed to the far side.
        """
        if not self.dice:
            return FINGER_BELOW_STACK
        opening = self.OPENING_PER_DIE * self.die_edge
        beside_stack = self.inner_radius - self.disc.radius + DISC_PLAY + EASED_EDGE
        stack_drop = self.seat - self.deck - self.discs * self.disc.thickness
        past_stack = math.sqrt(max(opening**2 - beside_stack**2, 0)) - stack_drop
        under_lid = opening - (self.seat - self.deck)
        return round(min(FINGER_BELOW_STACK, max(past_stack, under_lid)), 2)

    @property
    def keeps_dice_in(self) -> bool:
        return self.slot_below_stack >= self.LEAST_SLOT_BELOW_STACK


@dataclass(frozen=True)
class SpindleSize(BaseSize):
    """An open base with no place for dice. The stack lies on a foot; the lid stops on the post's shoulder."""

    SHOULDER_BELOW_SEAT = 0.0
    FOOT = 5.0
    BRIM = 3.0

    @property
    def outer_radius(self) -> float:
        return self.disc.radius + self.BRIM

    @property
    def deck(self) -> float:
        return self.FOOT


@dataclass(frozen=True)
class CupFootSize(BaseSize):
    """A base onto which a dice cup is screwed over the stack, in place of a wall and a lid."""

    FOOT = 8.0
    FLUTE_DEPTH = 1.4
    # A shallower cup would be no good to shake.
    LEAST_ROOM = 60.0

    @property
    def outer_radius(self) -> float:
        return self.cup_lid.cup.outer_radius + self.FLUTE_DEPTH + EASED_EDGE

    @property
    def floor(self) -> float:
        return self.FOOT

    @property
    def cup_lid(self) -> CupLidSize:
        """The cup, whose rim seats on the foot and whose wall is everywhere clear of the ribs."""
        return CupLidSize(self.inner_radius + MOVING_GAP, exact(self.seat - self.floor), self.thread_start)
