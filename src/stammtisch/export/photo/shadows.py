"""How much of each lamp is in view, from the table and from spots on the parts.

A soft shadow is the mean of dozens of hard ones. Drawing every triangle that often would take seconds, so
the parts cast their shadows as a cloud of grains, which takes a millisecond for each direction.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array
from stammtisch.export.photo.sight import Spots
from stammtisch.export.photo.surfaces import Surfaces
from stammtisch.export.photo.vectors import Singles, dot, singles
from stammtisch.export.zbuffer import scan

_GRAINS = 130_000
# This bounds the grid for slender or scattered parts.
_MOST_GRAINS_ACROSS = 500
# These are in the grains' spacing. A cell is wider than that, so that no light falls between them.
_CELL = 1.4
# Grains lie under the surface and probes hover over it, so that it never shades itself.
_SINK, _HOVER = 0.6, 1.3
# In a groove the normal leads into the other wall, but the way to the eye is always free.
_OUT_OF_GROOVES = 1.2
# Lets a spot that faces away from all rays count as lit: its own slope darkens it.
_LEAST_WEIGHT = 1e-3


@dataclass(frozen=True)
class ShadowCaster:
    """Points are followed along a ray to the table, which has a grid of cells from `corner` on."""

    grains: Singles
    spacing: float
    corner: Array
    cells: tuple[int, int]

    @classmethod
    def of(cls, surfaces: Surfaces, rays: Array) -> Self:
        """The grid holds the shadows along all of these rays."""
        bounds = surfaces.bounds
        finest = np.ptp(bounds, axis=0).max() / _MOST_GRAINS_ACROSS
        spacing = float(max(np.sqrt(surfaces.areas.sum() / _GRAINS), finest))
        low, high = bounds + np.array([[-1], [1]]) * (_HOVER + _OUT_OF_GROOVES + _CELL) * spacing
        longest_shadow = (high - low)[2] * np.abs(rays[:, :2] / rays[:, 2:]).max(axis=0)
        columns, rows = np.ceil(((high - low)[:2] + 2 * longest_shadow) / (_CELL * spacing)).astype(int)
        corner = np.append(low[:2] - longest_shadow, bounds[0, 2])
        triangles = ((surfaces.vertices - low) / spacing).take(surfaces.faces, axis=0)
        grains = _grains(triangles, surfaces.normals) * spacing + low[:, None]
        return cls(singles(grains), spacing, corner, (int(columns), int(rows)))

    @property
    def cell(self) -> float:
        return _CELL * self.spacing

    def probes(self, spots: Spots) -> Singles:
        """Where the light is measured for these spots on the parts."""
        away = _HOVER * spots.normals + _OUT_OF_GROOVES * spots.to_eye
        return singles(spots.points + away * self.spacing)

    def reach(self, rays: Array, probes: Singles, normals: Singles) -> tuple[Singles, Singles]:
        """The share of the rays' light that gets to each probe, and to each cell of the table."""
        grains, probes = self._in_cells(self.grains), self._in_cells(probes)
        columns, rows = self.cells
        lit, possible = np.full((2, probes.shape[1]), _LEAST_WEIGHT, dtype=np.float32)
        lit_table = np.zeros(rows * columns, dtype=np.uint8)
        for ray in singles(rays):
            highest = np.full(rows * columns, -np.inf, dtype=np.float32)
            np.maximum.at(highest, self._cell_behind(grains, ray), grains[2])
            lit_table += highest < 0
            weights = np.maximum(dot(normals, ray), 0)
            lit += weights * (highest.take(self._cell_behind(probes, ray), mode="clip") <= probes[2])
            possible += weights
        return lit / possible, singles(lit_table).reshape(rows, columns) / np.float32(len(rays))

    def _in_cells(self, points: Singles) -> Singles:
        return singles((points - self.corner[:, None]) / self.cell)

    def _cell_behind(self, points: Singles, ray: Singles) -> Integers:
        x, y, z = points
        x_per_z, y_per_z = ray[:2] / ray[2]
        columns = (x - z * x_per_z).astype(np.int32)
        rows = (y - z * y_per_z).astype(np.int32)
        return np.asarray(rows * self.cells[0] + columns, dtype=np.int64)


def _grains(triangles: Array, normals: Array) -> Array:
    """Points a unit apart all over the triangles: the pixels of each, seen along the axis that it faces."""
    clouds = []
    extent = int(triangles.max()) + 1
    # A triangle without area has no normal, and faces no axis.
    facing = np.where(normals.any(axis=1), np.abs(normals).argmax(axis=1), -1)
    for axis in range(3):
        order = np.roll(np.arange(3), -axis - 1)
        turned, turned_normals = triangles[facing == axis][:, :, order], normals[facing == axis][:, order]
        for spans in scan(turned, turned_normals * (1, -1, 1), extent, extent):
            span = np.repeat(np.arange(len(spans.lengths)), spans.lengths)
            places = places_in_runs(spans.lengths)
            depths = spans.depths[span] + spans.depth_steps[span] * places
            centres = np.array([spans.columns[span] + places + 0.5, spans.rows[span] + 0.5, depths])
            sunk = centres - _SINK * turned_normals[spans.triangles[span]].T
            clouds.append(sunk[order.argsort()])
    return np.hstack(clouds)
