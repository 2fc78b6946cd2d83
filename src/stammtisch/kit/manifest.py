"""The schema of kit.json, by which it is written, checked and replaced."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from stammtisch.base.sizes import MAX_LENGTH, Point, exact
from stammtisch.base.version import GENERATOR
from stammtisch.kit.assembly import Assembly, Spare
from stammtisch.kit.files import digest, step_file, with_checksum
from stammtisch.kit.findings import Finding
from stammtisch.kit.joint import Joint, UnknownJoint
from stammtisch.kit.migrations import from_kit_json_1
from stammtisch.kit.records import MAX_ENTRIES, Placement, Plate, Position, Record, Zone
from stammtisch.printing.beds import Footprint
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import REFERENCE_PROCESS, Process

KIT_FORMAT = 2
_MIN_SIDE = 0.01
_GRAMS_IN_A_KILOGRAM = 1000
# These come first, because a person who opens the file looks for them.
_FIRST_KEYS = ("format", "generator", "game", "settings", "printer", "process", "minutes", "parts")


class PartEntry(Record):
    name: str
    role: str | None = None
    series: str | None = None
    quantity: int
    stl: str
    step: str | None = None
    inlay: str | None = None
    bounds: tuple[Position, Position]
    radius: float = MAX_LENGTH
    colour: str = "#999999"
    inlay_colour: str | None = None
    grams: float = 0
    inlay_grams: float | None = None
    zones: Annotated[tuple[Zone, ...], Field(max_length=MAX_ENTRIES)] = ()
    balanced: bool = False
    colour_change: tuple[float, float] | None = None
    colour_change_grams: float | None = None

    @model_validator(mode="after")
    def _validate_size(self) -> Self:
        if min(self.size) < _MIN_SIDE:
            raise ValueError("its bounds enclose nothing")
        return self

    @property
    def kind(self) -> str:
        """The id under which the part is named and listed: its series, or else its name."""
        return self.series or self.name

    @property
    def number_in_series(self) -> str:
        return self.name.removeprefix(f"{self.series}-")

    @property
    def mesh_files(self) -> tuple[str, ...]:
        """The path of the part's STL file, followed by its inlay's if it has one."""
        return (self.stl, self.inlay) if self.inlay else (self.stl,)

    @property
    def size(self) -> tuple[float, float, float]:
        x, y, z = (high - low for low, high in zip(*self.bounds, strict=True))
        return x, y, z

    @property
    def middle(self) -> Point:
        """The middle of the part's footprint."""
        (left, front, _), (right, back, _) = self.bounds
        return (left + right) / 2, (front + back) / 2

    @property
    def footprint(self) -> Footprint:
        width, depth, _ = self.size
        return Footprint.smaller_of(exact(width), exact(depth), self.radius)

    @property
    def lettering(self) -> tuple[Zone, ...]:
        return tuple(zone for zone in self.zones if zone.is_lettering)

    @property
    def colours(self) -> tuple[str, ...]:
        """The colour of the body, followed by that of the inlay if there is one."""
        return (self.colour, self.inlay_colour) if self.inlay_colour else (self.colour,)

    def colours_of(self, copy: Placement) -> tuple[str, ...]:
        own = (copy.colour, copy.inlay_colour)
        return tuple(colour or parts for colour, parts in zip(own, self.colours, strict=False))

    @property
    def total_grams(self) -> float:
        return self.grams + (self.inlay_grams or 0)


class Inventory(Record):
    """A kit's origin and list of files, which a rebuild can read even if the rest of kit.json is damaged."""

    format: int = KIT_FORMAT
    generator: str = GENERATOR
    game: str = ""
    settings: Mapping[str, Any] = {}
    files: Mapping[str, str] = {}
    inputs: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _upgrade_format(cls, stored: object) -> object:
        if isinstance(stored, dict) and stored.get("format") == 1:
            return from_kit_json_1(stored) | {"format": KIT_FORMAT}
        return stored


