"""How a slicer lays a part down: each layer is cut at its middle, and its side is a half circle."""

import numpy as np

from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array

_CENTRE_RANGE = 0.4
_CENTRE_STEPS = 21
_REFINEMENTS = 2


def layer_middles(bed: float, low: float, high: float, layer_height: float) -> Array:
    """Return the heights from `low` to `high` at which layers are cut. The bed may be below or above."""
    first, last = np.ceil((np.array([low, high]) - bed) / layer_height - 0.5)
    return np.asarray(bed + (np.arange(first, last) + 0.5) * layer_height)


def faces_in_layers(heights: Array, layer_height: float, least_count: int = 0) -> Integers:
    """Count the faces that reach each layer, or end just below it. `heights` has each face's corners."""
    first, last = (np.ceil(z / layer_height - 0.5).astype(int) for z in (heights.min(1), heights.max(1)))
    count = max(least_count, last.max(initial=0) + 2)
    return (np.bincount(first, minlength=count) - np.bincount(last + 1, minlength=count)).cumsum()


def passing(rise: Array, layer_height: float) -> Array:
    """Return the extra sideways gap between two beads that are `rise` apart in height, and not level.

    It is infinite from a whole layer apart, because the beads then never meet.
    """
    across = np.sqrt((layer_height**2 - rise**2).clip(0))
    return np.where(np.abs(rise) < layer_height, layer_height - across, np.inf)


def largest_circle(heights: Array, left: Array, right: Array, layer_height: float) -> float:
    """Return the radius of the largest circle that fits into a horizontal hole as it is printed.

    The layers lie at `heights` from the hole's axis, and are open as far as `left` and `right`. A layer that
    is open to neither side is the hole's floor or roof.
    """
    half = layer_height / 2
    is_open = left + right > 0
    centre, span, radius = np.zeros(2), _CENTRE_RANGE, 0.0
    for _ in range(_REFINEMENTS + 1):
        offsets = np.linspace(-span, span, _CENTRE_STEPS)
        trials = centre + np.stack(np.meshgrid(offsets, offsets), axis=-1).reshape(-1, 2)
        across, up = trials[:, :1], trials[:, 1:]
        to_bead_centre = np.minimum(left + across, right - across) + half
        radii = np.hypot(to_bead_centre.clip(0) * is_open, up - heights).min(axis=1) - half
        centre, radius, span = trials[radii.argmax()], float(radii.max()), offsets[2] - offsets[0]
    return radius
