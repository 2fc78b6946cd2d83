"""What the [resolved] table of a recipe of format 1 means now."""

from collections.abc import Mapping
from typing import Any

from stammtisch.base import names
from stammtisch.printing.models import DEFAULT_PRINTER, FIRST_MODELS
from stammtisch.settings.common import GameSettings

_CLEARANCE = 0.3
_RANGES = {
    f"{joint}_{end}": value
    for joint in ("clearance", "hinge")
    for end, value in (("from", 0.1), ("to", 0.5), ("step", 0.1))
}


def names_a_profile(stored: Mapping[str, Any]) -> bool:
    """Any printer that was not listed then was the user's own."""
    return not names.find(stored.get("printer", DEFAULT_PRINTER), FIRST_MODELS)


def upgraded(stored: Mapping[str, Any], declared: type[GameSettings]) -> dict[str, Any]:
    """It stored defaults that follow the layers now. A profile's 0.3 was a calibration, and stays."""
    old_defaults = _RANGES if names_a_profile(stored) else _RANGES | {"clearance": _CLEARANCE}
    kept = {key: value for key, value in stored.items() if old_defaults.get(key) != value}
    return dict(declared.format_1_values) | kept
