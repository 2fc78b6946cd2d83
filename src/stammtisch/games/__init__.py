"""The games. Each file or folder here is one game, and is discovered without being registered.

A game has a class `Settings`, a function `plan(settings)` and optionally `guide(settings)`. In a folder
they are in `settings.py`, `plan.py` and `guide.py`. The first line of the class's docstring describes it.
"""

from __future__ import annotations

import importlib
import importlib.util
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from stammtisch.settings.common import GameSettings

if TYPE_CHECKING:
    from stammtisch.kit.guide import Guide
    from stammtisch.kit.plan import Plan


@dataclass(frozen=True)
class Game:
    name: str
    module: str
    is_folder: bool

    @property
    def settings(self) -> type[GameSettings]:
        settings: type[GameSettings] = self._import_member("Settings")
        return settings

    @property
    def summary(self) -> str:
        return (self.settings.__doc__ or "").partition("\n")[0]

    def plan(self, settings: GameSettings) -> Plan:
        plan: Plan = self._import_member("plan")(settings)
        return plan

    def guide(self, settings: GameSettings) -> Guide | None:
        write = self._import_member("guide")
        guide: Guide | None = write(settings) if write else None
        return guide

    def _import_member(self, name: str) -> Any:
        """Import a name from the game, or return None. Files load one by one, so that `--help` is quick."""
        module = f"{self.module}.{name.lower()}" if self.is_folder else self.module
        if importlib.util.find_spec(module) is None:
            return None
        return getattr(importlib.import_module(module), name, None)


@cache
def all_games() -> Mapping[str, Game]:
    found = sorted((module.name, module.ispkg) for module in pkgutil.iter_modules(__path__))
    games = (Game(name.replace("_", "-"), f"{__name__}.{name}", is_folder) for name, is_folder in found)
    return {game.name: game for game in games}
