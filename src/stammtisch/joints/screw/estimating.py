"""Estimate a thread's fit from its profiles alone, fast enough to follow a slider."""

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.joints.screw.play import beads_of_profile, play_and_overlap
from stammtisch.joints.screw.sizes import ThreadSize, ToothProfile
from stammtisch.kit.joint import FitEstimate
from stammtisch.printing.fit_window import MIN_OVERLAP, FitWindow, error_at_release

# Two turns are enough for the layers of the halves to meet in every way.
_TURNS = 2
_WALL = 5.0


def estimate_fit(
    size: ThreadSize, clearance: float, layer_height: float, middle: tuple[float, float]
) -> FitEstimate:
    """Return the fit of a nut on its post. The outlines are drawn round `middle`, a radius and a height."""
    post, nut = size.post_profile, size.nut_profile(clearance, layer_height)
    post_beads = beads_of_profile(lambda phases: _radii(post, phases), size.pitch, _TURNS, layer_height)
    nut_beads = beads_of_profile(lambda phases: _radii(nut, phases + 0.5), size.pitch, _TURNS, layer_height)
    play, overlap = play_and_overlap(nut_beads, post_beads, size.pitch, size.diameter, layer_height)
    radius, height = middle
    ridge = (size.first_ridge - height) % size.pitch
    outlines = (
        np.add(_outline(post), (-radius, ridge)),
        np.add(_outline(nut), (-radius, ridge - size.pitch / 2)),
    )
    grip = post.crest_radius - nut.crest_radius - (nut.crest_radius - post.root_radius)
    window = FitWindow(loose=error_at_release(play, overlap), tight=play)
    return FitEstimate(outlines, window, may_skip=grip < MIN_OVERLAP)


def _corners(tooth: ToothProfile) -> tuple[Array, Array]:
    """Return the phases and radii of a ridge's four corners. Phase 0 is the middle of its crest."""
    crest, base = tooth.crest_width / 2, (1 - tooth.root_width) / 2
    radii = [tooth.root_radius, tooth.crest_radius, tooth.crest_radius, tooth.root_radius]
    return np.array([-base, -crest, crest, base]), np.array(radii)


def _radii(tooth: ToothProfile, phases: Array) -> Array:
    return np.asarray(np.interp(phases, *_corners(tooth), period=1))


def _outline(tooth: ToothProfile) -> Array:
    """Return the section of some ridges and the wall behind them, as radius and height, anticlockwise."""
    phases, radii = _corners(tooth)
    turns = range(-_TURNS - 1, _TURNS + 1)
    front = np.vstack([np.column_stack([radii, (phases + turn) * tooth.pitch]) for turn in turns])
    facing = 1 if tooth.crest_radius > tooth.root_radius else -1
    back = tooth.root_radius - facing * _WALL
    return np.vstack([front, [(back, front[-1, 1]), (back, front[0, 1])]])[::facing]
