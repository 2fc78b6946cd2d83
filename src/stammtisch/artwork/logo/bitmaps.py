"""Recognise a bitmap's format by its content, and decode it as an upright RGBA picture."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps
from pillow_heif import HeifImageFile

from stammtisch.artwork.logo.limits import MAX_PIXELS
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_SIGNATURE_BYTES = 16
_DECODING_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    struct.error,
    Image.DecompressionBombError,
)
_LONGEST_SIDE = 3000
_FROM_16_BITS = 257
_MILLION = 1_000_000


def format_of(data: bytes) -> str | None:
    """Return the name of a bitmap's format, or None if the data is no bitmap that can be a logo."""
    # An AVIF may carry one of HEIC's brands first, and its own among the compatible ones.
    if data[4:12] in _HEIC_BRANDS and b"avif" not in data[: int.from_bytes(data[:4])]:
        return "HEIC"
    Image.init()
    accepts = {name: Image.OPEN[name][1] for name in _FORMATS}
    return next((name for name, each in accepts.items() if each and each(data[:_SIGNATURE_BYTES])), None)


def open_header(data: bytes) -> Image.Image:
    """Open a bitmap that `format_of` knows, and read only its header."""
    name = str(format_of(data))
    # Image.open is not used, because it would refuse a large picture by a limit of its own.
    reader = HeifImageFile if name == "HEIC" else Image.OPEN[name][0]
    try:
        with warnings.catch_warnings(action="ignore"):
            return reader(io.BytesIO(data), "")
    except _DECODING_ERRORS as error:
        raise BadValueError(Message("logo.damaged", cause=str(error).strip())) from None


def check_pixel_count(count: int) -> None:
    if count > MAX_PIXELS:
        millions, limit = count / _MILLION, MAX_PIXELS // _MILLION
        raise BadValueError(Message("logo.too_many_pixels", millions=millions, limit=limit))


def decode_rgba(data: bytes) -> Image.Image:
    """Decode a bitmap's first frame as an upright RGBA picture, and shrink it if it is very large."""
    picture = open_header(data)
    check_pixel_count(picture.width * picture.height)
    try:
        with warnings.catch_warnings(action="ignore"):
            picture.draft(None, (_LONGEST_SIDE // 2, _LONGEST_SIDE // 2))
            coloured = _in_8_bits(ImageOps.exif_transpose(picture)).convert("RGBA")
    except _DECODING_ERRORS as error:
        raise BadValueError(Message("logo.damaged", cause=str(error).strip())) from None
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
