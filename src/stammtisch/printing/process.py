"""How a kit is printed, and the sizes that follow from it. docs/reference/checks.md gives their sources."""

import math
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact, rounded_down, rounded_up
from stammtisch.printing.rules import STOCK_FIRST_LAYER, STOCK_WALLS

Material = Literal["pla", "petg", "abs", "asa"]

FINEST_NOZZLE, COARSEST_NOZZLE = 0.2, 0.8
THINNEST_LAYER, THICKEST_LAYER = 0.08, 0.4
MAX_LAYER_PER_NOZZLE = 0.8
# Advice names one of these, because slicers come with profiles for them.
USUAL_LAYERS = (0.4, 0.32, 0.3, 0.28, 0.24, 0.2, 0.16, 0.12, 0.1, 0.08)


class _Plastic(NamedTuple):
    grams_per_cm3: float
    allowed_strain_percent: float


_PLASTICS = {
    "pla": _Plastic(1.24, 1.2),
    "petg": _Plastic(1.27, 2.0),
    "abs": _Plastic(1.04, 1.5),
    "asa": _Plastic(1.07, 1.5),
}
_BEAD_PER_NOZZLE = 1.125
_BEADS_IN_A_WALL = 2
_LAYERS_IN_A_FLOOR = 3
_STURDY_FLOOR = 0.9
_LEAST_HANDLED_WALL = 1.8
_STROKE_PER_NOZZLE = 1.5
_LEAST_LETTER_DEPTH = 0.6
# This is deep enough to cast a shadow and to hold paint.
_MARK_DEPTH = 1.2


class Process(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    nozzle: Annotated[float, Field(ge=FINEST_NOZZLE, le=COARSEST_NOZZLE)] = 0.4
    layer_height: Annotated[float, Field(ge=THINNEST_LAYER, le=THICKEST_LAYER)] = 0.2
    material: Material = "pla"

    @property
    def material_name(self) -> str:
        return self.material.upper()

    @property
    def description(self) -> Message:
        material = self.material_name
        return Message("process.said", material=material, nozzle=self.nozzle, layer=self.layer_height)

    @property
    def thickest_layer(self) -> float:
        """The thickest layer that this nozzle can still press onto the one below."""
        return exact(MAX_LAYER_PER_NOZZLE * self.nozzle)

    @property
    def usual_layers(self) -> list[float]:
        """The usual layer heights that this nozzle can print, thickest first."""
        return [layer for layer in USUAL_LAYERS if layer <= self.thickest_layer]

    @property
    def bead(self) -> float:
        """The width of one printed line."""
        return exact(_BEAD_PER_NOZZLE * self.nozzle)

    @property
    def bead_pitch(self) -> float:
        """The spacing of neighbouring beads. It is less than their width, as their round sides overlap."""
        return round(self.bead - self.layer_height * (1 - math.pi / 4), 2)

    @property
    def stock_shell(self) -> float:
        """How deep the walls of a stock profile reach into a part."""
        return exact(self.bead + (STOCK_WALLS - 1) * self.bead_pitch)

    @property
    def min_wall(self) -> float:
        return exact(_BEADS_IN_A_WALL * self.bead)

    @property
    def min_floor(self) -> float:
        """The thinnest level sheet. It is made of layers, so it grows less with the nozzle than a wall."""
        return min(self.min_wall, max(_STURDY_FLOOR, exact(_LAYERS_IN_A_FLOOR * self.layer_height)))

    @property
    def solid_wall(self) -> float:
        """The thickest wall that a stock profile prints without infill."""
        return exact(2 * STOCK_WALLS * self.bead)

    @property
    def handled_wall(self) -> float:
        """The thinnest wall of a part that is handled."""
        return max(_LEAST_HANDLED_WALL, self.solid_wall)

    @property
    def min_stroke(self) -> float:
        return exact(_STROKE_PER_NOZZLE * self.nozzle)

    @property
    def stroke_growth(self) -> float:
        """How far a fine stroke of the user's font may reach past its outline, once it is thickened."""
        return self.min_stroke / 2

    @property
    def letter_depth(self) -> float:
        return self.whole_layers(_LEAST_LETTER_DEPTH)

    def mark_depth(self, thickness: float) -> float:
        """Return how deep a numeral or a sign is sunk into a level sheet, in which it leaves a floor."""
        room = rounded_down(thickness - self.whole_layers(self.min_floor), self.layer_height)
        return max(self.letter_depth, min(self.whole_layers(_MARK_DEPTH), room))

    @property
    def lettered_floor(self) -> float:
        """The thinnest level sheet into which letters can be sunk."""
        return exact(self.whole_layers(self.min_floor) + self.letter_depth)

    @property
    def grams_per_mm3(self) -> float:
        return _PLASTICS[self.material].grams_per_cm3 / 1000

    @property
    def allowed_strain_percent(self) -> float:
        """How far a spring's outer fibre may stretch, again and again."""
        return _PLASTICS[self.material].allowed_strain_percent

    def whole_layers(self, height: float) -> float:
        """Round a thickness up to a whole number of layers."""
        return rounded_up(height, self.layer_height)

    def printed_height(self, height: float) -> float:
        """Return the height at which a stock profile prints a level face. It cuts layers at their middle."""
        later_layers = math.floor((height - STOCK_FIRST_LAYER) / self.layer_height + 0.5)
        return exact(STOCK_FIRST_LAYER + max(later_layers, 0) * self.layer_height)

    def run_per_rise(self, share_of_nozzle: float) -> float:
        """Return the slope of a ceiling whose every layer steps out by this share of the nozzle's width."""
        return exact(share_of_nozzle * self.nozzle / self.layer_height)


# Sizes and limits were designed for this process, and a kit or a calibration that names none was made with
# it. It must not change with the defaults. It is not validated, because that would slow every start.
REFERENCE_PROCESS = Process.model_construct(nozzle=0.4, layer_height=0.2, material="pla")


def clearance_for_layers(usual: float, loss_per_layer: float, layer_height: float) -> float:
    """Return the clearance that leaves the play in these layers that `usual` leaves in the reference ones."""
    return round(usual + loss_per_layer * (layer_height - REFERENCE_PROCESS.layer_height), 2)
