"""What earlier builds left in a kit's folder, and which of it a new build may replace."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from stammtisch.base.errors import InputError
from stammtisch.base.reading import read_limited
from stammtisch.kit.assembly import Record
from stammtisch.kit.folder.files import MAX_MANIFEST_BYTES, RECIPE_FILE, SEAL_KEY, manifest_bytes, seal_of
from stammtisch.kit.manifest import Manifest

# A file's name in the kit, and the digest of its contents.
Version = tuple[str, str]


class _Count(Record):
    name: str
    quantity: int


class PreviousBuild(Record):
    """As much of the last build's kit.json as a rebuild needs."""

    generator: str
    files: Mapping[str, str]
    inputs: tuple[str, ...] = ()
    settings: Mapping[str, object] = {}
    parts: tuple[_Count, ...] = ()

    @property
    def replaceable(self) -> set[Version]:
        """A recipe that was built in place is the only copy of what it says."""
        return {(name, each) for name, each in self.files.items() if name not in self.inputs}


class Journal(Record):
    """What a build that is cut short leaves for the next. `kept` pairs files with their new names."""

    replaceable: tuple[Version, ...]
    kept: tuple[tuple[str, str], ...] = ()


def read_bytes(path: Path) -> bytes:
    """Nothing, if the file cannot be one of ours."""
    try:
        return read_limited(path, MAX_MANIFEST_BYTES)
    except InputError:
        return b""


def parse_previous_build(manifest: bytes) -> PreviousBuild | None:
    try:
        return PreviousBuild.model_validate(json.loads(manifest))
    except (ValueError, RecursionError):
        return None


def parse_journal(data: bytes) -> Journal | None:
    try:
        stored: Journal | list[Version] = TypeAdapter(Journal | list[Version]).validate_json(data)
    except ValidationError:
        return None
    if isinstance(stored, Journal):
        return stored
    # Release 0.1.0 wrote a bare list, in which the user's recipe looks like a generated one.
    return Journal(replaceable=tuple(version for version in stored if version[0] != RECIPE_FILE))


def is_untouched(manifest: bytes) -> bool:
    return f'"{SEAL_KEY}": "{seal_of(manifest)}"'.encode() in manifest


def may_be_untouched(manifest: bytes) -> bool:
    """Release 0.1.0 set no seal. An edit of its kit.json shows only in the layout or the keys."""
    stored = json.loads(manifest)
    has_known_keys = set(stored) == {*Manifest.model_fields, "inputs"}
    return has_known_keys and manifest_bytes(stored) == manifest
