"""Anti-aliasing: a pixel has several samples, of which only those that differ are shaded."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stammtisch.base.arrays import Integers
from stammtisch.export.photo.lighting import to_levels
from stammtisch.export.photo.vectors import Singles

SUPERSAMPLING = 2

# The first sample of every pixel, and each of the others.
_FIRST, *_OTHERS = (
    np.s_[row::SUPERSAMPLING, column::SUPERSAMPLING]
    for row, column in product(range(SUPERSAMPLING), repeat=2)
)
# Samples are shaded a batch at a time, which bounds the memory and stays in the processor's cache.
_BATCH_SAMPLES = 16_000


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

    def paint(self, rows: Integers, columns: Integers, light: Singles) -> None:
        self._samples[rows, columns, :3] = to_levels(light).T

    def picture(self) -> Image.Image:
        packed = self._samples.view(np.uint32)[:, :, 0]
        for other in _OTHERS:
            np.copyto(packed[other], packed[_FIRST], where=self._repeats[other])
        height, width = packed.shape
        large = Image.frombuffer("RGBX", (width, height), self._samples)
        return large.reduce(SUPERSAMPLING).convert("RGB")
