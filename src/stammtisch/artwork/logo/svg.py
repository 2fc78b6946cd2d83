"""Open an SVG file, once it is known to be safe to render: within the limits, and linked to no other file."""

import base64
import binascii
import math
import re
import zlib
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from stammtisch.artwork.logo import bitmaps
from stammtisch.artwork.logo.limits import MAX_SVG_ELEMENTS
from stammtisch.artwork.logo.renderer import Window, in_renderer
from stammtisch.artwork.logo.svg_page import SvgPage, open_page
from stammtisch.artwork.logo.svg_styles import local_name
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.base.messages import Message
from stammtisch.base.names import quote

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_GZIP = b"\x1f\x8b"
_WITH_GZIP_HEADER = 31
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")
# The renderer takes any other address for a file's name.
_DATA_URL = re.compile(r"data:([^,#]*),(.*)", re.DOTALL)
_OWN_ELEMENT = re.compile(r"#[^/\\]+")
_LINKING_TAGS = ("image", "feImage", "use")
_EMBEDDED_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_CHUNK = 1 << 16
_MAX_DEPTH = 200
_MOST_NESTED = 3


def is_svg(data: bytes) -> bool:
    return data.startswith(_GZIP) or _XML_START.match(data) is not None


def open_svg(data: bytes, nesting: int = _MOST_NESTED) -> SvgPage:
    """Validate an SVG, which may embed others `nesting` levels deep. Raises BadValueError.

    The page's markup is written from the validated tree, so the renderer sees nothing else.
    """
    root = _parse(data)
    pixels = _prepare_embedded(root, nesting)
    bitmaps.check_pixel_count(pixels)
    return in_renderer(partial(open_page, ElementTree.tostring(root, encoding="unicode"), pixels))


def _parse(data: bytes) -> ElementTree.Element:
    """Parse a plain or gzipped SVG within limits. expat loads no external entity, and bounds the others."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(("start", "end"))
    elements: list[ElementTree.Element] = []
    depth = 0
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(_WITH_GZIP_HEADER).decompress(data, MAX_ATTACHMENT_BYTES)
        for chunk in _chunks(data.lstrip()):
            parser.feed(chunk)
            for event, element in parser.read_events():  # type: ignore[misc]
                depth += 1 if event == "start" else -1
                if event == "start" and isinstance(element, ElementTree.Element):
                    elements.append(element)
                if len(elements) > MAX_SVG_ELEMENTS or depth > _MAX_DEPTH:
                    refusal = Message("logo.too_many_elements", limit=MAX_SVG_ELEMENTS, depth=_MAX_DEPTH)
                    raise BadValueError(refusal)
        parser.close()
    except BadValueError:
        raise
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None
    if not elements or local_name(elements[0].tag) != "svg":
        raise BadValueError(Message("logo.unknown_kind"))
    # An SVG that was copied out of a web page has no namespace.
    for element in elements:
        if not element.tag.startswith("{"):
            element.tag = _NAMESPACE + element.tag
    return elements[0]


def _chunks(data: bytes) -> Iterator[bytes]:
    """Yield the data in growing chunks, because expat parses a long attribute anew with each chunk."""
    start = 0
    while start < len(data):
        end = 2 * start + _CHUNK
        yield data[start:end]
        start = end


def _prepare_embedded(root: ElementTree.Element, nesting: int) -> int:
    """Make each embedded picture drawable, and return their number of pixels. Refuse any that is linked."""
    pixels = 0
    for element in (each for each in root.iter() if local_name(each.tag) in _LINKING_TAGS):
        tag = local_name(element.tag)
        for key, address in [each for each in element.items() if local_name(each[0]) == "href"]:
            if tag != "use" and (embedded := _DATA_URL.fullmatch(address)):
                count, replacement = _prepare_file(_decode_data_url(*embedded.groups()), nesting)
                element.set(key, replacement or address)
                pixels += count
            elif address and (tag == "image" or not _OWN_ELEMENT.fullmatch(address)):
                raise BadValueError(Message("logo.links_out", address=quote(address)))
    return pixels


def _decode_data_url(kind: str, text: str) -> bytes:
    data = unquote_to_bytes(text)
    try:
        return base64.b64decode(data + b"==") if kind.strip().lower().endswith("base64") else data
    except binascii.Error as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None


def _prepare_file(data: bytes, nesting: int) -> tuple[int, str | None]:
    """Return an embedded file's number of pixels and, for an SVG, the data URL of its plain form."""
    if bitmaps.format_of(data) in _EMBEDDED_FORMATS:
        return math.prod(bitmaps.open_header(data).size), None
    if not (is_svg(data) and nesting):
        raise BadValueError(Message("logo.embeds_other"))
    page = open_svg(data, nesting - 1)
    if page.notices:  # It has text, which resvg does not draw in an embedded SVG.
        raise BadValueError(Message("logo.undrawable_text", feature="<image>"))
    size = page.width, page.height
    plain = base64.b64encode(page.view(Window(0, 0, *size), size).encode()).decode()
    return page.embedded_pixels, f"data:image/svg+xml;base64,{plain}"
