"""A die that prints without supports and is balanced as a solid."""

from __future__ import annotations

import math
from bisect import bisect_left

from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.cad.kernel import func
from stammtisch.cad.relief import Relief, sunk_zone
from stammtisch.cad.shapes import placed, revolved
from stammtisch.cad.workpiece import Workpiece
from stammtisch.kit.pips import PIP_LAYOUT, PIP_RADIUS, pip_frames
from stammtisch.kit.placements import Bought
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

# In edge lengths. A sphere rounds the corners; at this size it leaves the bed at less than 45°.
_SPHERE_DIAMETER = 1.5
_SHALLOW_PIP = 0.03
_LEAST_PIP_DEPTH = 0.4
_DEPTH_STEP = 0.001
# On an upright face, each layer of a pip's ceiling steps out by so many nozzles.
_CEILING_STEP = 0.75


def die(edge: float, process: Process) -> Workpiece:
    cube = func.box(edge, edge, edge)
    ball = placed(func.sphere(_SPHERE_DIAMETER * edge), frames.move(z=edge / 2))
    body = func.intersect(func.chamfer(cube, cube.edges(), BED_CHAMFER), ball)
    steepness = process.run_per_rise(_CEILING_STEP)
    pips = Relief()
    for number in PIP_LAYOUT:
        radius, depth = PIP_RADIUS[number] * edge, _pip_depth(number, edge, steepness)
        cone = revolved([(0, 0), (radius, 0), (radius - depth / steepness, -depth), (0, -depth)])
        zone = sunk_zone(Extent(-radius, -radius, radius, radius), max(depth, process.letter_depth))
        for place in pip_frames(number, edge):
            pips += Relief((cone,), (zone,)).moved(frames.move(z=edge / 2) @ place)
    return Workpiece.engraved(body, pips)


def bought_die(number: int, edge: float, x: float, y: float, floor: float, degrees: float = 0) -> Bought:
    """A die that stands on `floor` at (x, y), with all of that turned by `degrees` about z."""
    matrix = frames.turn(degrees) @ frames.move(x, y, floor + edge / 2)
    return Bought(id=f"die-{number}", item="die", size=(edge, edge, edge), matrix=matrix)


def _pip_depth(number: int, edge: float, steepness: float) -> float:
    """The low face of each pair has fewer pips, so they are sunk until both faces lack the same moment."""
    shallow = max(_LEAST_PIP_DEPTH, _SHALLOW_PIP * edge)
    opposite = 7 - number
    if number > opposite:
        return shallow
    target = _moment(opposite, shallow, edge, steepness)
    deepest = int(PIP_RADIUS[number] * edge * steepness / _DEPTH_STEP)
    steps = bisect_left(
        range(deepest), target, key=lambda step: _moment(number, step * _DEPTH_STEP, edge, steepness)
    )
    return steps * _DEPTH_STEP


def _moment(number: int, depth: float, edge: float, steepness: float) -> float:
    """The first moment of a face's pips about the die's centre."""
    top = PIP_RADIUS[number] * edge
    floor = top - depth / steepness
    sections = top**2 + top * floor + floor**2
    volume = math.pi * depth * sections / 3
    centroid_depth = depth * (top**2 + 2 * top * floor + 3 * floor**2) / (4 * sections)
    return number * volume * (edge / 2 - centroid_depth)
