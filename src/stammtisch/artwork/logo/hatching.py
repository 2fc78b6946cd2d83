"""On the bed, what is sunk has a ceiling that must be bridged. Ribs carry it where it is too wide."""

import math

import numpy as np
from manifold3d import CrossSection, OpType

from stammtisch.artwork.regions import extent_of, grown, without_lines, without_specks
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_BRIDGE

# Outline and grooves are so wide, or as wide as a stroke. What is too narrow for ribs stays whole.
_GROOVE = 1.1
_SHORTEST_RIB = 2.0
_ZIGZAG_LEG = 6.0
_ZIGZAG_DEGREES = 25
_BRIDGE_DEGREES = (0, 45, 90, 135)
# Curves and the slicer's beads each move an edge a little.
_SURE_BRIDGE = MAX_BRIDGE - 0.5
_SCAN_STEP = 0.25


def hatched(ink: CrossSection, process: Process) -> CrossSection | None:
    """With all its broad areas as outline and hatching, so that they look alike. None, if none needs it."""
    if _can_be_bridged(ink):
        return None
    rib, groove = process.min_wall, max(_GROOVE, process.min_stroke)
    inside = without_lines(grown(ink, -groove), _SHORTEST_RIB)
    ribs = without_lines(inside ^ _zigzags(ink, rib, groove), process.min_stroke)
    return ink - without_specks(ribs, _SHORTEST_RIB * rib)


def _can_be_bridged(ink: CrossSection) -> bool:
    """Every point must lie on a short line from edge to edge."""
    far_from_the_edge = grown(ink, -_SURE_BRIDGE / 4)
    for degrees in _BRIDGE_DEGREES:
        if far_from_the_edge.is_empty():
            break
        far_from_the_edge ^= _long_spans(ink.rotate(-degrees)).rotate(degrees)
    return bool(far_from_the_edge.is_empty())


def _long_spans(ink: CrossSection) -> CrossSection:
    """The strips along x that are too long for a bridge."""
    extent = extent_of(ink)
    starts = np.concatenate(ink.to_polygons())
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in ink.to_polygons()])
    strips = []
    for y in np.arange(extent.bottom + _SCAN_STEP / 2, extent.top, _SCAN_STEP):
        crosses = (starts[:, 1] < y) != (ends[:, 1] < y)
        (x0, y0), (x1, y1) = starts[crosses].T, ends[crosses].T
        for left, right in np.sort(x0 + (x1 - x0) * (y - y0) / (y1 - y0)).reshape(-1, 2):
            if right - left > _SURE_BRIDGE:
                strips.append(
                    CrossSection.square((right - left, 2 * _SCAN_STEP)).translate((left, y - _SCAN_STEP))
                )
    return CrossSection.batch_boolean(strips, OpType.Add)


def _zigzags(area: CrossSection, width: float, gap: float) -> CrossSection:
    """A slicer bridges a whole logo in one direction of its own choice, which may be along straight ribs."""
    extent, slope = extent_of(area), math.radians(_ZIGZAG_DEGREES)
    run, rise = _ZIGZAG_LEG * math.cos(slope), _ZIGZAG_LEG * math.sin(slope)
    thickness, pitch = width / math.cos(slope), (width + gap) / math.cos(slope)
    legs, rows = math.ceil(extent.width / 2 / run), math.ceil((extent.height / 2 + rise) / pitch)
    lower = np.array([(run * leg, rise * (leg % 2)) for leg in range(-legs, legs + 1)])
    rib = np.vstack([lower, lower[::-1] + np.array([0, thickness])]) + extent.middle
    return CrossSection.non_zero([rib + np.array([0, pitch * row]) for row in range(-rows, rows + 1)])
