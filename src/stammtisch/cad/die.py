"""A die that prints without supports, and comes out balanced with a slicer's stock settings.

Hairline slits inside make a slicer print it solid: it lines each slit with walls, and the walls of
neighbouring slits meet. Over sparse infill, the top layers would make it top-heavy. See docs/checks.md.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import placed, prism, rectangle, revolved, subtract
from stammtisch.cad.workpiece import Relief, Workpiece, sunk_zone
from stammtisch.kit.pips import PIP_LAYOUT, PIP_RADIUS, pip_frames
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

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


# In edge lengths. A sphere rounds the corners; at this size it leaves the bed at less than 45°.
_SPHERE_DIAMETER = 1.5
_SHALLOW_PIP = 0.05
_LEAST_PIP_DEPTH = 0.82
_LEAST_FLOOR = 0.1
_STEP = 0.001
# On an upright face, each layer of a pip's ceiling steps out by so many nozzles.
_CEILING_STEP = 0.9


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


def die(edge: float, process: Process) -> Workpiece:
    cube, to_the_centre = func.box(edge, edge, edge), frames.move(z=edge / 2)
    ball = placed(func.sphere(_SPHERE_DIAMETER * edge), to_the_centre)
    body = func.intersect(func.chamfer(cube, cube.edges(), BED_CHAMFER), ball)
    steepness = process.run_per_rise(_CEILING_STEP)
    sizes = {number: _pip(number, edge, steepness) for number in PIP_LAYOUT}
    pips = {
        number: Pip(radius, radius - depth / steepness, depth) for number, (radius, depth) in sizes.items()
    }
    relief = Relief()
    for number, pip in pips.items():
        cone, extent = pip.solid(), Extent(-pip.radius, -pip.radius, pip.radius, pip.radius)
        zone = sunk_zone(extent, max(pip.depth, process.letter_depth))
        for place in pip_frames(number, edge):
            relief += Relief((cone,), (zone,)).moved(to_the_centre @ place)
    hollows = (slits(edge, _SPHERE_DIAMETER * edge / 2, pips, process), vent(edge))
    return Workpiece(
        subtract(body, *relief.solids, *(placed(each, to_the_centre) for each in hollows)), relief
    )


def _pip(number: int, edge: float, steepness: float) -> tuple[float, float]:
    """Radius and depth. Opposite faces must lack the same moment, so the one with fewer pips has deeper ones.

    Where even its deepest pips would not do, those of the other face are narrowed.
    """
    low, high = sorted((number, 7 - number))
    low_radius, high_radius = PIP_RADIUS[low] * edge, PIP_RADIUS[high] * edge
    shallow, deepest = max(_LEAST_PIP_DEPTH, _SHALLOW_PIP * edge), (low_radius - _LEAST_FLOOR) * steepness
    moment = partial(_moment, edge=edge, steepness=steepness)
    target = min(moment(high, high_radius, shallow), moment(low, low_radius, deepest))
    if number == low:
        return low_radius, _reaching(target, lambda depth: moment(low, low_radius, depth), deepest)
    return _reaching(target, lambda radius: moment(high, radius, shallow), high_radius), shallow


def _reaching(target: float, moment: Callable[[float], float], most: float) -> float:
    """The size, up to `most`, that gives this moment."""
    return bisect_left(range(int(most / _STEP)), target, key=lambda step: moment(step * _STEP)) * _STEP


def _moment(number: int, top: float, depth: float, edge: float, steepness: float) -> float:
    """The first moment of a face's pips about the die's centre."""
    floor = top - depth / steepness
    sections = top**2 + top * floor + floor**2
    volume = math.pi * depth * sections / 3
    centroid_depth = depth * (top**2 + 2 * top * floor + 3 * floor**2) / (4 * sections)
    return number * volume * (edge / 2 - centroid_depth)
