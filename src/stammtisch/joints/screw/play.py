"""The play that the beads of a printed nut and post leave each other."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.measuring.rays import least_radial_gaps
from stammtisch.printing.beads import layer_middles, passing

# This is a prime, so that at each angle the layers of the two parts lie differently against each other.
_ANGLE_COUNT = 47
ANGLES = (np.arange(_ANGLE_COUNT) + 0.5) * 2 * np.pi / _ANGLE_COUNT
_UPPER_QUARTILE = 75
_SHIFTS = 201
_FURTHEST_SHIFT_IN_PITCHES = 1 / 3
# A slicer joins short segments into chords of about this length, which cut into a hole.
_SLICER_CHORD = 1.0


class Beads(NamedTuple):
    """The radius of each layer's outer bead by angle and layer, and the height of the first layer."""

    radii: Array
    first: float


def beads_of_profile(
    radii_at: Callable[[Array], Array], pitch: float, turns: float, layer_height: float
) -> Beads:
    """Return the beads of a thread that has the radius `radii_at` each share of its pitch."""
    heights = layer_middles(0, 0, turns * pitch, layer_height)
    return Beads(radii_at(heights / pitch - ANGLES[:, None] / math.tau), float(heights[0]))


def play_and_overlap(
    nut: Beads, post: Beads, pitch: float, diameter: float, layer_height: float
) -> tuple[float, float]:
    """Return the least radial gap at the nut's worst turn and best height, and how far the crests overlap.

    The radii are those at `ANGLES` of a right-hand thread with one start.
    """
    worst = min(_play_at(turn, nut, post, pitch, layer_height) for turn in range(_ANGLE_COUNT))
    chord_sag = _SLICER_CHORD**2 / (4 * diameter)
    # The far side of a nut is a wide arc, so an angle at which the layers miss a crest does not count.
    overlap = np.percentile(post.radii.max(axis=1) - nut.radii.min(axis=1), _UPPER_QUARTILE)
    return worst - chord_sag, float(overlap)


def _play_at(turn: int, nut: Beads, post: Beads, pitch: float, layer_height: float) -> float:
    """Return the least radial gap at the nut's best height, when it is unscrewed by `turn` angle steps."""
    furthest = _FURTHEST_SHIFT_IN_PITCHES * pitch
    whole_layers, rise = divmod(nut.first + pitch * turn / _ANGLE_COUNT - post.first, layer_height)
    near = math.ceil(furthest / layer_height) + 1
    layers_apart = np.arange(-near, near + 1)

    offsets = range(int(whole_layers) - near, int(whole_layers) + near + 1)
    level_gaps = least_radial_gaps(np.roll(nut.radii, turn, axis=0), post.radii, offsets)

    shifts = np.linspace(-furthest, furthest, _SHIFTS)[:, None]
    gaps = level_gaps + passing(rise + shifts - layers_apart * layer_height, layer_height)
    return float(gaps.min(axis=1).max())
