"""Settings that several games declare alike."""

from typing import Any, Literal

from stammtisch.base.messages import Words
from stammtisch.printing.rules import (
    MAX_CLEARANCE,
    MAX_THREAD_CLEARANCE,
    MIN_HINGE_CLEARANCE,
    MIN_SLIDE_CLEARANCE,
)
from stammtisch.settings.declarations import setting

STANDARD_DIE = 16.0

Pattern = Literal["plain", "fluted", "diamond", "staves"]


def pattern_setting(help: Words = "", primary: bool = False) -> Any:
    return setting("fluted", help, topic="look", primary=primary)


def print_dice_setting(help: Words = "") -> Any:
    return setting(None, help, primary=True)


def clearance_setting(help: Words = "") -> Any:
    return _play_setting(help, 0, MAX_THREAD_CLEARANCE)


def hinge_clearance_setting(help: Words = "") -> Any:
    return _play_setting(help, MIN_HINGE_CLEARANCE, MAX_CLEARANCE)


def slide_clearance_setting(help: Words = "") -> Any:
    return _play_setting(help, MIN_SLIDE_CLEARANCE, MAX_CLEARANCE)


def _play_setting(help: Words, low: float, high: float) -> Any:
    return setting(None, help, topic="fit", low=low, high=high, unit="mm", step=0.01, primary=True)


def axle_setting() -> Any:
    return setting(1.75, topic="fit", low=1.75, high=3, unit="mm", step=0.05)


def dice_size_setting() -> Any:
    return setting(STANDARD_DIE, low=10, high=25, unit="mm", step=0.5)


def filaments_setting(help: Words = "") -> Any:
    return setting(None, help, topic="printer", low=1, high=16)
