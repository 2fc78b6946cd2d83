"""A die that prints without supports, and comes out balanced with a slicer's stock settings."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.cad.die_slits import Pip, slits, vent
from stammtisch.cad.kernel import func
from stammtisch.cad.shapes import placed, subtract
from stammtisch.cad.workpiece import Relief, Workpiece, sunk_zone
from stammtisch.kit.pips import PIP_LAYOUT, PIP_RADIUS, pip_frames
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

# In edge lengths. A sphere rounds the corners; at this size it leaves the bed at less than 45°.
_SPHERE_DIAMETER = 1.5
_SHALLOW_PIP = 0.05
_LEAST_PIP_DEPTH = 0.82
_LEAST_FLOOR = 0.1
_STEP = 0.001
# On an upright face, each layer of a pip's ceiling steps out by so many nozzles.
_CEILING_STEP = 0.9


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
