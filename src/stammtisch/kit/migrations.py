"""Bring what earlier releases stored up to today's formats. Each function reads one old format."""

import json
from collections.abc import Mapping, MutableMapping
from typing import Any

from stammtisch.base import names
from stammtisch.kit.files import RECIPE_FILE, manifest_bytes
from stammtisch.printing.models import DEFAULT_PRINTER

_CLEARANCE = 0.3
_RANGES = {
    f"{joint}_{end}": value
    for joint in ("clearance", "hinge")
    for end, value in (("from", 0.1), ("to", 0.5), ("step", 0.1))
}


# Release 0.1.0 listed these alone. Users may have given any other name to a profile of their own.
FIRST_MODELS = (
    DEFAULT_PRINTER,
    "bambu-a1",
    "bambu-a1-mini",
    "bambu-p1s",
    "bambu-x1c",
    "creality-k1",
    "ender-3-v3",
    "prusa-core-one",
    "prusa-mini",
    "prusa-mk4",
    "prusa-xl",
    "sovol-sv06",
)


# Those of the kit.json that release 0.1.0 wrote.
_UNSEALED_KEYS = {
    "format",
    "generator",
    "game",
    "settings",
    "printer",
    "parts",
    "assembly",
    "bought",
    "poses",
    "joints",
    "contents",
    "files",
    "plates",
    "checks",
    "inputs",
}


def settings_of_format_1(game: str) -> dict[str, str]:
    """Return what a kit of recipe format 1 had, in the settings that came later with another default."""
    return {"pattern": "plain"} | ({"style": "case"} if names.find(game, ["shut-the-box"]) else {})


def from_recipe_1(stored: Mapping[str, Any], game: str) -> tuple[dict[str, Any], bool]:
    """Return the values of a [resolved] table, and whether its printer was a saved profile.

    Format 1 stored defaults that follow the layers now. A profile's 0.3 was a calibration, and stays.
    """
    was_a_profile = not names.find(stored.get("printer", DEFAULT_PRINTER), FIRST_MODELS)
    old_defaults = _RANGES if was_a_profile else _RANGES | {"clearance": _CLEARANCE}
    kept = {key: value for key, value in stored.items() if old_defaults.get(key) != value}
    return settings_of_format_1(game) | kept, was_a_profile


def from_recipe_2(recipe: MutableMapping[str, Any]) -> None:
    """Remove `print_dice` from a recipe of format 1 or 2 wherever it did not mean what it says.

    The stored default, false, left the choice to the kit. The calibration accepted the key and ignored it.
    """
    is_a_calibration = names.normalise_name(str(_entry(recipe, "game"))) == "calibration"
    for table in (recipe, _entry(recipe, "resolved")):
        if isinstance(table, MutableMapping) and (key := names.find("print_dice", table)):
            is_the_default = table is not recipe and table[key] is False
            if is_a_calibration or is_the_default:
                del table[key]


def without_clearances_of_recipe_2(stored: Mapping[str, Any], profile: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of a [resolved] table of format 1 or 2, less the defaults that are automatic now.

    Only the printer's `profile` tells a calibrated 0.3 from the default that those formats stored.
    """
    defaults = {name: _CLEARANCE for name in ("hinge_clearance", "slide_clearance") if name not in profile}
    return {key: value for key, value in stored.items() if defaults.get(key) != value}


def from_kit_json_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a kit.json of format 1 as format 2 has it. What is damaged is left for validation to name."""
    upgraded = dict(stored)
    if isinstance(contents := stored.get("contents"), list):
        # Release 0.1.0 wrote one text where there is a list now.
        upgraded["contents"] = [
            {"settings": [each["setting"]], **each} if isinstance(each, dict) and "setting" in each else each
            for each in contents
        ]
    settings, parts = stored.get("settings"), stored.get("parts")
    if isinstance(settings, dict) and isinstance(parts, list):
        has_a_die = any(isinstance(part, dict) and part.get("name") == "die" for part in parts)
        upgraded["settings"] = settings | {"print_dice": has_a_die}
    return upgraded


def from_journal_1(stored: list[Any]) -> dict[str, Any]:
    """Return the journal of release 0.1.0 as today's. It is a bare list, which holds the user's recipe too."""
    return {"replaceable": [version for version in stored if version[0] != RECIPE_FILE]}


def _entry(table: Mapping[str, Any], name: str) -> Any:
    return table.get(names.spelling(name, table))


def is_untouched_kit_json_of_0_1(manifest: bytes) -> bool:
    """Release 0.1.0 set no seal. An edit of its kit.json shows only in the layout or the keys."""
    stored = json.loads(manifest)
    return set(stored) == _UNSEALED_KEYS and manifest_bytes(stored) == manifest
