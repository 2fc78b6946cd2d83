"""How a kit is printed, and the sizes that follow from it. docs/checks.md gives their sources."""

import math
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from stammtisch.base.sizes import exact, rounded_up

Material = Literal["pla", "petg", "abs", "asa"]

_GRAMS_PER_CM3 = {"pla": 1.24, "petg": 1.27, "abs": 1.04, "asa": 1.07}
_BEAD_PER_NOZZLE = 1.125
_BEADS_IN_A_WALL = 2
_BEADS_IN_A_HANDLED_WALL = 4
_STROKE_PER_NOZZLE = 1.5
_LEAST_LETTER_DEPTH = 0.6


class Process(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    nozzle: Annotated[float, Field(ge=0.2, le=0.8)] = 0.4
    layer_height: Annotated[float, Field(ge=0.08, le=0.4)] = 0.2
    material: Material = "pla"

    @property
    def bead(self) -> float:
        """The width of one printed line."""
        return exact(_BEAD_PER_NOZZLE * self.nozzle)

    @property
    def bead_pitch(self) -> float:
        """What a bead takes up beside its neighbour, which fills in its round side."""
        return round(self.bead - self.layer_height * (1 - math.pi / 4), 2)

    @property
    def min_wall(self) -> float:
        return exact(_BEADS_IN_A_WALL * self.bead)

    @property
    def handled_wall(self) -> float:
        return exact(_BEADS_IN_A_HANDLED_WALL * self.bead)

    @property
    def min_stroke(self) -> float:
        return exact(_STROKE_PER_NOZZLE * self.nozzle)

    @property
    def letter_depth(self) -> float:
        return self.whole_layers(_LEAST_LETTER_DEPTH)

    @property
    def grams_per_mm3(self) -> float:
        return _GRAMS_PER_CM3[self.material] / 1000

    def whole_layers(self, height: float) -> float:
        """The next height that a slicer prints without rounding."""
        return rounded_up(height, self.layer_height)

    def run_per_rise(self, share_of_nozzle: float) -> float:
        """The slope of a ceiling whose every layer steps out by this share of the nozzle's width."""
        return exact(share_of_nozzle * self.nozzle / self.layer_height)
