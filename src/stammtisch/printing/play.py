"""What layers take out of a clearance, by a rule of thumb. The check `printed play` measures it."""

import math

from stammtisch.base.sizes import exact, rounded_down
from stammtisch.printing.process import REFERENCE_PROCESS, Process

MIN_PRINTED_PLAY = 0.03
GOOD_PRINTED_PLAY = 0.08
MIN_FAR_SIDE = 0.1
CLEARANCE_STEP = 0.01
THREAD_DEPTH_PER_PITCH = 5 * math.sqrt(3) / 16

# Of each layer's height, so much is lost between 30° flanks, and so much round an axle.
THREAD_LOSS_PER_LAYER = 0.8
HOLE_LOSS_PER_LAYER = 0.25

_USUAL_CLEARANCE = 0.3
# The mesh's facets and the slicer's chords take this much at any layer height.
_CHORD_LOSS = 0.045
_WOBBLES_FROM = 0.1
_DECIMALS = 2


def thread_play(clearance: float, process: Process) -> float:
    return _play_in(process.layer_height, clearance)


def thickest_layer_for(clearance: float, process: Process) -> float | None:
    """Of the usual layers and the process's own: the thickest that leaves a thread good play."""
    layers = sorted({process.layer_height, *process.usual_layers}, reverse=True)
    suited = (layer for layer in layers if _play_in(layer, clearance) >= GOOD_PRINTED_PLAY)
    return next(suited, None)


def _play_in(layer_height: float, clearance: float) -> float:
    return exact(clearance - _CHORD_LOSS - THREAD_LOSS_PER_LAYER * layer_height)


def turning_clearance(layer_height: float) -> float:
    """The clearance that leaves a thread good printed play."""
    return _making_up_for(THREAD_LOSS_PER_LAYER, layer_height)


def swinging_clearance(layer_height: float) -> float:
    """The clearance that leaves an axle the play that it has in the usual layers."""
    return _making_up_for(HOLE_LOSS_PER_LAYER, layer_height)


def loosest_good(clearance: float) -> float:
    """Above this, a joint wobbles for which `clearance` is right."""
    return exact(clearance + _WOBBLES_FROM)


def _making_up_for(loss_per_layer: float, layer_height: float) -> float:
    thicker = layer_height - REFERENCE_PROCESS.layer_height
    return round(_USUAL_CLEARANCE + loss_per_layer * thicker, _DECIMALS)


def holding_clearance(pitch: float) -> float:
    """The most at which a nut that is pushed off centre is still held on its far side."""
    most = (THREAD_DEPTH_PER_PITCH * pitch - MIN_FAR_SIDE) / 2
    return rounded_down(most, CLEARANCE_STEP)


def automatic_clearance(pitch: float, process: Process) -> float:
    return min(turning_clearance(process.layer_height), holding_clearance(pitch))
