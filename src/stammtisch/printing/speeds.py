"""How fast each class of printer is, and what a swap of filament costs. See docs/reference/printing.md."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

SpeedClass = Literal["fast", "quick", "moderate", "slow"]
Changer = Literal["ams", "mmu", "toolchanger"]


class Speeds(NamedTuple):
    """The mean speeds of a stock profile in mm/s, and the time that each travel and turn adds.

    `flow` is the most that the hot end melts, in mm³/s. A layer is slowed down to `least_layer_seconds`.
    """

    lines: float
    loop_seconds: float
    patch_seconds: float
    stroke_seconds: float
    start_seconds: float
    flow: float
    least_layer_seconds: float


class SwapCost(NamedTuple):
    """The time and the purged filament of one swap, and of each layer of the prime tower."""

    seconds: float
    mm3: float
    tower_seconds: float
    tower_mm2: float


# tests/platforms/fit_speeds.py fits these to the slicers. The last two of each row are not fitted.
SPEEDS: Mapping[SpeedClass, Speeds] = {
    "fast": Speeds(149, 0.41, 0.51, 0.114, 83, flow=24, least_layer_seconds=6),
    "quick": Speeds(97, 0.72, 0.63, 0.078, 111, flow=14, least_layer_seconds=12),
    "moderate": Speeds(39.9, 0.62, 1.2, 0.145, 141, flow=15, least_layer_seconds=12),
    "slow": Speeds(23.4, 1.52, 0.39, 0.142, 213, flow=15, least_layer_seconds=10),
}
SWAP_COSTS: Mapping[Changer, SwapCost] = {
    "ams": SwapCost(80, 325, 5, 125),
    "mmu": SwapCost(47, 100, 5, 125),
    "toolchanger": SwapCost(7, 20, 2.6, 100),
}
