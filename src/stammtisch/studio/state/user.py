"""What all tabs of one browser share: the user's printer, and the files that they have uploaded."""

from collections.abc import Callable, Collection, Mapping

from cachetools import LRUCache

from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.kit.files import digest

_ROOM_FOR_UPLOADS = 4 * MAX_ATTACHMENT_BYTES
_KEY_LENGTH = 16


class Uploads:
    """The contents of the latest uploads, each under a key that follows from it."""

    def __init__(self) -> None:
        self._contents: LRUCache[str, bytes] = LRUCache(_ROOM_FOR_UPLOADS, getsizeof=len)

    def keep(self, data: bytes) -> str:
        """Keep a file's content, and return its key."""
        known = (key for key, each in list(self._contents.items()) if each == data)
        key = next(known, None) or digest(data)[-_KEY_LENGTH:]
        self._contents[key] = data
        return key

    def get(self, key: str) -> bytes | None:
        return self._contents.get(key)


class User:
    """`setup` has the texts of the printer's fields.

    When it changes, each of the `listeners` is called with the settings for which a new printer has values.
    """

    def __init__(self, setup: Mapping[str, str] | None = None) -> None:
        self.setup: Mapping[str, str] = setup or {}
        self.uploads = Uploads()
        self.listeners: list[Callable[[Collection[str]], None]] = []

    @property
    def has_a_printer(self) -> bool:
        return any(self.setup.values())
