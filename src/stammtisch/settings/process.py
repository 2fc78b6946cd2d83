"""Nozzle, layer height and material as settings, which games and profiles have alike."""

from collections.abc import Iterator

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.base.sizes import rounded_up
from stammtisch.base.terms import Change, Stated
from stammtisch.printing.process import (
    COARSEST_NOZZLE,
    FINEST_NOZZLE,
    MAX_LAYER_PER_NOZZLE,
    THICKEST_LAYER,
    THINNEST_LAYER,
    Material,
    Process,
)
from stammtisch.settings.declarations import Declared, setting

_DEFAULTS = {name: field.default for name, field in Process.model_fields.items()}
_NOZZLE_STEP = 0.05
_SOLD_NOZZLE_STEP = 0.1
_BEST_LAYER_PER_NOZZLE = 0.5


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
                layer=Stated("layer_height", self.layer_height),
                nozzle=self.nozzle,
                thickest=process.thickest_layer,
                ways=[Change("layer_height", best), Change("nozzle", wider)],
            )
            yield Problem(message, "layer_height", depends_on=("nozzle",))
