"""Hinge and standing. Each flap is looked at in its joint's frame, where it turns about z."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from stammtisch.base import frames
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.parts.soundness import centre_of_mass
from stammtisch.checks.report import Report, nearer_bound, place
from stammtisch.kit.assembly import HingeJoint
from stammtisch.kit.manifest import Finding, Status
from stammtisch.printing.rules import MAX_CLEARANCE, MIN_HINGE_CLEARANCE, MOVING_GAP

MAX_STOP_DEGREES = 3.0
HOLE_TOLERANCE = 0.03

_SWING_STEP_DEGREES = 6.0
_STOP_RESOLUTION = 0.5
_STOP_SEARCH_DEGREES = 45.0
_SURROUNDINGS = 5.0
_AXLE_SIDES = 32


@dataclass(frozen=True)
class _Flap:
    joint: HingeJoint
    solid: Manifold
    surroundings: Manifold

    @classmethod
    def of(cls, scene: Scene, joint: HingeJoint) -> "_Flap":
        solid = scene.solid(joint.moving, joint.pose, joint.frame)
        box = probes.bounds(solid)
        reach = float(np.linalg.norm(np.abs(box[:, :2]).max(axis=0))) + _SURROUNDINGS
        low, high = (-reach, -reach, box[0, 2] - _SURROUNDINGS), (reach, reach, box[1, 2] + _SURROUNDINGS)
        return cls(joint, solid, probes.crop(scene.solid(joint.fixed, joint.pose, joint.frame), low, high))

    def at(self, degrees: float) -> Manifold:
        return self.solid.rotate((0, 0, degrees))

    def is_blocked(self, degrees: float) -> bool:
        return probes.collides(self.at(degrees), self.surroundings)

    def past(self, degrees: float, direction: int) -> float:
        """How much further than `degrees` the flap turns."""
        return probes.free_way(
            lambda more: self.is_blocked(degrees + direction * more), _STOP_SEARCH_DEGREES, _STOP_RESOLUTION
        )


def check_hinges(scene: Scene, joints: Sequence[HingeJoint]) -> Iterator[Finding]:
    axles = set()
    for joint in joints:
        flap = _Flap.of(scene, joint)
        others = [other for other in joints if other.moving != joint.moving and other.pose == joint.pose]
        neighbours = _neighbours(scene, flap, others)
        yield from _check_swing(scene, flap, neighbours)
        yield from _check_dividers(flap, neighbours)
        yield from _check_stops(scene, flap)
        yield _check_hole(joint.moving, flap.solid, joint)
        line = (joint.fixed, joint.axis, frames.triple(np.cross(joint.origin, joint.axis)))
        if line not in axles:
            axles.add(line)
            yield _check_hole(joint.fixed, scene.solid(joint.fixed, joint.pose, joint.frame), joint)


def _neighbours(
    scene: Scene, flap: _Flap, others: Sequence[HingeJoint]
) -> list[tuple[HingeJoint, float, int]]:
    """The nearest flap on each side: its joint, its distance along the axle, and the side."""
    low, high = probes.bounds(flap.solid)[:, 2]
    nearest: dict[int, tuple[HingeJoint, float, int]] = {}
    for other in others:
        other_low, other_high = scene.bounds(other.moving, other.pose, flap.joint.frame)[:, 2]
        side = 1 if other_low + other_high > low + high else -1
        distance = float(other_low - high if side > 0 else low - other_high)
        if side not in nearest or distance < nearest[side][1]:
            nearest[side] = (other, distance, side)
    return list(nearest.values())


def _check_swing(
    scene: Scene, flap: _Flap, neighbours: list[tuple[HingeJoint, float, int]]
) -> Iterator[Finding]:
    joint, report = flap.joint, Report("hinge", flap.joint.moving)
    obstacles = [(joint.fixed, flap.surroundings)]
    to_joint = frames.inverse(joint.frame)
    for other, distance, _ in neighbours:
        if distance < TOUCH:
            standing = scene.solid(other.moving, other.pose)
            obstacles += [
                (other.moving, probes.moved(standing, to_joint @ other.motion(end))) for end in (0, 1)
            ]
    angles = np.linspace(0, joint.degrees, math.ceil(joint.degrees / _SWING_STEP_DEGREES) + 1)
    worst, name, angle = max(
        (probes.overlap(flap.at(angle), obstacle), name, angle)
        for angle in angles
        for name, obstacle in obstacles
    )
    message = (
        f"{joint.moving} hits {name} {angle:.0f}° from open, {place(worst.centre, joint.frame)}. "
        "Clear its way, or build flaps and board with the same flap_width and flap_height."
    )
    yield report.at_most("swing", worst.depth, TOUCH, "mm", message)
    gap = probes.gap(flap.at(joint.degrees / 2), flap.surroundings, 2 * MOVING_GAP)
    rubs = f"{joint.moving} may rub on {joint.fixed} in mid swing. Build both with the same flap_width."
    yield report.at_least("side gap", gap, MOVING_GAP, "mm", rubs, "warn" if gap > TOUCH else "fail")


def _check_dividers(flap: _Flap, neighbours: list[tuple[HingeJoint, float, int]]) -> Iterator[Finding]:
    """Slid along the axle, a flap must meet the board before it meets the next flap."""
    halfway = flap.at(flap.joint.degrees / 2)
    touching = [
        other.moving
        for other, distance, side in neighbours
        if distance < TOUCH
        or not probes.collides(
            probes.shifted(halfway, (0, 0, side * min(distance, _SURROUNDINGS))), flap.surroundings
        )
    ]
    message = f"No divider keeps {flap.joint.moving} from dragging {' and '.join(touching)}. Restore it."
    if neighbours:
        yield Report("hinge", flap.joint.moving).at_most("dividers", len(touching), 0, "missing", message)


def _check_stops(scene: Scene, flap: _Flap) -> Iterator[Finding]:
    joint, report = flap.joint, Report("hinge", flap.joint.moving)
    past_open, past_shut = flap.past(0, -1), flap.past(joint.degrees, 1)
    for end, past in (("open", past_open), ("shut", past_shut)):
        message = (
            f"{joint.moving} turns on past {end}: its stop on {joint.fixed} is gone or too low. Restore it."
        )
        yield report.at_most(f"{end} stop", past, MAX_STOP_DEGREES, "°", message)

    # Where it really rests: further back if the stop is low, further forward if something is in the way.
    rest = -past_open
    if flap.is_blocked(0):
        rest = probes.free_way(lambda degrees: not flap.is_blocked(degrees), joint.degrees, _STOP_RESOLUTION)
    to_joint = frames.inverse(joint.frame)
    mass = frames.apply(
        to_joint @ scene.matrix(joint.moving, joint.pose), centre_of_mass(scene.mesh(joint.moving))
    )
    up = to_joint[:3, 2]
    lean = math.degrees(np.angle(complex(*up[:2]) * complex(*mass[:2]).conjugate())) - rest
    if past_open >= _STOP_SEARCH_DEGREES:
        lean, message = 0, f"Nothing holds {joint.moving} upright. Restore its stop on {joint.fixed}."
    else:
        message = f"{joint.moving} would topple at a nudge. Move its stop back, or take weight off its front."
    yield Report("standing", joint.moving).at_least("lean", lean, joint.lean, "°", message)


def _check_hole(name: str, solid: Manifold, joint: HingeJoint) -> Finding:
    low, high = probes.bounds(solid)[:, 2]
    radius = joint.axle / 2
    axle = Manifold.cylinder(high - low + 2, radius, radius, _AXLE_SIDES).translate((0, 0, low - 1))
    # Further than the tip of a teardrop roof.
    escape = math.sqrt(2) * (radius + joint.clearance) - radius + 2 * MOVING_GAP
    reach = radius + 2 * escape
    near = probes.crop(solid, (-reach, -reach, low - 1), (reach, reach, high + 1))
    gap = probes.gap(near, axle, escape)
    status: Status = "fail"
    if gap < TOUCH:
        where = place(probes.overlap(near, axle).centre, joint.frame)
        message = f"The axle cannot pass through {name} {where}. Open the hole, or raise hinge_clearance."
    elif not _holds(near, radius, escape):
        message = f"The hole in {name} does not hold the axle. Close it, or lower hinge_clearance."
    else:
        status = "pass" if abs(gap - joint.clearance) <= HOLE_TOLERANCE else "warn"
        can_be_set = MIN_HINGE_CLEARANCE <= round(gap, 2) <= MAX_CLEARANCE
        advice = f"Set hinge_clearance to {gap:.2f} instead." if can_be_set else "Restore the hole."
        message = f"The axle has other play in {name} than was asked for. {advice}"
    limit = nearer_bound(gap, joint.clearance, HOLE_TOLERANCE)
    return Report("hinge", name).finding("axle play", status, gap, limit, "mm", message)


def _holds(solid: Manifold, radius: float, escape: float) -> bool:
    """Is there no way on which the axle's centre gets `escape` from its place?"""
    free = CrossSection.circle(2 * escape, _AXLE_SIDES) - solid.project().offset(radius, JoinType.Round)
    centre = CrossSection.square((TOUCH, TOUCH), True)
    reachable = [piece for piece in free.decompose() if not (piece ^ centre).is_empty()]
    return all(np.hypot(*outline.T).max() < escape for piece in reachable for outline in piece.to_polygons())
