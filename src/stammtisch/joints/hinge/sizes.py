"""The sizes of a hinge and of its flap, and the default clearance of the axle."""

import math
from dataclasses import dataclass, replace

from stammtisch.base.sizes import Box
from stammtisch.printing.process import clearance_for_layers
from stammtisch.printing.rules import MAX_CLEARANCE, MOVING_GAP, mating_height

MIN_HINGE_CLEARANCE = 0.05
# Of each layer's height, this share is lost from the play round an axle.
HOLE_LOSS_PER_LAYER = 0.25
# In the usual layers, this leaves about 0.29 mm of printed play.
_HINGE_CLEARANCE = 0.35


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
        """The size of the fixed half, which is the same whatever the clearance of the moving one."""
        return replace(self, clearance=self.fixed_clearance)

    @property
    def hole_radius(self) -> float:
        return self.axle / 2 + self.clearance

    @property
    def roof_height(self) -> float:
        """The height from the hole's centre to the tip of its teardrop roof."""
        return self.hole_radius * math.sqrt(2)

    @property
    def knuckle_radius(self) -> float:
        """A radius that suits the widest hole, so flaps, boards and covers of any clearance go together."""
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
        """The distance from the axle to the tip."""
        return self.height - self.hinge.knuckle_radius

    @property
    def shoulder(self) -> float:
        """The distance from the axle to where the knuckle's slope meets the blade."""
        return self.hinge.knuckle_radius * (1 + math.sqrt(2)) - self.BLADE

    @property
    def open_reach(self) -> float:
        """How far behind the axle the back of an open flap ends."""
        lean = math.radians(self.LEAN_DEGREES)
        return self.reach * math.sin(lean) + self.hinge.knuckle_radius * math.cos(lean)

    @property
    def open_height(self) -> float:
        """How far above the axle the back of an open flap ends."""
        lean = math.radians(self.LEAN_DEGREES)
        return self.reach * math.cos(lean) - self.hinge.knuckle_radius * math.sin(lean)

    @property
    def pocket_width(self) -> float:
        return self.width + 2 * self.SIDE_GAP

    @property
    def bounds(self) -> Box:
        radius = self.hinge.knuckle_radius
        return Box((-self.width / 2, -radius, 0), (self.width / 2, self.reach, 2 * radius))


def automatic_hinge_clearance(layer_height: float) -> float:
    return clearance_for_layers(_HINGE_CLEARANCE, HOLE_LOSS_PER_LAYER, layer_height)
