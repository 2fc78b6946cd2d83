"""The boxes and cylinders of kit.json as geometry."""

from collections.abc import Iterable

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.records import Volume, Zone
from stammtisch.measuring.meshes import Mesh

_CYLINDER_SIDES = 48


def local_mesh(volume: Volume) -> Mesh:
    """The volume before its matrix is applied."""
    if volume.shape == "box":
        return Mesh.from_solid(Manifold.cube(volume.size, True))
    diameter, _, height = volume.size
    return Mesh.from_solid(Manifold.cylinder(height, diameter / 2, diameter / 2, _CYLINDER_SIDES, True))


def _inside(zone: Zone, columns: Array) -> NDArray[np.bool_]:
    x, y, z = np.abs(frames.inverse(zone.matrix)[:3] @ columns)
    length, width, height = zone.size
    within = np.asarray((x <= length / 2) & (y <= width / 2) & (z <= height / 2))
    if zone.shape == "cylinder":
        diameter = 2 * np.sqrt(x * x + y * y)
        within &= (zone.bore <= diameter) & (diameter <= length)
    return within


def inside_any(zones: Iterable[Zone], points: Array) -> NDArray[np.bool_]:
    # numpy is several times faster on rows of x, y, z and 1 than on a row for each point.
    columns = np.ones((4, points.size // 3))
    columns[:3] = points.reshape(-1, 3).T
    within = np.zeros(columns.shape[1], dtype=bool)
    for zone in zones:
        within |= _inside(zone, columns)
    return within.reshape(points.shape[:-1])
