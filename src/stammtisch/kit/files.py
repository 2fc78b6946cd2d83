"""The names of a kit's files, their digests, and the checksum that shows whether kit.json was edited."""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

MANIFEST_FILE = "kit.json"
RECIPE_FILE = "recipe.toml"
# A shared kit has its recipe and artwork in this, because model sites accept no TOML file.
RECIPE_ZIP = "recipe.zip"
GUIDE_FILE = "guide.pdf"
CARD_FILE = "card.pdf"
PREVIEW_FILE = "preview.png"
# The journal exists only while a kit's files are being swapped, or after that was interrupted.
JOURNAL_FILE = ".unfinished.json"
MAX_MANIFEST_BYTES = 4 * 1024 * 1024
PLATE_FAMILIES = ("prusa", "bambu")
# A rebuild adds one of these labels to a file that it sets aside, as in recipe.earlier-2.toml.
EARLIER, EDITED = "earlier", "edited"
SET_ASIDE_RECIPE = re.compile(rf"recipe\.((?:{EARLIER}|{EDITED})(?:-\d+)?)\.toml")
# Plates are nested deepest, as in 3mf/prusa/plate-1.3mf.
_MAX_DEPTH = 3
_CHECKSUM_KEY = "seal"
# The checksum leaves out itself and the digests of STEP files, which differ from run to run.
_NOT_CHECKSUMMED = re.compile(rf'("(?:{_CHECKSUM_KEY}|step/[^"]*)": ")[0-9a-f]{{64}}'.encode())


def is_kit_folder(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file() or (folder / JOURNAL_FILE).is_file()


def enclosing_kit(file: Path) -> Path | None:
    """Return the folder of the kit that a file belongs to, if there is one."""
    return next(filter(is_kit_folder, file.parents[:_MAX_DEPTH]), None)


def set_aside_paths(path: Path, label: str) -> Iterator[Path]:
    """Yield the paths that a file may be set aside under, without end."""
    for number in itertools.chain([""], (f"-{each}" for each in itertools.count(2))):
        yield path.with_name(f"{path.stem}.{label}{number}{path.suffix}")


def step_file(part: str) -> str:
    return f"step/{part}.step"


def plate_file(family: str, number: int) -> str:
    return f"3mf/{family}/plate-{number}.3mf"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def manifest_bytes(stored: Mapping[str, object]) -> bytes:
    return (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def checksum_of(manifest: bytes) -> str:
    """Return the checksum of a kit.json, which shows whether it was edited."""
    return digest(_NOT_CHECKSUMMED.sub(rb"\1", manifest))


def with_checksum(stored: Mapping[str, object]) -> bytes:
    """Return the bytes of a kit.json with these contents and their checksum."""
    checksum = checksum_of(manifest_bytes({**stored, _CHECKSUM_KEY: ""}))
    return manifest_bytes({**stored, _CHECKSUM_KEY: checksum})


def has_valid_checksum(manifest: bytes) -> bool:
    return f'"{_CHECKSUM_KEY}": "{checksum_of(manifest)}"'.encode() in manifest
