"""At which height a change of filament makes lettering stand out."""

import math
from collections.abc import Iterable, Sequence

from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.placements import Zone
from stammtisch.printing.process import Process

_DECIMALS = 3


def colour_change(zones: Iterable[Zone], process: Process) -> tuple[float, float] | None:
    """The heights at which the floors of a part's letters and its surface get different filaments."""
    ranges = set()
    for zone in zones:
        if zone.kind != "lettering":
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


def filament_change(parts: Sequence[PartEntry], process: Process) -> float | None:
    """A height that shows the lettering of every lettered part on the plate, if there is one."""
    lettered = [part for part in parts if any(zone.kind == "lettering" for zone in part.zones)]
    ranges = [part.colour_change for part in lettered if part.colour_change]
    if not ranges or len(ranges) < len(lettered):
        return None
    lows, highs = zip(*ranges, strict=True)
    height = process.whole_layers(max(lows))
    return height if height <= min(highs) else None
