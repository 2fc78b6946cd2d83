"""Shade in grooves and behind edges, which are too fine for cast shadows. It does the work of an outline."""

import numpy as np

from stammtisch.base.arrays import Integers
from stammtisch.export.photo.vectors import Singles, singles, sunflower

_PAIRS = 14
# In millimetres: how far around a spot counts, and how far it must lie behind that for half of the shade.
_RADIUS, _DEEP = 1.8, 0.4
# What is this far in front shades half as much, or every part would have a halo.
_DETACHED = 8
_DARKEST = 0.65


def hollow_shade(nearness: Singles, samples_per_mm: float, rows: Integers, columns: Integers) -> Singles:
    """The share of its light that each of these samples keeps. The background's nearness is 0."""
    width = nearness.shape[1]
    places = rows * width + columns
    own = nearness.take(places)
    millimetres_per_nearness = 1 / np.square(own)
    shade = np.zeros_like(own)
    for right, down in np.rint(_RADIUS * samples_per_mm * sunflower(_PAIRS)).astype(int).T:
        # On a plane of any slope, the mean of two opposite neighbours is the spot itself.
        step = down * width + right
        around = (nearness.take(places + step, mode="clip") + nearness.take(places - step, mode="clip")) / 2
        behind = np.maximum(around - own, 0) * millimetres_per_nearness
        shade += behind / (behind + _DEEP) / (1 + behind / _DETACHED)
    return singles(1 - _DARKEST * shade / _PAIRS)
