"""Hairline slits inside a die, which make a slicer print it solid whatever its infill setting.

A slicer lines each slit with walls, and the walls of neighbouring slits meet. Over sparse infill, the solid
top layers would make the die top-heavy. docs/checks.md has the figures.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import placed, prism, rectangle, revolved
from stammtisch.kit.pips import pip_frames
from stammtisch.printing.process import Process

# PrusaSlicer closes a gap below 0.1 mm, so it keeps the slits and drops the vent.
_SLIT_WIDTH = 0.15
_VENT_WIDTH = 0.05
# With this, a die that is scaled down a little still has the least wall.
_SPARE_WALL = 1.2
# The strips between the slits share this much of one more, which keeps each above the least wall.
_STRIP_TO_SPARE = 0.25
_THROUGH_THE_CENTRE = np.diag([-1.0, -1, -1, 1])
# A room is its own mirror image, so with this a reflection through the centre becomes a turn.
_MIRRORED = np.diag([-1.0, 1, 1, 1])


class Pip(NamedTuple):
    """A cone without its tip, which is sunk into a face."""

    radius: float
    floor_radius: float
    depth: float

    def solid(self) -> cq.Shape:
        return revolved([(0, 0), (self.radius, 0), (self.floor_radius, -self.depth), (0, -self.depth)])

    def room(self, wall: float) -> cq.Shape:
        """Return a solid that holds it and a wall round it. Its sides are flat, because those cut quickly."""
        flare = (self.radius - self.floor_radius) / self.depth
        top, depth = self.radius + wall * math.hypot(1, flare), self.depth + wall
        floor = top - depth * flare
        wedge = prism([(-top, 0), (-floor, -depth), (floor, -depth), (top, 0)], "xz", -2 * top, 2 * top)
        return reduce(func.intersect, (placed(wedge, frames.turn(degrees)) for degrees in (0, 60, 120)))


def slits(edge: float, ball_radius: float, pips: Mapping[int, Pip], process: Process) -> cq.Shape:
    """Return their cutter, for a die that is centred on the origin and has these pips on its faces.

    The cutter is symmetric about the origin, so it leaves the die's balance as it is.
    """
    wall = _SPARE_WALL * process.min_wall
    height = edge / 2 - _SPARE_WALL * process.min_floor
    comb = prism(_comb(edge / 2 - process.solid_wall, process.solid_wall), "xy", -height, height)
    inside = func.intersect(comb, func.sphere(2 * (ball_radius - wall)))
    pieces = inside.cut(*_rooms_for_pips(edge, pips, wall)).Solids()
    # Pips may cut off a corner of a slit, which would be a sealed pocket.
    return max(pieces, key=lambda piece: piece.Volume())


def vent(edge: float) -> cq.Shape:
    """Return a cutter from the die's centre to its top. It opens the slits, so that the mesh is one shell."""
    half = _VENT_WIDTH / 2
    return prism(rectangle((-half, -half), (half, half)), "xy", 0, edge / 2)


def _comb(reach: float, widest_strip: float) -> list[Point]:
    """Outline parallel slits that fill a square, and one across their middle that joins them.

    Their number is odd, so that the vent continues the middle one and comes near no other.
    """
    half = _SLIT_WIDTH / 2
    count = 2 * math.ceil(reach / (widest_strip + _SLIT_WIDTH) - _STRIP_TO_SPARE) + 1
    front = [
        corner
        for x in np.linspace(-reach, reach, count).tolist()
        for corner in ((x - half, -half), (x - half, -reach), (x + half, -reach), (x + half, -half))
    ][1:-1]
    return front + [(-x, -y) for x, y in front]


def _rooms_for_pips(edge: float, pips: Mapping[int, Pip], wall: float) -> Iterator[cq.Shape]:
    """Yield each pip with its wall, and the same room on the opposite face."""
    for number, pip in pips.items():
        room = pip.room(wall)
        for place in pip_frames(number, edge):
            yield placed(room, place)
            yield placed(room, _THROUGH_THE_CENTRE @ place @ _MIRRORED)
