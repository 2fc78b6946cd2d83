"""Estimate how long a plate prints, how often it swaps filament, and what that purges."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from stammtisch.kit.records import Plate
from stammtisch.measuring.meshes import Bodies
from stammtisch.plates.layers import Layers, layers_of
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import Process
from stammtisch.printing.speeds import SPEEDS, SWAP_COSTS, Speeds

_MINUTE = 60
# A slicer does not slow a small layer below this speed, in mm/s.
_LEAST_SPEED = 15.0
# A layer with less line than this, in mm, is empty but for rounding.
_LEAST_LINE = 0.5


def timed(plate: Plate, meshes: Bodies, printer: Printer, process: Process) -> Plate:
    """Return the plate with its print time, its swaps and their purge. Of a range, `minutes` is the end."""
    by_extruder = layers_by_extruder(plate, meshes, process)
    swaps = _swaps(by_extruder)
    cost = SWAP_COSTS[printer.changer]
    tower_layers = swaps[-1][0] + 1 if swaps else 0
    swapping = len(swaps) * cost.seconds + tower_layers * cost.tower_seconds
    purged_mm3 = len(swaps) * cost.mm3 + tower_layers * cost.tower_mm2 * process.layer_height

    layers = added(list(by_extruder.values()))
    classes = [SPEEDS[printer.speed]] if printer.speed else SPEEDS.values()
    minutes = [round((printing_seconds(layers, each, process) + swapping) / _MINUTE) or 1 for each in classes]
    purged = dict.fromkeys(sorted(extruder for _, extruder in swaps), 0.0)
    for _, extruder in swaps:
        purged[extruder] += purged_mm3 / len(swaps) * process.grams_per_mm3
    return plate.changed(
        minutes=max(minutes),
        least_minutes=None if printer.speed else min(minutes),
        swaps=len(swaps),
        swap_minutes=round(swapping / _MINUTE),
        purged_grams={plate.filaments[extruder]: round(grams, 2) for extruder, grams in purged.items()},
    )


def layers_by_extruder(plate: Plate, meshes: Bodies, process: Process) -> dict[int, Layers]:
    bodies = defaultdict(list)
    for spot in plate.spots:
        for mesh, extruder in zip(meshes[spot.part], spot.extruders, strict=True):
            bodies[extruder].append(layers_of(mesh, process))
    return {extruder: added(each) for extruder, each in sorted(bodies.items())}


def added(bodies: Sequence[Layers]) -> Layers:
    """Return the layers of bodies that print together."""
    total = np.zeros((len(Layers._fields), max(len(each.lines) for each in bodies)))
    for each in bodies:
        total[:, : len(each.lines)] += each
    return Layers(*total)


def printing_seconds(layers: Layers, speeds: Speeds, process: Process) -> float:
    """Return the time for these layers, without any swap of filament."""
    melted = speeds.flow / (process.bead_pitch * process.layer_height)
    seconds = layers.lines / min(speeds.lines, melted)
    seconds += layers.loops * speeds.loop_seconds + layers.patches * speeds.patch_seconds
    seconds += layers.skin_strokes * speeds.stroke_seconds
    slowed = np.minimum(speeds.least_layer_seconds, layers.lines / _LEAST_SPEED)
    return speeds.start_seconds + float(np.maximum(seconds, slowed).sum())


def _swaps(by_extruder: Mapping[int, Layers]) -> list[tuple[int, int]]:
    """List each swap's layer and new extruder. A layer starts with the filament that ended the one below."""
    in_layer = defaultdict(list)
    for extruder, layers in by_extruder.items():
        for layer in np.flatnonzero(layers.lines > _LEAST_LINE).tolist():
            in_layer[layer].append(extruder)
    order: list[tuple[int, int]] = []
    for layer, extruders in sorted(in_layer.items()):
        loaded = order[-1][1] if order else None
        order += [(layer, each) for each in sorted(extruders, key=lambda each: each != loaded)]
    return [now for before, now in pairwise(order) if now[1] != before[1]]
