"""Soft shadows: how much of each light reaches the table, and points on the parts.

A soft shadow is the mean of dozens of hard ones. Drawing every triangle that often would take seconds, so
the parts cast their shadows as a point cloud of "grains", which takes a millisecond for each direction.
"""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from PIL import Image, ImageFilter

from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array
from stammtisch.drawing.photo.camera import Lens, SampleGrid, Spots
from stammtisch.drawing.photo.lighting import FULL
from stammtisch.drawing.photo.surfaces import Surfaces
from stammtisch.drawing.photo.vectors import Float32s, dot, float32s
from stammtisch.drawing.zbuffer import scan

_GRAINS = 130_000
# This bounds the grid for slender or scattered parts.
_MOST_GRAINS_ACROSS = 500
# The next lengths are in grain spacings. A cell is wider than one, so that no light falls between grains.
_CELL = 1.4
# Grains lie under the surface and probes hover over it, so that it never shades itself.
_SINK, _HOVER = 0.6, 1.3
# In a groove the normal leads into the other wall, but the way to the eye is always free.
_OUT_OF_GROOVES = 1.2
# This lets a spot that faces away from all rays count as lit: its own slope darkens it.
_LEAST_WEIGHT = 1e-3

# The number of samples from one probe to the next.
_STRIDE = 4
_BLUR_RADIUS = 3
# Probes that are closer than this many cells get about the same weight.
_NEAR = 1.5
# A probe on the background is put this many millimetres away, so that it gets no weight.
_FAR_AWAY = 1e4

_KEY_SHADOW, _SKY_SHADOW = 0.28, 0.68
_TIGHT_BLUR, _WIDE_BLUR = 1.2, 5  # In cells.
# A shadow counts as faint up to about this share of the light.
_FAINT = 0.5
# A power that leaves the table white where only a little of the sky is hidden.
_CONTACT_FOCUS = 3
# The share of the sky that must be hidden for the key light's shadow to have its full depth.
_CLOSE_BY = 0.36
# Shares of the picture's shorter side: the border that is white, and the width of the fade towards it.
_WHITE_BORDER, _FADE = 0.02, 0.12


@dataclass(frozen=True)
class ShadowCaster:
    """Casts shadows by projecting grains along a ray onto a grid on the table, which starts at `corner`."""

    grains: Float32s
    spacing: float
    corner: Array
    cells: tuple[int, int]

    @classmethod
    def of(cls, surfaces: Surfaces, rays: Array) -> Self:
        """Return a caster whose grid is large enough for the shadows along all of these rays."""
        bounds = surfaces.bounds
        finest = np.ptp(bounds, axis=0).max() / _MOST_GRAINS_ACROSS
        spacing = float(max(np.sqrt(surfaces.areas.sum() / _GRAINS), finest))
        low, high = bounds + np.array([[-1], [1]]) * (_HOVER + _OUT_OF_GROOVES + _CELL) * spacing
        longest_shadow = (high - low)[2] * np.abs(rays[:, :2] / rays[:, 2:]).max(axis=0)
        columns, rows = np.ceil(((high - low)[:2] + 2 * longest_shadow) / (_CELL * spacing)).astype(int)
        corner = np.append(low[:2] - longest_shadow, bounds[0, 2])
        triangles = ((surfaces.vertices - low) / spacing).take(surfaces.faces, axis=0)
        grains = _grains(triangles, surfaces.normals) * spacing + low[:, None]
        return cls(float32s(grains), spacing, corner, (int(columns), int(rows)))

    @property
    def cell(self) -> float:
        return _CELL * self.spacing

    def probes(self, spots: Spots) -> Float32s:
        """Return the points, just off the surface, at which the light on these spots is measured."""
        away = _HOVER * spots.normals + _OUT_OF_GROOVES * spots.to_eye
        return float32s(spots.points + away * self.spacing)

    def reach(self, rays: Array, probes: Float32s, normals: Float32s) -> tuple[Float32s, Float32s]:
        """Return the share of the rays' light that reaches each probe, and each cell of the table."""
        grains, probes = self._in_cells(self.grains), self._in_cells(probes)
        columns, rows = self.cells
        lit, possible = np.full((2, probes.shape[1]), _LEAST_WEIGHT, dtype=np.float32)
        lit_table = np.zeros(rows * columns, dtype=np.uint8)
        for ray in float32s(rays):
            highest = np.full(rows * columns, -np.inf, dtype=np.float32)
            np.maximum.at(highest, self._cell_behind(grains, ray), grains[2])
            lit_table += highest < 0
            weights = np.maximum(dot(normals, ray), 0)
            lit += weights * (highest.take(self._cell_behind(probes, ray), mode="clip") <= probes[2])
            possible += weights
        return lit / possible, float32s(lit_table).reshape(rows, columns) / np.float32(len(rays))

    def _in_cells(self, points: Float32s) -> Float32s:
        return float32s((points - self.corner[:, None]) / self.cell)

    def _cell_behind(self, points: Float32s, ray: Float32s) -> Integers:
        """Return the flat index of the cell on which each point's shadow falls."""
        x, y, z = points
        x_per_z, y_per_z = ray[:2] / ray[2]
        columns = (x - z * x_per_z).astype(np.int32)
        rows = (y - z * y_per_z).astype(np.int32)
        return np.asarray(rows * self.cells[0] + columns, dtype=np.int64)


