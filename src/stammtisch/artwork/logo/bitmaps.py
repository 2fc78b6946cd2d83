"""Read PNG and JPEG files as upright RGBA pictures, and tell a photograph from a drawing."""

import io

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin
from scipy import ndimage

from stammtisch.artwork.logo.limits import MAX_PIXELS
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# They are called directly, because Image.open would warn of a large picture by a limit of its own.
_READERS = {b"\x89PNG": PngImagePlugin.PngImageFile, b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError)
_LONGEST_SIDE = 3000
_FROM_16_BITS = 257
_MILLION = 1_000_000


_SIDE = 200
# How far a pixel lies from the mean of its neighbours, and they from each other, by the whole contrast.
_SMOOTH = 0.005
_EDGE = 0.3
_ROUNDING = 1.0
_BESIDE_AN_EDGE = 3
_OUTLIERS_PERCENT = 0.2
_MOST_GRAIN = 0.26
_NEIGHBOURS = (3, 3, 1)


def is_bitmap(data: bytes) -> bool:
    return data.startswith(tuple(_READERS))


def opened(data: bytes) -> Image.Image:
    """Only its header is read."""
    reader = next(each for start, each in _READERS.items() if data.startswith(start))
    try:
        return reader(io.BytesIO(data))
    except _DAMAGE as error:
        raise BadValueError(Message("logo.damaged", cause=str(error))) from None


def limit_pixels(count: int) -> None:
    if count > MAX_PIXELS:
        raise BadValueError(
            Message("logo.too_many_pixels", millions=count / _MILLION, limit=MAX_PIXELS // _MILLION)
        )


def decoded(data: bytes) -> Image.Image:
    picture = opened(data)
    limit_pixels(picture.width * picture.height)
    try:
        picture.draft(None, (_LONGEST_SIDE // 2, _LONGEST_SIDE // 2))
        coloured = _in_8_bits(ImageOps.exif_transpose(picture)).convert("RGBA")
    except _DAMAGE as error:
        raise BadValueError(Message("logo.damaged", cause=str(error))) from None
    coloured.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return coloured


def _in_8_bits(picture: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey to white."""
    if not picture.mode.startswith("I"):
        return picture
    levels = np.asarray(picture)
    grey = Image.fromarray((levels // _FROM_16_BITS).astype(np.uint8))
    if "transparency" in picture.info:
        grey.putalpha(Image.fromarray(levels != picture.info["transparency"]).convert("L"))
    return grey


def grainy_share(image: Image.Image) -> float:
    """The pixels that lie on no edge, and in no even area or gradient either."""
    small = image.copy()
    small.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    pixels = np.asarray(small).astype(np.float32)
    is_drawn = pixels[..., 3] > 0
    darkest, lightest = np.percentile(pixels, (_OUTLIERS_PERCENT, 100 - _OUTLIERS_PERCENT), axis=(0, 1))
    contrast = (lightest - darkest).max()
    steps = ndimage.morphological_gradient(pixels, size=_NEIGHBOURS).max(axis=2)
    on_an_edge = ndimage.maximum_filter(steps > _EDGE * contrast, _BESIDE_AN_EDGE)
    grain = np.abs(pixels - ndimage.uniform_filter(pixels, _NEIGHBOURS)).max(axis=2)
    is_grainy = is_drawn & ~on_an_edge & (grain > max(_SMOOTH * contrast, _ROUNDING))
    return float(is_grainy.sum() / max(is_drawn.sum(), 1))


def is_photograph(image: Image.Image) -> bool:
    return grainy_share(image) > _MOST_GRAIN
