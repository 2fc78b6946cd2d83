"""The parts of a kit or of a plate, in few words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from stammtisch.base.messages import Message, Words
from stammtisch.base.phrases import Phrases
from stammtisch.base.terms import PartName
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plates import Plate

_SHORTEST_RANGE = 3


class PartRow(NamedTuple):
    """A part, or a series with the size of its largest."""

    parts: Sequence[PartEntry]
    title: str
    quantity: str
    size: str
    grams: str


def by_kind(parts: Iterable[PartEntry]) -> dict[str, list[PartEntry]]:
    """Those of a series are listed together."""
    series: dict[str, list[PartEntry]] = defaultdict(list)
    for part in parts:
        series[part.kind].append(part)
    return series


def part_rows(manifest: Manifest, guide: Guide, phrases: Phrases) -> Iterator[PartRow]:
    for kind, parts in by_kind(manifest.printed_parts).items():
        count = parts[0].quantity
        yield PartRow(
            parts,
            title_of_kind(kind, guide, phrases),
            phrases("print.one_each", count=count) if parts[1:] else str(count),
            said_size(max((part.size for part in reversed(parts)), key=math.prod), phrases),
            phrases.number(round(sum(part.total_grams * part.quantity for part in parts), 1)),
        )


def said_size(size: Sequence[float], phrases: Phrases) -> str:
    return " × ".join(phrases.number(round(side, 1)) for side in size)


def part_title(part: PartEntry, guide: Guide, phrases: Phrases) -> str:
    return guide.part_names.get(part.name) or title_of_kind(part.kind, guide, phrases)


def title_of_kind(kind: str, guide: Guide, phrases: Phrases) -> str:
    return guide.part_names.get(kind) or str(phrases.table("parts").get(kind, kind))


def counted(name: Words, count: int) -> Words:
    return Message("listing.several", count=count, name=name) if count > 1 else name


def parts_on(plate: Plate, manifest: Manifest) -> list[Words]:
    """By their files' names. Single copies that follow each other in a series are given as a range."""
    counts = Counter(spot.part for spot in plate.spots)
    entries: list[Words] = []
    for (_, count), run in groupby(manifest.parts, key=lambda part: (part.kind, counts[part.name])):
        files = [PartName(part.name) for part in run]
        if count == 1 and len(files) >= _SHORTEST_RANGE:
            entries.append(Message("listing.range", first=files[0], last=files[-1]))
        elif count:
            entries += [counted(name, count) for name in files]
    return entries
