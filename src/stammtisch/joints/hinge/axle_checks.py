"""Check that an axle passes through its holes, is held by them, and has play in them once printed."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from manifold3d import CrossSection, Manifold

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
from stammtisch.measuring.rays import as_slab, contains, first_hit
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
# This is more than the distance from an axle to the roof of the widest hole.
_ROUND_THE_AXLE = 2.5


def group_by_axle(joints: Iterable[HingeJoint]) -> list[list[HingeJoint]]:
    """Group the hinges that turn about one line, whichever way round, in the same pose."""
    axles: list[list[HingeJoint]] = []
    for joint in joints:
        for hinges in axles:
            first = hinges[0]
            is_in_line = queries.on_one_line(first.origin, first.axis, joint.origin, joint.axis)
            if is_in_line and first.pose == joint.pose:
                hinges.append(joint)
                break
        else:
            axles.append([joint])
    return axles


@cached()
def _measure_hole(half: Placed, radius: float, clearance: float) -> tuple[float, Size, bool]:
    """Return the gap round the axle, where the axle is blocked, and whether the hole encloses it."""
    solid = half.solid
    low, high = queries.bounds(solid)[:, 2]
    # The axle goes right through, because it is pushed in from outside.
    start, end = low - _PAST_THE_ENDS, high + _PAST_THE_ENDS
    axle = Manifold.cylinder(end - start, radius, radius, _AXLE_SIDES).translate((0, 0, start))
    roof_tip = math.sqrt(2) * (radius + clearance)
    escape = roof_tip - radius + 2 * MOVING_GAP
    reach = radius + 2 * escape
    near = queries.crop(solid, (-reach, -reach, start), (reach, reach, end))
    gap = queries.gap(near, axle, escape, likely=clearance + HOLE_TOLERANCE)
    if gap < TOUCH:
        return gap, queries.overlap(near, axle).centre, True
    return gap, frames.ORIGIN, _encloses_axle(near, radius, escape)


def check_holes(scene: Scene, joints: Sequence[HingeJoint]) -> Iterator[Finding]:
    fixed_holes = set()
    for hinges in group_by_axle(joints):
        for joint in hinges:
            yield from _check_hole(scene, joint.moving, joint)
            # Flaps that take turns in one place have a pose each, and one hole between them.
            hole = (scene.placed(joint.fixed, joint.pose, hinges[0].frame), joint.fixed)
            if hole not in fixed_holes:
                fixed_holes.add(hole)
                yield from _check_hole(scene, joint.fixed, joint)


def _check_hole(scene: Scene, name: str, joint: HingeJoint) -> Iterator[Finding]:
    """Check that the axle's hole in the half `name` is clear, closed all round, and has the right play."""
    clearance = joint.clearance_in(name)
    half = scene.placed(name, joint.pose, joint.frame)
    gap, blocked_at, holds = _measure_hole(half, joint.axle / 2, clearance)
    setting, is_fixed = joint.clearance_setting, joint.has_a_fixed_hole(name)
    if gap < TOUCH:
        cause = "blocked_fixed_hole" if is_fixed else "blocked_hole"
        remark: Remark | None = fails(cause, place=place(blocked_at, joint.frame), setting=setting)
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
        play = hole_play(scene, name, joint)
        binds = _binding_warning(joint, name, play)
        yield Report("printed play", name).at_least("axle hole", play, MIN_PRINTED_PLAY, "mm", binds)


def check_axle_path(
    scene: Scene, hinges: Sequence[HingeJoint], elsewhere: Sequence[HingeJoint]
) -> Iterator[Finding]:
    """Check that an axle comes out at both ends, past other axles, their flaps, and pieces with no hole."""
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


def _encloses_axle(solid: Manifold, radius: float, escape: float) -> bool:
    """Say whether the solid keeps the axle's centre from moving as far as `escape` in any direction."""
    barred = queries.offset(queries.silhouette(solid), radius)
    free = CrossSection.circle(2 * escape, _AXLE_SIDES) - barred
    centre = CrossSection.square((TOUCH, TOUCH), True)
    for piece in free.decompose():
        is_reachable = not (piece ^ centre).is_empty()
        corners = np.concatenate(piece.to_polygons())
        if is_reachable and np.linalg.norm(corners, axis=1).max() >= escape:
            return False
    return True


def hole_play(scene: Scene, half: str, joint: HingeJoint) -> float:
    """Return the radial play that the axle has in this half's hole once it is printed."""
    printed = joint.moved(frames.inverse(scene.matrix(half, joint.pose)))
    layer_height = scene.manifest.process.layer_height
    radius = _printed_radius(scene.mesh(half), printed.origin, printed.axis, joint.axle, layer_height)
    return radius - joint.axle / 2


@cached()
def _printed_radius(mesh: Mesh, origin: Size, axis: Size, axle: float, layer_height: float) -> float:
    """Return the printed hole's radius as seen from end to end, so that a flaw anywhere along it counts."""
    reach = axle / 2 + _ROUND_THE_AXLE
    along_z = queries.moved(as_solid(mesh), frames.inverse(frames.level_frame(origin, axis)))
    low, high = queries.bounds(along_z)[:, 2]
    end_view = queries.silhouette(queries.crop(along_z, (-reach, -reach, low), (reach, reach, high)))
    slab = as_slab(end_view)
    heights = layer_middles(mesh.bounds[0, 2] - origin[2], -reach, reach, layer_height)
    left, right = (np.array([_open_width(slab, end, z) for z in heights.tolist()]) for end in (-reach, reach))
    return largest_circle(heights, left, right, layer_height)


def _open_width(slab: Manifold, end: float, height: float) -> float:
    """Return how far a layer is open from the hole's middle towards x = `end`."""
    if contains(slab, [(0, height, 0)])[0]:
        return 0
    hit = first_hit(slab, (0, height, 0), (end, height, 0))
    return float(abs(hit[0] if hit else end))


def _binding_warning(joint: HingeJoint, half: str, play: float) -> Remark:
    if joint.sample and half == joint.moving:
        return warns("sample", play=play)
    clearance = rounded_up(joint.clearance + GOOD_PRINTED_PLAY - play, CLEARANCE_STEP)
    if joint.has_a_fixed_hole(half) or clearance > MAX_CLEARANCE:
        return warns("drill", play=play, drill=round(joint.axle + 2 * joint.clearance_in(half), 1))
    return warns("wider_hole", play=play, more_clearance=Change(joint.clearance_setting, clearance))
