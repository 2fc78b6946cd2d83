"""Settings on trial."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from stammtisch.artwork.inscription import Inscription
from stammtisch.base.errors import Problem
from stammtisch.games import Game
from stammtisch.kit.pips import pip_rim
from stammtisch.kit.plan import Part, Plan
from stammtisch.pipeline.accessories import with_accessories
from stammtisch.settings.common import GameSettings


@dataclass(frozen=True)
class Draft:
    """Only a draft without conflicts has a plan."""

    game: Game
    settings: GameSettings

    def changed(self, **changes: object) -> "Draft":
        return Draft(self.game, self.settings.changed(**changes))

    def with_defaults(self, settings: Iterable[str]) -> "Draft":
        """A problem that any game can have may depend on a setting that this one lacks."""
        declared = self.settings.declarations()
        return self.changed(**{name: declared[name].default for name in settings if name in declared})

    @property
    def conflicts(self) -> list[Problem]:
        return [*self.settings.common_conflicts(), *self.settings.conflicts()]

    @cached_property
    def plan(self) -> Plan:
        return with_accessories(self.game.plan(self.settings), self.settings)

    def excess(self, part: Part) -> float:
        return self.settings.machine.excess(part.bounds.size, radius=part.bounds.radius)

    def fits_the_bed(self) -> bool:
        return all(self.excess(part) <= 0 for part in self.plan.parts)

    def illegible_parts(self) -> list[Part]:
        process = self.settings.process
        return [part for part in self.plan.parts if part.mark and not part.mark.is_legible(process)]

    def pips_fit(self) -> bool:
        dice = self.plan.dice
        return not (dice and dice.printed) or pip_rim(dice.edge) >= self.settings.process.min_wall

    def suits_the_nozzle(self) -> bool:
        return self.pips_fit() and not self.illegible_parts()

    def inscriptions(self, setting: str | None = None) -> list[Inscription]:
        """Those whose text comes from this setting, or else all."""
        found = (part.inscription for part in self.plan.parts if part.inscription)
        return [each for each in found if setting in (None, each.setting)]

    def cramped_settings(self) -> set[str]:
        """Those whose text has no room on its face, or whose face has none for the logo."""
        return {each.setting for each in self.inscriptions() if not each.has_room}
