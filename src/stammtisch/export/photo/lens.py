"""Perspective: where a point in the room lies in the picture, and back."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.export.photo.vectors import Singles, singles
from stammtisch.export.raster import Camera

# A seated player's eye is 450 mm above the table and 500 mm before the game.
_EYE_DISTANCE = float(np.hypot(450, 500))
# The eye steps back from a scene so large that it would look distorted.
_LEAST_DISTANCE_IN_DIAGONALS = 2.5


@dataclass(frozen=True)
class Lens:
    """`axes` are the picture's right, its down and the line of sight. `centre` is where that line lies."""

    eye: Array
    axes: Array
    focal_length: float = 1
    centre: tuple[float, float] = (0, 0)

    @classmethod
    def aimed_at(cls, bounds: Array, camera: Camera) -> Self:
        right, up, back = camera.matrix[:3, :3]
        diagonal = float(np.linalg.norm(bounds[1] - bounds[0]))
        distance = max(_EYE_DISTANCE, _LEAST_DISTANCE_IN_DIAGONALS * diagonal)
        return cls(bounds.mean(axis=0) + distance * back, np.array([right, -up, -back]))

    def framing(self, points: Array, size: tuple[int, int], margin: float) -> Self:
        """Zoomed and shifted until the points fill a picture, but for a margin in pixels."""
        spots = self.project(points).T[:2]
        low, high = spots.min(axis=1), spots.max(axis=1)
        zoom = float(((np.array(size) - 2 * margin) / (high - low)).min())
        column, row = np.array(size) / 2 + zoom * (self.centre - (low + high) / 2)
        return replace(self, focal_length=zoom * self.focal_length, centre=(column, row))

    def enlarged(self, factor: int) -> Self:
        """For the same picture with more pixels."""
        column, row = self.centre
        return replace(self, focal_length=factor * self.focal_length, centre=(factor * column, factor * row))

    @property
    def _matrix(self) -> Array:
        """From an offset from the eye to its column and row, both times its distance, and that distance."""
        zoom, (column, row) = self.focal_length, self.centre
        return np.asarray(np.array([[zoom, 0, column], [0, zoom, row], frames.Z]) @ self.axes)

    def project(self, points: Array) -> Array:
        """Column, row and nearness: one over the distance, which is linear across a triangle's picture."""
        columns, rows, distances = self._matrix @ (points - self.eye).T
        return np.array([columns / distances, rows / distances, 1 / distances]).T

    def rays(self, columns: Singles, rows: Singles) -> Singles:
        """From the eye through these spots, to a distance of one along the line of sight."""
        per_column, per_row, first = singles(np.linalg.inv(self._matrix).T)[:, :, None]
        return singles(per_column * columns + per_row * rows + first)

    def plane_to_picture(self, height: float) -> Array:
        """The homography from x and y on a level plane to column and row."""
        x, y, z = self.eye
        to_offset = np.array([[1, 0, -x], [0, 1, -y], [0, 0, height - z]])
        return np.asarray(self._matrix @ to_offset)
