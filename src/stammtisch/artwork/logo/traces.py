"""A logo's file without what cameras and editors note in it of their user. Its picture stays as it is."""

import gzip
import re
import zlib

from PIL import ExifTags, Image

from stammtisch.artwork.logo import bitmaps, svg
from stammtisch.base.attachments import Attachment

_EXIF_HEADER = b"Exif\0\0"
_UPRIGHT = 1

_PNG_SIGNATURE_BYTES = 8
_PNG_NOTES = (b"tEXt", b"zTXt", b"iTXt", b"eXIf")
_HARMLESS_NOTES = (b"Software\0", b"Copyright\0", b"date:")

_JPEG_EXIF, _JPEG_COMMENT, _JPEG_SCAN, _JPEG_END = b"\xff\xe1", b"\xff\xfe", b"\xff\xda", b"\xff\xd9"
# It passes over padding, and over the escapes and restarts within a scan.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_APPLICATION = re.compile(rb"\xff[\xe0-\xef]")
# Of the applications' segments, only these say how the pixels are to be read.
_JPEG_COLOUR_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")

_UTF_16 = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_EDITORS_PATH = re.compile(r""":(?:export-filename|docbase|absref)\s{0,9}=\s{0,9}["']""")
_PATH_START = r"file:/|/(?:home|Users|root|media|mnt|Volumes)/|[A-Za-z]:[\\/]+[\w ]{1,60}[\\/]|\\\\\w+\\"
_PATH_REST = r"""(?:(?!-->|\]\]>|\?>)[^"'<>\r\n])*"""
_PATH = re.compile(rf"""({_EDITORS_PATH.pattern}|[\s"'>=(](?={_PATH_START})){_PATH_REST}""")


def without_traces(logo: Attachment) -> Attachment:
    """It must have been accepted as a logo. A clean one comes back itself, with its traced outlines."""
    if svg.is_svg(logo.data):
        cleaned = _svg_without_paths(logo.data)
    else:
        picture = bitmaps.opened(logo.data)
        without_notes = _png_without_notes if picture.format == "PNG" else _jpeg_without_notes
        cleaned = without_notes(logo.data, _only_the_way_up(picture))
    return logo if cleaned == logo.data else Attachment(logo.name, cleaned)


def _only_the_way_up(picture: Image.Image) -> bytes:
    """EXIF data that turn the picture as its own do, or none."""
    orientation = picture.getexif().get(ExifTags.Base.Orientation, _UPRIGHT)
    if orientation == _UPRIGHT or not isinstance(orientation, int):
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


def _png_without_notes(data: bytes, exif: bytes) -> bytes:
    """A chunk is a length, a kind, its content and a checksum."""
    kept, start = [data[:_PNG_SIGNATURE_BYTES]], _PNG_SIGNATURE_BYTES
    while start < len(data):
        end = start + int.from_bytes(data[start : start + 4]) + 12
        kind, content = data[start + 4 : start + 8], data[start + 8 : end - 4]
        if kind not in _PNG_NOTES or content.startswith(_HARMLESS_NOTES):
            kept.append(data[start:end])
        if kind == b"IHDR" and exif:
            chunk = b"eXIf" + exif.removeprefix(_EXIF_HEADER)
            kept.append((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4))
        start = len(data) if kind == b"IEND" else end
    return b"".join(kept)


def _jpeg_without_notes(data: bytes, exif: bytes) -> bytes:
    """A segment is a marker and a length that counts itself. Cameras append further pictures to the file."""
    kept, start, has_scan = [data[:2]], 2, False
    if exif:
        kept.append(_JPEG_EXIF + (len(exif) + 2).to_bytes(2) + exif)
    while found := _JPEG_MARKER.search(data, start):
        marker, rest = found[0], found.end()
        kept.append(data[start : found.start()])
        if marker == _JPEG_END and has_scan:
            return b"".join([*kept, marker])
        has_scan |= marker == _JPEG_SCAN
        start = rest if marker == _JPEG_END else rest + int.from_bytes(data[rest : rest + 2])
        if not _is_a_jpeg_note(marker, data[rest + 2 : start]):
            kept.append(data[found.start() : start])
    return b"".join([*kept, data[start:]])


def _is_a_jpeg_note(marker: bytes, content: bytes) -> bool:
    if _JPEG_APPLICATION.match(marker):
        return not content.startswith(_JPEG_COLOUR_SEGMENTS)
    return marker == _JPEG_COMMENT


def _svg_without_paths(data: bytes) -> bytes:
    """Credits in its metadata stay. Latin-1 gives any bytes back as they were."""
    markup = svg.unpacked(data)
    encoding = _UTF_16.get(markup[:2], "latin-1")
    cleaned = _PATH.sub(r"\1", markup.decode(encoding, "replace")).encode(encoding)
    if cleaned == markup:
        return data
    return cleaned if markup == data else gzip.compress(cleaned, mtime=0)
