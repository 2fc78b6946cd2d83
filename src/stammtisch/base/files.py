"""Read the user's files within limits, decode their text, and give files names that any system accepts."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stammtisch.base.errors import BadValueError, InputError, Problem
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.base.names import quote, read_count

if TYPE_CHECKING:
    import charset_normalizer
    import pathvalidate
else:
    charset_normalizer, pathvalidate = LazyModule("charset_normalizer"), LazyModule("pathvalidate")

ARTWORK_FOLDER = "artwork"
MAX_ATTACHMENT_BYTES = 32 * 1024 * 1024
# A suffix only hints at what a file is meant for. Its format is recognised by its content.
PICTURE_SUFFIXES = (
    *(".svg", ".svgz", ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"),
    *(".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif"),
)
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")

_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
_CODE_PAGE = "cp1252"
_LONGEST_NAME = 60


class Decoded(NamedTuple):
    """A file's text. Unless it `is_unicode`, its letters outside ASCII may be those of another code page."""

    text: str
    is_unicode: bool


def read_limited(path: Path, limit: int) -> bytes:
    """Return a regular file's bytes. Raises InputError, without reading it, if it has more than `limit`."""
    try:
        if not path.exists():
            refusal = Message("file.missing", path=path)
        elif not path.is_file():
            refusal = Message("file.not_a_file", path=path)
        elif path.stat().st_size > limit:
            refusal = Message("file.too_large", path=path, kib=limit // 1024)
        else:
            with path.open("rb") as file:
                return file.read(limit)
    except (OSError, ValueError) as error:
        refusal = Message("file.unreadable", path=path, cause=str(error))
    raise InputError(refusal)


def decode(data: bytes, source: str) -> Decoded:
    """Decode UTF-8, UTF-16 or Windows-1252, and turn every line ending into a line feed."""
    # Only UTF-16 has zero bytes, and nearly any other bytes would pass for Chinese in it.
    encodings = _UTF_16 if b"\0" in data else ["utf_8", _CODE_PAGE]
    # Short texts look like noise to charset_normalizer, so its threshold for noise is turned off.
    matches = charset_normalizer.from_bytes(
        data, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: each.encoding == _CODE_PAGE, default=None)
    if match is None or "\0" in str(match):
        raise InputError(Problem(Message("file.not_text"), source=source))
    return Decoded(re.sub(r"\r\n?", "\n", str(match)), is_unicode=match.encoding != _CODE_PAGE)


def format_version_refusal(key: str, version: object, known: int) -> Message | None:
    """Return why a file's format version cannot be read, or None. `key` is the text before the number."""
    try:
        number = read_count(version)
    except BadValueError:
        number = 0
    stated = f"{key} {quote(version)}"
    if number > known:
        return Message("format.later", stated=stated, known=known)
    return None if number > 0 else Message("format.invalid", stated=stated, known=known)


def is_portable(name: str) -> bool:
    return name == portable(name)


def portable(name: str) -> str:
    """Return the name itself if every system can store it, and otherwise a similar one."""
    return str(pathvalidate.sanitize_filename(name, "_", platform="universal")).strip(". ") or "_"


@dataclass(frozen=True)
class Attachment:
    """A file of the user's, such as a logo or a font. `origin` is its path, or None if it was uploaded."""

    name: str
    data: bytes = field(repr=False)
    origin: Path | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def path_in_kit(self) -> str:
        """The file's path within a kit's folder, with a name that any system can store."""
        plain = re.sub(r"[^\w.-]+", "-", self.name)[-_LONGEST_NAME:].strip(".-")
        return f"{ARTWORK_FOLDER}/{portable(plain or 'file')}"
