"""Try settings without making a solid, and search for the changes that would make refused ones work."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from stammtisch.artwork.inscription import Inscription
from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change
from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact
from stammtisch.games import Game
from stammtisch.kit.pips import pip_rim
from stammtisch.kit.plan import Part, Plan
from stammtisch.pipeline.accessories import with_accessories
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration

Goal = Callable[["Candidate"], bool]
# A suggested way out of a problem: one change, or a message with several changes or with none.
Way = Change | Message


@dataclass(frozen=True)
class Candidate:
    """A game with settings to try out. `plan` may be used only if there are no `conflicts`."""

    game: Game
    settings: GameSettings

    def changed(self, **changes: object) -> "Candidate":
        return Candidate(self.game, self.settings.changed(**changes))

    def with_defaults(self, settings: Iterable[str]) -> "Candidate":
        """Return a copy with these settings at their defaults. Names that the game lacks are ignored."""
        declared = self.settings.declarations()
        return self.changed(**{name: declared[name].default for name in settings if name in declared})

    @property
    def conflicts(self) -> list[Problem]:
        return [*self.settings.common_conflicts(), *self.settings.conflicts()]

    @cached_property
    def plan(self) -> Plan:
        return with_accessories(self.game.plan(self.settings), self.settings)

    def excess(self, part: Part) -> float:
        """Return by how much a part is too large for the bed. Zero or less means that it fits."""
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
        """Return the inscriptions whose text comes from this setting, or all of them."""
        found = (part.inscription for part in self.plan.parts if part.inscription)
        return [each for each in found if setting in (None, each.setting)]

    def cramped_settings(self) -> set[str]:
        """Return the settings whose inscription, text or logo, has no room on its face."""
        return {each.setting for each in self.inscriptions() if not each.has_room}


def single_changes(candidate: Candidate, goal: Goal) -> dict[str, float]:
    """Return each count's and size's nearest value, if any, that reaches the goal and spoils nothing."""
    changes = {}
    for name, declared in candidate.settings.declarations().items():
        present = getattr(candidate.settings, name)
        if declared.kind in ("count", "number") and present is not None:
            values = _values_in_range(declared)
            lower = [value for value in reversed(values) if value < present]
            higher = [value for value in values if value > present]
            found = _first_that_works(candidate, name, lower, goal)
            found += _first_that_works(candidate, name, higher, goal)
            if found:
                _, changes[name] = min((abs(value - present), value) for value in found)
    return changes


def other_designs(candidate: Candidate, goal: Goal) -> list[Change]:
    """Return the changes of design that reach the goal and spoil nothing else."""
    name = candidate.settings.design_setting
    if name is None:
        return []
    choices = candidate.settings.declarations()[name].choices
    trials = {choice: candidate.changed(**{name: choice}) for choice in choices}
    return [Change(name, choice) for choice, trial in trials.items() if works(trial, candidate, goal)]


def works(trial: Candidate, candidate: Candidate, goal: Goal) -> bool:
    """Say whether a trial has no conflicts, reaches the goal, and spoils nothing of `candidate`."""
    return not trial.conflicts and goal(trial) and _spoils_nothing(trial, candidate)


def _values_in_range(declared: Declaration) -> list[float]:
    count = round((declared.high - declared.low) / declared.step)
    return [exact(declared.low + step * declared.step) for step in range(count + 1)]


def _first_that_works(candidate: Candidate, name: str, values: Sequence[float], goal: Goal) -> list[float]:
    """Return a list of the first value that works, or an empty one."""
    trials = [candidate.changed(**{name: value}) for value in values]
    trials = [trial for trial in trials if not trial.conflicts]
    if not trials or not goal(trials[-1]):
        return []
    # Sizes grow steadily with a setting, so the goal is reached from some value on.
    first = trials[bisect_left(trials, True, key=goal)]
    return [getattr(first.settings, name)] if _spoils_nothing(first, candidate) else []


def _spoils_nothing(trial: Candidate, candidate: Candidate) -> bool:
    """Say whether a trial fits the bed and adds no problem. Existing ones get their own advice."""
    return (
        trial.fits_the_bed()
        and trial.cramped_settings() <= candidate.cramped_settings()
        and (trial.suits_the_nozzle() or not candidate.suits_the_nozzle())
    )
