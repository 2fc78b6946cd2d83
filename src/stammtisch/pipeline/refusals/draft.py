"""Settings on trial."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from stammtisch.artwork.lettering import is_printable
from stammtisch.games import Game
from stammtisch.kit.plan import Plan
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
        declared = self.settings.declarations()
        return self.changed(**{name: declared[name].default for name in settings})

    @property
    def has_conflicts(self) -> bool:
        return any(self.settings.conflicts())

    @cached_property
    def plan(self) -> Plan:
        return with_accessories(self.game.plan(self.settings), self.settings)

    def fits_the_bed(self) -> bool:
        machine = self.settings.machine
        return all(machine.excess(part.bounds.size) <= 0 for part in self.plan.parts)

    def label_fits(self) -> bool:
        text, face = self.settings.label, self.plan.label_face
        return not text or (face is not None and is_printable(text, face, self.settings.process))
