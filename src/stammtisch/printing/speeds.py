"""How fast each class of printer is, and what a swap of filament costs. docs/printing.md has the method."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

SpeedClass = Literal["fast", "quick", "moderate", "slow"]
Changer = Literal["ams", "mmu", "toolchanger"]


class Speeds(NamedTuple):
    """The mean speeds of a stock profile in mm/s, with its travel and acceleration, and its waits in s.

    `flow` is the most that the hot end melts, in mm³/s. A layer is slowed down to `least_layer_seconds`.
    """

    outer_walls: float
    inner_walls: float
    skin: float
    infill: float
    first_layer: float
    turn_seconds: float
    flow: float
    least_layer_seconds: float


class SwapCost(NamedTuple):
    """The time and the purged filament of one swap, and of each layer of the prime tower."""

    seconds: float
    mm3: float
    tower_seconds: float
    tower_mm2: float


# tests/platforms/fit_speeds.py fits these to the slicers. The last two of each row are the profile's own.
SPEEDS: Mapping[SpeedClass, Speeds] = {
    "fast": Speeds(150, 150, 150, 150, 50, 0.2, flow=24, least_layer_seconds=6),
    "quick": Speeds(120, 120, 120, 120, 40, 0.2, flow=14, least_layer_seconds=10),
    "moderate": Speeds(35, 60, 100, 100, 20, 0.2, flow=15, least_layer_seconds=15),
    "slow": Speeds(25, 25, 25, 40, 20, 0.2, flow=10, least_layer_seconds=10),
}
SWAP_COSTS: Mapping[Changer, SwapCost] = {
    "ams": SwapCost(90, 400, 5, 100),
    "mmu": SwapCost(50, 100, 5, 100),
    "toolchanger": SwapCost(10, 30, 5, 100),
}
