"""Read a kit's folder without trusting it: nothing outside it, and nothing past the limits."""

import json
import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from pydantic import TypeAdapter, ValidationError

from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.files import decode, format_version_refusal, read_limited
from stammtisch.base.messages import Message
from stammtisch.base.names import quote, read_count
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.joints.kinds import joint_kinds
from stammtisch.kit.files import JOURNAL_FILE, MANIFEST_FILE, MAX_MANIFEST_BYTES, digest, enclosing_kit
from stammtisch.kit.manifest import KIT_FORMAT, Inventory, Manifest
from stammtisch.kit.migrations import from_journal_1
from stammtisch.kit.records import Record
from stammtisch.measuring import budget
from stammtisch.measuring.mesh_files import MAX_STL_BYTES, parse_stl
from stammtisch.measuring.meshes import Mesh

MAX_KIT_BYTES = 4 * MAX_STL_BYTES

# A file's name in the kit, and the digest of its contents.
Version = tuple[str, str]


def read_manifest(folder: Path) -> Manifest:
    if (folder / JOURNAL_FILE).exists():
        raise InputError(Message("folder.unfinished", folder=folder))
    if not (folder / MANIFEST_FILE).exists():
        raise InputError(why_no_kit(folder))
    path = path_inside(folder, MANIFEST_FILE)
    text = decode(read_limited(path, MAX_MANIFEST_BYTES), str(path)).text
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(Message("folder.not_json", path=path, cause=str(error))) from None
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError(Message("folder.foreign", path=path))
    if objection := format_version_refusal(f"{path}: format", stored["format"], KIT_FORMAT):
        raise InputError(objection)
    # The stored findings are not trusted, so they are not even read.
    stored |= {"format": read_count(stored["format"]), "checks": []}
    try:
        return Manifest.from_json(stored, joint_kinds())
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the kit"
        raise InputError(Message("folder.damaged", path=path, key=quote(where), cause=first["msg"])) from None


def why_no_kit(path: Path) -> Message:
    """Return a message that explains why a path is not a kit's folder."""
    if not os.path.lexists(path):
        return Message("folder.missing", folder=path)
    if not path.is_file():
        return Message("folder.not_a_kit", folder=path)
    if path.suffix.lower() == ".zip":
        return Message("folder.is_a_zip", path=path)
    if kit := enclosing_kit(path):
        return Message("folder.is_in_a_kit", path=path, folder=kit)
    return Message("folder.is_a_file", path=path)


def path_inside(folder: Path, name: str) -> Path:
    """Return the path of a file in the folder. Refuse a name or a link that leads out of it."""
    try:
        is_absolute = PureWindowsPath(name).anchor
        stays = not is_absolute and (folder / name).resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        stays = False
    if not stays:
        raise InputError(Message("folder.outside", name=quote(name), folder=folder))
    return folder / name


def read_meshes(folder: Path, manifest: Manifest) -> tuple[dict[str, Mesh], frozenset[str]]:
    """Return each part's mesh from disk, and the names of the edited parts. Report all bad files at once."""
    files: dict[str, bytes] = {}
    problems: list[Problem] = []
    for part in manifest.parts:
        try:
            files[part.name] = read_limited(path_inside(folder, part.stl), MAX_STL_BYTES)
        except InputError as error:
            problems += error.problems
        if sum(map(len, files.values())) > MAX_KIT_BYTES:
            raise InputError(Message("folder.meshes_too_large", folder=folder, mib=MAX_KIT_BYTES >> 20))
    budget.extend_for_meshes(sum(map(len, set(files.values()))))
    # Pieces of a board may be alike, and are then measured once.
    parsed = {data: parse_stl(data) for data in set(files.values())}
    meshes, edited = {}, set()
    for name, data in files.items():
        file = manifest.part(name).stl
        if (mesh := parsed[data]) is not None:
            meshes[name] = mesh
        else:
            problems.append(Problem(Message("folder.not_an_stl", path=folder / file, length=MAX_LENGTH)))
        if digest(data) != manifest.files.get(file):
            edited.add(name)
    refuse(problems)
    return meshes, frozenset(edited)


def read_optional(folder: Path, name: str) -> bytes | None:
    """Return the bytes of a file that a kit can do without, or None if it is missing."""
    path = path_inside(folder, name)
    if not os.path.lexists(path):
        return None
    data = read_limited(path, MAX_STL_BYTES)
    budget.spend(points=len(data))  # kit.json may name one large file many times.
    return data


@dataclass(frozen=True)
class PreviousBuild:
    """The last build's kit.json. `manifest` is None where only its inventory can be read."""

    inventory: Inventory
    manifest: Manifest | None

    @property
    def replaceable(self) -> set[Version]:
        """The files that the build wrote, less its inputs: a recipe built in place is the only copy."""
        files, inputs = self.inventory.files, self.inventory.inputs
        return {(name, each) for name, each in files.items() if name not in inputs}


class Journal(Record):
    """The record that an interrupted build leaves for the next. `kept` pairs files with their new names."""

    replaceable: tuple[Version, ...]
    kept: tuple[tuple[str, str], ...] = ()


def read_or_empty(path: Path) -> bytes:
    """Return a small file's bytes, or none if it is unreadable or too large to be one of ours."""
    try:
        return read_limited(path, MAX_MANIFEST_BYTES)
    except InputError:
        return b""


def parse_previous_build(data: bytes) -> PreviousBuild | None:
    try:
        stored = json.loads(data)
        inventory = Inventory.model_validate(stored)
    except (ValueError, RecursionError):
        return None
    if not {"generator", "files"} <= inventory.model_fields_set:
        return None
    try:
        return PreviousBuild(inventory, Manifest.from_json(stored, joint_kinds()))
    except ValidationError:
        return PreviousBuild(inventory, None)


def parse_journal(data: bytes) -> Journal | None:
    try:
        stored: Journal | list[Version] = TypeAdapter(Journal | list[Version]).validate_json(data)
    except ValidationError:
        return None
    return stored if isinstance(stored, Journal) else Journal(**from_journal_1(stored))
