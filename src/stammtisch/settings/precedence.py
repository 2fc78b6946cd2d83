"""Which value wins: flag, then the recipe's key, the printer's profile, [resolved], and the default."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem
from stammtisch.base.messages import Message
from stammtisch.printing.printers import DEFAULT_PRINTER, Excluded, known_printers
from stammtisch.printing.process import Process
from stammtisch.settings.calibrated import CALIBRATED_AT, LOSS_PER_LAYER, other_process, read_calibrated_at
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import find_printer, printer_names
from stammtisch.settings.recipes import Recipe

_FORMAT_1_CLEARANCE = 0.3
_FORMAT_1_RANGES = {
    f"{joint}_{end}": value
    for joint in ("clearance", "hinge")
    for end, value in (("from", 0.1), ("to", 0.5), ("step", 0.1))
}


@dataclass(frozen=True)
class Resolution:
    """`settings` has a default in the place of each value that is refused in `problems`."""

    settings: GameSettings
    problems: tuple[Problem, ...]
    notices: tuple[Message, ...]
    flagged: Mapping[str, object]
    resolved: Mapping[str, object]


class _PrinterChoice(NamedTuple):
    name: str
    values: Mapping[str, Any]
    notices: tuple[Message, ...] = ()
    calibrated_at: Process | None = None


def resolve_settings(declared: type[GameSettings], recipe: Recipe, flags: Mapping[str, object]) -> Resolution:
    flagged, flag_problems = declared.read(flags)
    keyed, key_problems = declared.read(recipe.choices, recipe.source)
    stored, stored_problems = _read_resolved(declared, recipe)
    stored_at = stored.pop(CALIBRATED_AT, Process())
    problems = [*recipe.problems, *flag_problems, *key_problems, *stored_problems]
    chosen = {key: value for key, value in (keyed | flagged).items() if value is not None}

    try:
        printer = _choose_printer(chosen, stored)
    except InputError as error:
        source = "" if "printer" in flagged else recipe.source
        problems += [problem.found_in(source) for problem in error.problems]
        printer = _PrinterChoice(DEFAULT_PRINTER, {})
    profile = {key: value for key, value in printer.values.items() if key in declared.model_fields}

    notices = list(printer.notices)
    if "printer" in flagged:
        flagged["printer"] = printer.name
        winning_keys = _differing(keyed, profile, besides=flagged)
        notices += [Message("printer.key_wins", key=key, printer=printer.name) for key in winning_keys]
    if names.fold(stored.get("printer", "")) == names.fold(printer.name):
        for key in _differing(stored, profile, besides={*chosen, "excluded"}):
            before, now = f"{key} = {names.quote(stored[key])}", names.quote(profile[key])
            notices.append(Message("printer.profile_wins", stored=before, value=now, printer=printer.name))

    settings = declared.model_validate(stored | profile | chosen | {"printer": printer.name})
    not_chosen = {key: value for key, value in settings if key not in chosen and value is not None}
    idle = {name for name, each in declared.declarations().items() if not each.offered}
    resolved: dict[str, object] = {"printer": printer.name}
    resolved |= {key: value for key, value in not_chosen.items() if key not in idle}

    found_at = _calibrations(settings, not_chosen, printer, stored_at)
    notices += other_process(found_at, settings)
    if (process := next(iter(found_at.values()), Process())) != Process():
        resolved[CALIBRATED_AT] = process.model_dump()
    return Resolution(settings, tuple(problems), tuple(notices), flagged, resolved)


def _calibrations(
    settings: GameSettings, not_chosen: Mapping[str, Any], printer: _PrinterChoice, stored_at: Process
) -> dict[str, Process]:
    """The clearances that came from a profile, now or for an earlier build, each with its process."""
    found_at = {}
    for name in (name for name in LOSS_PER_LAYER if name in not_chosen):
        if name in printer.values:
            found_at[name] = printer.calibrated_at or Process()
        elif not_chosen[name] != settings.declarations()[name].default:
            found_at[name] = stored_at
    return found_at


def _differing(given: Mapping[str, Any], profile: Mapping[str, Any], besides: Container[str]) -> list[str]:
    return [key for key, value in profile.items() if key not in besides and given.get(key, value) != value]


def _read_resolved(declared: type[GameSettings], recipe: Recipe) -> tuple[dict[str, Any], list[Problem]]:
    source = f"{recipe.source} [resolved]"
    entries = dict(recipe.resolved)
    excluded = entries.pop("excluded", None)
    calibrated_at = entries.pop(CALIBRATED_AT, None)
    sound, problems = declared.read(entries, source)
    if recipe.format == 1 and recipe.was_built:
        sound = dict(declared.format_1_values) | _without_old_defaults(sound)
    if calibrated_at is not None:
        sound[CALIBRATED_AT], faults = read_calibrated_at(calibrated_at, source)
        problems += faults
    if excluded is not None:
        try:
            areas = TypeAdapter(Excluded, config={"allow_inf_nan": False})
            sound["excluded"] = areas.validate_python(excluded)
        except ValidationError:
            message = Message("recipe.bad_excluded", value=names.quote(excluded))
            problems.append(Problem(message, "excluded", source))
    return sound, problems


def _without_old_defaults(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 stored defaults that follow the layers now. A profile's 0.3 was a calibration, and stays."""
    defaults = dict(_FORMAT_1_RANGES)
    if names.find(stored.get("printer", DEFAULT_PRINTER), known_printers()):
        defaults["clearance"] = _FORMAT_1_CLEARANCE
    return {key: value for key, value in stored.items() if defaults.get(key) != value}


def _choose_printer(chosen: Mapping[str, Any], stored: Mapping[str, Any]) -> _PrinterChoice:
    typed = chosen.get("printer", stored.get("printer", DEFAULT_PRINTER))
    if found := find_printer(typed):
        name, profile = found
        keeps_stored_bed = name == DEFAULT_PRINTER and "printer" not in chosen and "bed" in stored
        return _PrinterChoice(name, {} if keeps_stored_bed else profile.values(), (), profile.calibrated_at)
    bed = chosen.get("bed", stored.get("bed"))
    if stored and bed and names.fold(typed) == names.fold(stored.get("printer", typed)):
        notice = Message("printer.not_installed", name=names.quote(typed), bed=bed)
        return _PrinterChoice(typed, {}, (notice,))
    suggestion = names.suggestion(typed, printer_names())
    unknown = Message("printer.unknown", name=names.quote(typed), suggestion=suggestion)
    raise InputError(Problem(unknown, "printer"))
