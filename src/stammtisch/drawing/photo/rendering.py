"""Draw meshes as a product photo does: in perspective, smooth, and with soft shadows on white."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera
from stammtisch.drawing.photo.camera import Lens, SampleGrid
from stammtisch.drawing.photo.lighting import Lamps, ambient_occlusion, to_levels
from stammtisch.drawing.photo.shadows import ProbeGrid, ShadowCaster, table_picture
from stammtisch.drawing.photo.surfaces import Surfaces
from stammtisch.drawing.photo.vectors import Float32s, float32s

PLAYERS_SEAT = Camera(azimuth=14, elevation=40)

_MARGIN = 0.07  # As a share of the picture's shorter side.
# This share of the cast shadow's length is kept in the picture.
_FRAMED_SHADOW = 0.35

SUPERSAMPLING = 2
_SAMPLES_PER_PIXEL = SUPERSAMPLING**2
# The row and the column, within a pixel, of each sample but the first.
_OTHER_SAMPLES = list(product(range(SUPERSAMPLING), repeat=2))[1:]
# Samples are shaded a batch at a time, which bounds the memory and stays in the processor's cache.
_BATCH_SAMPLES = 16_000


def photograph(bodies: Sequence[Body], size: tuple[int, int], camera: Camera | None = None) -> Image.Image:
    """Render the bodies standing on a white table, scaled to fit the size. The camera must look down."""
    camera = camera or PLAYERS_SEAT
    surfaces, lamps = Surfaces.of(bodies), Lamps(camera.azimuth)
    subject = _with_shadow(surfaces.vertices, lamps.key)
    lens = Lens.aimed_at(surfaces.bounds, camera).framing(subject, size, _MARGIN * min(size))
    width, height = size
    grid = SampleGrid(surfaces, lens.enlarged(SUPERSAMPLING), (width * SUPERSAMPLING, height * SUPERSAMPLING))

    caster = ShadowCaster.of(surfaces, np.vstack([lamps.key_rays, lamps.sky_rays]))
    probes = ProbeGrid(grid, caster)
    key_on_parts, key_on_table = caster.reach(lamps.key_rays, probes.points, probes.normals)
    sky_on_parts, sky_on_table = caster.reach(lamps.sky_rays, probes.points, probes.normals)
    reach = probes.blurred(float32s([key_on_parts, sky_on_parts]))

    def light_at(rows: Integers, columns: Integers) -> Float32s:
        spots = grid.spots(rows, columns)
        light = lamps.shade(spots.colours, spots.normals, spots.to_eye, probes.interpolate(reach, spots))
        light *= ambient_occlusion(grid.nearness, grid.samples_per_mm, rows, columns)
        return light

    return _paint_over(table_picture(caster, key_on_table, sky_on_table, lens, size), grid, light_at)


def _with_shadow(points: Array, to_light: Array) -> Array:
    """Return the points, and as much of their shadow on the table as the picture should hold."""
    heights = points[:, 2:] - points[:, 2].min()
    rise = np.append(_FRAMED_SHADOW * to_light[:2] / to_light[2], 1)
    return np.vstack([points, points - heights * rise])


def _paint_over(
    background: Image.Image, grid: SampleGrid, light_at: Callable[[Integers, Integers], Float32s]
) -> Image.Image:
    """Shade the covered samples over a grey background, and average them into pixels."""
    table = np.asarray(background).ravel()

    def colours(pixels: Integers, down: int, right: int) -> NDArray[np.int16]:
        """Return the red, green and blue levels of one sample in each of these pixels."""
        rows, columns = np.divmod(pixels, background.width)
        rows, columns = rows * SUPERSAMPLING + down, columns * SUPERSAMPLING + right
        levels = np.tile(table[pixels], (3, 1)).astype(np.int16)
        covered = np.flatnonzero(grid.covered[rows, columns])
        for start in range(0, len(covered), _BATCH_SAMPLES):
            batch = covered[start : start + _BATCH_SAMPLES]
            levels[:, batch] = to_levels(light_at(rows[batch], columns[batch]))
        return levels

    first_shown = grid.shown[::SUPERSAMPLING, ::SUPERSAMPLING]
    on_parts = np.flatnonzero(grid.covered[::SUPERSAMPLING, ::SUPERSAMPLING])
    first = np.tile(table, (3, 1)).astype(np.int16)
    first[:, on_parts] = colours(on_parts, 0, 0)
    sums = _SAMPLES_PER_PIXEL * first
    # A sample that shows the same triangle as its pixel's first sample is taken to have that one's colour.
    for down, right in _OTHER_SAMPLES:
        differing = np.flatnonzero(grid.shown[down::SUPERSAMPLING, right::SUPERSAMPLING] != first_shown)
        sums[:, differing] += colours(differing, down, right) - first[:, differing]
    means = ((sums + _SAMPLES_PER_PIXEL // 2) // _SAMPLES_PER_PIXEL).astype(np.uint8)
    return Image.merge("RGB", [Image.fromarray(each.reshape(first_shown.shape)) for each in means])
