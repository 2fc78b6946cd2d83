"""Rigid motions as 4 × 4 matrices. `a @ b` applies b first."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Vector = Sequence[float] | Array

ORIGIN = (0.0, 0.0, 0.0)
X = (1.0, 0.0, 0.0)
Y = (0.0, 1.0, 0.0)
Z = (0.0, 0.0, 1.0)

_UPRIGHT_TOLERANCE = 0.01


def unit(vector: Vector) -> Array:
    return np.asarray(vector, dtype=np.float64) / float(np.linalg.norm(vector))


def move(x: float = 0, y: float = 0, z: float = 0) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def turn(degrees: float, axis: Vector = Z, origin: Vector = ORIGIN) -> Array:
    """Return a right-handed rotation about the line through `origin` along `axis`."""
    x, y, z = unit(axis).tolist()
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = math.radians(degrees)
    matrix = np.eye(4)
    matrix[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    matrix[:3, 3] = np.asarray(origin) - matrix[:3, :3] @ np.asarray(origin)
    return matrix.round(12) + 0.0


def frame(origin: Vector, axis: Vector) -> Array:
    """Return a coordinate frame at `origin` whose z runs along `axis`."""
    z = unit(axis)
    hint = np.eye(3)[np.argmin(np.abs(z))]
    x = unit(hint - z * (hint @ z))
    matrix = move(*origin)
    matrix[:3, :3] = np.column_stack([x, np.cross(z, x), z])
    return matrix


def level_frame(origin: Vector, axis: Vector) -> Array:
    """Return a `frame` whose x is level and whose y points up, unless the axis itself is upright."""
    matrix = frame(origin, axis)
    if np.linalg.norm(sideways := np.cross(Z, axis)) > _UPRIGHT_TOLERANCE:
        across = unit(sideways)
        matrix[:3, :3] = np.column_stack([across, np.cross(axis, across), axis])
    return matrix


def inverse(matrix: Array) -> Array:
    return np.linalg.inv(matrix).astype(np.float64)


def apply(matrix: Array, points: Vector) -> Array:
    """Transform one point, or an array of points, by the matrix."""
    return np.asarray(points, dtype=np.float64) @ matrix[:3, :3].T + matrix[:3, 3]


def corners_of(box: Sequence[Vector] | Array) -> Array:
    """Return the eight corners of a box that is given by its lowest and its highest."""
    return np.array(list(product(*np.asarray(box).T)))


def bounds_of_points(points: Array) -> Array:
    """Return the points' bounding box, as its lowest and its highest corner."""
    return np.array([(axis.min(), axis.max()) for axis in points.T]).T  # This is quicker than `axis=0`.


def triple(vector: Vector) -> tuple[float, float, float]:
    """Return a vector as three plain floats, without rounding noise or negative zeros."""
    x, y, z = (round(float(each), 9) + 0.0 for each in vector)
    return x, y, z