class Manifest(Inventory, Assembly):
    """The whole contents of kit.json."""

    printer: Printer
    process: Process = REFERENCE_PROCESS
    parts: Annotated[tuple[PartEntry, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
    plates: tuple[Plate, ...] = ()
    checks: tuple[Finding, ...] = ()
    unknown_joints: Annotated[tuple[UnknownJoint, ...], Field(max_length=MAX_ENTRIES, exclude=True)] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], kinds: Sequence[type[Joint]]) -> Self:
        """Validate the contents of a kit.json. A joint of none of these kinds is set aside as unknown."""

        def is_unknown(entry: object) -> bool:
            return isinstance(entry, Mapping) and not any(kind.reads(entry) for kind in kinds)

        if isinstance(joints := stored.get("joints"), list):
            known, unknown = list(filterfalse(is_unknown, joints)), list(filter(is_unknown, joints))
            stored = {**stored, "joints": known, "unknown_joints": unknown}
        return cls.model_validate(stored, context=kinds)

    @property
    def passed(self) -> bool:
        return all(finding.status != "fail" for finding in self.checks)

    @property
    def printed_parts(self) -> list[PartEntry]:
        """The parts other than spares."""
        return [part for part in self.parts if part.quantity]

    @property
    def grams(self) -> float:
        """The weight of the parts, and of what is purged while they print."""
        purged = sum(plate.total_purged_grams for plate in self.plates)
        return sum(part.total_grams * part.quantity for part in self.parts) + purged

    @property
    def minutes(self) -> int:
        """The print time of all plates. If the printer's speed is unknown, this is the slow end."""
        return sum(plate.minutes for plate in self.plates)

    @property
    def cost(self) -> float | None:
        """The cost of the filament, if its price is known."""
        price: float | None = self.settings.get("filament_price")
        return None if price is None else price * self.grams / _GRAMS_IN_A_KILOGRAM

    @property
    def has_chosen_colours(self) -> bool:
        """Whether the colours mean certain filaments. If not, the pictured one stands for any spool."""
        return bool(self.settings.get("colour")) or len({part.colour for part in self.parts}) > 1

    def finding(self, subject: str, name: str, aspect: str) -> Finding | None:
        wanted = (subject, name, aspect)
        return next((each for each in self.checks if (each.subject, each.name, each.aspect) == wanted), None)

    def part(self, name: str) -> PartEntry:
        return next(part for part in self.parts if part.name == name)

    def parts_of(self, ids: Iterable[str]) -> list[str]:
        """Return the names of the parts that these ids are copies of."""
        wanted = set(ids)
        copied = {copy.part for copy in self.assembly if copy.id in wanted}
        return [part.name for part in self.parts if part.name in copied]

    def with_files(self, files: Mapping[str, bytes], inputs: Iterable[str]) -> Self:
        """Return a copy that lists these files and their digests. `inputs` are those it was built from."""
        steps = ((part, step_file(part.name)) for part in self.parts)
        parts = [part.changed(step=step) if step in files else part for part, step in steps]
        digests = {path: digest(data) for path, data in sorted(files.items())}
        return self.changed(parts=parts, files=digests, inputs=tuple(inputs))

    def to_bytes(self) -> bytes:
        stored = self.model_dump(mode="json", exclude_none=True)
        return with_checksum(dict.fromkeys(_FIRST_KEYS) | stored | {"minutes": self.minutes})

    @model_validator(mode="after")
    def _validate_references(self) -> Self:
        parts = {part.name for part in self.parts}
        printed = {placement.id for placement in self.assembly}
        ids = printed | {item.id for item in self.bought}
        if len(parts) < len(self.parts) or len(ids) < len(self.assembly) + len(self.bought):
            raise ValueError("a part or an id is listed twice")
        unknown = {placement.part for placement in self.assembly} - parts
        unknown |= {name for joint in self.joints for name in (joint.moving, joint.fixed)} - printed
        unknown |= {name for pose in self.poses.values() for name in pose} - ids
        unknown |= {name for each in self.contents for name in each.ids} - ids
        poses = [joint.pose for joint in self.joints] + [each.pose for each in self.contents]
        unknown |= set(filter(None, poses)) - set(self.poses)
        unknown |= {spare.part for spare in self.spares} - parts
        if unknown:
            raise ValueError(f"it refers to {min(unknown)!r}, which it does not list")
        if not all(map(self._is_valid_spare, self.spares)):
            raise ValueError("a spare replaces something other than a screw lid")
        return self

    def _is_valid_spare(self, spare: Spare) -> bool:
        """Say whether a spare replaces the moving half of one joint that takes spares, and nothing else.

        The replaced copy may be a lid, but neither a container nor an item in one.
        """
        joints = [joint for joint in self.joints if spare.replaces in (joint.moving, joint.fixed)]
        if len(joints) != 1 or not joints[0].takes_spares or joints[0].fixed == spare.replaces:
            return False
        is_held = any(spare.replaces in (*each.items, *each.container) for each in self.contents)
        return not is_held and spare.part not in self.matrices()
