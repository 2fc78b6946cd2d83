"""The sizes of threads, hinges, slides and caps: plain arithmetic, which a game's settings may use."""

import math
from dataclasses import dataclass, replace

from stammtisch.base.sizes import Box, rounded_up
from stammtisch.printing.play import THREAD_DEPTH_PER_PITCH
from stammtisch.printing.rules import MAX_CLEARANCE, MOVING_GAP

# Heights at which two parts meet lie on this grid, whatever the process, so that any two prints fit.
_MATING_GRID = 0.2

FELT = 1.0
FELT_PLAY = 0.5


def mating_height(least: float) -> float:
    return rounded_up(least, _MATING_GRID)


@dataclass(frozen=True)
class ThreadSize:
    """A right-hand thread with the ISO 68-1 basic profile."""

    diameter: float
    pitch: float
    full_turns: float = 5

    DEPTH_PER_PITCH = THREAD_DEPTH_PER_PITCH
    END_LAND = 0.1

    @property
    def depth(self) -> float:
        return self.DEPTH_PER_PITCH * self.pitch

    @property
    def major_radius(self) -> float:
        return self.diameter / 2

    @property
    def minor_radius(self) -> float:
        return self.major_radius - self.depth

    @property
    def turns(self) -> float:
        """The nut's ridge, with half a turn at each end in which it fades."""
        return self.full_turns + 1

    @property
    def length(self) -> float:
        return (self.turns + 1) * self.pitch + 2 * self.END_LAND


M12 = ThreadSize(diameter=12, pitch=1.75)


@dataclass(frozen=True)
class HingeSize:
    axle: float
    clearance: float
    # The axle need not turn in the fixed half, only pass through it on any printer.
    fixed_clearance: float = 0.5

    KNUCKLE_WALL = 1.2
    # Flap and axle may both have sagged in the widest holes.
    SWING_GAP = 2 * MAX_CLEARANCE + MOVING_GAP
    HEEL_CORNER = 1 / math.cos(math.pi / 8)

    @property
    def fixed(self) -> "HingeSize":
        """That of the fixed half, which is the same whatever the clearance of the moving one."""
        return replace(self, clearance=self.fixed_clearance)

    @property
    def hole_radius(self) -> float:
        return self.axle / 2 + self.clearance

    @property
    def roof_height(self) -> float:
        """From the hole's centre to the tip of its teardrop roof."""
        return self.hole_radius * math.sqrt(2)

    @property
    def knuckle_radius(self) -> float:
        """It has room for the widest hole, so flaps, boards and covers of any clearance go together."""
        widest = HingeSize(self.axle, MAX_CLEARANCE)
        return mating_height(2 * (widest.roof_height + self.KNUCKLE_WALL)) / 2

    @property
    def swing_radius(self) -> float:
        return self.knuckle_radius * self.HEEL_CORNER + self.SWING_GAP


@dataclass(frozen=True)
class FlapSize:
    width: float
    height: float
    hinge: HingeSize

    BLADE = 3.6
    SIDE_GAP = 0.35
    LEAN_DEGREES = 22.0
    SWING_DEGREES = 90 + LEAN_DEGREES

    @property
    def reach(self) -> float:
        """From the axle to the tip."""
        return self.height - self.hinge.knuckle_radius

    @property
    def open_reach(self) -> float:
        """How far behind the axle the back of an open flap ends."""
        lean = math.radians(self.LEAN_DEGREES)
        return self.reach * math.sin(lean) + self.hinge.knuckle_radius * math.cos(lean)

    @property
    def pocket_width(self) -> float:
        return self.width + 2 * self.SIDE_GAP

    @property
    def bounds(self) -> Box:
        radius = self.hinge.knuckle_radius
        return Box((-self.width / 2, -radius, 0), (self.width / 2, self.reach, 2 * radius))


@dataclass(frozen=True)
class SlideSize:
    """A plate with bevelled edges that slides under two lips. These sizes leave it `MOVING_GAP`."""

    width: float
    length: float
    thickness: float
    lip: float

    LAND = 0.9
    DETENT = 0.8

    @property
    def reach(self) -> float:
        """How far the 45° bevel runs in from the edge."""
        return self.thickness - self.LAND

    @property
    def recess(self) -> float:
        return self.thickness + self.lip

    @property
    def bounds(self) -> Box:
        edge = self.width / 2 + self.DETENT
        return Box((-edge, 0, 0), (edge, self.length, self.thickness))


KEEPER = SlideSize(width=15, length=25, thickness=2.2, lip=0.4)


@dataclass(frozen=True)
class CapSize:
    """A cap for a tray whose rim is `width` by `depth`. Its roof lies `headroom` above that rim."""

    width: float
    depth: float
    front_radius: float
    back_radius: float
    headroom: float
    roof: float = 1.6

    WALL = 1.8
    # The rim stands out from the wall below it, and is so high where it does.
    RIM_LEDGE = 0.9
    RIM_HEIGHT = 1.6
    SKIRT_BELOW_RIM = 4.6

    @property
    def height(self) -> float:
        return self.roof + self.headroom + self.SKIRT_BELOW_RIM

    def bounds(self, clearance: float) -> Box:
        border = 2 * (clearance + self.WALL)
        return Box.centred(self.width + border, self.depth + border, self.height)
