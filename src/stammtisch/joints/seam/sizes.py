"""The sizes of a seam between two pieces of a board: plain arithmetic, which a game's settings may use."""

from dataclasses import dataclass
from typing import NamedTuple

from stammtisch.base.sizes import Point


class OuterWall(NamedTuple):
    """A wall that a seam ends in. Its faces are measured from the board's middle."""

    outside: float
    inside: float
    clasp_height: float


@dataclass(frozen=True)
class HalfSeam:
    """Half a seam, from its middle out to a wall. It is drawn towards −y, then turned by `turn` about z.

    It runs at x = `line` through the floor, and at x = `crossing` through the wall. The piece on its left has
    the tongue and the clasp. The piece on its right has the groove and the rib, and comes off towards +y. The
    other half is the same turned by 180°, which comes off by the same motion.
    """

    turn: int
    middle: float
    line: float
    crossing: float
    wall: OuterWall
    is_latched: bool

    # The floor is thick enough for a tongue with a lip above and below it.
    FLOOR = 3.2
    TONGUE = 1.2
    RIB_WIDTH = 3.0
    RIB_LENGTH = 3.6
    CLASP_WALL = 3.0
    CLASP_FINGER = 3.6
    # The rib's foot stands proud of the wall.
    PLINTH = 0.4
    # The distances from the well's wall to the latch's barb, and from there to the root of its spring.
    BARB_FROM_WALL = 10.5
    LATCH_LENGTH = 24.0

    @property
    def rib_end(self) -> float:
        return -self.wall.outside - self.PLINTH - self.RIB_LENGTH

    @property
    def clasp_corner(self) -> Point:
        """The clasp's outer corner: how far it reaches across the seam, and out from the board."""
        return self.crossing + self.RIB_WIDTH + self.CLASP_FINGER, self.rib_end - self.CLASP_WALL

    @property
    def latch_root(self) -> float:
        return -self.wall.inside + self.BARB_FROM_WALL + self.LATCH_LENGTH
