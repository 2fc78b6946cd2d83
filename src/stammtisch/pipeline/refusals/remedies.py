"""Ways out of a refusal. Each is tried before it is offered, so that following it works."""

from collections.abc import Callable, Iterator, Mapping

from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration

Goal = Callable[[GameSettings], bool]


def single_changes(settings: GameSettings, goal: Goal) -> Iterator[tuple[str, float]]:
    """For each number that can, its nearest value that reaches the goal and spoils nothing else."""
    for name, declared in settings.declarations().items():
        if declared.is_numeric and _may_help(settings, declared, goal):
            for value in _nearest_first(declared, getattr(settings, name)):
                if _works(settings.changed(**{name: value}), settings, goal):
                    yield name, value
                    break


def as_advice(changes: Mapping[str, float]) -> list[str]:
    return [f"{name} = {value:g}" for name, value in changes.items()]


def _may_help(settings: GameSettings, declared: Declaration, goal: Goal) -> bool:
    """Sizes grow steadily with a setting, so one that helps at neither bound helps nowhere."""
    if getattr(settings, declared.name) is None:
        return False
    at_bounds = (settings.changed(**{declared.name: bound}) for bound in (declared.low, declared.high))
    return any(any(trial.conflicts()) or goal(trial) for trial in at_bounds)


def _nearest_first(declared: Declaration, present: float) -> list[float]:
    steps = range(round((declared.high - declared.low) / declared.step) + 1)
    values = (round(declared.low + step * declared.step, 6) for step in steps)
    return sorted(values, key=lambda value: abs(value - present))


def _works(trial: GameSettings, refused: GameSettings, goal: Goal) -> bool:
    if any(trial.conflicts()) or not (goal(trial) and trial.fits_the_bed()):
        return False
    # A label that was refused already has advice of its own.
    return trial.label_fits() or not refused.label_fits()
