"""The names of the files that make a folder a kit."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from stammtisch.core import names
from stammtisch.core.errors import InputError

MANIFEST_FILE = "kit.json"
# Present only while a kit's files are being swapped, or after that was cut short.
JOURNAL_FILE = ".unfinished.json"
MAX_MANIFEST_BYTES = 4 * 1024 * 1024
FORMATS = ("stl", "step", "3mf", "png", "pdf")


def is_kit_folder(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file() or (folder / JOURNAL_FILE).is_file()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_formats(formats: Iterable[str]) -> set[str]:
    typed = [formats] if isinstance(formats, str) else list(formats)
    if unknown := [name for name in typed if not names.find(name, FORMATS)]:
        raise InputError(
            *(
                f"{names.quote(name)} is not a format. Give {', '.join(FORMATS)}, each by itself."
                for name in unknown
            )
        )
    return set(map(names.fold, typed))
