"""Ways out of a refusal. Each is tried before it is offered, so that following it works."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact
from stammtisch.base.terms import Change
from stammtisch.pipeline.refusals.draft import Draft
from stammtisch.settings.declarations import Declaration

Goal = Callable[[Draft], bool]
# A way out is one change, or a message with several or with none.
Way = Change | Message


def single_changes(draft: Draft, goal: Goal) -> dict[str, float]:
    """For each number that can, its nearest value that reaches the goal and spoils nothing else."""
    changes = {}
    for name, declared in draft.settings.declarations().items():
        present = getattr(draft.settings, name)
        if declared.is_numeric and present is not None:
            values = _steps(declared)
            lower = [value for value in reversed(values) if value < present]
            higher = [value for value in values if value > present]
            found = [
                *_first_that_works(draft, name, lower, goal),
                *_first_that_works(draft, name, higher, goal),
            ]
            if found:
                _, changes[name] = min((abs(value - present), value) for value in found)
    return changes


def other_designs(draft: Draft, goal: Goal) -> list[Change]:
    """The other designs that reach the goal, and spoil nothing else."""
    name = draft.settings.design_setting
    if name is None:
        return []
    trials = {
        choice: draft.changed(**{name: choice}) for choice in draft.settings.declarations()[name].choices
    }
    return [Change(name, choice) for choice, trial in trials.items() if works(trial, draft, goal)]


def works(trial: Draft, draft: Draft, goal: Goal) -> bool:
    return not trial.conflicts and goal(trial) and _spoils_nothing(trial, draft)


def _steps(declared: Declaration) -> list[float]:
    count = round((declared.high - declared.low) / declared.step)
    return [exact(declared.low + step * declared.step) for step in range(count + 1)]


def _first_that_works(draft: Draft, name: str, values: Sequence[float], goal: Goal) -> list[float]:
    """Sizes grow steadily with a setting, so the goal is reached from some value on, or not at all."""
    trials = [draft.changed(**{name: value}) for value in values]
    trials = [trial for trial in trials if not trial.conflicts]
    if not trials or not goal(trials[-1]):
        return []
    first = trials[bisect_left(trials, True, key=goal)]
    return [getattr(first.settings, name)] if _spoils_nothing(first, draft) else []


def _spoils_nothing(trial: Draft, draft: Draft) -> bool:
    """A label or a mark that was refused already has advice of its own."""
    return (
        trial.fits_the_bed()
        and trial.cramped_settings() <= draft.cramped_settings()
        and (trial.suits_the_nozzle() or not draft.suits_the_nozzle())
    )
