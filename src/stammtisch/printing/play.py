"""Choose clearances, by rules of thumb for what layers take out of them. The checks measure the result."""

import math

from stammtisch.base.sizes import exact, rounded_down, rounded_up
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.printing.rules import MAX_THREAD_CLEARANCE
from stammtisch.printing.windows import MIN_OVERLAP

MIN_PRINTED_PLAY = 0.03
GOOD_PRINTED_PLAY = 0.08
CLEARANCE_STEP = 0.01
THREAD_DEPTH_PER_PITCH = 5 * math.sqrt(3) / 16

# Of each layer's height, so much is lost between 30° flanks, and so much round an axle.
THREAD_LOSS_PER_LAYER = 0.8
HOLE_LOSS_PER_LAYER = 0.25

# In the usual layers, these leave about 0.29 mm of printed play.
_THREAD_CLEARANCE = 0.5
_HINGE_CLEARANCE = 0.35
# The mesh's facets and the slicer's chords take this much at any layer height.
_FLANK_CHORD_LOSS = 0.045
_CREST_CHORD_LOSS = 0.025
# Up to this clearance, a nut has the whole ISO profile.
_FULL_TOOTH_UP_TO = 0.3
# With more, the tip of an M12 nut's tooth would be under 0.15 mm high.
_MOST_EXTRA_REACH = 0.25
_EXTRA_REACH_IN_ANY_LAYERS = 0.02
# In thicker layers the crest can reach no further, so more clearance costs grip and grows more slowly.
_CREST_FOLLOWS_UP_TO = 0.28
_MADE_UP_BEYOND = 0.5
_DECIMALS = 2


def extra_reach(clearance: float, layer_height: float) -> float:
    """Return how much less than its flanks a nut's crest stands off the post.

    Layers take play from the sloping flanks alone, so the crest can reach further in by what those lose.
    """
    lost = min(THREAD_LOSS_PER_LAYER * layer_height + _EXTRA_REACH_IN_ANY_LAYERS, _MOST_EXTRA_REACH)
    return exact(min(lost, max(clearance - _FULL_TOOTH_UP_TO, 0)))


def thread_play(clearance: float, layer_height: float) -> float:
    at_the_flanks = clearance - _FLANK_CHORD_LOSS - THREAD_LOSS_PER_LAYER * layer_height
    at_the_crest = clearance - extra_reach(clearance, layer_height) - _CREST_CHORD_LOSS
    return exact(min(at_the_flanks, at_the_crest))


def thickest_layer_for(clearance: float, process: Process) -> float | None:
    """Of the usual layers and the process's own: the thickest that leaves a thread good play."""
    layers = sorted({process.layer_height, *process.usual_layers}, reverse=True)
    suited = (layer for layer in layers if thread_play(clearance, layer) >= GOOD_PRINTED_PLAY)
    return next(suited, None)


def automatic_clearance(layer_height: float) -> float:
    """Return a thread's default. In very thick layers, it gives up some play to keep its hold."""
    followed = min(layer_height, _CREST_FOLLOWS_UP_TO)
    clearance = _making_up_for(_THREAD_CLEARANCE, THREAD_LOSS_PER_LAYER, followed)
    return rounded_down(clearance + _MADE_UP_BEYOND * (layer_height - followed), CLEARANCE_STEP)


def automatic_hinge_clearance(layer_height: float) -> float:
    return _making_up_for(_HINGE_CLEARANCE, HOLE_LOSS_PER_LAYER, layer_height)


def turning_clearance(layer_height: float) -> float:
    """Return the least that leaves a thread good play on a perfect printer."""
    least = GOOD_PRINTED_PLAY + _FLANK_CHORD_LOSS + THREAD_LOSS_PER_LAYER * layer_height
    return rounded_up(least, CLEARANCE_STEP)


def holding_clearance(pitch: float, layer_height: float) -> float:
    """Return the most at which a perfect printer's nut, pushed off centre, is still held on its far side."""
    crest_gap = (THREAD_DEPTH_PER_PITCH * pitch - MIN_OVERLAP) / 2
    most = crest_gap + extra_reach(MAX_THREAD_CLEARANCE, layer_height)
    return min(rounded_down(most, CLEARANCE_STEP), MAX_THREAD_CLEARANCE)


def _making_up_for(usual: float, loss_per_layer: float, layer_height: float) -> float:
    return round(usual + loss_per_layer * (layer_height - REFERENCE_PROCESS.layer_height), _DECIMALS)
