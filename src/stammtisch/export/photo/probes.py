"""Shadows are measured for few of the samples, and spread from there without crossing an edge."""

from itertools import product

import numpy as np

from stammtisch.base.arrays import Integers
from stammtisch.export.photo.shadows import ShadowCaster
from stammtisch.export.photo.sight import Sight, Spots
from stammtisch.export.photo.vectors import Singles, dot, singles

# Samples from one probe to the next.
_STRIDE = 4
_BLUR_RADIUS = 3
# In cells: probes that are closer than this count about the same.
_NEAR = 1.5
# In millimetres: where a probe that shows the background is put, so that it does not count.
_FAR_AWAY = 1e4


class ProbeGrid:
    """Probes hover over the surface, so those round a crease are far apart, as are those of two parts."""

    def __init__(self, sight: Sight, caster: ShadowCaster) -> None:
        covered = sight.covered[::_STRIDE, ::_STRIDE]
        rows, columns = np.nonzero(covered)
        spots = sight.spots(rows * _STRIDE, columns * _STRIDE)
        self.points, self.normals = caster.probes(spots), spots.normals
        self._caster = caster
        self._width = covered.shape[1] + 2 * _BLUR_RADIUS
        self._size = self._width * (covered.shape[0] + 2 * _BLUR_RADIUS)
        self._places = self._place(rows, columns)
        self._points = self._on_grid(self.points, _FAR_AWAY)

    def blurred(self, values: Singles) -> Singles:
        """The probes' values as a grid, without the steps that single rays leave."""
        for step in (1, self._width):
            offsets = [step * count for count in range(-_BLUR_RADIUS, _BLUR_RADIUS + 1)]
            values = self._mean(self._on_grid(values, 1), self.points, self._places, offsets)
        return self._on_grid(values, 1)

    def spread(self, grid: Singles, spots: Spots) -> Singles:
        """For each spot, the mean of the four probes around it."""
        places = self._place(spots.rows // _STRIDE, spots.columns // _STRIDE)
        offsets = [down + right for down, right in product((0, self._width), (0, 1))]
        return self._mean(grid, self._caster.probes(spots), places, offsets)

    def _mean(self, grid: Singles, points: Singles, places: Integers, offsets: list[int]) -> Singles:
        sums = np.zeros((len(grid), len(places)), dtype=np.float32)
        total = np.zeros(len(places), dtype=np.float32)
        for offset in offsets:
            others = places + offset
            apart = self._points.take(others, axis=1) - points
            weights = 1 / np.square((_NEAR * self._caster.cell) ** 2 + dot(apart, apart))
            sums += weights * grid.take(others, axis=1)
            total += weights
        return sums / total

    def _place(self, rows: Integers, columns: Integers) -> Integers:
        """The grid is flat, and has a border for the blur."""
        return np.asarray((rows + _BLUR_RADIUS) * self._width + columns + _BLUR_RADIUS)

    def _on_grid(self, values: Singles, elsewhere: float) -> Singles:
        grid = singles(np.full((len(values), self._size), elsewhere))
        grid[:, self._places] = values
        return grid
