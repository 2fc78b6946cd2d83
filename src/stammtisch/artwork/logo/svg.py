"""An SVG file, made safe to draw. It is read as XML only; the renderer knows what it means."""

import base64
import binascii
import re
import zlib
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from stammtisch.artwork.logo import bitmaps
from stammtisch.artwork.logo.limits import MAX_SVG_ELEMENTS
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.base.messages import Message
from stammtisch.base.names import quote

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_GZIP = b"\x1f\x8b"
_WITH_GZIP_HEADER = 31
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")
# The renderer takes any other address for a file's name.
_EMBEDDED = re.compile(r"data:([^,#]*),(.*)", re.DOTALL)
_OWN_ELEMENT = re.compile(r"#[\w.:-]+")
_TAKE_PICTURES = ("image", "feImage")
_CHUNK = 1 << 16
_DEEPEST = 200
_MOST_NESTED = 3


@dataclass(frozen=True)
class Drawing:
    """`markup` is written from what was inspected, so the renderer sees nothing else."""

    markup: str
    has_text: bool
    has_bitmaps: bool


def is_svg(data: bytes) -> bool:
    return data.startswith(_GZIP) or _XML_START.match(data) is not None


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    return zlib.decompressobj(_WITH_GZIP_HEADER).decompress(data, MAX_ATTACHMENT_BYTES)


def inspected(data: bytes) -> Drawing:
    root = _parsed(data)
    pixels = _embedded_pixels(root, _MOST_NESTED)
    bitmaps.limit_pixels(pixels)
    texts = (each for each in root.iter() if _name(each.tag) == "text")
    has_text = any("".join(each.itertext()).strip() for each in texts)
    return Drawing(ElementTree.tostring(root, encoding="unicode"), has_text, pixels > 0)


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _parsed(data: bytes) -> ElementTree.Element:
    """expat loads no outside entity, and bounds the growth of inner ones."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(("start", "end"))
    elements: list[ElementTree.Element] = []
    depth = 0
    try:
        for chunk in _chunks(_unpacked(data).lstrip()):
            parser.feed(chunk)
            for event, element in parser.read_events():  # type: ignore[misc]
                depth += 1 if event == "start" else -1
                if event == "start" and isinstance(element, ElementTree.Element):
                    elements.append(element)
                if len(elements) > MAX_SVG_ELEMENTS or depth > _DEEPEST:
                    raise BadValueError(
                        Message("logo.too_many_elements", limit=MAX_SVG_ELEMENTS, depth=_DEEPEST)
                    )
        parser.close()
    except BadValueError:
        raise
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None
    if not elements or _name(elements[0].tag) != "svg":
        raise BadValueError(Message("logo.unknown_kind"))
    # One that was copied out of a web page has no namespace.
    for element in elements:
        if not element.tag.startswith("{"):
            element.tag = _NAMESPACE + element.tag
    return elements[0]


def _chunks(data: bytes) -> list[bytes]:
    """They grow, because expat starts a long attribute anew with each."""
    chunks, start = [], 0
    while start < len(data):
        end = 2 * start + _CHUNK
        chunks.append(data[start:end])
        start = end
    return chunks


def _embedded_pixels(root: ElementTree.Element, nesting: int) -> int:
    """Those of all its pictures. One that is only linked is refused."""
    pixels = 0
    for element in (each for each in root.iter() if _name(each.tag) in _TAKE_PICTURES):
        for address in (value for key, value in element.items() if _name(key) == "href"):
            if embedded := _EMBEDDED.fullmatch(address):
                pixels += _pixels_of(_content(*embedded.groups()), nesting)
            elif address and not (_name(element.tag) == "feImage" and _OWN_ELEMENT.fullmatch(address)):
                raise BadValueError(Message("logo.links_out", address=quote(address)))
    return pixels


def _content(kind: str, text: str) -> bytes:
    data = unquote_to_bytes(text)
    try:
        return base64.b64decode(data + b"==") if kind.strip().lower().endswith("base64") else data
    except binascii.Error as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None


def _pixels_of(data: bytes, nesting: int) -> int:
    if bitmaps.is_bitmap(data):
        width, height = bitmaps.opened(data).size
        return width * height
    if is_svg(data) and nesting:
        return _embedded_pixels(_parsed(data), nesting - 1)
    raise BadValueError(Message("logo.embeds_other"))
