"""The camera's perspective, and which point of which triangle each of its samples shows."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Camera
from stammtisch.drawing.photo.surfaces import Surfaces
from stammtisch.drawing.photo.vectors import Float32s, float32s, normalised
from stammtisch.drawing.zbuffer import rasterise

# A seated player's eye is 450 mm above the table and 500 mm in front of the game.
_EYE_DISTANCE = float(np.hypot(450, 500))
# The eye steps back from a scene so large that it would look distorted.
_LEAST_DISTANCE_IN_DIAGONALS = 2.5
# Twice the area, in pixels, under which a triangle is seen edge-on.
_EDGE_ON = 1e-6
# The z-buffer tells depths apart best if they span much more than one.
_DEPTH_SCALE = 1e6


@dataclass(frozen=True)
class Lens:
    """A pinhole camera.

    `axes` are the picture's right, its down and the line of sight. `centre` is the pixel on that line.
    """

    eye: Array
    axes: Array
    focal_length: float = 1
    centre: tuple[float, float] = (0, 0)

    @classmethod
    def aimed_at(cls, bounds: Array, camera: Camera) -> Self:
        """Return a lens that looks at the centre of a bounding box from the camera's direction."""
        right, up, back = camera.matrix[:3, :3]
        diagonal = float(np.linalg.norm(bounds[1] - bounds[0]))
        distance = max(_EYE_DISTANCE, _LEAST_DISTANCE_IN_DIAGONALS * diagonal)
        return cls(bounds.mean(axis=0) + distance * back, np.array([right, -up, -back]))

    def framing(self, points: Array, size: tuple[int, int], margin: float) -> Self:
        """Return a copy, zoomed and shifted so that the points fill a picture but for a margin in pixels."""
        spots = self.project(points).T[:2]
        low, high = spots.min(axis=1), spots.max(axis=1)
        zoom = float(((np.array(size) - 2 * margin) / (high - low)).min())
        column, row = np.array(size) / 2 + zoom * (self.centre - (low + high) / 2)
        return replace(self, focal_length=zoom * self.focal_length, centre=(column, row))

    def enlarged(self, factor: int) -> Self:
        """Return a lens for the same picture at a higher resolution."""
        column, row = self.centre
        return replace(self, focal_length=factor * self.focal_length, centre=(factor * column, factor * row))

    @property
    def _matrix(self) -> Array:
        """The projection of an offset from the eye to (column × distance, row × distance, distance)."""
        zoom, (column, row) = self.focal_length, self.centre
        return np.asarray(np.array([[zoom, 0, column], [0, zoom, row], frames.Z]) @ self.axes)

    def project(self, points: Array) -> Array:
        """Return each point's column, row and nearness (1 / distance, which is linear in the picture)."""
        columns, rows, distances = self._matrix @ (points - self.eye).T
        return np.array([columns / distances, rows / distances, 1 / distances]).T

    def rays(self, columns: Float32s, rows: Float32s) -> Float32s:
        """Return the rays from the eye through these pixels, one unit long along the line of sight."""
        per_column, per_row, first = float32s(np.linalg.inv(self._matrix).T)[:, :, None]
        return float32s(per_column * columns + per_row * rows + first)

    def plane_to_picture(self, height: float) -> Array:
        """Return the homography from x and y on a level plane to column and row."""
        x, y, z = self.eye
        to_offset = np.array([[1, 0, -x], [0, 1, -y], [0, 0, height - z]])
        return np.asarray(self._matrix @ to_offset)


@dataclass(frozen=True)
class Spots:
    """Points on the parts, with the rows and columns of the samples that show them."""

    rows: Integers
    columns: Integers
    points: Float32s
    normals: Float32s
    to_eye: Float32s
    colours: Float32s


class SampleGrid:
    """The rasterised scene. `shown` is each sample's triangle, and `covered` says whether it has one."""

    def __init__(self, surfaces: Surfaces, lens: Lens, size: tuple[int, int]) -> None:
        corners = (lens.project(surfaces.vertices) * (1, 1, _DEPTH_SCALE)).take(surfaces.faces, axis=0)
        slopes = np.cross(corners[:, 2] - corners[:, 0], corners[:, 1] - corners[:, 0]) * (1, -1, 1)
        front = np.flatnonzero(slopes[:, 2] > _EDGE_ON)
        corners = corners[front]
        self.shown, depth = rasterise(corners, slopes[front], *size)
        self.covered: NDArray[np.bool_] = self.shown < len(front)
        self.nearness = np.where(self.covered, depth / np.float32(_DEPTH_SCALE), np.float32(0))
        self.samples_per_mm = lens.focal_length * float(self.nearness.max())
        self._lens = lens
        self._colours = float32s(surfaces.colours[front].T)
        self._origins = float32s(corners[:, 0, :2].T)

        # For perspective-correct interpolation, values are multiplied by the nearness.
        nearness = corners[:, :, 2:] / _DEPTH_SCALE
        values = np.concatenate([surfaces.corner_normals[front] * nearness, nearness], axis=2)
        self._interpolators = _interpolators(corners, values)

    def spots(self, rows: Integers, columns: Integers) -> Spots:
        """Return the surface points that these samples show. The samples must be covered."""
        triangles = self.shown[rows, columns].astype(np.int64)
        x, y = float32s(columns + 0.5), float32s(rows + 0.5)
        origin_x, origin_y = self._origins.take(triangles, axis=1)
        at_origin, per_column, per_row = self._interpolators.take(triangles, axis=2)
        values = at_origin + per_column * (x - origin_x) + per_row * (y - origin_y)
        normals, nearness = values[:3], values[3]
        rays = self._lens.rays(x, y)
        points = float32s(self._lens.eye)[:, None] + rays / nearness
        colours = self._colours.take(triangles, axis=1)
        return Spots(rows, columns, points, normalised(normals), -normalised(rays), colours)


def _interpolators(corners: Array, values: Array) -> Float32s:
    """Return the planes that interpolate corner values: the first value, and its slope per column and row."""
    (x0, x1, x2), (y0, y1, y2), _ = corners.T
    first, second, third = values.transpose(1, 2, 0)
    doubled_areas = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
    per_column = ((second - first) * (y2 - y0) - (third - first) * (y1 - y0)) / doubled_areas
    per_row = ((third - first) * (x1 - x0) - (second - first) * (x2 - x0)) / doubled_areas
    return float32s([first, per_column, per_row])
