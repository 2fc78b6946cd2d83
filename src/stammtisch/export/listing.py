"""The parts on a plate, in few words."""

from collections import Counter
from itertools import groupby

from stammtisch.base.messages import Message, Words
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.plates import Plate

_SHORTEST_RANGE = 3


def counted(name: Words, count: int) -> Words:
    return Message("listing.several", count=count, name=name) if count > 1 else name


def parts_on(plate: Plate, manifest: Manifest) -> list[Words]:
    """By their files' names. Single copies that follow each other in a series are given as a range."""
    counts = Counter(spot.part for spot in plate.spots)
    entries: list[Words] = []
    for (_, count), run in groupby(manifest.parts, key=lambda part: (part.kind, counts[part.name])):
        files = [part.name for part in run]
        if count == 1 and len(files) >= _SHORTEST_RANGE:
            entries.append(Message("listing.range", first=files[0], last=files[-1]))
        elif count:
            entries += [counted(name, count) for name in files]
    return entries
