"""A sliding plate or a cap, in its joint's frame, where it opens along z."""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.checks.joints.springs import DETENT_STEPS, check_springs, spring_zones, swept_box
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import SHIFT_RESOLUTION, TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet
from stammtisch.checks.report import Report, fails, place, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import SlideJoint

MAX_SHIFT = 1.0

_TRAVEL_STEPS = 24


def check_slide(scene: Scene, joint: SlideJoint) -> Iterator[Finding]:
    report = Report("slide", joint.moving)
    plate = scene.solid(joint.moving, joint.pose, joint.frame)
    to_joint = frames.inverse(joint.frame) @ scene.matrix(joint.moving, joint.pose)
    zones = spring_zones(scene, joint.moving, to_joint)
    rigid = plate - probes.union(zones)
    way = swept_box(plate, joint.travel)
    guide = probes.crop(scene.solid(joint.fixed, joint.pose, joint.frame), *way)

    yield _check_travel(scene, joint, plate, rigid, guide, way)
    sideways = [_outwards(plate, zone) for zone in zones]
    plays = [probes.free_shift(rigid, guide, direction) for direction in sideways]
    binds = warns("binds", fixed=joint.fixed)
    yield report.at_least("side play", sum(plays) / 2, joint.clearance - SHIFT_RESOLUTION, "mm", binds)

    # Each edge must be held by itself, or the plate hinges out about the other one.
    middle = np.array(probes.centre(plate))
    shifts = [probes.free_shift(plate, guide, -np.array(frames.Z))]
    for side in sideways:
        half = plate.trim_by_plane(frames.triple(side), float(side @ middle))
        upwards = np.cross(side, frames.Z)
        shifts += [probes.free_shift(half, guide, upwards), probes.free_shift(half, guide, -upwards)]
    yield report.at_most("guided", max(shifts), MAX_SHIFT, "mm", fails("unguided", fixed=joint.fixed))
    springs = [(plate ^ zone, side) for zone, side in zip(zones, sideways, strict=True)]
    yield from check_springs(joint, springs, rigid, guide, scene.manifest.process)


def _outwards(plate: Manifold, zone: Manifold) -> Array:
    """From the plate's middle towards a spring."""
    offset = np.subtract(probes.centre(zone), probes.centre(plate))[:2]
    widest = np.abs(offset).argmax()
    return np.asarray(np.eye(3)[widest] * (1 if offset[widest] > 0 else -1))


def _check_travel(
    scene: Scene, joint: SlideJoint, plate: Manifold, rigid: Manifold, guide: Manifold, way: Array
) -> Finding:
    obstacles = {joint.fixed: guide}
    for name in scene.ids:
        is_in_the_way = boxes_meet(scene.bounds(name, joint.pose, joint.frame), way)
        if is_in_the_way and name not in (joint.moving, joint.fixed):
            obstacles[name] = probes.crop(scene.solid(name, joint.pose, joint.frame), *way)
    offsets = [
        *np.linspace(0, joint.detent, DETENT_STEPS),
        *np.linspace(joint.detent, joint.travel, _TRAVEL_STEPS),
    ]
    overlaps = []
    for offset in offsets:
        springs_yield = 0 < offset < joint.detent
        moved = probes.shifted(rigid if springs_yield else plate, (0, 0, offset))
        overlaps += [(probes.overlap(moved, obstacle), name, offset) for name, obstacle in obstacles.items()]
    worst, name, offset = max(overlaps)
    hits = fails("slide_hits", obstacle=name, way=offset, place=place(worst.centre, joint.frame))
    return Report("slide", joint.moving).at_most("travel", worst.depth, TOUCH, "mm", hits)
