"""Draw meshes as a product photo does: in perspective, smooth, and with soft shadows on white."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera
from stammtisch.drawing.photo.camera import Lens, SampleGrid
from stammtisch.drawing.photo.lighting import Lamps, hollow_shade, to_levels
from stammtisch.drawing.photo.shadows import ProbeGrid, ShadowCaster, table_picture
from stammtisch.drawing.photo.surfaces import Surfaces
from stammtisch.drawing.photo.vectors import Float32s, float32s

PLAYERS_SEAT = Camera(azimuth=14, elevation=40)

# A share of the picture's shorter side.
_MARGIN = 0.07
# This share of the cast shadow's length is kept in the picture.
_FRAMED_SHADOW = 0.35


SUPERSAMPLING = 2

# The first sample of every pixel, and each of the others.
_FIRST, *_OTHERS = (
    np.s_[row::SUPERSAMPLING, column::SUPERSAMPLING]
    for row, column in product(range(SUPERSAMPLING), repeat=2)
)
# Samples are shaded a batch at a time, which bounds the memory and stays in the processor's cache.
_BATCH_SAMPLES = 16_000


def photograph(bodies: Sequence[Body], size: tuple[int, int], camera: Camera | None = None) -> Image.Image:
    """The bodies on a white table at their lowest point, as large as fits. The camera must look down."""
    camera = camera or PLAYERS_SEAT
    surfaces, lamps = Surfaces.of(bodies), Lamps(camera.azimuth)
    subject = _with_shadow(surfaces.vertices, lamps.key)
    lens = Lens.aimed_at(surfaces.bounds, camera).framing(subject, size, _MARGIN * min(size))
    width, height = size
    sight = SampleGrid(
        surfaces, lens.enlarged(SUPERSAMPLING), (width * SUPERSAMPLING, height * SUPERSAMPLING)
    )

    caster = ShadowCaster.of(surfaces, np.vstack([lamps.key_rays, lamps.sky_rays]))
    probes = ProbeGrid(sight, caster)
    key_on_parts, key_on_table = caster.reach(lamps.key_rays, probes.points, probes.normals)
    sky_on_parts, sky_on_table = caster.reach(lamps.sky_rays, probes.points, probes.normals)
    reach = probes.blurred(float32s([key_on_parts, sky_on_parts]))

    table = table_picture(caster, key_on_table, sky_on_table, lens, size)
    canvas = SampleCanvas(table, sight.shown, sight.covered)
    for rows, columns in canvas.batches():
        spots = sight.spots(rows, columns)
        light = lamps.shade(spots.colours, spots.normals, spots.to_eye, probes.spread(reach, spots))
        light *= hollow_shade(sight.nearness, sight.samples_per_mm, rows, columns)
        canvas.paint(rows, columns, light)
    return canvas.picture()


def _with_shadow(points: Array, to_light: Array) -> Array:
    """The points, and on the table as much of their shadow as the picture should hold."""
    heights = points[:, 2:] - points[:, 2].min()
    rise = np.append(_FRAMED_SHADOW * to_light[:2] / to_light[2], 1)
    return np.vstack([points, points - heights * rise])


class SampleCanvas:
    """`shown` numbers each sample's triangle, and `covered` says whether it has one."""

    def __init__(self, background: Image.Image, shown: NDArray[np.int32], covered: NDArray[np.bool_]) -> None:
        # A fourth byte lets a sample be copied as one integer.
        pixels = np.asarray(background.convert("RGBX")).view(np.uint32)
        self._samples = pixels.repeat(SUPERSAMPLING, axis=1).repeat(SUPERSAMPLING, axis=0).view(np.uint8)
        self._repeats = np.zeros_like(covered)
        for other in _OTHERS:
            self._repeats[other] = covered[other] & (shown[other] == shown[_FIRST])
        self._to_shade = np.flatnonzero(covered & ~self._repeats)

    def batches(self) -> Iterator[tuple[Integers, Integers]]:
        """The rows and columns of the samples that must be painted."""
        for start in range(0, len(self._to_shade), _BATCH_SAMPLES):
            yield np.divmod(self._to_shade[start : start + _BATCH_SAMPLES], self._samples.shape[1])

    def paint(self, rows: Integers, columns: Integers, light: Float32s) -> None:
        self._samples[rows, columns, :3] = to_levels(light).T

    def picture(self) -> Image.Image:
        packed = self._samples.view(np.uint32)[:, :, 0]
        for other in _OTHERS:
            np.copyto(packed[other], packed[_FIRST], where=self._repeats[other])
        height, width = packed.shape
        large = Image.frombuffer("RGBX", (width, height), self._samples)
        return large.reduce(SUPERSAMPLING).convert("RGB")
