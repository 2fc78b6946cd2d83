"""Any logo's file as a picture of a handy size, without its empty margin."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from stammtisch.artwork.logo import bitmaps, svg
from stammtisch.artwork.logo.renderer import rendered
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# On a motif of 50 mm, a pixel is about a tenth of the finest stroke.
SIDE = 800

_FIRST_DRAWING = 1000
_LARGEST_DRAWING = 3000
# Of 255 levels. Less is no more than the noise of a JPEG.
FAINTEST_CONTRAST = 10
_MARGIN_KEPT = 0.06

_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Bitmap:
    """Its colours are multiplied by their opacity, so that all clear pixels are alike."""

    image: Image.Image
    has_text: bool = False
    may_be_a_photograph: bool = True


def bitmap_of(data: bytes) -> Bitmap:
    if bitmaps.is_bitmap(data):
        return Bitmap(_trimmed(bitmaps.decoded(data).convert("RGBa")))
    if not svg.is_svg(data):
        raise BadValueError(Message("logo.unknown_kind"))
    drawing = svg.inspected(data)
    image = _drawn(drawing, _FIRST_DRAWING)
    if max(image.size) < SIDE / 2:
        # It is a small drawing on a large page.
        image = _drawn(drawing, min(_LARGEST_DRAWING, _FIRST_DRAWING * SIDE // max(image.size)))
    return Bitmap(image, drawing.has_text, drawing.has_bitmaps)


def _drawn(drawing: svg.Drawing, side: int) -> Image.Image:
    return _trimmed(bitmaps.decoded(rendered(drawing.markup, side)).convert("RGBa"))


def _trimmed(image: Image.Image) -> Image.Image:
    image = image.crop(_round_the_content(image))
    image.thumbnail((SIDE, SIDE), Image.Resampling.BILINEAR)
    return image


def _round_the_content(image: Image.Image) -> _Box:
    """With a little of the margin, which tells the ground."""
    pixels = np.asarray(image)
    corner = pixels[0, 0]
    differs = (np.maximum(pixels, corner) - np.minimum(pixels, corner)) >= FAINTEST_CONTRAST
    (rows,), (columns,) = differs.any(axis=(1, 2)).nonzero(), differs.any(axis=0).any(axis=1).nonzero()
    if not len(rows):
        raise BadValueError(Message("logo.blank"))
    margin = 2 + round(_MARGIN_KEPT * max(np.ptp(rows), np.ptp(columns)))
    left, top = max(columns[0] - margin, 0), max(rows[0] - margin, 0)
    return left, top, min(columns[-1] + margin + 1, image.width), min(rows[-1] + margin + 1, image.height)
