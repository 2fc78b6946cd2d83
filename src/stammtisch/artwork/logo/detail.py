"""What a nozzle can draw of a motif at its size."""

from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, OpType
from scipy.spatial import KDTree

from stammtisch.artwork.logo.limits import MOST_DROPPED
from stammtisch.artwork.regions import along_the_edge, without_gaps, without_lines, without_specks
from stammtisch.artwork.thickening import drawn, fine_gaps, fine_strokes
from stammtisch.base.frames import Array
from stammtisch.printing.process import Process

# As shares of the finest stroke.
_HAIRLINE = 0.2
_SPECK = 0.5
_SURE = 0.85
_STILL_THERE = 0.9
_WIDENED_WITHIN = 0.55
_SAMPLE_SPACING = 0.25
# Hairlines that make up so much of the ink are the drawing itself.
_LINE_ART = 0.3
_CELL_IN_PITCHES = 2.5


class Printable(NamedTuple):
    """With the shares of the motif's outlines that have moved to widen a line or a gap, and that are gone."""

    region: CrossSection
    thickened: float
    dropped: float


def printable(motif: CrossSection, process: Process) -> Printable:
    stroke, gap = process.min_stroke, process.bead
    if (crowded := _crowded_share(motif, stroke + gap)) > MOST_DROPPED:
        return Printable(CrossSection(), 0, crowded)
    ink = without_specks(motif, (_SPECK * stroke) ** 2)
    ink = without_gaps(_without_sketches(ink, _HAIRLINE * stroke), _HAIRLINE * stroke)
    lines, gaps = fine_strokes(ink, stroke), fine_gaps(ink, gap)
    ink = ink - drawn(gaps, gap) + drawn(lines, stroke)
    # Where both crowd, neither has got its width.
    ink = without_lines(without_gaps(ink, _SURE * gap), _SURE * stroke)
    ink = without_specks(ink, (_SURE * gap) ** 2)

    before, after = (_edges(each, stroke) for each in (motif, ink))
    is_dropped = KDTree(after).query(before)[0] > _STILL_THERE * stroke
    is_widened = KDTree(np.concatenate([lines, gaps])).query(before[:, :2])[0] < _WIDENED_WITHIN * stroke
    return Printable(ink, float((is_widened & ~is_dropped).mean()), float(is_dropped.mean()))


def _crowded_share(motif: CrossSection, pitch: float) -> float:
    """That of its outlines which lie too close to be printed. To thicken those would take long."""
    spacing, cell = _SAMPLE_SPACING * pitch, _CELL_IN_PITCHES * pitch
    points, _ = along_the_edge(motif, spacing)
    _, counts = np.unique(np.floor(points / cell) @ np.array([1, 1j]), return_counts=True)
    two_edges_a_pitch = 2 * cell**2 / pitch
    return float(counts[counts * spacing > two_edges_a_pitch].sum() / len(points))


def _without_sketches(ink: CrossSection, hairline: float) -> CrossSection:
    """Pieces that are mostly hairlines would turn into blots."""
    pieces = [each for each in ink.decompose() if without_lines(each, hairline).area() > each.area() / 2]
    bold = CrossSection.batch_boolean(pieces, OpType.Add)
    return bold if bold.area() > (1 - _LINE_ART) * ink.area() else ink


def _edges(region: CrossSection, stroke: float) -> Array:
    """Places and directions in one, so that an edge is not taken for one that faces the other way."""
    points, inwards = along_the_edge(region, _SAMPLE_SPACING * stroke)
    return np.hstack([points, inwards * stroke / 2])
