"""Upgrade what earlier releases stored to the current formats. Each function reads one old format."""

import json
from collections.abc import Mapping, MutableMapping
from typing import Any

from stammtisch.base import names
from stammtisch.base.sizes import exact
from stammtisch.kit.files import RECIPE_FILE, manifest_bytes
from stammtisch.printing.models import DEFAULT_PRINTER

_OLD_DEFAULT_CLEARANCE = 0.3
_OLD_DEFAULT_RANGES = {
    f"{joint}_{end}": value
    for joint in ("clearance", "hinge")
    for end, value in (("from", 0.1), ("to", 0.5), ("step", 0.1))
}
_OLD_WELL = 80.0
_OLD_LEAST_DECK = 18.0
_OLD_DECK_ABOVE_DIE = 2.0
# Release 0.1.0 listed only these printers. Users may have given any other name to a profile of their own.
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
_KIT_JSON_KEYS_OF_0_1 = {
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
    """Return the values that recipe format 1 implied for settings that came later with another default."""
    return {"pattern": "plain"} | ({"style": "case"} if names.find(game, ["shut-the-box"]) else {})


def from_recipe_1(stored: Mapping[str, Any], game: str) -> tuple[dict[str, Any], bool]:
    """Return the values of a [resolved] table, and whether its printer was a saved profile.

    Format 1 stored defaults that follow the layers now. A profile's 0.3 was a calibration, and stays.
    """
    was_a_profile = not names.find(stored.get("printer", DEFAULT_PRINTER), FIRST_MODELS)
    old_defaults = (
        _OLD_DEFAULT_RANGES if was_a_profile else _OLD_DEFAULT_RANGES | {"clearance": _OLD_DEFAULT_CLEARANCE}
    )
    chosen = {key: value for key, value in stored.items() if old_defaults.get(key) != value}
    return settings_of_format_1(game) | chosen, was_a_profile


def from_recipe_2(recipe: MutableMapping[str, Any]) -> None:
    """Remove `print_dice` from a recipe of format 1 or 2 wherever it did not mean what it says.

    The stored default, false, left the choice to the kit. The calibration accepted the key and ignored it.
    """
    is_a_calibration = names.normalise_name(str(_get_in_any_spelling(recipe, "game"))) == "calibration"
    for table in (recipe, _get_in_any_spelling(recipe, "resolved")):
        if isinstance(table, MutableMapping) and (key := names.find("print_dice", table)):
            is_the_default = table is not recipe and table[key] is False
            if is_a_calibration or is_the_default:
                del table[key]


def without_clearances_of_recipe_2(stored: Mapping[str, Any], profile: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of a [resolved] table of format 1 or 2, less the defaults that are automatic now.

    Only the printer's `profile` tells a calibrated 0.3 from the default that those formats stored.
    """
    automatic = ("hinge_clearance", "slide_clearance")
    defaults = {name: _OLD_DEFAULT_CLEARANCE for name in automatic if name not in profile}
    return {key: value for key, value in stored.items() if defaults.get(key) != value}


def tray_sizes_of_recipe_2(game: str, settings: Mapping[str, Any]) -> dict[str, float]:
    """Return the sizes that a tray for one player had in recipe format 2, which did not store them."""
    is_a_tray = names.find(game, ["shut-the-box"]) and settings.get("style") == "tray"
    if not (
        is_a_tray and settings.get("players") == 1 and isinstance(settings.get("dice_size"), int | float)
    ):
        return {}
    deck = max(_OLD_LEAST_DECK, exact(settings["dice_size"] + _OLD_DECK_ABOVE_DIE))
    return {"deck_height": deck, "well_depth": _OLD_WELL}


def unrecorded_sizes_of_kit_json_1(game: str, settings: Mapping[str, Any]) -> dict[str, float]:
    """Return the sizes that a kit had although its kit.json does not name them."""
    return {key: size for key, size in tray_sizes_of_recipe_2(game, settings).items() if key not in settings}


def from_kit_json_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a kit.json from format 1 to format 2. Damage is left for validation to report."""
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
    """Upgrade the journal of release 0.1.0, which is a bare list that includes the user's recipe."""
    return {"replaceable": [version for version in stored if version[0] != RECIPE_FILE]}


def _get_in_any_spelling(table: Mapping[str, Any], name: str) -> Any:
    return table.get(names.spelling(name, table))


def is_untouched_kit_json_of_0_1(manifest: bytes) -> bool:
    """Say whether a kit.json has the keys and layout that release 0.1.0 wrote. It had no checksum."""
    stored = json.loads(manifest)
    return set(stored) == _KIT_JSON_KEYS_OF_0_1 and manifest_bytes(stored) == manifest
