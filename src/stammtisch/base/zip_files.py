"""Write ZIP files that are the same from run to run, and read those of strangers."""

import io
import zipfile
from collections.abc import Mapping

_FAST_COMPRESSION = 1
_READABLE_FILE = 0o100644 << 16
# Other compression methods unpack without a bound on their memory.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def zipped(members: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    """Return a ZIP archive of these names and contents, with the same bytes every time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)  # It is dated 1980, not now.
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, _FAST_COMPRESSION)
    return buffer.getvalue()


def unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Return an entry's bytes, and never more than the size that it states."""
    if entry.compress_type not in _SAFE_METHODS:
        raise zipfile.BadZipFile("an entry has an unusual compression method")
    with archive.open(entry) as member:
        return member.read(entry.file_size)
