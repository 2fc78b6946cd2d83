"""ZIP files whose bytes depend on their contents alone."""

import io
import zipfile
from collections.abc import Mapping

_FAST_COMPRESSION = 1
_READABLE_FILE = 0o100644 << 16


def zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)  # It is dated 1980, not now.
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, _FAST_COMPRESSION)
    return buffer.getvalue()
