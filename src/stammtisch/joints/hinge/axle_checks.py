"""Check that an axle passes through its holes, is held by them, and has play in them once printed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from stammtisch.artwork.regions import as_slab
from stammtisch.base import frames
from stammtisch.base.message_arguments import Change
from stammtisch.base.sizes import Size, rounded_up
from stammtisch.engine.cache import cached
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.joints.hinge.sizes import MIN_HINGE_CLEARANCE
from stammtisch.kit.findings import Finding, Remark, Report, fails, nearer_limit, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, Placed, as_solid
from stammtisch.measuring.queries import TOUCH, Overlap, boxes_meet
from stammtisch.measuring.rays import contains, first_hit
from stammtisch.printing.beads import largest_circle, layer_middles
from stammtisch.printing.rules import (
    CLEARANCE_STEP,
    GOOD_PRINTED_PLAY,
    MAX_CLEARANCE,
    MIN_PRINTED_PLAY,
    MOVING_GAP,
)

HOLE_TOLERANCE = 0.03

_AXLE_SIDES = 32
_PAST_THE_ENDS = 1.0


# More than the roof of the widest hole stands off its axle.
_ROUND_THE_AXLE = 2.5


def by_axle(joints: Iterable[HingeJoint]) -> list[list[HingeJoint]]:
    """The hinges of each axle. They turn about one line in one pose, whichever way round."""
    axles: list[list[HingeJoint]] = []
    for joint in joints:
        for hinges in axles:
            if _share_a_line(hinges[0], joint):
                hinges.append(joint)
                break
        else:
            axles.append([joint])
    return axles


def _share_a_line(first: HingeJoint, second: HingeJoint) -> bool:
    return (
        queries.on_one_line(first.origin, first.axis, second.origin, second.axis)
        and first.pose == second.pose
    )


class _Hole(NamedTuple):
    gap: float
    blocked_at: Size
    holds: bool


@cached()
def _measure_hole(half: Placed, radius: float, clearance: float) -> _Hole:
    """It goes right through, because the axle is pushed in from outside."""
    solid = half.solid
    low, high = queries.bounds(solid)[:, 2]
    start, end = low - _PAST_THE_ENDS, high + _PAST_THE_ENDS
    axle = Manifold.cylinder(end - start, radius, radius, _AXLE_SIDES).translate((0, 0, start))
    roof_tip = math.sqrt(2) * (radius + clearance)
    escape = roof_tip - radius + 2 * MOVING_GAP
    reach = radius + 2 * escape
    near = queries.crop(solid, (-reach, -reach, start), (reach, reach, end))
    gap = queries.gap(near, axle, escape, likely=clearance + HOLE_TOLERANCE)
    if gap < TOUCH:
        return _Hole(gap, queries.overlap(near, axle).centre, holds=True)
    return _Hole(gap, frames.ORIGIN, _holds(near, radius, escape))


def check_holes(scene: Scene, joints: Sequence[HingeJoint]) -> Iterator[Finding]:
    fixed_holes = set()
    for hinges in by_axle(joints):
        for joint in hinges:
            yield from _check_hole(scene, joint.moving, joint)
            # Flaps that take turns in one place have a pose each, and one hole between them.
            hole = (scene.placed(joint.fixed, joint.pose, hinges[0].frame), joint.fixed)
            if hole not in fixed_holes:
                fixed_holes.add(hole)
                yield from _check_hole(scene, joint.fixed, joint)


def _check_hole(scene: Scene, name: str, joint: HingeJoint) -> Iterator[Finding]:
    """The hole in either half."""
    clearance = joint.clearance_in(name)
    gap, blocked_at, holds = _measure_hole(
        scene.placed(name, joint.pose, joint.frame), joint.axle / 2, clearance
    )
    setting, is_fixed = joint.clearance_setting, joint.has_a_fixed_hole(name)
    if gap < TOUCH:
        where = place(blocked_at, joint.frame)
        cause = "blocked_fixed_hole" if is_fixed else "blocked_hole"
        remark: Remark | None = fails(cause, place=where, setting=setting)
    elif not holds:
        remark = fails("open_fixed_hole" if is_fixed else "open_hole", setting=setting)
    elif abs(gap - clearance) <= HOLE_TOLERANCE:
        remark = None
    elif MIN_HINGE_CLEARANCE <= round(gap, 2) <= MAX_CLEARANCE and not is_fixed:
        remark = warns("other_play", setting=setting, play=f"{gap:.2f}")
    else:
        remark = warns("play_out_of_range")
    limit = nearer_limit(gap, clearance, HOLE_TOLERANCE)
    finding = Report("hinge", name).finding("axle play", gap, limit, "mm", remark)
    yield finding
    if finding.status != "fail":
        yield check_hole_play(scene, name, joint)


def check_way_out(
    scene: Scene, hinges: Sequence[HingeJoint], elsewhere: Sequence[HingeJoint]
) -> Iterator[Finding]:
    """An axle is drawn out at both ends, past the other axles, their flaps, and pieces that have no hole."""
    first, manifest = hinges[0], scene.manifest
    boxes = {item.id: scene.bounds(item.id, first.pose, first.frame) for item in manifest.axles}
    for name in (name for name, box in boxes.items() if np.abs(box[:, :2]).max() < first.axle):
        (_, _, start), (_, _, end) = boxes[name]
        way = Manifold.cylinder(3 * (end - start), first.axle / 2, first.axle / 2, _AXLE_SIDES, True)
        way = way.translate((0, 0, (start + end) / 2))
        others = {*boxes, *(joint.moving for joint in elsewhere), *manifest.joined_to(first.fixed)}
        worst, obstacle = Overlap(), ""
        for other in sorted(others - {name, *(joint.fixed for joint in hinges)}):
            placed = scene.placed(other, first.pose, first.frame)
            if boxes_meet(placed.bounds, queries.bounds(way)):
                worst, obstacle = max((worst, obstacle), (queries.overlap(way, placed.solid), other))
        meets = fails("axle_meets", obstacle=obstacle, place=place(worst.centre, first.frame))
        yield Report("hinge", name).at_most("axle way", worst.depth, TOUCH, "mm", meets)


def _holds(solid: Manifold, radius: float, escape: float) -> bool:
    """Is there no way on which the axle's centre gets `escape` from its place?"""
    barred = solid.project().offset(radius, JoinType.Round)
    free = CrossSection.circle(2 * escape, _AXLE_SIDES) - barred
    centre = CrossSection.square((TOUCH, TOUCH), True)
    for piece in free.decompose():
        is_reachable = not (piece ^ centre).is_empty()
        corners = np.concatenate(piece.to_polygons())
        if is_reachable and np.linalg.norm(corners, axis=1).max() >= escape:
            return False
    return True


