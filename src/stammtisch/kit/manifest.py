"""kit.json: all that the checks need besides the meshes."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.version import GENERATOR
from stammtisch.kit.assembly import MAX_ENTRIES, Assembly, Motion, Position, Record, Zone
from stammtisch.printing.printers import Printer

KIT_FORMAT = 1
_LEAST_SIDE = 0.01
Status = Literal["pass", "warn", "fail"]


class Finding(Record):
    """One measurement against its limit. Unless it passes, `message` says where and what to change."""

    name: str
    aspect: str = ""
    subject: str
    status: Status
    measured: float
    limit: float
    unit: str
    message: str = ""


class PartEntry(Record):
    name: str
    quantity: int
    stl: str
    step: str | None = None
    inlay: str | None = None
    bounds: tuple[Position, Position]
    colour: str = "#999999"
    grams: float = 0
    zones: Annotated[tuple[Zone, ...], Field(max_length=MAX_ENTRIES)] = ()
    balanced: bool = False
    colour_change: tuple[float, float] | None = None

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if min(self.size) < _LEAST_SIDE:
            raise ValueError("its bounds enclose nothing")
        return self

    @property
    def size(self) -> tuple[float, float, float]:
        x, y, z = (high - low for low, high in zip(*self.bounds, strict=True))
        return x, y, z


class Spot(Record):
    """Where a copy lies on a plate: the middle of its footprint, and whether it is turned by 90°."""

    id: str
    part: str
    x: float
    y: float
    turned: bool

    def matrix(self, part: PartEntry) -> Array:
        """From the part's coordinates to the bed's, which start at its corner."""
        (left, front, _), (right, back, _) = part.bounds
        centring = frames.move(-(left + right) / 2, -(front + back) / 2)
        return frames.move(self.x, self.y) @ frames.turn(90 if self.turned else 0) @ centring


class Plate(Record):
    spots: tuple[Spot, ...]
    filament_change: float | None = None

    def listing(self, name_of: Callable[[str], str] = str) -> str:
        counts = Counter(name_of(spot.part) for spot in self.spots)
        in_counting_order = sorted(
            counts, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(4), name)
        )
        return ", ".join(
            f"{counts[name]} × {name}" if counts[name] > 1 else name for name in in_counting_order
        )


class Manifest(Assembly):
    format: int = KIT_FORMAT
    generator: str = GENERATOR
    game: str = ""
    settings: Mapping[str, Any] = {}
    printer: Printer
    files: Mapping[str, str] = {}
    parts: Annotated[tuple[PartEntry, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
    plates: tuple[Plate, ...] = ()
    checks: tuple[Finding, ...] = ()

    @property
    def passed(self) -> bool:
        return all(finding.status != "fail" for finding in self.checks)

    @property
    def grams(self) -> float:
        return sum(part.grams * part.quantity for part in self.parts)

    def part(self, name: str) -> PartEntry:
        return next(part for part in self.parts if part.name == name)

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        parts = {part.name for part in self.parts}
        printed = {placement.id for placement in self.assembly}
        ids = printed | {item.id for item in self.bought}
        if len(parts) < len(self.parts) or len(ids) < len(self.assembly) + len(self.bought):
            raise ValueError("a part or an id is listed twice")
        motions = [joint for joint in self.joints if isinstance(joint, Motion)]
        unknown = {placement.part for placement in self.assembly} - parts
        unknown |= {name for joint in motions for name in (joint.moving, joint.fixed)} - printed
        unknown |= {name for pose in self.poses.values() for name in pose} - ids
        unknown |= {
            name for each in self.contents for name in (*each.items, *each.container, *each.lids)
        } - ids
        poses = [joint.pose for joint in motions] + [each.pose for each in self.contents]
        unknown |= set(filter(None, poses)) - set(self.poses)
        if unknown:
            raise ValueError(f"it refers to {min(unknown)!r}, which it does not list")
        return self
