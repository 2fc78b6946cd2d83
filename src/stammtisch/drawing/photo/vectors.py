"""Arrays of vectors, stored as three rows of float32, on which numpy is several times faster."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stammtisch.base.frames import Array

Float32s = NDArray[np.float32]

_TINY = 1e-20
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def float32s(values: ArrayLike) -> Float32s:
    return np.ascontiguousarray(values, dtype=np.float32)


def dot(first: Float32s, second: Float32s) -> Float32s:
    """Return the dot products of two arrays of vectors. Either may be a single vector."""
    return float32s(first[0] * second[0] + first[1] * second[1] + first[2] * second[2])


def normalised(vectors: Float32s) -> Float32s:
    return float32s(vectors / np.sqrt(dot(vectors, vectors) + _TINY))


def sunflower(count: int) -> Array:
    """Return the x and y of points spread evenly over the unit disc, each in a different direction."""
    steps = np.arange(count)
    radii, angles = np.sqrt((steps + 0.5) / count), steps * _GOLDEN_ANGLE
    return np.array([radii * np.cos(angles), radii * np.sin(angles)])
