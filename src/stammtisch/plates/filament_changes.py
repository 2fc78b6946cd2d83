"""Lettering in a colour of its own with one spool at a time: a few layers print in another filament."""

import math
from collections.abc import Iterable, Sequence

from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.records import FilamentChange, Plate, Zone
from stammtisch.printing.process import Process
from stammtisch.printing.rules import SLICING_DOUBT

# The heights between which a part prints in the lettering's colour.
Band = tuple[float, float]

# With less, the filament behind would show through.
_COVERING_LAYERS = 2
_COVERING_THICKNESS = 0.4


def lettering_band(zones: Iterable[Zone], process: Process) -> Band | None:
    """Return the layers that show in a part's letters, or None unless all letters lie level at one height."""
    bands = {_band_of(zone, process) for zone in zones if zone.is_lettering}
    return bands.pop() if len(bands) == 1 else None


def _band_of(zone: Zone, process: Process) -> Band | None:
    facing, middle = zone.matrix[2, 2:].tolist()
    if not math.isclose(abs(facing), 1):
        return None
    depth, layer = process.letter_depth, process.layer_height
    floor = middle - facing * depth / 2
    behind = max(_COVERING_THICKNESS, _COVERING_LAYERS * layer)
    # Another first layer would shift all others, so the band reaches one layer into letters that have three.
    inside = min(layer, depth - _COVERING_LAYERS * layer)
    low, high = sorted((floor - facing * behind, floor + facing * inside))
    return process.printed_height(low - SLICING_DOUBT), process.printed_height(high + SLICING_DOUBT)


def needed_band(part: PartEntry, body: str, lettering: str | None) -> Band | None:
    """Return a part's band if it needs one, in a body of this colour, to get the lettering's colour."""
    return None if part.inlay or lettering in (None, body) else part.colour_change


def with_filament_changes(
    plates: Sequence[Plate], parts: Sequence[PartEntry], lettering: str | None, process: Process
) -> tuple[Plate, ...]:
    """Add the changes to the colour that the user named for lettering, and back.

    A change recolours its whole plate, so it must suit every part there, and the like parts on other plates.
    """
    if lettering is None:
        return tuple(plates)
    by_name = {part.name: part for part in parts}
    loads = [[by_name[spot.part] for spot in plate.spots] for plate in plates]
    bands = [_band_for_all(plate, load, lettering) for plate, load in zip(plates, loads, strict=True)]
    # Each plate that loses its changes may take those of another with it.
    for _ in plates:
        plain = {
            part.kind
            for plate, load, band in zip(plates, loads, bands, strict=True)
            for spot, part in zip(plate.spots, load, strict=True)
            if not band and plate.colours_of(spot)[0] != lettering
        }
        bands = [
            None if any(part.kind in plain for part in load) else band
            for load, band in zip(loads, bands, strict=True)
        ]
    return tuple(
        plate.changed(filament_changes=_changes(band, plate, load, lettering, process)) if band else plate
        for plate, load, band in zip(plates, loads, bands, strict=True)
    )


def _band_for_all(plate: Plate, parts: Sequence[PartEntry], lettering: str) -> Band | None:
    body, *others = plate.filaments.values()
    bands = {needed_band(part, body, lettering) for part in parts}
    return bands.pop() if len(bands) == 1 and not others else None


def _changes(
    band: Band, plate: Plate, parts: Sequence[PartEntry], lettering: str, process: Process
) -> list[FilamentChange]:
    (body,) = plate.filaments.values()
    top = process.printed_height(max(part.size[2] for part in parts) + SLICING_DOUBT)
    changes = zip(band, (lettering, body), strict=True)
    return [FilamentChange(height=height, colour=colour) for height, colour in changes if height < top]
