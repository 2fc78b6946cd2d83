"""Trace a picture's ink into polygons."""

from dataclasses import dataclass

import numpy as np
from contourpy import LineType, contour_generator
from manifold3d import CrossSection
from scipy import ndimage

from stammtisch.artwork.logo.bitmaps import is_photograph
from stammtisch.artwork.logo.ink import ink_mask
from stammtisch.artwork.logo.limits import MAX_OUTLINES
from stammtisch.artwork.logo.picture import SIDE, bitmap_of
from stammtisch.artwork.logo.tints import Mask, label_tints
from stammtisch.artwork.regions import extent_of, grown_round, signed_area, without_specks
from stammtisch.base.errors import BadValueError
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message

# Lengths and areas are in pixels. The blur smooths the pixels' steps out of the edges.
_BLUR = 1.0
_CONTOUR_LEVEL = 0.42
_STRAIGHT_WITHIN = 0.1
_SPECK_AREA = 12.0
# These are shares of the motif's longer side, and of its convex hull's area.
_INVERTED_BORDER = 0.06
_FILLS_ITS_HULL = 0.93


@dataclass(frozen=True, eq=False)
class Motif:
    """A traced logo, centred on the origin and scaled so that its longer side is 1.

    `hull` has the corners of its convex hull. `pixels` is the length of the longer side in the picture.
    """

    polygons: tuple[Array, ...]
    hull: Array
    pixels: int
    has_text: bool

    def region(self, size: float) -> CrossSection:
        return CrossSection.non_zero([size * polygon for polygon in self.polygons])


def motif_of(data: bytes, is_inverted: bool) -> Motif:
    """Trace a logo file. Raises BadValueError if it is invalid, blank, too detailed or a photograph."""
    bitmap = bitmap_of(data)
    if bitmap.may_be_a_photograph and is_photograph(bitmap.image):
        raise BadValueError(Message("logo.photograph"))
    ink = _trace(ink_mask(label_tints(bitmap.image)))
    if ink.is_empty():
        raise BadValueError(Message("logo.blank"))
    original = extent_of(ink)
    pixels = round(max(original.width, original.height) * max(bitmap.image.size) / SIDE)
    if is_inverted:
        ink = _backdrop(ink) - ink
    extent = extent_of(ink)
    scale = 1 / max(extent.width, extent.height)
    ink = ink.translate(np.negative(extent.middle).tolist())
    polygons, (hull,) = ink.to_polygons(), ink.hull().simplify(_BLUR).to_polygons()
    return Motif(tuple(scale * each for each in polygons), scale * hull, pixels, bitmap.has_text)


def _trace(ink: Mask) -> CrossSection:
    """Trace a mask into a region, in pixels and with y upwards."""
    shades = ndimage.gaussian_filter(np.pad(ink[::-1], SIDE // 100).astype(np.float32), _BLUR)
    lines = contour_generator(z=shades, line_type=LineType.Separate).lines(_CONTOUR_LEVEL)
    polygons = [np.asarray(each)[:-1] for each in lines]
    polygons = [each for each in polygons if abs(signed_area(each)) >= _SPECK_AREA]
    if len(polygons) > MAX_OUTLINES:
        raise BadValueError(Message("logo.too_many_outlines", count=len(polygons), limit=MAX_OUTLINES))
    return without_specks(CrossSection.even_odd(polygons).simplify(_STRAIGHT_WITHIN), _SPECK_AREA)


def _backdrop(ink: CrossSection) -> CrossSection:
    """Return the area that an inverted logo is cut from: a shield's or a disc's shape, or a rounded box."""
    extent = extent_of(ink)
    filled = CrossSection.non_zero([each for each in ink.to_polygons() if signed_area(each) > 0])
    shape = ink.hull()
    if filled.area() < _FILLS_ITS_HULL * shape.area():
        shape = CrossSection.square((extent.width, extent.height), True).translate(extent.middle)
    return grown_round(shape, _INVERTED_BORDER * max(extent.width, extent.height))
