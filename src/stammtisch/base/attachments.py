"""A file that a setting names, such as a logo. It is read once, and travels with the settings."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from stammtisch.base.file_names import portable
from stammtisch.base.memo import Kept, Memo

ARTWORK_FOLDER = "artwork"
MAX_ATTACHMENT_BYTES = 32 * 1024 * 1024

_MOST_KEPT = 16
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Attachment:
    """`origin` is where it was read, unless it was uploaded."""

    name: str
    data: bytes = field(repr=False)
    origin: Path | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def path_in_kit(self) -> str:
        """Under a name that any system can store."""
        plain = re.sub(r"[^\w.-]+", "-", self.name)[-_LONGEST_NAME:].strip(".-")
        return f"{ARTWORK_FOLDER}/{portable(plain or 'file')}"

    def kept(self, key: Hashable, work_out: Callable[[], Kept]) -> Kept:
        return self._kept.recall(key, work_out)

    @cached_property
    def _kept(self) -> Memo:
        return Memo(_MOST_KEPT)

    def __reduce__(self) -> tuple[Any, ...]:
        """What is kept stays in this process."""
        return Attachment, (self.name, self.data, self.origin)
