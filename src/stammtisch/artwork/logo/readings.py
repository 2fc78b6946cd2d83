"""The ways of reading a picture as ink and ground, and the automatic choice between them."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from contourpy import LineType, contour_generator
from manifold3d import CrossSection
from PIL import Image
from scipy import ndimage

from stammtisch.artwork.logo import tones
from stammtisch.artwork.logo.edges import Edges, strong_edges
from stammtisch.artwork.logo.figures import figures_of
from stammtisch.artwork.logo.ink import Ink, InkError
from stammtisch.artwork.logo.limits import MAX_OUTLINES
from stammtisch.artwork.logo.pixels import (
    SIDE,
    WHITE,
    Mask,
    at_full_size,
    border_colour,
    border_of,
    difference,
)
from stammtisch.artwork.logo.tints import label_tints
from stammtisch.artwork.regions import signed_area, without_specks
from stammtisch.base.messages import Message

# Lengths and areas are in pixels. The blur smooths the pixels' steps out of the edges.
_BLUR = 1.0
_CONTOUR_LEVEL = 0.42
_STRAIGHT_WITHIN = 0.1
_SPECK_AREA = 12.0
_PADDING = 12
# An edge survives in an outline that lies within this reach, as both sides of a fine contour line do.
REACH = 0.02 * SIDE
# The reading "outlines" draws lines of this width.
_LINE_WIDTH = 0.014 * SIDE
# A border that is this uniform, within so many levels, is a margin.
_UNIFORM, _SAME_COLOUR = 0.9, 60
# The automatic choice adds these handicaps to the share of the edges that each reading loses.
_TWO_TONES, _BLACK_AND_WHITE, _FIELDS_AND_FIGURES, _DARK_OR_LIGHT, _OUTLINES = 0, 0.1, 0.15, 0.4, 0.5


class Reading(NamedTuple):
    """The ink, in pixels and with y upwards, and the share of the picture's strong edges that it has lost."""

    ink: CrossSection
    lost: float


class PictureReader:
    """Reads a logo's bitmap in any of the ways, and keeps what they share."""

    def __init__(self, image: Image.Image) -> None:
        self._image, self._pixels = image, at_full_size(image)

    @cached_property
    def edges(self) -> Edges:
        return strong_edges(self._pixels)

    @cached_property
    def _tones(self) -> tones.TwoTones | None:
        return tones.two_tones(self._pixels, SIDE / max(self._image.size))

    def read(self, ink: Ink) -> Reading:
        """Trace the ink. Raises InkError if it has too many outlines."""
        if ink == "outlines":
            return self._traced(self._outlines(), _PADDING)
        if ink == "auto":
            return self._best_reading()
        if self._tones and self._tones.is_opaque:
            return self._traced(self._tones.dark if ink == "dark" else ~self._tones.dark)
        return self._traced((tones.dark_parts if ink == "dark" else tones.light_parts)(self._pixels))

    def _best_reading(self) -> Reading:
        """Return the likeliest reading, unless a later one keeps far more of the edges."""
        best, least = Reading(CrossSection(), 1), np.inf
        for handicap, read in self._candidates():
            if handicap >= least:
                break
            try:
                reading = read()
            except InkError:
                if least == np.inf:
                    raise
                continue
            if reading.lost + handicap < least:
                best, least = reading, reading.lost + handicap
        return best

    def _candidates(self) -> Iterator[tuple[float, Callable[[], Reading]]]:
        """Yield the readings that may suit the picture, likeliest first, each with its handicap."""
        if two_tones := self._tones:
            yield _TWO_TONES, lambda: self._traced(two_tones.ink)
        elif self._pixels[..., 3].min() == 0 and tones.is_black_and_white(self._pixels):
            yield _BLACK_AND_WHITE, partial(self.read, "dark")
        yield _FIELDS_AND_FIGURES, lambda: self._traced(figures_of(label_tints(self._image)))
        yield _DARK_OR_LIGHT, partial(self.read, "dark")
        yield _DARK_OR_LIGHT, partial(self.read, "light")
        yield _OUTLINES, partial(self.read, "outlines")

    def _outlines(self) -> Mask:
        """Draw a line along each strong edge. The picture is padded, so that a cropped shape is closed."""
        ground = border_colour(self._pixels)
        is_a_margin = (border_of(difference(self._pixels, ground)) < _SAME_COLOUR).mean() > _UNIFORM
        is_opaque = self._pixels[..., 3].min() > 0
        padded = np.empty((*np.add(self._pixels.shape[:2], 2 * _PADDING), 4), dtype=np.uint8)
        padded[:] = ground if is_a_margin else WHITE if is_opaque else 0
        padded[_PADDING:-_PADDING, _PADDING:-_PADDING] = self._pixels
        is_an_edge = np.zeros(padded.shape[:2], dtype=bool)
        x, y = strong_edges(padded).points.astype(int).T
        is_an_edge[-1 - y, x] = True
        return np.asarray((ndimage.distance_transform_edt(~is_an_edge) < _LINE_WIDTH / 2) & is_an_edge.any())

    def _traced(self, ink: Mask, padding: int = 0) -> Reading:
        shades = ndimage.gaussian_filter(np.pad(ink[::-1], _PADDING).astype(np.float32), _BLUR)
        lines = contour_generator(z=shades, line_type=LineType.Separate).lines(_CONTOUR_LEVEL)
        polygons = [np.asarray(each)[:-1] - _PADDING - padding for each in lines]
        polygons = [each for each in polygons if abs(signed_area(each)) >= _SPECK_AREA]
        if len(polygons) > MAX_OUTLINES:
            raise InkError(Message("logo.too_many_outlines", count=len(polygons), limit=MAX_OUTLINES))
        region = without_specks(CrossSection.even_odd(polygons).simplify(_STRAIGHT_WITHIN), _SPECK_AREA)
        return Reading(region, self.edges.share_of(self.edges.lost_in(region, REACH)))
