"""The games. Each folder here is one, found by looking: nothing registers it.

A folder holds `settings.py` with a class `Settings`, `kit.py` with `build(settings)`, and optionally
`guide.py` with `guide(settings)`. The first line of the class's docstring describes the game.
"""

import importlib
import importlib.util
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from stammtisch.settings.common import GameSettings

if TYPE_CHECKING:
    from stammtisch.kit.guide import Guide
    from stammtisch.kit.plan import Kit


@dataclass(frozen=True)
class Game:
    name: str
    package: str

    @property
    def settings(self) -> type[GameSettings]:
        settings: type[GameSettings] = importlib.import_module(f"{self.package}.settings").Settings
        return settings

    @property
    def summary(self) -> str:
        return (self.settings.__doc__ or "").partition("\n")[0]

    def build(self, settings: GameSettings) -> "Kit":
        kit: Kit = importlib.import_module(f"{self.package}.plan").build(settings)
        return kit

    def guide(self, settings: GameSettings) -> "Guide":
        from stammtisch.kit.guide import Guide

        if importlib.util.find_spec(f"{self.package}.guide") is None:
            return Guide(title=self.name.replace("-", " ").capitalize())
        guide: Guide = importlib.import_module(f"{self.package}.guide").guide(settings)
        return guide


@cache
def all_games() -> Mapping[str, Game]:
    folders = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    games = (Game(folder.replace("_", "-"), f"{__name__}.{folder}") for folder in folders)
    return {game.name: game for game in games}
