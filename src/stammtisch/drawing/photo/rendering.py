"""Draw meshes as a product photo does: in perspective, smooth, and with soft shadows on white."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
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
# These slices select the first sample of every pixel, and each of its other samples.
_FIRST, *_OTHERS = (
    np.s_[row::SUPERSAMPLING, column::SUPERSAMPLING]
    for row, column in product(range(SUPERSAMPLING), repeat=2)
)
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
    """Shade the covered samples over a background, and average them into pixels."""
    samples = (
        np.asarray(background.convert("RGB")).repeat(SUPERSAMPLING, axis=1).repeat(SUPERSAMPLING, axis=0)
    )
    # A sample that shows the same triangle as its pixel's first sample copies that one's colour.
    is_copy = np.zeros_like(grid.covered)
    for other in _OTHERS:
        is_copy[other] = grid.covered[other] & (grid.shown[other] == grid.shown[_FIRST])
    to_shade = np.flatnonzero(grid.covered & ~is_copy)
    for start in range(0, len(to_shade), _BATCH_SAMPLES):
        rows, columns = np.divmod(to_shade[start : start + _BATCH_SAMPLES], samples.shape[1])
        samples[rows, columns] = to_levels(light_at(rows, columns)).T
    for other in _OTHERS:
        np.copyto(samples[other], samples[_FIRST], where=is_copy[other][:, :, None])
    return Image.fromarray(samples).reduce(SUPERSAMPLING)
