"""A die that prints without supports, and comes out balanced with a slicer's stock settings.

Hairline slits inside make a slicer print it solid: it lines each slit with walls, and the walls of
neighbouring slits meet. Over sparse infill, the top layers would make it top-heavy.
See docs/reference/checks.md.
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
# Walls are thicker by this factor, so that a die that is scaled down a little still has the minimum wall.
_SPARE_WALL = 1.2
# The strips between the slits share this fraction of an extra strip, which keeps each above the minimum wall.
_STRIP_TO_SPARE = 0.25
_THROUGH_THE_CENTRE = np.diag([-1.0, -1, -1, 1])
# A pip's envelope is symmetric, so this mirroring can turn a reflection through the centre into a rotation.
_MIRRORED = np.diag([-1.0, 1, 1, 1])
# A sphere of this many edge lengths rounds the corners. At this size it leaves the bed at less than 45°.
_SPHERE_DIAMETER = 1.5
_SHALLOW_PIP = 0.05
_LEAST_PIP_DEPTH = 0.82
_LEAST_FLOOR = 0.1
_STEP = 0.001
# On an upright face, each layer of a pip's ceiling steps out by this share of the nozzle's width.
_CEILING_STEP = 0.9


class Pip(NamedTuple):
    """A truncated cone that is sunk into a face of the die."""

    radius: float
    floor_radius: float
    depth: float

    def solid(self) -> cq.Shape:
        return revolved([(0, 0), (self.radius, 0), (self.floor_radius, -self.depth), (0, -self.depth)])

    def envelope(self, wall: float) -> cq.Shape:
        """Return a solid round the pip and its wall. Its sides are flat, because flat faces cut quickly."""
        flare = (self.radius - self.floor_radius) / self.depth
        top, depth = self.radius + wall * math.hypot(1, flare), self.depth + wall
        floor = top - depth * flare
        wedge = prism([(-top, 0), (-floor, -depth), (floor, -depth), (top, 0)], "xz", -2 * top, 2 * top)
        return reduce(func.intersect, (placed(wedge, frames.turn(degrees)) for degrees in (0, 60, 120)))


def slits(edge: float, ball_radius: float, pips: Mapping[int, Pip], process: Process) -> cq.Shape:
    """Return the cutter for the slits of a die that is centred on the origin and has these pips.

    The cutter is symmetric about the origin, so it leaves the die's balance as it is.
    """
    wall = _SPARE_WALL * process.min_wall
    height = edge / 2 - _SPARE_WALL * process.min_floor
    comb = prism(_comb(edge / 2 - process.solid_wall, process.solid_wall), "xy", -height, height)
    inside = func.intersect(comb, func.sphere(2 * (ball_radius - wall)))
    pieces = inside.cut(*_pip_envelopes(edge, pips, wall)).Solids()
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


def _pip_envelopes(edge: float, pips: Mapping[int, Pip], wall: float) -> Iterator[cq.Shape]:
    """Yield each pip's envelope, and the same envelope on the opposite face."""
    for number, pip in pips.items():
        envelope = pip.envelope(wall)
        for place in pip_frames(number, edge):
            yield placed(envelope, place)
            yield placed(envelope, _THROUGH_THE_CENTRE @ place @ _MIRRORED)


def die(edge: float, process: Process) -> Workpiece:
    cube, to_the_centre = func.box(edge, edge, edge), frames.move(z=edge / 2)
    ball = placed(func.sphere(_SPHERE_DIAMETER * edge), to_the_centre)
    body = func.intersect(func.chamfer(cube, cube.edges(), BED_CHAMFER), ball)
    steepness = process.run_per_rise(_CEILING_STEP)
    pips = {number: _balanced_pip(number, edge, steepness) for number in PIP_LAYOUT}
    relief = Relief()
    for number, pip in pips.items():
        cone, extent = pip.solid(), Extent(-pip.radius, -pip.radius, pip.radius, pip.radius)
        zone = sunk_zone(extent, max(pip.depth, process.letter_depth))
        for place in pip_frames(number, edge):
            relief += Relief((cone,), (zone,)).moved(to_the_centre @ place)
    hollows = (slits(edge, _SPHERE_DIAMETER * edge / 2, pips, process), vent(edge))
    solid = subtract(body, *relief.solids, *(placed(each, to_the_centre) for each in hollows))
    return Workpiece(solid, relief)


def _balanced_pip(number: int, edge: float, steepness: float) -> Pip:
    """Size the pips of one face, so that they remove the same moment as those of the opposite face.

    The face with fewer pips has deeper ones. If even its deepest will not do, the other's are narrowed.
    """
    low, high = sorted((number, 7 - number))
    low_radius, high_radius = PIP_RADIUS[low] * edge, PIP_RADIUS[high] * edge
    shallow, deepest = max(_LEAST_PIP_DEPTH, _SHALLOW_PIP * edge), (low_radius - _LEAST_FLOOR) * steepness
    moment = partial(_moment, edge=edge, steepness=steepness)
    target = min(moment(high, high_radius, shallow), moment(low, low_radius, deepest))
    if number == low:
        radius, depth = low_radius, _size_for_moment(target, partial(moment, low, low_radius), deepest)
    else:
        radius, depth = _size_for_moment(target, lambda top: moment(high, top, shallow), high_radius), shallow
    return Pip(radius, radius - depth / steepness, depth)


def _size_for_moment(target: float, moment: Callable[[float], float], most: float) -> float:
    """Find by bisection the least size, up to `most`, whose moment reaches `target`."""
    return bisect_left(range(int(most / _STEP)), target, key=lambda step: moment(step * _STEP)) * _STEP


def _moment(number: int, top: float, depth: float, edge: float, steepness: float) -> float:
    """Return the first moment of a face's pips about the die's centre."""
    floor = top - depth / steepness
    sections = top**2 + top * floor + floor**2
    volume = math.pi * depth * sections / 3
    centroid_depth = depth * (top**2 + 2 * top * floor + 3 * floor**2) / (4 * sections)
    return number * volume * (edge / 2 - centroid_depth)
