"""Spread points over surfaces and regions, and tell which of them lie in a box or a tube."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np
from manifold3d import CrossSection, JoinType
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.rules import MESH_TOLERANCE

_MAX_SAMPLES = 2_000_000


def sample_by_area(mesh: Mesh, count: int) -> tuple[Array, Array]:
    """Return the centres and normals of `count` triangles, picked in proportion to their areas."""
    chosen = np.searchsorted(
        mesh.area_faces.cumsum(), np.linspace(0, mesh.area_faces.sum(), count, endpoint=False)
    )
    return mesh.triangles[chosen].mean(axis=1), mesh.face_normals[chosen]


def surface_samples(triangles: Array, spacing: float) -> tuple[Array, Integers]:
    """Return points about `spacing` apart, at least one a triangle, and the index of each one's triangle."""
    edges = np.linalg.norm(np.roll(triangles, -1, axis=1) - triangles, axis=2)
    # Rows run from the shortest side to the opposite corner, so that a sliver takes a single one.
    order = (edges.argmin(axis=1)[:, None] + np.arange(3)) % 3
    a, b, tip = np.take_along_axis(triangles, order[:, :, None], axis=1).transpose(1, 0, 2)
    shortest, longest = edges.min(axis=1), edges.max(axis=1)
    spacing = max(
        spacing, float(np.sqrt((shortest * longest).sum() / _MAX_SAMPLES)), longest.sum() / _MAX_SAMPLES
    )
    across, along = (np.ceil(side / spacing).astype(np.int64).clip(1) for side in (shortest, longest))
    counts = across * along
    budget.spend(points=3 * counts.sum())
    owner = np.repeat(np.arange(len(triangles)), counts)
    row, column = np.divmod(places_in_runs(counts), across[owner])
    u, v = (column + 0.5) / across[owner], (row + 0.5) / along[owner]
    # Interpolating an axis at a time is several times faster than a point at a time.
    axes = [
        (start.take(owner) * (1 - u) + end.take(owner) * u) * (1 - v) + top.take(owner) * v
        for start, end, top in zip(a.T, b.T, tip.T, strict=True)
    ]
    return np.array(axes).T, owner


def sample_region(region: CrossSection, spacing: float) -> list[list[float]]:
    """Return points about `spacing` apart along a flat region's border, and along rings inside it."""
    places: list[list[float]] = []
    ring = region
    while not ring.is_empty():
        for polygon in ring.to_polygons():
            for start, end in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
                count = int(np.ceil(np.linalg.norm(end - start) / spacing))
                budget.spend(steps=count)
                places += np.linspace(start, end, count, endpoint=False).tolist()
        ring = ring.offset(-spacing, JoinType.Miter)
    return places


class Region(Protocol):
    """A box, or a tube along z with the inner diameter `bore`, centred on its matrix's origin."""

    @property
    def shape(self) -> str: ...
    @property
    def size(self) -> Size: ...
    @property
    def bore(self) -> float: ...
    @property
    def matrix(self) -> Array: ...


def reaches_height(zone: Region, z: float) -> bool:
    """Say whether the horizontal plane at `z` touches the zone's bounding box."""
    budget.spend()
    half_height = np.abs(zone.matrix[2, :3]) @ np.divide(zone.size, 2)
    return bool(abs(z - zone.matrix[2, 3]) <= half_height + MESH_TOLERANCE)


def inside_any(zones: Iterable[Region], points: Array) -> NDArray[np.bool_]:
    """Say for each point whether it lies in any of the zones."""
    # numpy is several times faster on rows of x, y, z and 1 than on a row for each point.
    columns = np.ones((4, points.size // 3))
    columns[:3] = points.reshape(-1, 3).T
    within = np.zeros(columns.shape[1], dtype=bool)
    for zone in zones:
        budget.spend(points=len(within))
        x, y, z = np.abs(frames.inverse(zone.matrix)[:3] @ columns)
        length, width, height = zone.size
        in_zone = (x <= length / 2) & (y <= width / 2) & (z <= height / 2)
        if zone.shape == "cylinder":
            diameter = 2 * np.sqrt(x * x + y * y)
            in_zone &= (zone.bore <= diameter) & (diameter <= length)
        within |= in_zone
    return within.reshape(points.shape[:-1])
