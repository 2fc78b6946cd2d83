"""Read a kit's folder without trusting it: nothing outside it, and nothing past the limits."""

import json
from pathlib import Path, PureWindowsPath

from pydantic import ValidationError

from stammtisch.base.errors import InputError
from stammtisch.base.names import quote
from stammtisch.base.numerals import format_objection
from stammtisch.base.reading import decode, read_limited
from stammtisch.kit.folder.files import JOURNAL_FILE, MANIFEST_FILE, MAX_MANIFEST_BYTES
from stammtisch.kit.manifest import KIT_FORMAT, Manifest

_AGAIN = "Build the kit again."


def read_manifest(folder: Path) -> Manifest:
    if (folder / JOURNAL_FILE).exists():
        raise InputError(f"The last build of {folder} was cut short, so its files may be mixed. {_AGAIN}")
    if not (folder / MANIFEST_FILE).exists():
        raise InputError(
            f"{folder} holds no {MANIFEST_FILE}. Name a kit's own folder, such as output/schocken."
        )
    path = path_inside(folder, MANIFEST_FILE)
    text = decode(read_limited(path, MAX_MANIFEST_BYTES), str(path))
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged or cut short: {error}. {_AGAIN}") from None
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError(f"{path} was not written by Stammtisch. Name a kit's own folder.")
    if objection := format_objection(stored["format"], KIT_FORMAT):
        raise InputError(f"{path}: format {quote(stored['format'])} {objection}")
    try:
        # Stored verdicts are not even read.
        return Manifest.model_validate(stored | {"format": KIT_FORMAT, "checks": []})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the kit"
        raise InputError(f"{path} is damaged: {quote(where)}: {first['msg']}. {_AGAIN}") from None


def path_inside(folder: Path, name: str) -> Path:
    """The file's path, unless its name or a link leads out of the folder."""
    try:
        stays = not PureWindowsPath(name).anchor and (folder / name).resolve().is_relative_to(
            folder.resolve()
        )
    except (OSError, ValueError, RuntimeError):
        stays = False
    if not stays:
        raise InputError(
            f"{quote(name)} lies outside the kit's folder {folder} and is not read. Put the file inside."
        )
    return folder / name
