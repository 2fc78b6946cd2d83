"""A sliding plate, in its joint's frame, where it opens along z."""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet
from stammtisch.checks.report import Report, place
from stammtisch.kit.assembly import SlideJoint
from stammtisch.kit.manifest import Finding
from stammtisch.kit.volumes import local_mesh
from stammtisch.printing.rules import MOVING_GAP

MIN_DETENT = 0.2
MAX_SHIFT = 1.0

_TRAVEL_STEPS = 24
_DETENT_STEPS = 8
_RESOLUTION = 0.04
_SURROUNDINGS = 3.0


def check_slide(scene: Scene, joint: SlideJoint) -> Iterator[Finding]:
    report = Report("slide", joint.moving)
    plate = scene.solid(joint.moving, joint.pose, joint.frame)
    to_joint = frames.inverse(joint.frame) @ scene.matrix(joint.moving, joint.pose)
    zones = [
        probes.moved(local_mesh(zone).solid, to_joint @ zone.matrix)
        for zone in scene.part(joint.moving).zones
        if zone.kind == "spring"
    ]
    rigid = plate - probes.union(zones)
    way = _swept_box(plate, joint.travel)
    guide = probes.crop(scene.solid(joint.fixed, joint.pose, joint.frame), *way)

    yield _check_travel(scene, joint, plate, rigid, guide, way)
    sideways = [_outwards(plate, zone) for zone in zones]
    plays = [_free_shift(rigid, guide, direction) for direction in sideways]
    binds = f"{joint.moving} may bind between its guides on {joint.fixed}. Build both with the same settings."
    yield report.at_least("side play", sum(plays) / 2, MOVING_GAP - _RESOLUTION, "mm", binds, "warn")

    # Each edge must be held by itself, or the plate hinges out about the other one.
    middle = np.array(probes.centre(plate))
    halves = [(plate.trim_by_plane(frames.triple(side), float(side @ middle)), side) for side in sideways]
    shifts = [
        _free_shift(half, guide, sign * np.cross(side, frames.Z)) for half, side in halves for sign in (1, -1)
    ]
    loose = (
        f"{joint.moving} lifts out of {joint.fixed} or slides past home. Restore the lips and the end stop."
    )
    yield report.at_most(
        "guided", max([*shifts, _free_shift(plate, guide, -np.array(frames.Z))]), MAX_SHIFT, "mm", loose
    )
    yield _check_detent(
        joint, [(plate ^ zone, side) for zone, side in zip(zones, sideways, strict=True)], rigid, guide
    )


def _swept_box(solid: Manifold, travel: float) -> Array:
    """All that a solid comes near while it travels."""
    margins = np.array([[-_SURROUNDINGS] * 3, [_SURROUNDINGS, _SURROUNDINGS, travel]])
    return np.asarray(probes.bounds(solid) + margins)


def _outwards(plate: Manifold, zone: Manifold) -> Array:
    """From the plate's middle towards a spring."""
    offset = np.subtract(probes.centre(zone), probes.centre(plate))[:2]
    widest = np.abs(offset).argmax()
    return np.asarray(np.eye(3)[widest] * (1 if offset[widest] > 0 else -1))


def _free_shift(solid: Manifold, guide: Manifold, direction: Array) -> float:
    return probes.free_way(
        lambda shift: probes.collides(probes.shifted(solid, direction * shift), guide),
        2 * MAX_SHIFT,
        _RESOLUTION,
    )


def _check_travel(
    scene: Scene, joint: SlideJoint, plate: Manifold, rigid: Manifold, guide: Manifold, way: Array
) -> Finding:
    obstacles = {joint.fixed: guide} | {
        name: probes.crop(scene.solid(name, joint.pose, joint.frame), *way)
        for name in scene.ids
        if name not in (joint.moving, joint.fixed)
        and boxes_meet(scene.bounds(name, joint.pose, joint.frame), way)
    }
    offsets = [
        *np.linspace(0, joint.detent, _DETENT_STEPS),
        *np.linspace(joint.detent, joint.travel, _TRAVEL_STEPS),
    ]
    worst, name, offset = max(
        (
            probes.overlap(
                probes.shifted(rigid if 0 < offset < joint.detent else plate, (0, 0, offset)), obstacle
            ),
            name,
            offset,
        )
        for offset in offsets
        for name, obstacle in obstacles.items()
    )
    message = (
        f"{joint.moving} hits {name} {offset:.0f} mm from closed, {place(worst.centre, joint.frame)}. "
        "Clear its way, or build both with the same settings."
    )
    return Report("slide", joint.moving).at_most("travel", worst.depth, TOUCH, "mm", message)


def _check_detent(
    joint: SlideJoint, springs: list[tuple[Manifold, Array]], rigid: Manifold, guide: Manifold
) -> Finding:
    """How far the springs must bend to let the plate go, and whether they have room to."""
    report = Report("slide", joint.moving)
    bends = []
    for spring, outwards in springs:
        bend = _bend(spring, outwards, guide, joint.detent)
        if probes.collides(probes.shifted(spring, -outwards * bend), rigid):
            where = place(probes.centre(spring), joint.frame)
            stuck = f"The spring of {joint.moving} {where} cannot bend enough. Clear the slit beside it."
            return report.finding("detent", "fail", bend, _free_shift(spring, rigid, -outwards), "mm", stuck)
        bends.append(bend)
    message = f"Nothing holds {joint.moving} shut. Restore its bumps and their notches in {joint.fixed}."
    return report.at_least("detent", float(np.mean(bends or [0])), MIN_DETENT, "mm", message)


def _bend(spring: Manifold, outwards: Array, guide: Manifold, detent: float) -> float:
    if spring.is_empty():
        return 0
    near = probes.crop(guide, *_swept_box(spring, detent))

    def passes(bend: float) -> bool:
        bent = probes.shifted(spring, -outwards * bend)
        offsets = np.linspace(detent, 0, _DETENT_STEPS)
        return not any(probes.collides(probes.shifted(bent, (0, 0, offset)), near) for offset in offsets)

    return probes.free_way(passes, 2 * MAX_SHIFT, _RESOLUTION)
