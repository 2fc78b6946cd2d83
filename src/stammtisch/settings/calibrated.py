"""Clearances that were found by a calibration print hold for the process that it was printed with."""

from collections.abc import Mapping

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import SettingValue
from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact, rounded_up
from stammtisch.joints.hinge.sizes import HOLE_LOSS_PER_LAYER
from stammtisch.joints.screw.sizes import THREAD_LOSS_PER_LAYER
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.printing.rules import CLEARANCE_STEP
from stammtisch.settings.common import GameSettings
from stammtisch.settings.shared import ProcessSettings

CALIBRATED_AT = "calibrated_at"
# A slide's guides are upright, so layers take nothing from it.
LOSS_PER_LAYER = {
    "clearance": THREAD_LOSS_PER_LAYER,
    "hinge_clearance": HOLE_LOSS_PER_LAYER,
    "slide_clearance": 0,
}


def read_calibrated_at(table: object, source: str) -> tuple[Process, list[Problem]]:
    if not isinstance(table, Mapping):
        return REFERENCE_PROCESS, [
            Problem(Message("printer.calibrated_at_is_no_table"), CALIBRATED_AT, source)
        ]
    values, problems = ProcessSettings.read(table, f"{source} [{CALIBRATED_AT}]")
    return Process(**dict(REFERENCE_PROCESS) | values), problems


def corrected_for_layers(found_at: Mapping[str, Process], settings: GameSettings) -> dict[str, float]:
    """Return the calibrated clearances, raised by what thicker layers take out of them.

    `found_at` has each one's process by its name. None is ever lowered: more play is the smaller risk.
    """
    corrected = {}
    for name, process in found_at.items():
        loss = LOSS_PER_LAYER[name] * max(settings.layer_height - process.layer_height, 0)
        raised = exact(getattr(settings, name) + rounded_up(loss, CLEARANCE_STEP))
        corrected[name] = min(raised, settings.declarations()[name].high)
    return corrected


def calibration_warnings(found_at: Mapping[str, Process], settings: GameSettings) -> list[Message]:
    """Name the clearances that were calibrated with another nozzle or material, which no rule corrects."""
    notices = []
    for process in dict.fromkeys(found_at.values()):
        if (process.nozzle, process.material) != (settings.nozzle, settings.material):
            names = [name for name in found_at if found_at[name] == process]
            notices.append(
                Message(
                    "printer.other_process",
                    found=[SettingValue(name, getattr(settings, name)) for name in names],
                    then=process.description,
                    now=settings.process.description,
                )
            )
    return notices
