"""The sizes of a thread, and the rules of thumb by which its clearance is chosen."""

import math
from dataclasses import dataclass

from stammtisch.base.sizes import exact, rounded_down, rounded_up
from stammtisch.printing.fit_window import MIN_OVERLAP
from stammtisch.printing.process import Process, clearance_for_layers
from stammtisch.printing.rules import CLEARANCE_STEP, GOOD_PRINTED_PLAY

MAX_THREAD_CLEARANCE = 0.8
# Of each layer's height, this share is lost from the play between 30° flanks.
THREAD_LOSS_PER_LAYER = 0.8
# In the usual layers, this leaves about 0.29 mm of printed play.
_THREAD_CLEARANCE = 0.5
# The mesh's facets and the slicer's chords take this much at any layer height.
_FLANK_CHORD_LOSS = 0.045
_CREST_CHORD_LOSS = 0.025
# Up to this clearance, a nut has the whole ISO profile.
_FULL_TOOTH_UP_TO = 0.3
# With more reach, the tip of an M12 nut's tooth would be under 0.15 mm high.
_MOST_EXTRA_REACH = 0.25
_EXTRA_REACH_IN_ANY_LAYERS = 0.02
# In thicker layers the crest can reach no further, so more clearance costs grip and grows more slowly.
_CREST_FOLLOWS_UP_TO = 0.28
_CLEARANCE_PER_LAYER_BEYOND = 0.5
# Widths by ISO 68-1, in pitches. The nut's ridge fills the post's groove, so its crest and root swap.
_POST_CREST = 1 / 8
_POST_ROOT = 1 / 4
# For each millimetre that a ridge reaches further between its two 30° flanks, its crest is so much narrower.
_TAPER = 2 * math.tan(math.radians(30))


@dataclass(frozen=True)
class ToothProfile:
    """The section of a thread's ridge, on a post or in a nut. Widths are in pitches."""

    root_radius: float
    crest_radius: float
    crest_width: float
    root_width: float
    pitch: float


@dataclass(frozen=True)
class ThreadSize:
    """A right-hand thread with the ISO 68-1 basic profile."""

    diameter: float
    pitch: float
    full_turns: float = 5

    DEPTH_PER_PITCH = 5 * math.sqrt(3) / 16
    END_LAND = 0.1

    @property
    def depth(self) -> float:
        return self.DEPTH_PER_PITCH * self.pitch

    @property
    def major_radius(self) -> float:
        return self.diameter / 2

    @property
    def minor_radius(self) -> float:
        return self.major_radius - self.depth

    @property
    def turns(self) -> float:
        """The turns of the nut's ridge, including the half turn at each end in which it fades."""
        return self.full_turns + 1

    @property
    def length(self) -> float:
        return (self.turns + 1) * self.pitch + 2 * self.END_LAND

    @property
    def first_ridge(self) -> float:
        """The height at which the middle of a ridge begins, above the start of its thread."""
        return self.END_LAND + self.pitch / 2

    @property
    def post_profile(self) -> ToothProfile:
        return ToothProfile(self.minor_radius, self.major_radius, _POST_CREST, _POST_ROOT, self.pitch)

    def nut_profile(self, clearance: float, layer_height: float) -> ToothProfile:
        bore_radius, reach = self.major_radius + clearance, extra_reach(clearance, layer_height)
        crest_width = _POST_ROOT - _TAPER * reach / self.pitch
        return ToothProfile(
            bore_radius, bore_radius - self.depth - reach, crest_width, _POST_CREST, self.pitch
        )


M12 = ThreadSize(diameter=12, pitch=1.75)


def extra_reach(clearance: float, layer_height: float) -> float:
    """Return how much smaller a nut's clearance is at its crest than at its flanks.

    Layers take play from the sloping flanks alone, so the crest can reach further in by what those lose.
    """
    lost = min(THREAD_LOSS_PER_LAYER * layer_height + _EXTRA_REACH_IN_ANY_LAYERS, _MOST_EXTRA_REACH)
    return exact(min(lost, max(clearance - _FULL_TOOTH_UP_TO, 0)))


def thread_play(clearance: float, layer_height: float) -> float:
    """Estimate the radial play that a thread has once it is printed in these layers."""
    at_the_flanks = clearance - _FLANK_CHORD_LOSS - THREAD_LOSS_PER_LAYER * layer_height
    at_the_crest = clearance - extra_reach(clearance, layer_height) - _CREST_CHORD_LOSS
    return exact(min(at_the_flanks, at_the_crest))


def thickest_layer_for(clearance: float, process: Process) -> float | None:
    """Return the thickest layer height, usual or the process's own, that leaves a thread good play."""
    layers = sorted({process.layer_height, *process.usual_layers}, reverse=True)
    suited = (layer for layer in layers if thread_play(clearance, layer) >= GOOD_PRINTED_PLAY)
    return next(suited, None)


def automatic_clearance(layer_height: float) -> float:
    """Return a thread's default clearance. In very thick layers, it gives up some play to keep its hold."""
    followed = min(layer_height, _CREST_FOLLOWS_UP_TO)
    clearance = clearance_for_layers(_THREAD_CLEARANCE, THREAD_LOSS_PER_LAYER, followed)
    return rounded_down(clearance + _CLEARANCE_PER_LAYER_BEYOND * (layer_height - followed), CLEARANCE_STEP)


def turning_clearance(layer_height: float) -> float:
    """Return the least clearance that leaves a thread good play on a perfect printer."""
    least = GOOD_PRINTED_PLAY + _FLANK_CHORD_LOSS + THREAD_LOSS_PER_LAYER * layer_height
    return rounded_up(least, CLEARANCE_STEP)


def holding_clearance(pitch: float, layer_height: float) -> float:
    """Return the most clearance at which a perfectly printed nut, pushed aside, holds on its far side."""
    crest_gap = (ThreadSize.DEPTH_PER_PITCH * pitch - MIN_OVERLAP) / 2
    most = crest_gap + extra_reach(MAX_THREAD_CLEARANCE, layer_height)
    return min(rounded_down(most, CLEARANCE_STEP), MAX_THREAD_CLEARANCE)
