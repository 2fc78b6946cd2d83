"""Arrange every copy of every part on as few plates as will do."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from stammtisch.base.sizes import Point
from stammtisch.kit.manifest import PartEntry, Plate, Spot
from stammtisch.kit.placements import Placement
from stammtisch.pipeline.filament_changes import filament_change
from stammtisch.pipeline.packing import SCORES, Packer, Score, Slot, has_room
from stammtisch.printing.areas import Area
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_MARGIN, PART_SPACING

# A footprint is a part with half of the spacing on every side, so it may come that much closer to an edge.
_FOOTPRINT_MARGIN = BED_MARGIN - PART_SPACING / 2
_SPOT_DECIMALS = 3


class _Copy(NamedTuple):
    id: str
    part: PartEntry


_Load = list[tuple[_Copy, Slot]]


def arrange(
    placements: Sequence[Placement], parts: Sequence[PartEntry], printer: Printer, process: Process
) -> tuple[Plate, ...]:
    """No one way of packing is best for every kit, so several are tried."""
    by_name = {part.name: part for part in parts}
    copies = [_Copy(each.id, by_name[each.part]) for each in placements]
    copies.sort(key=lambda copy: round(math.prod(copy.part.size[:2])), reverse=True)
    free = [area.grown(-_FOOTPRINT_MARGIN) for area in printer.free_areas()]
    bed = Area(0, 0, *printer.bed[:2])
    loads = min((_pack(copies, free, bed, score) for score in SCORES), key=len)
    return tuple(_plate(load, free, bed, process) for load in loads)


def _pack(copies: Sequence[_Copy], free: Sequence[Area], bed: Area, score: Score) -> list[_Load]:
    plates: list[tuple[Packer, _Load]] = []
    for copy in copies:
        width, depth = (side + PART_SPACING for side in copy.part.size[:2])
        for packer, load in plates:
            if slot := packer.add(width, depth):
                load.append((copy, slot))
                break
        else:
            packer = Packer(free, score)
            slot = packer.add(width, depth)
            if slot is None:
                # Only a forced kit gets here. Its part lies alone, and the checks say that it is too large.
                packer, slot = Packer([], score), Slot(bed, turned=False)
            plates.append((packer, [(copy, slot)]))
    return [load for _, load in plates]


def _plate(load: _Load, free: Sequence[Area], bed: Area, process: Process) -> Plate:
    shift = _towards_the_middle([slot.footprint for _, slot in load], free, bed)
    spots = []
    for copy, slot in load:
        x, y = (round(each, _SPOT_DECIMALS) for each in slot.footprint.shifted(*shift).middle)
        spots.append(Spot(id=copy.id, part=copy.part.name, x=x, y=y, turned=slot.turned))
    parts = [copy.part for copy, _ in load]
    return Plate(spots=tuple(spots), filament_change=filament_change(parts, process))


def _towards_the_middle(footprints: Sequence[Area], free: Sequence[Area], bed: Area) -> Point:
    """Beds are flattest and warmest in the middle. An excluded area may bar the way there."""
    lefts, fronts, rights, backs = zip(*footprints, strict=True)
    everything = Area(min(lefts), min(fronts), max(rights), max(backs))
    x, y = (wanted - present for wanted, present in zip(bed.middle, everything.middle, strict=True))
    for shift in ((x, y), (x, 0.0), (0.0, y)):
        if all(has_room(footprint.shifted(*shift), free) for footprint in footprints):
            return shift
    return 0.0, 0.0
