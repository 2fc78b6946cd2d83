"""Arrange every copy of every part on as few plates as will do."""

import math
from collections.abc import Sequence
from typing import Any

from rectpack import GuillotineBssfSas, MaxRectsBaf, MaxRectsBl, MaxRectsBssf

from stammtisch.kit.assembly import Placement
from stammtisch.kit.manifest import PartEntry, Plate, Spot
from stammtisch.printing.printers import Printer
from stammtisch.printing.rules import BED_MARGIN, PART_SPACING, whole_layers

_PACKERS = (MaxRectsBl, MaxRectsBssf, MaxRectsBaf, GuillotineBssfSas)
# The packer is exact only in whole numbers.
_UNITS_PER_MM = 1000


def _units(length: float) -> int:
    return math.floor(round(length * _UNITS_PER_MM, 1))


def arrange(copies: Sequence[Placement], parts: Sequence[PartEntry], printer: Printer) -> tuple[Plate, ...]:
    """No one heuristic is best for every kit, so several are tried."""
    by_name = {part.name: part for part in parts}
    largest_first = sorted(copies, key=lambda copy: -round(math.prod(by_name[copy.part].size[:2])))
    packings = [_pack(packer, largest_first, by_name, printer) for packer in _PACKERS]
    return tuple(
        Plate(spots=_centred(spots, by_name, printer), filament_change=_filament_change(spots, by_name))
        for spots in min(packings, key=len)
    )


def _empty_bed(packer: Any, printer: Printer) -> Any:
    """Each footprint carries its spacing on two sides, so the bed gains one spacing too."""
    width, depth = (_units(side - 2 * BED_MARGIN + PART_SPACING) + 1 for side in printer.bed[:2])
    bed = packer(width, depth, rot=False)
    if all(printer.corner):
        bed.add_rect(*map(_units, printer.corner))  # Every packer starts in this corner.
    bed.rot = True
    return bed


def _pack(
    packer: Any, copies: Sequence[Placement], parts: dict[str, PartEntry], printer: Printer
) -> list[list[Spot]]:
    beds: list[tuple[Any, list[Spot]]] = []
    for copy in copies:
        width, depth = (_units(side + PART_SPACING) for side in parts[copy.part].size[:2])
        for bed, spots in [*beds, (_empty_bed(packer, printer), [])]:
            if found := bed.add_rect(width, depth):
                if not spots:
                    beds.append((bed, spots))
                x, y = (
                    BED_MARGIN + (start + side / 2) / _UNITS_PER_MM - PART_SPACING / 2
                    for start, side in ((found.x, found.width), (found.y, found.height))
                )
                spots.append(Spot(id=copy.id, part=copy.part, x=x, y=y, turned=found.width != width))
                break
        else:
            # Only a forced kit gets here. Its part lies alone, and the checks say that it is too large.
            alone = Spot(id=copy.id, part=copy.part, x=printer.bed[0] / 2, y=printer.bed[1] / 2, turned=False)
            beds.append((packer(1, 1), [alone]))
    return [spots for _, spots in beds]


def _centred(spots: list[Spot], parts: dict[str, PartEntry], printer: Printer) -> tuple[Spot, ...]:
    """Beds are flattest and warmest in the middle. Parts only move away from the excluded corner."""
    shifts = []
    for axis, side in enumerate(printer.bed[:2]):
        spans = [((spot.x, spot.y)[axis], parts[spot.part].size[axis ^ spot.turned] / 2) for spot in spots]
        low, high = min(at - half for at, half in spans), max(at + half for at, half in spans)
        shifts.append(max(0, (side - low - high) / 2))
    return tuple(
        spot.changed(x=round(spot.x + shifts[0], 3), y=round(spot.y + shifts[1], 3)) for spot in spots
    )


def _filament_change(spots: list[Spot], parts: dict[str, PartEntry]) -> float | None:
    """A height that shows the lettering of every lettered part on the plate, if there is one."""
    lettered = [
        parts[spot.part] for spot in spots if any(zone.kind == "lettering" for zone in parts[spot.part].zones)
    ]
    ranges = [part.colour_change for part in lettered if part.colour_change]
    if not ranges or len(ranges) < len(lettered):
        return None
    lowest, highest = max(low for low, _ in ranges), min(high for _, high in ranges)
    layers = whole_layers(lowest)
    return layers if layers <= highest else None
