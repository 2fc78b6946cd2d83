"""What earlier builds left in a kit's folder, and which of it a new build may replace."""

import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from stammtisch.base.errors import InputError
from stammtisch.base.files import read_limited
from stammtisch.joints.kinds import joint_kinds
from stammtisch.kit.files import MAX_MANIFEST_BYTES
from stammtisch.kit.manifest import Inventory, Manifest
from stammtisch.kit.migrations import from_journal_1
from stammtisch.kit.records import Record

# A file's name in the kit, and the digest of its contents.
Version = tuple[str, str]


@dataclass(frozen=True)
class PreviousBuild:
    """The last build's kit.json. `manifest` is None where only its inventory can be read."""

    inventory: Inventory
    manifest: Manifest | None

    @property
    def replaceable(self) -> set[Version]:
        """A recipe that was built in place is the only copy of what it says."""
        return {
            (name, each) for name, each in self.inventory.files.items() if name not in self.inventory.inputs
        }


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
