"""Settings that several games declare alike."""

from collections.abc import Iterator
from typing import Any

from stammtisch.base.messages import Message
from stammtisch.printing.rules import MAX_CLEARANCE, MIN_HINGE_CLEARANCE
from stammtisch.settings.declarations import setting

TIGHT_CLEARANCE = 0.1
LOOSE_CLEARANCE = 0.4
STANDARD_DIE = 16.0


def clearance_setting(
    default: float | None = 0.3, help: str = "Radial play of the lid's thread. Raise it if the lid is tight."
) -> Any:
    return setting(default, help, low=0, high=MAX_CLEARANCE, unit="mm", step=0.01, primary=True)


def hinge_clearance_setting(
    default: float | None = 0.3, help: str = "Radial play of the axle. Raise it if the flaps are stiff."
) -> Any:
    return setting(default, help, low=MIN_HINGE_CLEARANCE, high=MAX_CLEARANCE, unit="mm", step=0.01)


def axle_setting() -> Any:
    return setting(
        1.75, "Axle diameter: 1.75 for filament, 3 for a rod.", low=1.75, high=3, unit="mm", step=0.05
    )


def dice_size_setting() -> Any:
    return setting(STANDARD_DIE, "Edge length of the dice.", low=10, high=25, unit="mm", step=0.5)


def clearance_notices(clearance: float) -> Iterator[Message]:
    if clearance < TIGHT_CLEARANCE:
        yield Message("notice.tight_clearance", clearance=clearance, limit=TIGHT_CLEARANCE)
    if clearance > LOOSE_CLEARANCE:
        yield Message("notice.loose_clearance", clearance=clearance, limit=LOOSE_CLEARANCE)
