"""Printers, and whether a part fits one."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from stammtisch.base.sizes import Size
from stammtisch.printing.rules import BED_MARGIN

Rectangle = tuple[float, float, float, float]
DEFAULT_PRINTER = "generic"


class Printer(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str
    bed: Size
    excluded: tuple[Rectangle, ...] = ()

    @property
    def corner(self) -> tuple[float, float]:
        """How far the excluded area reaches from the bed's origin."""
        return (
            max((area[2] for area in self.excluded), default=0),
            max((area[3] for area in self.excluded), default=0),
        )

    def excess(self, size: Size, margin: float = BED_MARGIN) -> float:
        """By how much a part is too large, turned its best way and clear of the corner. Up to 0 fits."""
        width, depth, height = self.bed
        corner_x, corner_y = self.corner
        areas = (
            (width - corner_x - 2 * margin, depth - 2 * margin),
            (width - 2 * margin, depth - corner_y - 2 * margin),
        )
        flat = min(
            max(x - free_x, y - free_y) for free_x, free_y in areas for x, y in (size[:2], size[1::-1])
        )
        return round(max(flat, size[2] - height), 6)


@cache
def known_printers() -> Mapping[str, Printer]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: Printer(name=name, **entry) for name, entry in table.items()}
