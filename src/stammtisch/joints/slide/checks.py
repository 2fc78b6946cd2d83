"""Check that a plate or a cap slides, is guided and clicks. In its joint's frame, it opens along z."""

from collections.abc import Iterator, Mapping

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.engine.cache import cached
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.joints.slide.printed_checks import EdgeShift, check_guides
from stammtisch.joints.slide.spring_checks import (
    DETENT_STEPS,
    Spring,
    check_springs,
    spring_zones,
    swept_box,
    window_of_springs,
)
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.records import Zone
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Placed
from stammtisch.measuring.queries import SHIFT_RESOLUTION, TOUCH, boxes_meet
from stammtisch.printing.process import Process

MAX_SHIFT = 1.0

_TRAVEL_STEPS = 24


def check_slide(scene: Scene, joint: SlideJoint) -> Iterator[Finding]:
    bodies = {name: scene.placed(name, joint.pose, joint.frame) for name in scene.ids}
    plate = bodies[joint.moving]
    way = swept_box(plate.solid, joint.travel)
    in_the_way = (name for name in bodies if name != joint.moving and boxes_meet(bodies[name].bounds, way))
    near = tuple((name, bodies[name]) for name in dict.fromkeys((joint.fixed, *in_the_way)))
    yield from _slide_findings(joint, plate, scene.part(joint.moving).zones, near, scene.manifest.process)


@cached()
def _slide_findings(
    joint: SlideJoint,
    moving: Placed,
    part_zones: tuple[Zone, ...],
    near: tuple[tuple[str, Placed], ...],
    process: Process,
) -> tuple[Finding, ...]:
    """Run all checks of a slide. `near` has the fixed half, and whatever else lies along the way."""
    plate, report = moving.solid, Report("slide", joint.moving)
    way = swept_box(plate, joint.travel)
    obstacles = {name: queries.crop(body.solid, *way) for name, body in near}
    edge_shift = EdgeShift.between(moving.matrix, dict(near)[joint.fixed].matrix, process.layer_height)
    zones = spring_zones(part_zones, moving.matrix)
    rigid, guide = plate - queries.union(zones), obstacles[joint.fixed]

    findings = [_check_travel(joint, plate, rigid, obstacles)]
    sideways = [_towards_spring(plate, zone) for zone in zones]
    play = sum(queries.shift_until_collision(rigid, guide, direction) for direction in sideways) / 2
    binds = warns("binds", fixed=joint.fixed)
    findings.append(report.at_least("side play", play, joint.clearance - SHIFT_RESOLUTION, "mm", binds))
    findings.append(_check_guided(joint, plate, guide, sideways))
    springs = [
        Spring.measured(plate ^ zone, side, rigid, guide, joint.detent)
        for zone, side in zip(zones, sideways, strict=True)
    ]
    findings += check_springs(joint, springs, process)
    if sideways:
        window = window_of_springs(joint, springs, edge_shift, process)
        findings += check_guides(joint, rigid, guide, sideways, edge_shift, [window])
    return tuple(findings)


def _check_guided(joint: SlideJoint, plate: Manifold, guide: Manifold, sideways: list[Array]) -> Finding:
    """Check that the plate has an end stop, and that each edge is held by itself, so it cannot hinge out."""
    middle = np.array(queries.centre(plate))
    shifts = [queries.shift_until_collision(plate, guide, -np.array(frames.Z))]
    for side in sideways:
        half = plate.trim_by_plane(frames.triple(side), float(side @ middle))
        upwards = np.cross(side, frames.Z)
        shifts += [queries.shift_until_collision(half, guide, way) for way in (upwards, -upwards)]
    unguided = fails("unguided", fixed=joint.fixed)
    return Report("slide", joint.moving).at_most("guided", max(shifts), MAX_SHIFT, "mm", unguided)


def _towards_spring(plate: Manifold, zone: Manifold) -> Array:
    """Return the unit vector along x or y that points from the plate's middle towards a spring's zone."""
    offset = np.subtract(queries.centre(zone), queries.centre(plate))[:2]
    widest = np.abs(offset).argmax()
    return np.asarray(np.eye(3)[widest] * (1 if offset[widest] > 0 else -1))


def _check_travel(
    joint: SlideJoint, plate: Manifold, rigid: Manifold, obstacles: Mapping[str, Manifold]
) -> Finding:
    in_the_detent = np.linspace(0, joint.detent, DETENT_STEPS)
    overlaps = []
    for offset in (*in_the_detent, *np.linspace(joint.detent, joint.travel, _TRAVEL_STEPS)):
        springs_yield = 0 < offset < joint.detent
        moved = queries.shifted(rigid if springs_yield else plate, (0, 0, offset))
        overlaps += [(queries.overlap(moved, obstacle), name, offset) for name, obstacle in obstacles.items()]
    worst, name, offset = max(overlaps)
    hits = fails("slide_hits", obstacle=name, way=offset, place=place(worst.centre, joint.frame))
    return Report("slide", joint.moving).at_most("travel", worst.depth, TOUCH, "mm", hits)