def check_hole_play(scene: Scene, half: str, joint: HingeJoint) -> Finding:
    play = hole_play(scene, half, joint)
    binds = _remedy(joint, half, play)
    return Report("printed play", half).at_least("axle hole", play, MIN_PRINTED_PLAY, "mm", binds)


def hole_play(scene: Scene, half: str, joint: HingeJoint) -> float:
    to_part = frames.inverse(scene.matrix(half, joint.pose))
    as_printed = joint.moved(to_part)
    layer_height = scene.manifest.process.layer_height
    radius = _radius(scene.mesh(half), as_printed.origin, as_printed.axis, joint.axle, layer_height)
    return radius - joint.axle / 2


@cached()
def _radius(mesh: Mesh, origin: Size, axis: Size, axle: float, layer_height: float) -> float:
    """Of the hole as it is seen from end to end, so that a flaw anywhere along it counts."""
    reach = axle / 2 + _ROUND_THE_AXLE
    along_z = queries.moved(as_solid(mesh), frames.inverse(frames.level_frame(origin, axis)))
    low, high = queries.bounds(along_z)[:, 2]
    end_view = queries.silhouette(queries.crop(along_z, (-reach, -reach, low), (reach, reach, high)))
    slab = as_slab(end_view)
    heights = layer_middles(mesh.bounds[0, 2] - origin[2], -reach, reach, layer_height)
    left, right = (np.array([_open_to(slab, side * reach, z) for z in heights.tolist()]) for side in (-1, 1))
    return largest_circle(heights, left, right, layer_height)


def _open_to(slab: Manifold, end: float, height: float) -> float:
    """How far a layer is open from the hole's middle towards x = `end`."""
    if contains(slab, [(0, height, 0)])[0]:
        return 0
    hit = first_hit(slab, (0, height, 0), (end, height, 0))
    return float(abs(hit[0] if hit else end))


def _remedy(joint: HingeJoint, half: str, play: float) -> Remark:
    if joint.sample and half == joint.moving:
        return warns("sample", play=play)
    clearance = rounded_up(joint.clearance + GOOD_PRINTED_PLAY - play, CLEARANCE_STEP)
    if joint.has_a_fixed_hole(half) or clearance > MAX_CLEARANCE:
        return warns("drill", play=play, drill=round(joint.axle + 2 * joint.clearance_in(half), 1))
    return warns("wider_hole", play=play, more_clearance=Change(joint.clearance_setting, clearance))
