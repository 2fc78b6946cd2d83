"""Cast rays at meshes and solids."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import Size
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, Placed, as_solid

if TYPE_CHECKING:
    import trimesh
else:
    trimesh = LazyModule("trimesh")


class Hits(NamedTuple):
    """The indices of the rays that hit, in rising order, with the point and the normal at which each did."""

    rays: Integers
    points: Array
    normals: Array


def first_hits(mesh: Mesh, starts: Array, ends: Array) -> Hits:
    """Find where each of many rays first meets a mesh on its way from its start to its end."""
    budget.spend(rays=len(starts))
    # Embree has no wheel for Linux on Arm, and trimesh's own rays take a minute for one part.
    if not (trimesh.ray.has_embree and len(starts)):
        return _first_hits_by_manifold(mesh, starts, ends)
    spans = ends - starts
    faces, rays, points = mesh.ray.intersects_id(starts, spans, multiple_hits=False, return_locations=True)
    points = points.reshape(-1, 3)
    is_reached = np.linalg.norm(points - starts[rays], axis=1) <= np.linalg.norm(spans[rays], axis=1)
    return Hits(rays[is_reached], points[is_reached], mesh.face_normals[faces[is_reached]])


def _first_hits_by_manifold(mesh: Mesh, starts: Array, ends: Array) -> Hits:
    found = enumerate(map(as_solid(mesh).ray_cast, starts.tolist(), ends.tolist()))
    rows = np.reshape([(ray, *hits[0].position, *hits[0].normal) for ray, hits in found if hits], (-1, 7))
    return Hits(rows[:, 0].astype(np.int64), rows[:, 1:4], rows[:, 4:])


def first_hit(solid: Manifold, start: Sequence[float], end: Sequence[float]) -> Size | None:
    """Return where one ray first meets a solid, which may be the result of a boolean, or else None."""
    budget.spend(rays=1, steps=0)
    hits = solid.ray_cast(start, end)
    return hits[0].position if hits else None


def contains(solid: Manifold, points: Array | Sequence[Size]) -> NDArray[np.bool_]:
    budget.spend(rays=len(points), steps=0)
    return np.asarray(np.array(solid.winding_number(points)) != 0)


def radii_by_angle_and_height(part: Placed, angles: Array, heights: Array, start: float, end: float) -> Array:
    """Return the radii at which level rays, from the radius `start` towards `end`, first meet a part.

    There is a row for each angle round the z axis, and a column for each height. A miss gives `end`.
    """
    budget.spend(points=10 * len(angles) * len(heights))
    angle, z = (each.ravel() for each in np.meshgrid(angles, heights, indexing="ij"))
    to_mesh = frames.inverse(part.matrix)
    starts, ends = (
        frames.apply(to_mesh, np.column_stack([radius * np.cos(angle), radius * np.sin(angle), z]))
        for radius in (start, end)
    )
    hits, radii = first_hits(part.mesh, starts, ends), np.full(len(z), float(end))
    radii[hits.rays] = np.linalg.norm(frames.apply(part.matrix, hits.points)[:, :2], axis=1)
    return radii.reshape(len(angles), len(heights))


def least_radial_gaps(outer: Array, inner: Array, offsets: range) -> Array:
    """Return the least gap between two tables of radii by angle and height, for each of the offsets.

    An offset says how many heights further up `inner` is read.
    """
    budget.spend(points=len(offsets) * outer.size / 10)
    count = outer.shape[1]
    margin = count + max(abs(offsets.start), abs(offsets.stop))
    padded = np.pad(inner, ((0, 0), (margin, margin)), constant_values=-np.inf)
    facing = sliding_window_view(padded, count, axis=1)[:, margin + offsets.start : margin + offsets.stop]
    return np.asarray((outer[:, None, :] - facing).min(axis=(0, 2)))


def as_slab(region: CrossSection) -> Manifold:
    """Extrude a region from z = -1 to z = 1, because rays can only be cast at a solid."""
    return region.extrude(2).translate((0, 0, -1))
