"""Does a thread hold its nut? Both are traced by rays in the joint's frame, as radii by angle and height."""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stammtisch.base.frames import Array
from stammtisch.checks.measuring import probes
from stammtisch.checks.report import Report, fails, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import ScrewJoint
from stammtisch.printing.windows import MIN_OVERLAP

MIN_TURNS = 4
MIN_HOLD = 0.02

_ANGLE_COUNT = 12
_ANGLES = (np.arange(_ANGLE_COUNT) + 0.5) * 2 * np.pi / _ANGLE_COUNT
_STEPS_PER_PITCH = 16
# Where the nut only grazes the post as it is pushed, it is not stopped.
_LEAST_APPROACH = 0.1


def check_retention(joint: ScrewJoint, nut: Manifold, post: Manifold) -> Iterator[Finding]:
    inside, outside = joint.radii_round_the_thread
    heights = np.arange(0.5, joint.turns * _STEPS_PER_PITCH) * joint.pitch / _STEPS_PER_PITCH
    post_radii = probes.traced(post, _ANGLES, heights, outside, inside)
    nut_radii = probes.traced(nut, _ANGLES, heights, inside, outside)
    undercut = _widest_within_a_pitch_above(post_radii, inside) - nut_radii
    grip = undercut.max(axis=1)
    room = (nut_radii - post_radii).min(axis=1).clip(0)
    grip_when_pushed = _pushed_off_centre(grip, room)

    report, setting = Report("retention", joint.moving), joint.clearance_setting
    best_grip_of_worst_push = grip_when_pushed.max(axis=1).min()
    hold = max(min(grip.max(), best_grip_of_worst_push), 0)
    yield report.at_least("hold", hold, MIN_HOLD, "mm", fails("slips", fixed=joint.fixed, setting=setting))
    turns = _count_ridges(undercut > max(grip.max() / 2, MIN_HOLD))
    yield report.at_least(
        "engaged", turns, MIN_TURNS, "turns", warns("few_turns", turns=turns, setting=setting)
    )
    far_side = max(grip_when_pushed.min(), 0)
    yield report.at_least("far side", far_side, MIN_OVERLAP, "mm", warns("one_sided", setting=setting))


def _widest_within_a_pitch_above(radii: Array, beyond_the_end: float) -> Array:
    padded = np.pad(radii, ((0, 0), (0, _STEPS_PER_PITCH)), constant_values=beyond_the_end)
    pitches = sliding_window_view(padded, _STEPS_PER_PITCH + 1, axis=1)
    return np.asarray(pitches.max(axis=2))


def _pushed_off_centre(grip: Array, room: Array) -> Array:
    """The grip that is left all round, in a row for each angle that the nut is pushed towards."""
    outwards = np.cos(_ANGLES[:, None] - _ANGLES)
    approach = -outwards
    way_until_touching = room / approach.clip(_LEAST_APPROACH)
    play = np.where(approach > _LEAST_APPROACH, way_until_touching, np.inf).min(axis=1)
    return np.asarray(grip - play[:, None] * outwards)


def _count_ridges(is_engaged: NDArray[np.bool_]) -> float:
    """How often the engagement starts anew along the axis, averaged over the angles."""
    starts = np.diff(is_engaged.astype(int), axis=1, prepend=0) == 1
    return float(starts.sum(axis=1).mean())
