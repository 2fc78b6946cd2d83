"""Read any logo file as a bitmap of a handy size, without its empty margin."""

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

_FIRST_RENDER_SIDE = 1000
_MAX_RENDER_SIDE = 3000
# A smaller difference, of 255 levels, is no more than the noise of a JPEG.
FAINTEST_CONTRAST = 10
_MARGIN_SHARE = 0.06
_OPAQUE = 255
# This metadata keeps the PNG of a finely textured SVG from being refused as a photograph.
_VECTOR_METADATA = {"Source": "vector drawing"}


@dataclass(frozen=True)
class Bitmap:
    """A logo's pixels, with premultiplied alpha so that all transparent pixels are alike."""

    image: Image.Image
    has_text: bool = False
    may_be_a_photograph: bool = True


def bitmap_of(data: bytes) -> Bitmap:
    """Decode a PNG or a JPEG, or render an SVG, and trim it. Raises BadValueError."""
    if bitmaps.is_bitmap(data):
        picture = bitmaps.decode_rgba(data)
        is_vector = _VECTOR_METADATA.items() <= picture.info.items()
        return Bitmap(_trimmed(picture.convert("RGBa")), may_be_a_photograph=not is_vector)
    if not svg.is_svg(data):
        raise BadValueError(Message("logo.unknown_kind"))
    drawing = svg.validate_svg(data)
    image = _render_trimmed(drawing, _FIRST_RENDER_SIDE)
    if max(image.size) < SIDE / 2:
        # The drawing is small on a large page, so render the page larger.
        image = _render_trimmed(drawing, min(_MAX_RENDER_SIDE, _FIRST_RENDER_SIDE * SIDE // max(image.size)))
    return Bitmap(image, drawing.has_text, drawing.has_bitmaps)


def as_bare_png(bitmap: Bitmap) -> bytes:
    """Encode a bitmap's pixels and nothing else, so that `bitmap_of` reads exactly those back."""
    pixels = np.array(bitmap.image, dtype=np.float64)
    # Pillow's own division rounds down, and would not give the same colours back.
    pixels[..., :3] *= _OPAQUE / pixels[..., 3:].clip(1)
    metadata = PngImagePlugin.PngInfo()
    if not bitmap.may_be_a_photograph and is_photograph(bitmap.image):
        for key, text in _VECTOR_METADATA.items():
            metadata.add_text(key, text)
    file = io.BytesIO()
    Image.fromarray(pixels.round().clip(0, _OPAQUE).astype(np.uint8)).save(file, "PNG", pnginfo=metadata)
    return file.getvalue()


def _render_trimmed(drawing: svg.Drawing, side: int) -> Image.Image:
    return _trimmed(bitmaps.decode_rgba(render_svg(drawing.markup, side)).convert("RGBa"))


def _trimmed(image: Image.Image) -> Image.Image:
    """Crop and shrink a picture until that changes it no more, so that the result can be read again."""
    while True:
        trimmed = image.crop(_content_box(image))
        trimmed.thumbnail((SIDE, SIDE), Image.Resampling.BILINEAR)
        if trimmed.size == image.size:
            return trimmed
        image = trimmed


def _content_box(image: Image.Image) -> tuple[int, int, int, int]:
    """Return the content's bounding box, with a small margin that shows which colour is the background."""
    pixels = np.asarray(image)
    corner = pixels[0, 0]
    differs = (np.maximum(pixels, corner) - np.minimum(pixels, corner)) >= FAINTEST_CONTRAST
    (rows,), (columns,) = differs.any(axis=(1, 2)).nonzero(), differs.any(axis=0).any(axis=1).nonzero()
    if not len(rows):
        raise BadValueError(Message("logo.blank"))
    margin = 2 + round(_MARGIN_SHARE * max(np.ptp(rows), np.ptp(columns)))
    left, top = max(columns[0] - margin, 0), max(rows[0] - margin, 0)
    return left, top, min(columns[-1] + margin + 1, image.width), min(rows[-1] + margin + 1, image.height)
