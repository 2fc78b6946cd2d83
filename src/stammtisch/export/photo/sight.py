"""Which spot of which triangle the lens sees, sample by sample."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.export.photo.lens import Lens
from stammtisch.export.photo.surfaces import Surfaces
from stammtisch.export.photo.vectors import Singles, normalised, singles
from stammtisch.export.zbuffer import rasterise

# Twice the area, in pixels, under which a triangle is seen edge-on.
_EDGE_ON = 1e-6
# The z-buffer tells depths apart best if they span much more than one.
_DEPTH_SCALE = 1e6


@dataclass(frozen=True)
class Spots:
    """Points on the parts, with the rows and columns of the samples that show them."""

    rows: Integers
    columns: Integers
    points: Singles
    normals: Singles
    to_eye: Singles
    colours: Singles


class Sight:
    """A grid of samples. `shown` numbers each one's triangle, and `covered` says whether it has one."""

    def __init__(self, surfaces: Surfaces, lens: Lens, size: tuple[int, int]) -> None:
        corners = (lens.project(surfaces.vertices) * (1, 1, _DEPTH_SCALE)).take(surfaces.faces, axis=0)
        slopes = np.cross(corners[:, 2] - corners[:, 0], corners[:, 1] - corners[:, 0]) * (1, -1, 1)
        front = np.flatnonzero(slopes[:, 2] > _EDGE_ON)
        corners = corners[front]
        self.shown, depth = rasterise(corners, slopes[front], *size)
        self.covered: NDArray[np.bool_] = self.shown < len(front)
        self.nearness = singles(depth) * self.covered / np.float32(_DEPTH_SCALE)
        self.samples_per_mm = lens.focal_length * float(self.nearness.max())
        self._lens = lens
        self._colours = singles(surfaces.colours[front].T)
        self._origins = singles(corners[:, 0, :2].T)

        # In perspective, it is a value times the nearness that changes evenly from sample to sample.
        nearness = corners[:, :, 2:] / _DEPTH_SCALE
        values = np.concatenate([surfaces.corner_normals[front] * nearness, nearness], axis=2)
        self._planes = _planes(corners, values)

    def spots(self, rows: Integers, columns: Integers) -> Spots:
        """What these samples show. They must be covered."""
        triangles = self.shown[rows, columns].astype(np.int64)
        x, y = singles(columns + 0.5), singles(rows + 0.5)
        origin_x, origin_y = self._origins.take(triangles, axis=1)
        at_origin, per_column, per_row = self._planes.take(triangles, axis=2)
        values = at_origin + per_column * (x - origin_x) + per_row * (y - origin_y)
        normals, nearness = values[:3], values[3]
        rays = self._lens.rays(x, y)
        points = singles(self._lens.eye)[:, None] + rays / nearness
        colours = self._colours.take(triangles, axis=1)
        return Spots(rows, columns, points, normalised(normals), -normalised(rays), colours)


def _planes(corners: Array, values: Array) -> Singles:
    """For values at the corners of triangles: those at the first, and their change per column and per row."""
    (x0, x1, x2), (y0, y1, y2), _ = corners.T
    first, second, third = values.transpose(1, 2, 0)
    doubled_areas = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
    per_column = ((second - first) * (y2 - y0) - (third - first) * (y1 - y0)) / doubled_areas
    per_row = ((third - first) * (x1 - x0) - (second - first) * (x2 - x0)) / doubled_areas
    return singles([first, per_column, per_row])
