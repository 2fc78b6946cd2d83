"""Hinge and standing. Each flap is looked at in its joint's frame, where it shuts by turning about z."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.checks.joints.axles import by_axle, check_hole, check_way_out
from stammtisch.checks.measuring import effort, probes
from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet, which_boxes_meet
from stammtisch.checks.parts.soundness import centre_of_mass
from stammtisch.checks.report import Report, fails, place, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint
from stammtisch.printing.rules import MOVING_GAP

MAX_STOP_DEGREES = 3.0

_SWING_STEP_DEGREES = 6.0
_STOP_RESOLUTION = 0.5
_STOP_SEARCH_DEGREES = 45.0
_SURROUNDINGS = 5.0
_OPENING, _SHUTTING = -1, 1


@dataclass(frozen=True)
class _Flap:
    """`pieces` has what it comes near of the fixed half, and of all that is joined to that."""

    joint: HingeJoint
    solid: Manifold
    pieces: Mapping[str, Manifold]
    surroundings: Manifold

    @classmethod
    def of(cls, scene: Scene, joint: HingeJoint) -> "_Flap":
        solid = scene.solid(joint.moving, joint.pose, joint.frame)
        box = probes.bounds(solid)
        furthest_corner = np.abs(box[:, :2]).max(axis=0)
        radius = float(np.linalg.norm(furthest_corner)) + _SURROUNDINGS
        low, high = box[:, 2]
        reach = np.array([(-radius, -radius, low - _SURROUNDINGS), (radius, radius, high + _SURROUNDINGS)])
        board = (
            (name, scene.placed(name, joint.pose, joint.frame))
            for name in scene.manifest.joined_to(joint.fixed)
        )
        crops = {
            name: probes.crop(each.solid, *reach) for name, each in board if boxes_meet(each.bounds, reach)
        }
        pieces = {name: crop for name, crop in crops.items() if not crop.is_empty()} or {
            joint.fixed: Manifold()
        }
        return cls(joint, solid, pieces, probes.union(pieces.values()))

    @property
    def report(self) -> Report:
        return Report("hinge", self.joint.moving)

    def at(self, degrees: float) -> Manifold:
        return self.solid.rotate((0, 0, degrees))

    def is_blocked(self, degrees: float) -> bool:
        return probes.collides(self.at(degrees), self.surroundings)

    def past(self, degrees: float, direction: int) -> float:
        """How much further than `degrees` the flap turns."""
        return probes.free_way(
            lambda more: self.is_blocked(degrees + direction * more), _STOP_SEARCH_DEGREES, _STOP_RESOLUTION
        )


class _Neighbour(NamedTuple):
    """The next flap on the same axle. `side` is 1 or −1 along it."""

    joint: HingeJoint
    distance: float
    side: int


def check_hinges(scene: Scene, joints: Sequence[HingeJoint]) -> Iterator[Finding]:
    axles, fixed_holes = by_axle(joints), set()
    swept = {joint: _swept_box(scene, joint) for joint in joints} if len(axles) > 1 else {}
    for hinges in axles:
        elsewhere = [joint for others in axles if others is not hinges for joint in others]
        others_boxes = np.array([swept[other] for other in elsewhere]).reshape(-1, 2, 3)
        for joint in hinges:
            near = compress(elsewhere, which_boxes_meet(swept[joint], others_boxes)) if elsewhere else ()
            yield from _check_flap(scene, _Flap.of(scene, joint), hinges, list(near))
            yield from check_hole(scene, joint.moving, joint)
            # Flaps that take turns in one place have a pose each, and one hole between them.
            hole = (scene.placed(joint.fixed, joint.pose, hinges[0].frame), joint.fixed)
            if hole not in fixed_holes:
                fixed_holes.add(hole)
                yield from check_hole(scene, joint.fixed, joint)
        if elsewhere:
            yield from check_way_out(scene, hinges, elsewhere)


def _steps(joint: HingeJoint) -> Array:
    """In degrees, from open to shut."""
    return np.linspace(0, joint.degrees, math.ceil(joint.degrees / _SWING_STEP_DEGREES) + 1)


def _swept_box(scene: Scene, joint: HingeJoint) -> Array:
    """Round all the places of a flap, in the assembly's coordinates."""
    corners = frames.apply(scene.matrix(joint.moving, joint.pose), scene.mesh(joint.moving).corners)
    effort.spend(steps=len(_steps(joint)))
    swung = np.concatenate(
        [frames.apply(joint.motion(each / joint.degrees), corners) for each in _steps(joint)]
    )
    return np.array([swung.min(axis=0), swung.max(axis=0)])


def _check_flap(
    scene: Scene, flap: _Flap, on_its_axle: Sequence[HingeJoint], elsewhere: Sequence[HingeJoint]
) -> Iterator[Finding]:
    neighbours = _neighbours(scene, flap, on_its_axle)
    too_close = [neighbour.joint for neighbour in neighbours if neighbour.distance < TOUCH]
    yield _check_swing(scene, flap, [*too_close, *elsewhere])
    yield _check_side_gap(flap)
    if neighbours:
        yield _check_dividers(flap, neighbours)
    past_open, past_shut = flap.past(0, _OPENING), flap.past(flap.joint.degrees, _SHUTTING)
    no_stop = fails("no_stop", fixed=flap.joint.fixed)
    yield flap.report.at_most("open stop", past_open, MAX_STOP_DEGREES, "°", no_stop)
    yield flap.report.at_most("shut stop", past_shut, MAX_STOP_DEGREES, "°", no_stop)
    yield _check_standing(scene, flap, past_open)


