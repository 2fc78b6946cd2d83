"""Printers, and whether a part fits one."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from stammtisch.base.sizes import Size, exact
from stammtisch.printing.areas import Area, Rectangle, without
from stammtisch.printing.rules import BED_MARGIN

DEFAULT_PRINTER = "generic"


_MOST_EXCLUDED_AREAS = 20
Excluded = Annotated[tuple[Rectangle, ...], Field(max_length=_MOST_EXCLUDED_AREAS)]


class Printer(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str
    bed: Size
    excluded: Excluded = ()

    def free_areas(self) -> list[Area]:
        """The largest rectangles of the bed that keep off all excluded areas."""
        free = [Area(0, 0, *self.bed[:2])]
        for corners in self.excluded:
            free = without(free, Area.between(corners))
        return free

    def excess(self, size: Size, margin: float = BED_MARGIN) -> float:
        """By how much a part is too large in its best place, turned its best way. Up to 0 fits."""
        width, depth, height = size
        excesses = []
        for area in self.free_areas():
            room = area.grown(-margin)
            excesses.append(max(width - room.width, depth - room.depth))
            excesses.append(max(depth - room.width, width - room.depth))
        on_the_bed = min(excesses, default=max(width, depth))
        return exact(max(on_the_bed, height - self.bed[2]))


@cache
def known_printers() -> Mapping[str, Printer]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: Printer(name=name, **entry) for name, entry in table.items()}
