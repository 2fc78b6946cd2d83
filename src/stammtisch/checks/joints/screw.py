"""Screw path, thread gap and retention. All of it happens in the joint's frame, with z along the axis."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.memo import kept_with_mesh
from stammtisch.checks.measuring import effort, probes
from stammtisch.checks.measuring.probes import TOUCH, Overlap
from stammtisch.checks.measuring.scene import Placed, Scene
from stammtisch.checks.report import Report, nearer_bound, place
from stammtisch.kit.assembly import MAX_LENGTH, ScrewJoint
from stammtisch.kit.manifest import Finding, Status
from stammtisch.printing.rules import MAX_CLEARANCE

MAX_SEAT_TRAVEL = 0.2
GAP_TOLERANCE = 0.02
MIN_TURNS = 4
MIN_FAR_SIDE = 0.1
MIN_HOLD = 0.02

# No simple fractions, so that each step is at a new angle.
_THREAD_STEP_TURNS = 1.19
_OUTER_STEP_TURNS = 0.043
_LIFT_STEPS = 8
_CORE_SIDES = 96
_SEAT_RESOLUTION = 0.05
_GAP_POSE_TURNS = 1.0
_PROFILE_ANGLES = 12
_PROFILE_STEPS_PER_PITCH = 16


@dataclass(frozen=True)
class _Pair:
    joint: ScrewJoint
    nut: Manifold
    post: Manifold

    @classmethod
    def of(cls, scene: Scene, joint: ScrewJoint) -> "_Pair":
        nut, post = (scene.solid(name, joint.pose, joint.frame) for name in (joint.moving, joint.fixed))
        return cls(joint, nut, post)

    def unscrewed(self, turns: float) -> Manifold:
        return probes.moved(self.nut, frames.move(z=turns * self.joint.pitch) @ frames.turn(360 * turns))

    def overlap(self, turns: float) -> Overlap:
        return probes.overlap(self.unscrewed(turns), self.post)


def _split(scene: Scene, joint: ScrewJoint) -> tuple[_Pair, _Pair]:
    """The threads, and all that lies further out. No screw motion mixes the two."""
    radius = joint.diameter / 2 + joint.pitch
    (nut_core, nut_rest), (post_core, post_rest) = (
        _core_and_rest(scene.placed(name, joint.pose, joint.frame), radius)
        for name in (joint.moving, joint.fixed)
    )
    return _Pair(joint, nut_core, post_core), _Pair(joint, nut_rest, post_rest)


@kept_with_mesh
def _core_and_rest(body: Placed, radius: float) -> tuple[Manifold, Manifold]:
    core, rest = body.solid.split(Manifold.cylinder(4 * MAX_LENGTH, radius, radius, _CORE_SIDES, True))
    return core, rest


def check_screw(scene: Scene, joint: ScrewJoint) -> Iterator[Finding]:
    pair = _Pair.of(scene, joint)
    threads, rest = _split(scene, joint)
    worst, turns = _worst_on_path(pair, threads, rest)
    is_too_tight = worst.collides and _threads_cut_each_other(threads)
    yield _check_path(joint, worst, turns, is_too_tight)
    yield _check_seat(pair)
    # Beside an obstacle the gap is 0, which says nothing of the flanks.
    if is_too_tight or not worst.collides:
        yield _check_gap(threads, is_too_tight)
    if joint.retains:
        yield from _check_retention(threads)


def _worst_on_path(pair: _Pair, threads: _Pair, rest: _Pair) -> tuple[Overlap, float]:
    """The first collision, or else the deepest touch, and how many turns from closed it is."""
    worst = Overlap(), 0.0
    for found in _overlaps_on_path(pair, threads, rest):
        worst = max(worst, found)
        if worst[0].collides:
            break
    return worst


def _overlaps_on_path(pair: _Pair, threads: _Pair, rest: _Pair) -> Iterator[tuple[Overlap, float]]:
    joint = pair.joint
    for turns in [*np.arange(0, joint.turns, _THREAD_STEP_TURNS), joint.turns]:
        yield threads.overlap(turns), turns
    # A flaw in a thread meets the other one for turns on end. Further out, a peg is passed in a moment.
    until_parted = (probes.bounds(rest.post)[1, 2] - probes.bounds(rest.nut)[0, 2]) / joint.pitch
    for turns in np.arange(0, np.clip(until_parted, 0, joint.turns), _OUTER_STEP_TURNS):
        yield rest.overlap(turns), turns
    # Once it is free, it must lift straight off.
    free = pair.unscrewed(joint.turns)
    to_clear = probes.bounds(pair.post)[1, 2] - probes.bounds(free)[0, 2]
    for lift in np.arange(joint.pitch / 2, to_clear, max(2 * joint.pitch, to_clear / _LIFT_STEPS)):
        yield probes.overlap(probes.shifted(free, (0, 0, lift)), pair.post), joint.turns


def _threads_cut_each_other(threads: _Pair) -> bool:
    """Unlike an obstacle, threads that do not fit collide when half unscrewed, and all the way round."""
    nut = threads.unscrewed(threads.joint.turns / 2)
    if not probes.collides(nut, threads.post):
        return False
    width, depth, _ = np.ptp(probes.bounds(nut ^ threads.post), axis=0)
    return bool(min(width, depth) > threads.joint.diameter / 2)


def _check_path(joint: ScrewJoint, worst: Overlap, turns: float, is_too_tight: bool) -> Finding:
    advice = (
        "Raise clearance, and do not scale or mirror a thread."
        if is_too_tight
        else "Something is in its way there. Take it off, or move it."
    )
    message = (
        f"{joint.moving} jams on {joint.fixed} {turns:.1f} turns from closed, "
        f"{place(worst.centre, joint.frame)}. {advice}"
    )
    return Report("screw path", joint.moving).at_most("collision", worst.depth, TOUCH, "mm", message)


def _check_seat(pair: _Pair) -> Finding:
    joint = pair.joint
    travel = probes.free_way(
        lambda way: pair.overlap(-way / joint.pitch).collides, joint.pitch, _SEAT_RESOLUTION
    )
    message = f"{joint.moving} turns on past closed. Restore the face of {joint.fixed} that it seats on."
    return Report("screw path", joint.moving).at_most("seat", travel, MAX_SEAT_TRAVEL, "mm", message)


def _check_gap(pair: _Pair, is_too_tight: bool) -> Finding:
    joint = pair.joint
    expected = joint.clearance / 2  # The flanks lean at 30°.
    nut, post = pair.unscrewed(_GAP_POSE_TURNS), pair.post  # Off its seat, which it touches.
    near = expected + 2 * GAP_TOLERANCE
    gap = probes.gap(nut, post, near)
    if gap >= near:
        gap = probes.gap(nut, post, joint.pitch / 2)
    status: Status = "warn"
    if is_too_tight and gap < TOUCH:
        status, message = (
            "fail",
            f"The thread of {joint.moving} cuts into that of {joint.fixed}. Raise clearance.",
        )
    elif gap < TOUCH:
        message = (
            f"The flanks of {joint.moving} and {joint.fixed} touch. Re-cut the thread, or raise clearance."
        )
    elif abs(gap - expected) > GAP_TOLERANCE:
        message = (
            f"The flanks of {joint.moving} have the gap of clearance {2 * gap:.2f}, not {joint.clearance:g}. "
            "A coarse export does that too. If you want this gap, set clearance instead of editing the part."
            if 2 * gap <= MAX_CLEARANCE
            else f"The flanks of {joint.moving} have more gap than any clearance gives. Restore the thread."
        )
    else:
        status, message = "pass", ""
    limit = max(nearer_bound(gap, expected, GAP_TOLERANCE), TOUCH)
    return Report("thread gap", joint.moving).finding("flanks", status, gap, limit, "mm", message)


def _radii(solid: Manifold, joint: ScrewJoint, start: float, end: float) -> Array:
    """For each angle and height, the radius at which a ray from the radius `start` first meets the solid."""
    heights = np.arange(0.5, joint.turns * _PROFILE_STEPS_PER_PITCH) * joint.pitch / _PROFILE_STEPS_PER_PITCH
    effort.spend(rays=_PROFILE_ANGLES * len(heights))
    rows = []
    for angle in _angles():
        x, y = math.cos(angle), math.sin(angle)
        rays = (solid.ray_cast((start * x, start * y, z), (end * x, end * y, z)) for z in heights.tolist())
        rows.append([math.hypot(*hits[0].position[:2]) if hits else end for hits in rays])
    return np.array(rows)


def _angles() -> Array:
    return (np.arange(_PROFILE_ANGLES) + 0.5) * 2 * np.pi / _PROFILE_ANGLES


def _check_retention(pair: _Pair) -> Iterator[Finding]:
    joint, report = pair.joint, Report("retention", pair.joint.moving)
    outside, inside = joint.diameter / 2 + joint.pitch, max(joint.diameter / 2 - 2 * joint.pitch, 0)
    post, nut = _radii(pair.post, joint, outside, inside), _radii(pair.nut, joint, inside, outside)
    # How far each point of the nut lies under something of the post, within one pitch above it.
    ahead = np.pad(post, ((0, 0), (0, _PROFILE_STEPS_PER_PITCH)), constant_values=inside)
    windows = np.lib.stride_tricks.sliding_window_view(ahead, _PROFILE_STEPS_PER_PITCH + 1, axis=1)
    under = windows.max(axis=2) - nut
    grip, room = under.max(axis=1), (nut - post).min(axis=1).clip(0)

    # Push the nut towards each angle until it touches on the other side, and see what still holds it.
    outwards = np.cos(_angles()[:, None] - _angles())
    play = np.where(outwards < -0.1, room / np.abs(outwards).clip(0.1), np.inf).min(axis=1)
    pushed = grip - play[:, None] * outwards
    hold = min(grip.max(), pushed.max(axis=1).min())
    advice = "Lower clearance, or restore the thread."
    slips = f"{joint.moving} comes off {joint.fixed} without being turned. {advice}"
    yield report.at_least("hold", max(hold, 0), MIN_HOLD, "mm", slips)

    engaged = under > max(grip.max() / 2, MIN_HOLD)
    turns = (np.diff(engaged.astype(int), axis=1, prepend=0) == 1).sum(axis=1).mean()
    few = f"Only {turns:.1f} turns of {joint.moving} engage, so it may strip. {advice}"
    yield report.at_least("engaged", turns, MIN_TURNS, "turns", few, "warn")
    one_sided = f"Pushed off centre, {joint.moving} is held on one side only and may skip. {advice}"
    yield report.at_least("far side", max(pushed.min(), 0), MIN_FAR_SIDE, "mm", one_sided, "warn")
