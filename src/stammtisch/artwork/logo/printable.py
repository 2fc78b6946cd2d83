"""Adapt a logo to the nozzle: widen or drop fine detail, and add ribs where a ceiling cannot be bridged."""

import math
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, OpType
from scipy.spatial import KDTree

from stammtisch.artwork.logo.limits import MAX_DROPPED_SHARE
from stammtisch.artwork.logo.motif import Motif
from stammtisch.artwork.regions import (
    extent_of,
    grown,
    sample_edge,
    without_gaps,
    without_lines,
    without_specks,
)
from stammtisch.artwork.thickening import fine_gaps, fine_strokes, pen_marks
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_BRIDGE

# These are shares of the finest stroke.
_HAIRLINE = 0.2
_SPECK = 0.5
_MIN_WIDTH = 0.85
_DROPPED_BEYOND = 0.9
_WIDENED_WITHIN = 0.55
_SAMPLE_SPACING = 0.25
_CELL_IN_PITCHES = 2.5

# The outline and grooves of hatching are this wide, or as wide as a stroke. Narrow areas get no ribs.
_GROOVE = 1.1
_SHORTEST_RIB = 2.0
_ZIGZAG_LEG = 6.0
_ZIGZAG_DEGREES = 25
_BRIDGE_DEGREES = (0, 45, 90, 135)
# Curves and the slicer's beads each move an edge a little.
_SAFE_BRIDGE = MAX_BRIDGE - 0.5
_SCAN_STEP = 0.25


class Printable(NamedTuple):
    """A motif adapted to the nozzle.

    `thickened` is the share of its outlines that were widened. `dropped` is the share of the picture's strong
    edges that it lacks, whether the reading or the nozzle has lost them.
    """

    region: CrossSection
    thickened: float
    dropped: float


def printable(motif: Motif, size: float, process: Process) -> Printable:
    """Widen a motif's fine lines and gaps until they print, and drop the detail that has no room."""
    stroke, gap, traced = process.min_stroke, process.bead, motif.region(size)
    if (crowded := _crowded_share(traced, stroke + gap)) > MAX_DROPPED_SHARE:
        return Printable(CrossSection(), 0, max(crowded, motif.lost))
    ink = without_gaps(without_specks(traced, (_SPECK * stroke) ** 2), _HAIRLINE * stroke)
    lines, gaps = fine_strokes(ink, stroke), fine_gaps(ink, gap)
    ink = ink - pen_marks(gaps, gap) + pen_marks(lines, stroke)
    # Where lines and gaps crowd each other, neither has reached its width.
    ink = without_lines(without_gaps(ink, _MIN_WIDTH * gap), _MIN_WIDTH * stroke)
    ink = without_specks(ink, (_MIN_WIDTH * gap) ** 2)

    outlines, _ = sample_edge(traced, _SAMPLE_SPACING * stroke)
    is_widened = KDTree(np.concatenate([lines, gaps])).query(outlines)[0] < _WIDENED_WITHIN * stroke
    return Printable(ink, float(is_widened.mean()), _dropped_share(motif, size, ink, stroke))


def _dropped_share(motif: Motif, size: float, ink: CrossSection, stroke: float) -> float:
    """Return the share of the picture's edges that the ink lacks, or has moved away from."""
    edges, close = motif.edges.placed((0, 0), size), _DROPPED_BEYOND * stroke
    has_moved = edges.lost_in(ink, close) & ~edges.lost_in(motif.region(size), close)
    return edges.share_of(has_moved | edges.lost_in(ink, max(size * motif.reach, close)))


def _crowded_share(motif: CrossSection, pitch: float) -> float:
    """Return the share of the outlines that lie too close together to print. Widening those would be slow."""
    spacing, cell = _SAMPLE_SPACING * pitch, _CELL_IN_PITCHES * pitch
    points, _ = sample_edge(motif, spacing)
    _, counts = np.unique(np.floor(points / cell) @ np.array([1, 1j]), return_counts=True)
    two_edges_a_pitch = 2 * cell**2 / pitch
    return float(counts[counts * spacing > two_edges_a_pitch].sum() / len(points))


def hatched(ink: CrossSection, process: Process) -> CrossSection | None:
    """Return the ink with ribs in all its broad areas, so that they look alike. None means it needs none."""
    if _can_be_bridged(ink):
        return None
    rib, groove = process.min_wall, max(_GROOVE, process.min_stroke)
    inside = without_lines(grown(ink, -groove), _SHORTEST_RIB)
    ribs = without_lines(inside ^ _zigzags(ink, rib, groove), process.min_stroke)
    return ink - without_specks(ribs, _SHORTEST_RIB * rib)


def _can_be_bridged(ink: CrossSection) -> bool:
    """Say whether every point of the ink lies on a line from edge to edge that is short enough to bridge."""
    far_from_the_edge = grown(ink, -_SAFE_BRIDGE / 4)
    for degrees in _BRIDGE_DEGREES:
        if far_from_the_edge.is_empty():
            break
        far_from_the_edge ^= _long_spans(ink.rotate(-degrees)).rotate(degrees)
    return bool(far_from_the_edge.is_empty())


def _long_spans(ink: CrossSection) -> CrossSection:
    """Return the strips along x that are too long for a bridge."""
    extent = extent_of(ink)
    starts = np.concatenate(ink.to_polygons())
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in ink.to_polygons()])
    strips = []
    for y in np.arange(extent.bottom + _SCAN_STEP / 2, extent.top, _SCAN_STEP):
        crosses = (starts[:, 1] < y) != (ends[:, 1] < y)
        (x0, y0), (x1, y1) = starts[crosses].T, ends[crosses].T
        for left, right in np.sort(x0 + (x1 - x0) * (y - y0) / (y1 - y0)).reshape(-1, 2):
            if right - left > _SAFE_BRIDGE:
                strip = CrossSection.square((right - left, 2 * _SCAN_STEP))
                strips.append(strip.translate((left, y - _SCAN_STEP)))
    return CrossSection.batch_boolean(strips, OpType.Add)


def _zigzags(area: CrossSection, width: float, gap: float) -> CrossSection:
    """Return ribs that cover an area. They zigzag, as a slicer might bridge a logo along straight ones."""
    extent, slope = extent_of(area), math.radians(_ZIGZAG_DEGREES)
    run, rise = _ZIGZAG_LEG * math.cos(slope), _ZIGZAG_LEG * math.sin(slope)
    thickness, pitch = width / math.cos(slope), (width + gap) / math.cos(slope)
    legs, rows = math.ceil(extent.width / 2 / run), math.ceil((extent.height / 2 + rise) / pitch)
    lower = np.array([(run * leg, rise * (leg % 2)) for leg in range(-legs, legs + 1)])
    rib = np.vstack([lower, lower[::-1] + np.array([0, thickness])]) + extent.middle
    return CrossSection.non_zero([rib + np.array([0, pitch * row]) for row in range(-rows, rows + 1)])
