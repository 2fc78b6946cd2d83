"""At which height a change of filament makes lettering stand out."""

import math
from collections.abc import Iterable, Sequence

from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.placements import Zone
from stammtisch.kit.plates import Plate
from stammtisch.printing.process import Process

_DECIMALS = 3


def colour_change(zones: Iterable[Zone], process: Process) -> tuple[float, float] | None:
    """The heights at which the floors of a part's letters and its surface get different filaments."""
    ranges = set()
    for zone in zones:
        if not zone.is_lettering:
            continue
        facing, middle = zone.matrix[2, 2:].tolist()
        if not math.isclose(abs(facing), 1):
            return None
        low, high = middle - process.letter_depth / 2, middle + process.letter_depth / 2
        # At least the surface's own layer must be on the other side of the change.
        if facing > 0:
            high -= process.layer_height
        else:
            low += process.layer_height
        ranges.add((round(low, _DECIMALS), round(high, _DECIMALS)))
    return ranges.pop() if len(ranges) == 1 else None


def with_filament_changes(
    plates: Sequence[Plate], parts: Sequence[PartEntry], process: Process
) -> tuple[Plate, ...]:
    """A change recolours its whole plate, so it must suit every part there, and its like elsewhere."""
    by_name = {part.name: part for part in parts}
    loads = [[by_name[spot.part] for spot in plate.spots] for plate in plates]
    heights = [
        _height_for_all(load, process) if len(plate.filaments) == 1 else None
        for plate, load in zip(plates, loads, strict=True)
    ]
    # Each plate that loses its change may take that of another with it.
    for _ in plates:
        plain = {
            part.kind for load, height in zip(loads, heights, strict=True) if not height for part in load
        }
        heights = [
            None if any(part.kind in plain for part in load) else height
            for load, height in zip(loads, heights, strict=True)
        ]
    return tuple(plate.changed(filament_change=height) for plate, height in zip(plates, heights, strict=True))


def _height_for_all(parts: Sequence[PartEntry], process: Process) -> float | None:
    ranges = [part.colour_change for part in parts if part.colour_change and not part.inlay]
    if len(ranges) < len(parts):
        return None
    lows, highs = zip(*ranges, strict=True)
    height = process.whole_layers(max(lows))
    return height if height <= min(highs) else None
