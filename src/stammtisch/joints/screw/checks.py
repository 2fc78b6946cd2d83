"""Check that a nut screws on, seats and holds. In its joint's frame, z runs along the axis."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import Manifold
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.engine.cache import cached
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.load_path import check_load_path
from stammtisch.joints.screw.printed_checks import check_thread_play
from stammtisch.joints.screw.sizes import MAX_THREAD_CLEARANCE
from stammtisch.kit.findings import Finding, Remark, Report, fails, nearer_limit, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import BYTES_PER_TRIANGLE, Placed
from stammtisch.measuring.queries import TOUCH, Overlap
from stammtisch.measuring.rays import radii_by_angle_and_height
from stammtisch.printing.fit_window import MIN_OVERLAP
from stammtisch.printing.process import Process

GAP_TOLERANCE = 0.02
MIN_TURNS = 4
MIN_HOLD = 0.02

# These are not simple fractions, so that each step is at a new angle.
_THREAD_STEP_TURNS = 1.19
_OUTER_STEP_TURNS = 0.043
_LIFT_STEPS = 8
_CORE_SIDES = 96
_SEAT_RESOLUTION = 0.05
_GAP_POSE_TURNS = 1.0
# The search for the seat turns the nut on by one pitch.
_PITCHES_IN_REACH = 2
_ANGLE_COUNT = 12
_ANGLES = (np.arange(_ANGLE_COUNT) + 0.5) * 2 * np.pi / _ANGLE_COUNT
_STEPS_PER_PITCH = 16
# Where the nut only grazes the post as it is pushed, it is not stopped.
_LEAST_APPROACH = 0.1


@dataclass(frozen=True)
class _Pair:
    """A nut and its post, or matching regions of the two, in the joint's frame."""

    joint: ScrewJoint
    nut: Manifold
    post: Manifold

    def unscrewed(self, turns: float) -> Manifold:
        return queries.moved(self.nut, frames.move(z=turns * self.joint.pitch) @ frames.turn(360 * turns))

    def overlap(self, turns: float) -> Overlap:
        return queries.overlap(self.unscrewed(turns), self.post)


def _split_pairs(scene: Scene, joint: ScrewJoint) -> tuple[_Pair, _Pair, _Pair]:
    """Return the whole halves, their threads, and all further out. Screwing never mixes the last two."""
    _, radius = joint.radii_round_the_thread
    nut, post = (scene.placed(name, joint.pose, joint.frame) for name in (joint.moving, joint.fixed))
    out_of_reach = math.floor(min(nut.bounds[0, 2], 0) - _PITCHES_IN_REACH * joint.pitch)
    nuts, posts = _core_and_rest(nut.solid, radius), _post_in_reach(post, radius, out_of_reach)
    whole, threads, rest = (_Pair(joint, *halves) for halves in zip(nuts, posts, strict=True))
    return whole, threads, rest


@cached(size=lambda solids: BYTES_PER_TRIANGLE * solids[0].num_tri())
def _post_in_reach(post: Placed, radius: float, lowest: float) -> tuple[Manifold, Manifold, Manifold]:
    """Return `_core_and_rest` of the post above `lowest`. What lies below would only slow every boolean."""
    return _core_and_rest(post.solid.trim_by_plane(frames.Z, lowest), radius)


def _core_and_rest(whole: Manifold, radius: float) -> tuple[Manifold, Manifold, Manifold]:
    """Return the solid, the part of it within `radius` of the z axis, and the part outside."""
    core, rest = whole.split(Manifold.cylinder(4 * MAX_LENGTH, radius, radius, _CORE_SIDES, True))
    return whole, core, rest


