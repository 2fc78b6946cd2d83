"""The ZIP on disk. It replaces only an untouched ZIP that `share` wrote for the same kit."""

import io
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.errors import WriteError
from stammtisch.base.messages import Message
from stammtisch.base.safe_writing import try_to_write_in, write_atomically
from stammtisch.kit.files import digest

# Enough to tell a user's kits apart, and too few to confirm a guess at the path of one.
_ORIGIN_DIGITS = 4
_UNREADABLE = (zipfile.BadZipFile, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class ArchiveFile:
    """`origin` is the path of the kit's recipe, or the name of a game."""

    path: Path
    origin: str

    def refuse_if_unwritable(self) -> None:
        if os.path.lexists(self.path) and not self._is_ours():
            raise WriteError(Message("share.not_ours", path=self.path))
        try:
            try_to_write_in(self.path.parent)
        except OSError as error:
            raise self._failure(error) from None

    def write(self, data: bytes) -> None:
        self.refuse_if_unwritable()
        sealed = io.BytesIO(data)
        with zipfile.ZipFile(sealed, "a") as archive:
            archive.comment = self._seal(archive)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, sealed.getvalue(), keeps_hard_links=False)
        except OSError as error:
            raise self._failure(error) from None

    def _is_ours(self) -> bool:
        try:
            if not self.path.is_file():
                return False
            with zipfile.ZipFile(self.path) as archive:
                return archive.comment == self._seal(archive)
        except _UNREADABLE:
            return False

    def _seal(self, archive: zipfile.ZipFile) -> bytes:
        """Return the ZIP's comment, which no longer matches once a file in it is added or changed."""
        contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
        origin = digest(os.fsencode(self.origin))[:_ORIGIN_DIGITS]
        return f"Stammtisch {origin}-{digest(ascii(contents).encode())}".encode()

    def _failure(self, error: OSError) -> WriteError:
        kind = "share.not_replaced" if os.path.isfile(self.path) else "share.not_written"  # noqa: PTH113
        return WriteError(Message(kind, path=self.path, cause=error.strerror or str(error)))
