"""Read PNG and JPEG files as upright RGBA pictures, and tell a photograph from a drawing."""

import io

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin
from scipy import ndimage

from stammtisch.artwork.logo.limits import MAX_PIXELS
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# The readers are called directly, because Image.open would warn of a large picture by a limit of its own.
_READERS = {b"\x89PNG": PngImagePlugin.PngImageFile, b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile}
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError)
_LONGEST_SIDE = 3000
_FROM_16_BITS = 257
_MILLION = 1_000_000

_THUMBNAIL_SIDE = 200
# A pixel is smooth if it differs from its neighbours' mean by at most this share of the picture's contrast.
_SMOOTH = 0.005
# A pixel is on an edge if its neighbours differ from each other by more than this share of the contrast.
_EDGE = 0.3
_ROUNDING = 1.0
_BESIDE_AN_EDGE = 3
_OUTLIERS_PERCENT = 0.2
_MOST_GRAIN = 0.26
_NEIGHBOURS = (3, 3, 1)


def is_bitmap(data: bytes) -> bool:
    return data.startswith(tuple(_READERS))


def open_header(data: bytes) -> Image.Image:
    """Open a PNG or a JPEG, and read only its header."""
    reader = next(each for start, each in _READERS.items() if data.startswith(start))
    try:
        return reader(io.BytesIO(data))
    except _DECODING_ERRORS as error:
        raise BadValueError(Message("logo.damaged", cause=str(error))) from None


def check_pixel_count(count: int) -> None:
    if count > MAX_PIXELS:
        millions, limit = count / _MILLION, MAX_PIXELS // _MILLION
        raise BadValueError(Message("logo.too_many_pixels", millions=millions, limit=limit))


def decode_rgba(data: bytes) -> Image.Image:
    """Decode a PNG or a JPEG as an upright RGBA picture, and shrink it if it is very large."""
    picture = open_header(data)
    check_pixel_count(picture.width * picture.height)
    try:
        picture.draft(None, (_LONGEST_SIDE // 2, _LONGEST_SIDE // 2))
        coloured = _in_8_bits(ImageOps.exif_transpose(picture)).convert("RGBA")
    except _DECODING_ERRORS as error:
        raise BadValueError(Message("logo.damaged", cause=str(error))) from None
    coloured.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return coloured


def _in_8_bits(picture: Image.Image) -> Image.Image:
    """Convert 16-bit grey to 8 bits, because Pillow would clip it to white."""
    if not picture.mode.startswith("I"):
        return picture
    levels = np.asarray(picture)
    grey = Image.fromarray((levels // _FROM_16_BITS).astype(np.uint8))
    if "transparency" in picture.info:
        grey.putalpha(Image.fromarray(levels != picture.info["transparency"]).convert("L"))
    return grey


def is_photograph(image: Image.Image) -> bool:
    """Say whether too many pixels are grainy: neither on an edge, nor in an even area or a gradient."""
    small = image.copy()
    small.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), Image.Resampling.BOX)
    pixels = np.asarray(small).astype(np.float32)
    is_visible = pixels[..., 3] > 0
    darkest, lightest = np.percentile(pixels, (_OUTLIERS_PERCENT, 100 - _OUTLIERS_PERCENT), axis=(0, 1))
    contrast = (lightest - darkest).max()
    steps = ndimage.morphological_gradient(pixels, size=_NEIGHBOURS).max(axis=2)
    on_an_edge = ndimage.maximum_filter(steps > _EDGE * contrast, _BESIDE_AN_EDGE)
    grain = np.abs(pixels - ndimage.uniform_filter(pixels, _NEIGHBOURS)).max(axis=2)
    is_grainy = is_visible & ~on_an_edge & (grain > max(_SMOOTH * contrast, _ROUNDING))
    return bool(is_grainy.sum() / max(is_visible.sum(), 1) > _MOST_GRAIN)