def check_screw(scene: Scene, joint: ScrewJoint) -> Iterator[Finding]:
    pair, threads, rest = _split_pairs(scene, joint)
    # Find the first collision, or else the deepest touch, and how many turns from closed it is.
    worst, turns = Overlap(), 0.0
    for found in _overlaps_on_path(pair, threads, rest):
        worst, turns = max((worst, turns), found)
        if worst.collides:
            break
    is_too_tight = worst.collides and _threads_cut_each_other(threads)
    cause, where = "too_tight" if is_too_tight else "obstacle", place(worst.centre, joint.frame)
    jams = fails(cause, fixed=joint.fixed, turns=float(turns), place=where, setting=joint.clearance_setting)
    yield Report("screw path", joint.moving).at_most("collision", worst.depth, TOUCH, "mm", jams)
    yield _check_seat(pair, rest, scene.manifest.process)
    # Beside an obstacle the gap is 0, which says nothing of the flanks.
    if is_too_tight or not worst.collides:
        yield _check_gap(threads, is_too_tight)
        yield from check_thread_play(scene, joint)
    if joint.retains:
        yield from _check_retention(scene, joint)
        yield check_load_path(scene, joint)


def _overlaps_on_path(pair: _Pair, threads: _Pair, rest: _Pair) -> Iterator[tuple[Overlap, float]]:
    """Yield the overlap and the number of turns at each step of unscrewing and lifting off the nut."""
    joint = pair.joint
    for turns in [*np.arange(0, joint.turns, _THREAD_STEP_TURNS), joint.turns]:
        yield threads.overlap(turns), turns
    # A flaw in a thread meets the other one for turns on end. Further out, a peg is passed in a moment.
    turns_until_parted = np.clip(_lift_to_clear(rest.nut, rest.post) / joint.pitch, 0, joint.turns)
    for turns in np.arange(0, turns_until_parted, _OUTER_STEP_TURNS):
        yield rest.overlap(turns), turns
    # Once the nut is free, it must lift straight off.
    free = pair.unscrewed(joint.turns)
    to_clear = _lift_to_clear(free, pair.post)
    step = max(2 * joint.pitch, to_clear / _LIFT_STEPS)
    for lift in np.arange(joint.pitch / 2, to_clear, step):
        yield queries.overlap(queries.shifted(free, (0, 0, lift)), pair.post), joint.turns


def _lift_to_clear(nut: Manifold, post: Manifold) -> float:
    nut_bottom, post_top = queries.bounds(nut)[0, 2], queries.bounds(post)[1, 2]
    return float(post_top - nut_bottom)


def _threads_cut_each_other(threads: _Pair) -> bool:
    """Say whether the threads collide all round when half unscrewed, which a mere obstacle does not."""
    nut = threads.unscrewed(threads.joint.turns / 2)
    if not queries.collides(nut, threads.post):
        return False
    width, depth, _ = np.ptp(queries.bounds(nut ^ threads.post), axis=0)
    return bool(min(width, depth) > threads.joint.diameter / 2)


def _check_seat(pair: _Pair, rest: _Pair, process: Process) -> Finding:
    """Check that the nut meets its seat within one layer's height of its closed position."""
    joint = pair.joint
    # A boolean along the threads is slow, and most nuts seat beside them or on the post's end.
    end_of_the_post = pair.post.trim_by_plane(frames.Z, (joint.turns - 1) * joint.pitch)
    pairs = rest, replace(pair, post=end_of_the_post), pair

    def is_seated(past_closed: float) -> bool:
        return any(queries.collides(each.unscrewed(-past_closed / joint.pitch), each.post) for each in pairs)

    travel = queries.distance_until_blocked(is_seated, joint.pitch, _SEAT_RESOLUTION)
    no_seat = fails("no_seat", fixed=joint.fixed)
    return Report("screw path", joint.moving).at_most("seat", travel, process.layer_height, "mm", no_seat)


