"""The sizes of cups and of patterned walls: plain arithmetic, which a game's settings may use."""

import math
from dataclasses import dataclass
from typing import Literal, Self

from stammtisch.base.sizes import Box, exact
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

Pattern = Literal["plain", "fluted", "diamond", "staves"]


@dataclass(frozen=True)
class RoundWall:
    """The stretch of a wall that takes a pattern. Its inside has `mouth_radius` at the height `mouth`."""

    bottom: float
    top: float
    mouth_radius: float
    mouth: float = 0
    taper: float = 0

    FULL = 2.4
    BAND = 4.0
    LOWEST_PATTERN = 6.0

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def takes_a_pattern(self) -> bool:
        return self.height >= self.LOWEST_PATTERN

    def inner_radius(self, height: float) -> float:
        return self.mouth_radius - self.taper * (self.mouth - height)


@dataclass(frozen=True)
class Finish:
    """A wall's pattern, and the least thickness that the pattern must leave."""

    pattern: Pattern
    least_wall: float

    PLAIN_WALL = 1.8
    UNDER_PATTERN = 1.2
    # A wall's taper and the facets of its mesh each take a little off its thickness.
    ALLOWANCE = 2 * MESH_TOLERANCE
    # A plain wall has larger facets beside a plaque.
    BESIDE_A_PLAQUE = 4 * MESH_TOLERANCE

    @classmethod
    def suiting(cls, pattern: Pattern, process: Process) -> Self:
        return cls(pattern, exact(max(cls.UNDER_PATTERN, process.min_wall) + cls.ALLOWANCE))

    @property
    def plain_wall(self) -> float:
        return max(self.PLAIN_WALL + self.ALLOWANCE, exact(self.least_wall + self.BESIDE_A_PLAQUE))


@dataclass(frozen=True)
class CupSize:
    """A cup as it prints, with its mouth up. Its inner radius grows by `flare` from `floor` to rim."""

    mouth: float
    height: float
    floor: float
    flare: float
    nests: bool

    RIDGE = 2.0
    # This is a share of the cup's depth. A cup that stands on the ridge is clear of the wall, so cannot jam.
    RIDGE_AT = 0.55
    FELT_LEDGE = 1.5

    def inner_radius(self, height: float) -> float:
        return self.wall.inner_radius(height)

    @property
    def outer_radius(self) -> float:
        return self.mouth / 2 + RoundWall.FULL

    @property
    def ridge_top(self) -> float:
        return self.floor + self.RIDGE_AT * (self.height - self.floor)

    @property
    def wall(self) -> RoundWall:
        taper = self.flare / (self.height - self.floor)
        return RoundWall(RoundWall.BAND, self.height - RoundWall.BAND, self.mouth / 2, self.height, taper)

    @property
    def felt_diameter(self) -> int:
        return math.floor(2 * (self.inner_radius(self.floor) - self.FELT_LEDGE))

    @property
    def bounds(self) -> Box:
        return Box.round_a_cylinder(self.outer_radius, self.height)


DICE_CUP = CupSize(mouth=68, height=85, floor=1.6, flare=5, nests=True)
