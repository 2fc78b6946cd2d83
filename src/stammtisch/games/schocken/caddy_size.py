"""The sizes of the caddy. Its box stands on the z axis, with two sockets and a handle behind it."""

import math
from dataclasses import dataclass

from stammtisch.base.sizes import Box, Point, exact, rounded_down
from stammtisch.cad.cup_sizes import DICE_CUP, RoundWall
from stammtisch.games.schocken.dimensions import FLOOR, BoxSize
from stammtisch.printing.rules import FELT, MOVING_GAP

# The middles of three dice in the smallest circle, and that circle's radius. Both are in edges.
DICE_IN_A_CUP = ((-0.5, -5 / 16), (0.5, -5 / 16), (0, 11 / 16))
_CIRCLE_OF_THREE = max(math.hypot(abs(x) + 0.5, abs(y) + 0.5) for x, y in DICE_IN_A_CUP)
_ROOM_ROUND_THE_DICE = DICE_CUP.inner_radius(DICE_CUP.floor + FELT) - MOVING_GAP
# Larger dice do not lie side by side in a cup, and one that lay on the others would lift the next cup.
LARGEST_DIE = rounded_down(_ROOM_ROUND_THE_DICE / _CIRCLE_OF_THREE - MOVING_GAP, 0.5)


@dataclass(frozen=True)
class CaddySize(BoxSize):
    """A box for the discs, and sockets for two stacks of cups. It is the same for any number of cups."""

    FEWEST_CUPS, USUAL_CUPS, MOST_CUPS = 2, 4, 8
    # The box's front must be high enough for a crest above a label.
    LEAST_ROOM = 62.0 - FLOOR

    # A cup stands as deep in a socket as in another cup. With less, a stack topples when the caddy is tilted.
    SOCKET_HEIGHT = 40.0
    SOCKET_PLAY = 0.6
    BETWEEN_SOCKETS = 2.0
    BEHIND_THE_BOX = 2.5

    # These count from the line between the sockets. Four fingers pass behind the cups, as round a beer mug.
    HANDLE_FRONT, HANDLE_BACK = 20.0, 73.0
    OPENING_FRONT, OPENING_BACK = 32.0, 58.0
    OPENING_BOTTOM, OPENING_EAVES = 10.0, 92.0
    HANDLE_HEIGHT = 122.0
    HANDLE_WIDTH = 16.0

    @property
    def socket(self) -> RoundWall:
        top = self.SOCKET_HEIGHT
        round_the_cup = DICE_CUP.inner_radius(top - FLOOR) + RoundWall.FULL + self.SOCKET_PLAY
        return RoundWall(RoundWall.BAND, top - RoundWall.BAND, round_the_cup, top, DICE_CUP.wall.taper)

    @property
    def socket_radius(self) -> float:
        """A socket's outer radius at its mouth, where it is about as wide as the cups above it."""
        return self.socket.mouth_radius + RoundWall.FULL

    @property
    def sockets(self) -> tuple[Point, Point]:
        x = exact(self.socket_radius + self.BETWEEN_SOCKETS / 2)
        y = round(math.sqrt((self.outer_radius + self.BEHIND_THE_BOX + self.socket_radius) ** 2 - x**2), 1)
        return (-x, y), (x, y)

    def bounds(self, box_radius: float) -> Box:
        """Return the bounds, given the box's radius over its plaque."""
        _, (x, y) = self.sockets
        half_width, height = x + self.socket_radius, max(self.height, self.HANDLE_HEIGHT)
        return Box((-half_width, -box_radius, 0), (half_width, y + self.HANDLE_BACK, height))
