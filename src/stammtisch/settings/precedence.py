"""Merge settings by precedence: flags, the recipe's keys, the printer's profile, [resolved], defaults."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import ValidationError

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem
from stammtisch.base.message_arguments import Change, SettingName
from stammtisch.base.messages import Message
from stammtisch.kit.migrations import from_recipe_1, tray_sizes_of_recipe_2, without_clearances_of_recipe_2
from stammtisch.printing.models import DEFAULT_PRINTER, DETAILS, find_model, printer_suggestion
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import (
    CALIBRATED_AT,
    CLEARANCES,
    ListedModel,
    bed_warnings,
    calibration_warnings,
    corrected_for_layers,
    find_printer,
    find_profile,
    read_calibrated_at,
    saved_profiles,
)
from stammtisch.settings.recipes import FROM_PROFILE, Recipe

_STORED_IF_SET = ("colour", "spare_lids", "origin", "start_lines", "changer")

_Values = Mapping[str, Any]


@dataclass(frozen=True)
class Resolution:
    """The merged settings. A default replaces each value that is refused in `problems`."""

    settings: GameSettings
    problems: tuple[Problem, ...]
    notices: tuple[Message, ...]
    flagged: Mapping[str, object]
    resolved: Mapping[str, object]


class _PrinterChoice(NamedTuple):
    name: str
    values: _Values
    notices: tuple[Message, ...] = ()
    calibrated_at: Process | None = None
    is_listed: bool = False
    is_missing: bool = False


class _Stored(NamedTuple):
    """The parsed [resolved] table of a recipe."""

    values: dict[str, Any]
    was_a_profile: bool
    calibrated_at: Process
    problems: list[Problem]


def resolve_settings(declared: type[GameSettings], recipe: Recipe, flags: Mapping[str, object]) -> Resolution:
    """Merge the flags, the recipe and the printer's profile into one game's settings."""
    flagged, flag_problems = declared.read(flags)
    keyed, key_problems = declared.read(recipe.choices, recipe.source)
    stored, was_a_profile, stored_at, stored_problems = _read_resolved(declared, recipe)
    problems = [*recipe.problems, *flag_problems, *key_problems, *stored_problems]
    if flagged.get("colour"):
        # A flag names one role, and must not lose the recipe's others.
        flagged["colour"] = (stored | keyed).get("colour", {}) | flagged["colour"]
    chosen = {key: value for key, value in (keyed | flagged).items() if value is not None}
    # The stored printer and bed survive a flag: nothing else describes a printer that is not installed.
    stored = {key: each for key, each in stored.items() if key not in flagged or key in ("printer", "bed")}

    try:
        printer = _choose_printer(chosen, stored, flagged, was_a_profile)
    except InputError as error:
        source = "" if "printer" in flagged else recipe.source
        problems += [problem.found_in(source) for problem in error.problems]
        printer = _PrinterChoice(DEFAULT_PRINTER, {})
    profile = {key: value for key, value in printer.values.items() if key in declared.model_fields}
    if recipe.format <= 2 and not printer.is_missing:
        stored = without_clearances_of_recipe_2(stored, profile)

    notices = [*recipe.notices, *printer.notices]
    if (
        recipe.format <= 2
        and chosen.get("logo_invert")
        and "logo_invert" in keyed
        and "logo_ink" not in chosen
    ):
        notices.append(Message("notice.inverted_before", way=Change("logo_invert", False)))
    if "printer" in flagged:
        flagged["printer"] = printer.name
        if "bed" in profile and "bed" not in flagged:
            flagged["bed"] = None
            if (own_bed := chosen.pop("bed", profile["bed"])) != profile["bed"]:
                notices.append(Message("printer.bed_dropped", bed=own_bed, printer=printer.name))
        for key in _keys_differing_from_profile(keyed, profile, besides=flagged):
            notices.append(Message("printer.key_wins", key=SettingName(key), printer=printer.name))
    notices += bed_warnings(chosen.get("bed"))
    if names.normalise_name(stored.get("printer", printer.name)) == names.normalise_name(printer.name):
        for key in _keys_differing_from_profile(stored, profile, besides={*chosen, *flagged, *DETAILS}):
            before, now = Change(key, stored[key]), names.quote(profile[key])
            notices.append(Message("printer.profile_wins", stored=before, value=now, printer=printer.name))
    else:
        stored.pop("filaments", None)  # That count belongs to another printer.

    settings = declared.model_validate(stored | profile | chosen | {"printer": printer.name})
    if recipe.format == 2 and recipe.was_built:
        sizes = tray_sizes_of_recipe_2(recipe.game, dict(settings))
        settings = settings.changed(**{key: sizes[key] for key in sizes.keys() - {*stored, *keyed, *flagged}})
    not_chosen = {key: value for key, value in settings if key not in chosen and value is not None}
    found_at = _calibrations(not_chosen, printer, stored_at)
    notices += calibration_warnings(found_at, settings)
    # The recipe stores what was calibrated, so that a rebuild does not correct it twice.
    resolved = _new_resolved_table(declared, not_chosen, printer, found_at)
    settings = settings.changed(**corrected_for_layers(found_at, settings))
    return Resolution(settings, tuple(problems), tuple(notices), flagged, resolved)


def _new_resolved_table(
    declared: type[GameSettings], not_chosen: _Values, printer: _PrinterChoice, found_at: dict[str, Process]
) -> dict[str, object]:
    resolved: dict[str, object] = {"printer": printer.name}
    for name, value in not_chosen.items():
        if name not in _STORED_IF_SET or value != declared.model_fields[name].default:
            resolved[name] = value
    if find_model(printer.name) and not printer.is_listed:
        resolved[FROM_PROFILE] = True
    if (process := next(iter(found_at.values()), REFERENCE_PROCESS)) != REFERENCE_PROCESS:
        resolved[CALIBRATED_AT] = process.model_dump()
    return resolved


def _calibrations(not_chosen: _Values, printer: _PrinterChoice, stored_at: Process) -> dict[str, Process]:
    """Return the process at which each clearance from a profile or from [resolved] was calibrated."""
    profile_process = printer.calibrated_at or REFERENCE_PROCESS
    return {
        name: profile_process if name in printer.values else stored_at
        for name in CLEARANCES
        if name in not_chosen
    }


def _keys_differing_from_profile(given: _Values, profile: _Values, besides: Container[str]) -> list[str]:
    return [
        key for key, value in profile.items() if key not in besides and given.get(key) not in (None, value)
    ]


def _read_resolved(declared: type[GameSettings], recipe: Recipe) -> _Stored:
    source = f"{recipe.source} [resolved]"
    entries = dict(recipe.resolved)
    details = {name: entries.pop(name) for name in DETAILS if name in entries}
    was_a_profile = entries.pop(FROM_PROFILE, False) is True
    table = entries.pop(CALIBRATED_AT, None)
    calibrated_at, table_problems = read_calibrated_at({} if table is None else table, source)
    valid, problems = declared.read(entries, source)
    problems += table_problems
    if recipe.format == 1 and recipe.was_built:
        valid, was_a_profile = from_recipe_1(valid, recipe.game)
    for name, value in details.items():
        try:
            valid[name] = getattr(declared.model_validate({name: value}), name)
        except ValidationError:
            kind = "recipe.bad_rectangles" if DETAILS[name] == () else f"recipe.bad_{name}"
            problems.append(Problem(Message(kind, name=name, value=names.quote(value)), name, source))
    return _Stored(valid, was_a_profile, calibrated_at, problems)


def _choose_printer(
    chosen: _Values, stored: _Values, flagged: _Values, was_a_profile: bool
) -> _PrinterChoice:
    typed = chosen.get("printer", stored.get("printer", DEFAULT_PRINTER))
    bed = chosen.get("bed", stored.get("bed"))
    is_stored = (
        stored and bed and names.normalise_name(typed) == names.normalise_name(stored.get("printer", typed))
    )
    must_be_a_profile = is_stored and was_a_profile and "printer" not in flagged
    if found := find_profile(typed) if must_be_a_profile else find_printer(typed):
        name, profile = found
        is_named_anew = "printer" in chosen or ("bed" in flagged and flagged["bed"] is None)
        keeps_stored_bed = name == DEFAULT_PRINTER and "bed" in stored and not is_named_anew
        values = {} if keeps_stored_bed else profile.values()
        return _PrinterChoice(name, values, (), profile.calibrated_at, isinstance(profile, ListedModel))
    if is_stored:
        notice = Message("printer.not_installed", name=names.quote(typed), bed=bed)
        return _PrinterChoice(typed, {}, (notice,), is_missing=True)
    suggestion = printer_suggestion(typed, saved_profiles())
    unknown = Message("printer.unknown", name=names.quote(typed), suggestion=suggestion)
    raise InputError(Problem(unknown, "printer"))
