"""Clearances that were found by a calibration print hold for the process that it was printed with."""

from collections.abc import Mapping

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact
from stammtisch.base.terms import Change, Stated, Together
from stammtisch.printing.play import HOLE_LOSS_PER_LAYER, THREAD_LOSS_PER_LAYER
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.settings.common import GameSettings
from stammtisch.settings.process import ProcessSettings

CALIBRATED_AT = "calibrated_at"
# A slide's guides are upright, so layers take nothing from it.
LOSS_PER_LAYER = {
    "clearance": THREAD_LOSS_PER_LAYER,
    "hinge_clearance": HOLE_LOSS_PER_LAYER,
    "slide_clearance": 0,
}
_DECIMALS = 2


def read_calibrated_at(table: object, source: str) -> tuple[Process, list[Problem]]:
    if not isinstance(table, Mapping):
        return REFERENCE_PROCESS, [
            Problem(Message("printer.calibrated_at_is_no_table"), CALIBRATED_AT, source)
        ]
    values, problems = ProcessSettings.read(table, f"{source} [{CALIBRATED_AT}]")
    return Process(**dict(REFERENCE_PROCESS) | values), problems


def other_process(found_at: Mapping[str, Process], settings: GameSettings) -> list[Message]:
    """`found_at` has the calibrated clearances of these settings by name, each with its process."""
    notices = []
    for process in dict.fromkeys(found_at.values()):
        if process != settings.process:
            names = [name for name in found_at if found_at[name] == process]
            corrected = {name: _corrected(name, process, settings) for name in names}
            notices.append(
                Message(
                    _kind_of_notice(corrected, settings),
                    found=[Stated(name, getattr(settings, name)) for name in names],
                    then=process.said,
                    now=settings.process.said,
                    changes=Together(Change(name, value) for name, value in corrected.items()),
                )
            )
    return notices


def _corrected(name: str, found_at: Process, settings: GameSettings) -> float:
    more = round(LOSS_PER_LAYER[name] * (settings.layer_height - found_at.layer_height), _DECIMALS)
    return exact(getattr(settings, name) + more)


def _kind_of_notice(corrected: Mapping[str, float], settings: GameSettings) -> str:
    declared = settings.declarations()
    if not all(declared[name].low <= value <= declared[name].high for name, value in corrected.items()):
        return "printer.other_process_out_of_range"
    if all(value == getattr(settings, name) for name, value in corrected.items()):
        return "printer.other_process_same_values"
    return "printer.other_process"
