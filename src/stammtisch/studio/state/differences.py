"""Find the values that a design gives its settings, and how they differ from those of another."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import CLEARANCES
from stammtisch.studio.state.design import SETUP, Design, field_of
from stammtisch.studio.words import Difference


@dataclass(frozen=True)
class Effect:
    """The value of each setting, automatic ones included. One that a refused value decides is left out.

    `settings` is None if any value is refused. A file that is not uploaded counts by its name.
    """

    values: Mapping[str, object]
    settings: GameSettings | None


def effect_of(design: Design) -> Effect:
    declared, given = design.declarations, design.given
    lacking = {
        name: each for name, each in given.items() if declared[name].kind == "file" and isinstance(each, str)
    }
    resolution = design.without(lacking).resolution()
    settings = resolution.settings
    unknown = set(map(field_of, resolution.problems))
    if not unknown.isdisjoint(SETUP):
        unknown |= {*SETUP, *CLEARANCES} - given.keys()
    is_sound = not (unknown or any(settings.common_conflicts()) or any(settings.conflicts()))
    values = dict(settings) | (settings.automatic_settings() if is_sound else {}) | lacking
    known = {
        name: tuple(value) if isinstance(value := values[name], list) else value
        for name in dict.fromkeys(name for name in (*SETUP, *CLEARANCES, *declared) if name in declared)
        if name not in unknown and not (declared[name].is_automatic and values[name] is None)
    }
    return Effect(known, settings if is_sound else None)


def differences(
    before: Mapping[str, object], after: Mapping[str, object], besides: Container[str] = ()
) -> list[Difference]:
    """Return the settings whose values are known both times, and differ."""
    return [
        Difference(name, before[name], value)
        for name, value in after.items()
        if name not in besides and before.get(name, value) != value
    ]