def _neighbours(scene: Scene, flap: _Flap, on_its_axle: Sequence[HingeJoint]) -> list[_Neighbour]:
    low, high = probes.bounds(flap.solid)[:, 2]
    nearest: dict[int, _Neighbour] = {}
    for other in on_its_axle:
        if other.moving == flap.joint.moving:
            continue
        other_low, other_high = scene.bounds(other.moving, other.pose, flap.joint.frame)[:, 2]
        side = 1 if other_low + other_high > low + high else -1
        distance = float(other_low - high if side > 0 else low - other_high)
        if side not in nearest or distance < nearest[side].distance:
            nearest[side] = _Neighbour(other, distance, side)
    return list(nearest.values())


def _swung(scene: Scene, flap: _Flap, others: Iterable[HingeJoint]) -> Iterator[tuple[str, Manifold]]:
    """Each of the other flaps, in all its places at once."""
    for other in others:
        if other.pose == flap.joint.pose and other.moving != flap.joint.moving:
            standing = scene.solid(other.moving, other.pose, other.frame)
            effort.spend(rays=len(_steps(other)) * standing.num_tri())
            everywhere = probes.union(standing.rotate((0, 0, degrees)) for degrees in _steps(other))
            yield other.moving, probes.moved(everywhere, frames.inverse(flap.joint.frame) @ other.frame)


def _sizes(joint: HingeJoint) -> Message:
    return (
        Message("same.named", settings=joint.size_settings)
        if joint.size_settings
        else Message("same.unnamed")
    )


def _check_swing(scene: Scene, flap: _Flap, others: Iterable[HingeJoint]) -> Finding:
    joint = flap.joint
    obstacles = [*flap.pieces.items(), *_swung(scene, flap, others)]
    overlaps = []
    for degrees in _steps(joint):
        swung = flap.at(degrees)
        overlaps += [(probes.overlap(swung, obstacle), name, degrees) for name, obstacle in obstacles]
    worst, name, degrees = max(overlaps)
    where = place(worst.centre, joint.frame)
    hits = fails("flap_hits", obstacle=name, degrees=degrees, place=where, sizes=_sizes(joint))
    return flap.report.at_most("swing", worst.depth, TOUCH, "mm", hits)


def _check_side_gap(flap: _Flap) -> Finding:
    joint = flap.joint
    gap = probes.gap(flap.at(joint.degrees / 2), flap.surroundings, 2 * MOVING_GAP)
    about = {"fixed": joint.fixed, "sizes": _sizes(joint)}
    rubs = warns("may_rub", **about) if gap > TOUCH else fails("rubs", **about)
    return flap.report.at_least("side gap", gap, MOVING_GAP, "mm", rubs)


def _check_dividers(flap: _Flap, neighbours: Sequence[_Neighbour]) -> Finding:
    """Slid along the axle, a flap must meet the fixed half before it meets the next flap."""
    halfway = flap.at(flap.joint.degrees / 2)
    dragged = []
    for other, distance, side in neighbours:
        slid = probes.shifted(halfway, (0, 0, side * min(distance, _SURROUNDINGS)))
        if distance < TOUCH or not probes.collides(slid, flap.surroundings):
            dragged.append(other.moving)
    return flap.report.at_most(
        "dividers", len(dragged), 0, "missing", fails("no_divider", neighbours=dragged)
    )


def _check_standing(scene: Scene, flap: _Flap, past_open: float) -> Finding:
    joint, report = flap.joint, Report("standing", flap.joint.moving)
    if past_open >= _STOP_SEARCH_DEGREES:
        return report.at_least("lean", 0, joint.lean, "°", fails("unheld", fixed=joint.fixed))
    # Where it really rests: further back if the stop is low, further forward if something is in the way.
    rest = -past_open
    if flap.is_blocked(0):
        rest = probes.free_way(lambda degrees: not flap.is_blocked(degrees), joint.degrees, _STOP_RESOLUTION)
    return report.at_least("lean", _lean_as_built(scene, joint) - rest, joint.lean, "°", fails("topples"))


def _lean_as_built(scene: Scene, joint: HingeJoint) -> float:
    """The degrees that the flap must be turned until its centre of mass is straight above the axle."""
    to_joint = frames.inverse(joint.frame)
    mass_in_assembly = frames.apply(
        scene.matrix(joint.moving, joint.pose), centre_of_mass(scene.mesh(joint.moving))
    )
    mass_x, mass_y, _ = frames.apply(to_joint, mass_in_assembly)
    up_x, up_y, _ = to_joint[:3, :3] @ frames.Z
    lean = math.degrees(math.atan2(up_y, up_x) - math.atan2(mass_y, mass_x))
    return math.remainder(lean, 360)
