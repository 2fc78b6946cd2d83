"""Write the shared ZIP. Only an unedited ZIP that `share` wrote for the same kit is ever replaced."""

import io
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.errors import WriteError
from stammtisch.base.messages import Message
from stammtisch.base.safe_writing import check_writable, write_atomically
from stammtisch.kit.files import digest

# These hash digits are enough to tell a user's kits apart, and too few to confirm a guessed path.
_ORIGIN_DIGITS = 4
_UNREADABLE = (zipfile.BadZipFile, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class ArchiveFile:
    """The destination of a shared ZIP. `origin` is the path of the kit's recipe, or a game's name."""

    path: Path
    origin: str

    def refuse_if_unwritable(self) -> None:
        if os.path.lexists(self.path) and not self._is_ours():
            raise WriteError(Message("share.not_ours", path=self.path))
        try:
            check_writable(self.path.parent)
        except OSError as error:
            raise self._write_error(error) from None

    def write(self, data: bytes) -> None:
        self.refuse_if_unwritable()
        buffer = io.BytesIO(data)
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.comment = self._checksum_comment(archive)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, buffer.getvalue(), keeps_hard_links=False)
        except OSError as error:
            raise self._write_error(error) from None

    def _is_ours(self) -> bool:
        """Say whether the existing file is an unedited ZIP that was written for this kit."""
        try:
            if not self.path.is_file():
                return False
            with zipfile.ZipFile(self.path) as archive:
                return archive.comment == self._checksum_comment(archive)
        except _UNREADABLE:
            return False

    def _checksum_comment(self, archive: zipfile.ZipFile) -> bytes:
        """Return a ZIP comment that identifies the kit, and changes if any member is added or edited."""
        contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
        origin = digest(os.fsencode(self.origin))[:_ORIGIN_DIGITS]
        return f"Stammtisch {origin}-{digest(ascii(contents).encode())}".encode()

    def _write_error(self, error: OSError) -> WriteError:
        kind = "share.not_replaced" if os.path.isfile(self.path) else "share.not_written"  # noqa: PTH113
        return WriteError(Message(kind, path=self.path, cause=error.strerror or str(error)))
