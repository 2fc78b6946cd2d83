"""The boxes and cylinders of kit.json as geometry."""

from collections.abc import Iterable

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.kit.placements import Volume, Zone

_CYLINDER_SIDES = 48


def local_mesh(volume: Volume) -> Mesh:
    """The volume before its matrix is applied."""
    if volume.shape == "box":
        return Mesh.from_solid(Manifold.cube(volume.size, True))
    diameter, _, height = volume.size
    return Mesh.from_solid(Manifold.cylinder(height, diameter / 2, diameter / 2, _CYLINDER_SIDES, True))


def _inside(zone: Zone, points: Array) -> NDArray[np.bool_]:
    local = frames.apply(frames.inverse(zone.matrix), points)
    within = np.asarray((np.abs(local) <= np.divide(zone.size, 2)).all(axis=-1))
    if zone.shape == "cylinder":
        diameter = 2 * np.hypot(local[..., 0], local[..., 1])
        within &= (zone.bore <= diameter) & (diameter <= zone.size[0])
    return within


def inside_any(zones: Iterable[Zone], points: Array) -> NDArray[np.bool_]:
    within = np.zeros(points.shape[:-1], dtype=bool)
    for zone in zones:
        within |= _inside(zone, points)
    return within
