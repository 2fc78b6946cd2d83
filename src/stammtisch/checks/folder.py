"""Read a kit from disk without trusting it: nothing outside its folder, and nothing past the limits."""

import json
import os
from pathlib import Path, PureWindowsPath

from pydantic import ValidationError

from stammtisch.checks import effort
from stammtisch.checks.stl import parse_stl
from stammtisch.core.assembly import MAX_LENGTH
from stammtisch.core.errors import InputError, Problem, refuse
from stammtisch.core.kitfolder import JOURNAL_FILE, MANIFEST_FILE, MAX_MANIFEST_BYTES, digest
from stammtisch.core.manifest import KIT_FORMAT, Manifest
from stammtisch.core.mesh import Mesh
from stammtisch.core.names import quote
from stammtisch.core.textfile import decode, read_limited
from stammtisch.core.values import format_objection

MAX_STL_BYTES = 50 * 1024 * 1024
MAX_KIT_BYTES = 4 * MAX_STL_BYTES
_AGAIN = "Build the kit again."


def read_manifest(folder: Path) -> Manifest:
    if (folder / JOURNAL_FILE).exists():
        raise InputError(f"The last build of {folder} was cut short, so its files may be mixed. {_AGAIN}")
    if not (folder / MANIFEST_FILE).exists():
        raise InputError(
            f"{folder} holds no {MANIFEST_FILE}. Name a kit's own folder, such as output/schocken."
        )
    path = _inside(folder, MANIFEST_FILE)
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


def read_meshes(folder: Path, manifest: Manifest) -> tuple[dict[str, Mesh], frozenset[str]]:
    """Each part's mesh as it is on disk, and which were edited. All faulty files are reported at once."""
    files: dict[str, bytes] = {}
    problems: list[Problem] = []
    for part in manifest.parts:
        try:
            files[part.name] = read_limited(_inside(folder, part.stl), MAX_STL_BYTES)
        except InputError as error:
            problems += error.problems
        if sum(map(len, files.values())) > MAX_KIT_BYTES:
            raise InputError(
                f"The meshes of {folder} exceed the limit of {MAX_KIT_BYTES >> 20} MiB. Export them coarser."
            )
    effort.spend(points=sum(map(len, files.values())))
    meshes, edited = {}, set()
    for name, data in files.items():
        file = manifest.part(name).stl
        if mesh := parse_stl(data):
            meshes[name] = mesh
        else:
            cause = f"is cut short, empty or not an STL file, or reaches past {MAX_LENGTH} mm"
            problems.append(Problem(f"{folder / file} {cause}. Export it again, or rebuild the kit."))
        if digest(data) != manifest.files.get(file):
            edited.add(name)
    refuse(problems)
    return meshes, frozenset(edited)


def read_optional(folder: Path, name: str) -> bytes | None:
    """A file that a kit can do without."""
    path = _inside(folder, name)
    if not os.path.lexists(path):
        return None
    data = read_limited(path, MAX_STL_BYTES)
    effort.spend(points=len(data))
    return data


def _inside(folder: Path, name: str) -> Path:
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
