"""Read files of a bounded size and a known format, and text as any editor saves it."""

import codecs
import re
from pathlib import Path

from stammtisch.base.errors import BadValueError, InputError, Problem
from stammtisch.base.messages import Message
from stammtisch.base.names import quote
from stammtisch.base.numerals import read_count


def read_limited(path: Path, limit: int) -> bytes:
    """A regular file's bytes, refused without reading it whole if it is too large."""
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


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text)
    raise InputError(Problem(Message("file.not_text"), source=source))


def format_objection(key: str, version: object, known: int) -> Message | None:
    """Why a file cannot be read that states this format. `key` is what stands before the number."""
    try:
        number = read_count(version)
    except BadValueError:
        number = 0
    stated = f"{key} {quote(version)}"
    if number > known:
        return Message("format.later", stated=stated, known=known)
    return None if number > 0 else Message("format.invalid", stated=stated, known=known)
