"""Any logo's file as a picture of a handy size, without its empty margin."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, PngImagePlugin

from stammtisch.artwork.logo import bitmaps, svg
from stammtisch.artwork.logo.bitmaps import is_photograph
from stammtisch.artwork.logo.renderer import render_svg
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# On a motif of 50 mm, a pixel is about a tenth of the finest stroke.
SIDE = 800

_FIRST_DRAWING = 1000
_LARGEST_DRAWING = 3000
# Of 255 levels. Less is no more than the noise of a JPEG.
FAINTEST_CONTRAST = 10
_MARGIN_KEPT = 0.06
_OPAQUE = 255
# This note keeps the PNG of a finely textured SVG from being refused as a photograph.
_DRAWN = {"Source": "vector drawing"}

_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Bitmap:
    """Its colours are multiplied by their opacity, so that all clear pixels are alike."""

    image: Image.Image
    has_text: bool = False
    may_be_a_photograph: bool = True


def bitmap_of(data: bytes) -> Bitmap:
    if bitmaps.is_bitmap(data):
        picture = bitmaps.decoded(data)
        is_drawn = _DRAWN.items() <= picture.info.items()
        return Bitmap(_trimmed(picture.convert("RGBa")), may_be_a_photograph=not is_drawn)
    if not svg.is_svg(data):
        raise BadValueError(Message("logo.unknown_kind"))
    drawing = svg.inspected(data)
    image = _drawn(drawing, _FIRST_DRAWING)
    if max(image.size) < SIDE / 2:
        # It is a small drawing on a large page.
        image = _drawn(drawing, min(_LARGEST_DRAWING, _FIRST_DRAWING * SIDE // max(image.size)))
    return Bitmap(image, drawing.has_text, drawing.has_bitmaps)


def as_bare_png(bitmap: Bitmap) -> bytes:
    """Write a bitmap's pixels and nothing else, so that `bitmap_of` reads exactly those back."""
    pixels = np.array(bitmap.image, dtype=np.float64)
    # Pillow's own division rounds down, and would not give the same colours back.
    pixels[..., :3] *= _OPAQUE / pixels[..., 3:].clip(1)
    notes = PngImagePlugin.PngInfo()
    if not bitmap.may_be_a_photograph and is_photograph(bitmap.image):
        for key, text in _DRAWN.items():
            notes.add_text(key, text)
    file = io.BytesIO()
    Image.fromarray(pixels.round().clip(0, _OPAQUE).astype(np.uint8)).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def _drawn(drawing: svg.Drawing, side: int) -> Image.Image:
    return _trimmed(bitmaps.decoded(render_svg(drawing.markup, side)).convert("RGBa"))


def _trimmed(image: Image.Image) -> Image.Image:
    """Crop and shrink a picture until that changes it no more, so that the result can be read again."""
    while True:
        trimmed = image.crop(_round_the_content(image))
        trimmed.thumbnail((SIDE, SIDE), Image.Resampling.BILINEAR)
        if trimmed.size == image.size:
            return trimmed
        image = trimmed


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
