"""Unpack WOFF and WOFF2 fonts, which HarfBuzz cannot read."""

import io

from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import SFNTWriter

from stammtisch.base.errors import BadValueError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.base.messages import Message

# Both formats state the unpacked size in these bytes of their header.
_STATED_SIZE = slice(16, 20)


def unpacked(data: bytes) -> bytes:
    """Return the TTF or OTF font inside a web font. Raises BadValueError."""
    _check_size(int.from_bytes(data[_STATED_SIZE]))
    file = io.BytesIO()
    try:
        reader = TTFont(io.BytesIO(data)).reader
        _check_size(sum(entry.origLength for entry in reader.tables.values()))
        writer = SFNTWriter(file, len(reader.tables), reader.sfntVersion)
        for tag in reader.tables:
            writer[tag] = reader[tag]
        writer.close()
    except BadValueError:
        raise
    except Exception:  # fontTools has no one error for a damaged file.
        raise BadValueError(Message("font.damaged")) from None
    return file.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_ATTACHMENT_BYTES:
        raise BadValueError(Message("font.too_large", mib=MAX_ATTACHMENT_BYTES >> 20))
