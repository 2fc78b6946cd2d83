"""A picture's ink, traced."""

from dataclasses import dataclass

import numpy as np
from contourpy import LineType, contour_generator
from manifold3d import CrossSection
from scipy import ndimage

from stammtisch.artwork.logo.bitmaps import is_photograph
from stammtisch.artwork.logo.ink import ink_of
from stammtisch.artwork.logo.limits import MAX_OUTLINES
from stammtisch.artwork.logo.picture import SIDE, bitmap_of
from stammtisch.artwork.logo.tints import Mask, tinted
from stammtisch.artwork.regions import extent_of, grown_round, signed_area, without_specks
from stammtisch.base.errors import BadValueError
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message

# In pixels. The blur takes their steps out of the edges.
_BLUR = 1.0
_LINE_KEPT = 0.42
_STRAIGHT_WITHIN = 0.1
_SPECK = 12.0
# As shares of the motif's longer side, and of its hull.
_INVERTED_BORDER = 0.06
_FILLS_ITS_HULL = 0.93


@dataclass(frozen=True, eq=False)
class Motif:
    """It is centred on the origin, and its longer side is 1. `hull` has the corners of its convex hull.

    `pixels` is the length of that side in the picture.
    """

    polygons: tuple[Array, ...]
    hull: Array
    pixels: int
    has_text: bool

    def region(self, size: float) -> CrossSection:
        return CrossSection.non_zero([size * polygon for polygon in self.polygons])


def motif_of(data: bytes, is_inverted: bool) -> Motif:
    """Raises BadValueError, with the cause."""
    bitmap = bitmap_of(data)
    if bitmap.may_be_a_photograph and is_photograph(bitmap.image):
        raise BadValueError(Message("logo.photograph"))
    ink = _traced(ink_of(tinted(bitmap.image)))
    if ink.is_empty():
        raise BadValueError(Message("logo.blank"))
    drawn = extent_of(ink)
    pixels = round(max(drawn.width, drawn.height) * max(bitmap.image.size) / SIDE)
    if is_inverted:
        ink = _frame(ink) - ink
    extent = extent_of(ink)
    scale = 1 / max(extent.width, extent.height)
    ink = ink.translate(np.negative(extent.middle).tolist())
    polygons, (hull,) = ink.to_polygons(), ink.hull().simplify(_BLUR).to_polygons()
    return Motif(tuple(scale * each for each in polygons), scale * hull, pixels, bitmap.has_text)


def _traced(ink: Mask) -> CrossSection:
    """In pixels, with y upwards."""
    shades = ndimage.gaussian_filter(np.pad(ink[::-1], SIDE // 100).astype(np.float32), _BLUR)
    lines = contour_generator(z=shades, line_type=LineType.Separate).lines(_LINE_KEPT)
    polygons = [np.asarray(each)[:-1] for each in lines]
    polygons = [each for each in polygons if abs(signed_area(each)) >= _SPECK]
    if len(polygons) > MAX_OUTLINES:
        raise BadValueError(Message("logo.too_many_outlines", count=len(polygons), limit=MAX_OUTLINES))
    return without_specks(CrossSection.even_odd(polygons).simplify(_STRAIGHT_WITHIN), _SPECK)


def _frame(ink: CrossSection) -> CrossSection:
    """The ground that becomes ink: a shield or a disc keeps its shape, and all else gets a rounded box."""
    extent = extent_of(ink)
    filled = CrossSection.non_zero([each for each in ink.to_polygons() if signed_area(each) > 0])
    shape = ink.hull()
    if filled.area() < _FILLS_ITS_HULL * shape.area():
        shape = CrossSection.square((extent.width, extent.height), True).translate(extent.middle)
    return grown_round(shape, _INVERTED_BORDER * max(extent.width, extent.height))
