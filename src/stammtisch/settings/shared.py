"""Settings that several games declare alike."""

from typing import Any, Literal

from stammtisch.printing.rules import MAX_CLEARANCE, MIN_HINGE_CLEARANCE, MIN_SLIDE_CLEARANCE, MOVING_GAP
from stammtisch.settings.declarations import setting

STANDARD_DIE = 16.0

Pattern = Literal["plain", "fluted", "diamond", "staves"]


def pattern_setting(help: str = "Pattern on the walls of the cups.", primary: bool = False) -> Any:
    return setting("fluted", help, primary=primary)


def print_dice_setting(offered: bool = True) -> Any:
    return setting(False, "Print the dice instead of buying them.", offered=offered)


def clearance_setting(
    help: str = "Radial play of the lid's thread: 0.3 at 0.2 mm layers. Raise it if the lid is tight.",
) -> Any:
    return setting(None, help, low=0, high=MAX_CLEARANCE, unit="mm", step=0.01, primary=True)


def hinge_clearance_setting(
    default: float | None = MOVING_GAP,
    help: str = "Radial play of the axle. Raise it if the flaps are stiff.",
) -> Any:
    return setting(default, help, low=MIN_HINGE_CLEARANCE, high=MAX_CLEARANCE, unit="mm", step=0.01)


def slide_clearance_setting(
    default: float | None = MOVING_GAP, help: str = "Play of keepers and cover. Raise it if they bind."
) -> Any:
    return setting(default, help, low=MIN_SLIDE_CLEARANCE, high=MAX_CLEARANCE, unit="mm", step=0.01)


def axle_setting() -> Any:
    return setting(
        1.75, "Axle diameter: 1.75 for filament, 3 for a rod.", low=1.75, high=3, unit="mm", step=0.05
    )


def dice_size_setting() -> Any:
    return setting(STANDARD_DIE, "Edge length of the dice.", low=10, high=25, unit="mm", step=0.5)


def filaments_setting(help: str = "How many the printer holds at once; 1, or 2 with inlay.") -> Any:
    return setting(None, help, low=1, high=16)