def _grains(triangles: Array, normals: Array) -> Array:
    """Return points a unit apart all over the triangles, by rasterising each along the axis that it faces."""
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


class ProbeGrid:
    """A coarse grid of light probes over the picture, blurred with weights that fall with distance.

    Probes hover over the surface, so those across a crease are far apart, as are those of two parts.
    """

    def __init__(self, samples: SampleGrid, caster: ShadowCaster) -> None:
        covered = samples.covered[::_STRIDE, ::_STRIDE]
        rows, columns = np.nonzero(covered)
        spots = samples.spots(rows * _STRIDE, columns * _STRIDE)
        self.points, self.normals = caster.probes(spots), spots.normals
        self._caster = caster
        self._width = covered.shape[1] + 2 * _BLUR_RADIUS
        self._size = self._width * (covered.shape[0] + 2 * _BLUR_RADIUS)
        self._places = self._flat_index(rows, columns)
        self._points = self._scatter(self.points, _FAR_AWAY)

    def blurred(self, values: Float32s) -> Float32s:
        """Return the probes' values as a grid, blurred to hide the steps that single rays leave."""
        for step in (1, self._width):
            offsets = [step * count for count in range(-_BLUR_RADIUS, _BLUR_RADIUS + 1)]
            values = self._weighted_mean(self._scatter(values, 1), self.points, self._places, offsets)
        return self._scatter(values, 1)

    def interpolate(self, grid: Float32s, spots: Spots) -> Float32s:
        """Return, for each spot, the weighted mean of the four probes around it."""
        places = self._flat_index(spots.rows // _STRIDE, spots.columns // _STRIDE)
        offsets = [down + right for down, right in product((0, self._width), (0, 1))]
        return self._weighted_mean(grid, self._caster.probes(spots), places, offsets)

    def _weighted_mean(
        self, grid: Float32s, points: Float32s, places: Integers, offsets: list[int]
    ) -> Float32s:
        sums = np.zeros((len(grid), len(places)), dtype=np.float32)
        total = np.zeros(len(places), dtype=np.float32)
        for offset in offsets:
            others = places + offset
            apart = self._points.take(others, axis=1) - points
            weights = 1 / np.square((_NEAR * self._caster.cell) ** 2 + dot(apart, apart))
            sums += weights * grid.take(others, axis=1)
            total += weights
        return sums / total

    def _flat_index(self, rows: Integers, columns: Integers) -> Integers:
        """Return indices into the flattened grid, which has a border for the blur."""
        return np.asarray((rows + _BLUR_RADIUS) * self._width + columns + _BLUR_RADIUS)

    def _scatter(self, values: Float32s, elsewhere: float) -> Float32s:
        grid = float32s(np.full((len(values), self._size), elsewhere))
        grid[:, self._places] = values
        return grid


def table_picture(
    caster: ShadowCaster, key_reach: Float32s, sky_reach: Float32s, lens: Lens, size: tuple[int, int]
) -> Image.Image:
    """Return the table's shadows in greyscale, from the share of each light that reaches each cell."""
    hidden_sky, cast = _softened(1 - sky_reach), _softened(1 - key_reach)
    # The cast shadow dies away with the distance from the parts, as the picture has no room for all of it.
    cast *= _smoothstep(hidden_sky / _CLOSE_BY)
    darkness = 1 - (1 - _KEY_SHADOW * cast) * (1 - _SKY_SHADOW * hidden_sky**_CONTACT_FOCUS)

    x, y, height = caster.corner
    cells_to_plane = np.array([[caster.cell, 0, x], [0, caster.cell, y], [0, 0, 1]])
    pixels_to_cells = np.linalg.inv(lens.plane_to_picture(height) @ cells_to_plane)
    coefficients = (pixels_to_cells / pixels_to_cells[2, 2]).ravel()[:-1].tolist()
    seen = Image.fromarray(float32s(darkness)).transform(
        size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
    brightness = 1 - np.asarray(seen) * _vignette(size)
    return Image.fromarray(np.rint(FULL * brightness).astype(np.uint8))


def _softened(shadow: Float32s) -> Float32s:
    """Blur a shadow: a little where it is deep and near a part, and more where faint, to hide single rays."""
    tight = _blurred(shadow, _TIGHT_BLUR)
    faint = _FAINT * np.tanh(tight / _FAINT)
    return float32s(tight - faint + _blurred(faint, _WIDE_BLUR)).clip(0, 1)


def _blurred(shares: Float32s, cells: float) -> Float32s:
    """Apply a Gaussian blur in 8-bit grey. scipy's is exact, but takes as long to load as a photo to draw."""
    grey = Image.fromarray(np.rint(FULL * shares).astype(np.uint8))
    return float32s(np.asarray(grey.filter(ImageFilter.GaussianBlur(cells)))) / np.float32(FULL)


def _vignette(size: tuple[int, int]) -> Float32s:
    """Return a mask that fades from 1 in the middle of the picture to 0 at its border."""
    fades = []
    for length in size:
        from_edge = float32s(np.minimum(np.arange(length), np.arange(length)[::-1]) / min(size))
        fades.append(_smoothstep((from_edge - _WHITE_BORDER) / _FADE))
    across, down = fades
    return float32s(np.outer(down, across))


def _smoothstep(values: Float32s) -> Float32s:
    share = values.clip(0, 1)
    return float32s(share * share * (3 - 2 * share))
