"""The settings that several games, and printer profiles, declare alike."""

from collections.abc import Iterator
from typing import Any

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, SettingValue
from stammtisch.base.messages import Message, Translatable
from stammtisch.base.sizes import rounded_up
from stammtisch.joints.hinge.sizes import MIN_HINGE_CLEARANCE
from stammtisch.joints.screw.sizes import MAX_THREAD_CLEARANCE
from stammtisch.joints.slide.sizes import MIN_SLIDE_CLEARANCE
from stammtisch.printing.process import (
    COARSEST_NOZZLE,
    FINEST_NOZZLE,
    MAX_LAYER_PER_NOZZLE,
    THICKEST_LAYER,
    THINNEST_LAYER,
    Material,
    Process,
)
from stammtisch.printing.rules import MAX_CLEARANCE
from stammtisch.settings.declarations import Declared, setting

STANDARD_DIE = 16.0

_DEFAULTS = {name: field.default for name, field in Process.model_fields.items()}
_HIGHEST_PRICE = 999_999
_NOZZLE_STEP = 0.05
_SOLD_NOZZLE_STEP = 0.1
_BEST_LAYER_PER_NOZZLE = 0.5


def pattern_setting(help: Translatable = "", primary: bool = False) -> Any:
    return setting("fluted", help, topic="look", primary=primary)


def print_dice_setting(help: Translatable = "") -> Any:
    return setting(None, help, primary=True)


def clearance_setting(help: Translatable = "") -> Any:
    return _joint_clearance_setting(help, 0, MAX_THREAD_CLEARANCE)


def hinge_clearance_setting(help: Translatable = "") -> Any:
    return _joint_clearance_setting(help, MIN_HINGE_CLEARANCE, MAX_CLEARANCE)


def slide_clearance_setting(help: Translatable = "") -> Any:
    return _joint_clearance_setting(help, MIN_SLIDE_CLEARANCE, MAX_CLEARANCE)


def _joint_clearance_setting(help: Translatable, low: float, high: float) -> Any:
    return setting(None, help, topic="fit", low=low, high=high, unit="mm", step=0.01, primary=True)


def axle_setting() -> Any:
    return setting(1.75, topic="fit", low=1.75, high=3, unit="mm", step=0.05)


def dice_size_setting() -> Any:
    return setting(STANDARD_DIE, low=10, high=25, unit="mm", step=0.5)


def filaments_setting(help: Translatable = "") -> Any:
    return setting(None, help, topic="printer", low=1, high=16)


def filament_price_setting(help: Translatable = "") -> Any:
    return setting(None, help, topic="printer", low=0, high=_HIGHEST_PRICE, kind="price")


class ProcessSettings(Declared):
    nozzle: float = setting(
        _DEFAULTS["nozzle"],
        topic="printer",
        low=FINEST_NOZZLE,
        high=COARSEST_NOZZLE,
        unit="mm",
        step=_NOZZLE_STEP,
        primary=True,
    )
    layer_height: float = setting(
        _DEFAULTS["layer_height"],
        topic="printer",
        low=THINNEST_LAYER,
        high=THICKEST_LAYER,
        unit="mm",
        step=0.01,
        primary=True,
    )
    material: Material = setting(_DEFAULTS["material"], topic="printer", primary=True)

    @property
    def process(self) -> Process:
        return Process(nozzle=self.nozzle, layer_height=self.layer_height, material=self.material)

    def process_conflicts(self) -> Iterator[Problem]:
        process = self.process
        if self.layer_height > process.thickest_layer:
            best = next(each for each in process.usual_layers if each <= _BEST_LAYER_PER_NOZZLE * self.nozzle)
            wider = rounded_up(self.layer_height / MAX_LAYER_PER_NOZZLE, _SOLD_NOZZLE_STEP)
            message = Message(
                "process.layer_too_thick",
                layer=SettingValue("layer_height", self.layer_height),
                nozzle=self.nozzle,
                thickest=process.thickest_layer,
                ways=[Change("layer_height", best), Change("nozzle", wider)],
            )
            yield Problem(message, "layer_height", depends_on=("nozzle",))
