"""The names of a kit's files, their digests, and the checksum that shows whether kit.json was edited."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import Problem, refuse
from stammtisch.base.messages import Message

MANIFEST_FILE = "kit.json"
RECIPE_FILE = "recipe.toml"
# A shared kit has its recipe and artwork in this, because model sites accept no TOML file.
RECIPE_ZIP = "recipe.zip"
GUIDE_FILE = "guide.pdf"
PREVIEW_FILE = "preview.png"
# Present only while a kit's files are being swapped, or after that was cut short.
JOURNAL_FILE = ".unfinished.json"
MAX_MANIFEST_BYTES = 4 * 1024 * 1024
FORMATS = ("stl", "step", "3mf", "png", "pdf")
PLATE_FAMILIES = ("prusa", "bambu")
# A plate lies deepest, as in 3mf/prusa/plate-1.3mf.
_DEEPEST_FILE = 3


SEAL_KEY = "seal"
# STEP files differ from run to run. Without their digests, the same recipe gives the same seal.
_UNSEALED = re.compile(rf'("(?:{SEAL_KEY}|step/[^"]*)": ")[0-9a-f]{{64}}'.encode())


def is_kit_folder(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file() or (folder / JOURNAL_FILE).is_file()


def kit_that_holds(file: Path) -> Path | None:
    """Return the folder of the kit that a file belongs to, if there is one."""
    return next(filter(is_kit_folder, file.parents[:_DEEPEST_FILE]), None)


def step_file(part: str) -> str:
    return f"step/{part}.step"


def plate_file(family: str, number: int) -> str:
    return f"3mf/{family}/plate-{number}.3mf"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_formats(formats: Iterable[str]) -> set[str]:
    typed = [formats] if isinstance(formats, str) else list(formats)
    unknown = [names.quote(name) for name in typed if not names.find(name, FORMATS)]
    refuse(Problem(Message("format.not_an_output", name=name, formats=FORMATS)) for name in unknown)
    return set(map(names.fold, typed))


def manifest_bytes(stored: Mapping[str, object]) -> bytes:
    return (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def seal_of(manifest: bytes) -> str:
    return digest(_UNSEALED.sub(rb"\1", manifest))


def sealed(stored: Mapping[str, object]) -> bytes:
    seal = seal_of(manifest_bytes({**stored, SEAL_KEY: ""}))
    return manifest_bytes({**stored, SEAL_KEY: seal})


def has_its_seal(manifest: bytes) -> bool:
    return f'"{SEAL_KEY}": "{seal_of(manifest)}"'.encode() in manifest
