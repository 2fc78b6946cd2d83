"""The boxes and cylinders of kit.json as geometry."""

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from stammtisch.core import frames
from stammtisch.core.assembly import Volume, Zone
from stammtisch.core.frames import Array

_CYLINDER_SIDES = 48


def local_solid(volume: Volume) -> Manifold:
    """The volume before its matrix is applied."""
    if volume.shape == "box":
        return Manifold.cube(volume.size, True)
    radius = volume.size[0] / 2
    return Manifold.cylinder(volume.size[2], radius, radius, _CYLINDER_SIDES, True)


def inside(zone: Zone, points: Array) -> NDArray[np.bool_]:
    local = frames.apply(frames.inverse(zone.matrix), points)
    within = np.asarray((np.abs(local) <= np.divide(zone.size, 2)).all(axis=-1))
    if zone.shape == "cylinder":
        diameter = 2 * np.hypot(local[..., 0], local[..., 1])
        within &= (zone.bore <= diameter) & (diameter <= zone.size[0])
    return within