def _check_gap(pair: _Pair, is_too_tight: bool) -> Finding:
    joint = pair.joint
    expected = joint.clearance / 2  # The flanks lean at 30°.
    nut = pair.unscrewed(_GAP_POSE_TURNS)  # When closed, it touches its seat.
    gap = queries.gap(nut, pair.post, joint.pitch / 2, likely=expected + 2 * GAP_TOLERANCE)
    limit = nearer_limit(gap, expected, GAP_TOLERANCE, least=TOUCH)
    remark = _gap_remark(joint, gap, expected, is_too_tight)
    return Report("thread gap", joint.moving).finding("flanks", gap, limit, "mm", remark)


def _gap_remark(joint: ScrewJoint, gap: float, expected: float, is_too_tight: bool) -> Remark | None:
    setting = joint.clearance_setting
    if gap < TOUCH and is_too_tight:
        return fails("cuts", fixed=joint.fixed, setting=setting)
    if gap < TOUCH:
        return warns("touches", fixed=joint.fixed, setting=setting)
    if abs(gap - expected) <= GAP_TOLERANCE:
        return None
    if 2 * gap > MAX_THREAD_CLEARANCE:
        return warns("too_wide", setting=setting)
    return warns("other_gap", setting=setting, found=2 * gap, asked=joint.clearance)


def _check_retention(scene: Scene, joint: ScrewJoint) -> Iterator[Finding]:
    """Check that the thread holds its nut, also when the nut is pushed off centre."""
    nut, post = (scene.placed(name, joint.pose, joint.frame) for name in (joint.moving, joint.fixed))
    inside, outside = joint.radii_round_the_thread
    heights = np.arange(0.5, joint.turns * _STEPS_PER_PITCH) * joint.pitch / _STEPS_PER_PITCH
    post_radii = radii_by_angle_and_height(post, _ANGLES, heights, outside, inside)
    nut_radii = radii_by_angle_and_height(nut, _ANGLES, heights, inside, outside)
    undercut = _widest_within_a_pitch_above(post_radii, inside) - nut_radii
    grip = undercut.max(axis=1)
    room = (nut_radii - post_radii).min(axis=1).clip(0)
    grip_when_pushed = _pushed_off_centre(grip, room)

    report, setting = Report("retention", joint.moving), joint.clearance_setting
    best_grip_of_worst_push = grip_when_pushed.max(axis=1).min()
    hold = max(min(grip.max(), best_grip_of_worst_push), 0)
    yield report.at_least("hold", hold, MIN_HOLD, "mm", fails("slips", fixed=joint.fixed, setting=setting))
    turns = _count_ridges(undercut > max(grip.max() / 2, MIN_HOLD))
    few_turns = warns("few_turns", turns=turns, setting=setting)
    yield report.at_least("engaged", turns, MIN_TURNS, "turns", few_turns)
    far_side = max(grip_when_pushed.min(), 0)
    yield report.at_least("far side", far_side, MIN_OVERLAP, "mm", warns("one_sided", setting=setting))


def _widest_within_a_pitch_above(radii: Array, beyond_the_end: float) -> Array:
    padded = np.pad(radii, ((0, 0), (0, _STEPS_PER_PITCH)), constant_values=beyond_the_end)
    return np.asarray(sliding_window_view(padded, _STEPS_PER_PITCH + 1, axis=1).max(axis=2))


def _pushed_off_centre(grip: Array, room: Array) -> Array:
    """Return the grip that is left at each angle, in one row for each direction of pushing the nut."""
    outwards = np.cos(_ANGLES[:, None] - _ANGLES)
    approach = -outwards
    way_until_touching = room / approach.clip(_LEAST_APPROACH)
    play = np.where(approach > _LEAST_APPROACH, way_until_touching, np.inf).min(axis=1)
    return np.asarray(grip - play[:, None] * outwards)


def _count_ridges(is_engaged: NDArray[np.bool_]) -> float:
    """Count how often the engagement starts anew along the axis, averaged over the angles."""
    starts = np.diff(is_engaged.astype(int), axis=1, prepend=0) == 1
    return float(starts.sum(axis=1).mean())
