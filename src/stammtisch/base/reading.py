"""Read files of a bounded size, and text as any editor saves it."""

import codecs
import re
from pathlib import Path

from stammtisch.base.errors import InputError, Problem


def read_limited(path: Path, limit: int) -> bytes:
    """A regular file's bytes, refused without reading it whole if it is too large."""
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "is missing"
            raise InputError(f"{path} {cause}. Check the name, or build the kit again.")
        with path.open("rb") as file:
            too_large = path.stat().st_size > limit
            data = b"" if too_large else file.read(limit)
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{path} cannot be read: {error}. Check its name and permissions.") from None
    if too_large:
        raise InputError(f"{path} is larger than the limit of {limit // 1024} KiB. Is it the right file?")
    return data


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
    raise InputError(Problem("this is not a text file. Save it as UTF-8 text.", source=source))
