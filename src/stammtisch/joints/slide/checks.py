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
    in_the_way = (
        name for name, body in bodies.items() if name != joint.moving and boxes_meet(body.bounds, way)
    )
    near = tuple((name, bodies[name]) for name in dict.fromkeys((joint.fixed, *in_the_way)))
    yield from _check_among(joint, plate, scene.part(joint.moving).zones, near, scene.manifest.process)


@cached()
def _check_among(
    joint: SlideJoint,
    moving: Placed,
    zones: tuple[Zone, ...],
    near: tuple[tuple[str, Placed], ...],
    process: Process,
) -> tuple[Finding, ...]:
    """`near` has the fixed half, and whatever else lies along the way."""
    way = swept_box(moving.solid, joint.travel)
    obstacles = {name: queries.crop(body.solid, *way) for name, body in near}
    squeeze = EdgeShift.between(moving.matrix, dict(near)[joint.fixed].matrix, process.layer_height)
    return tuple(
        _findings(joint, moving.solid, spring_zones(zones, moving.matrix), obstacles, squeeze, process)
    )


def _findings(
    joint: SlideJoint,
    plate: Manifold,
    zones: list[Manifold],
    obstacles: Mapping[str, Manifold],
    squeeze: EdgeShift,
    process: Process,
) -> Iterator[Finding]:
    report = Report("slide", joint.moving)
    rigid, guide = plate - queries.union(zones), obstacles[joint.fixed]

    yield _check_travel(joint, plate, rigid, obstacles)
    sideways = [_outwards(plate, zone) for zone in zones]
    plays = [queries.shift_until_collision(rigid, guide, direction) for direction in sideways]
    binds = warns("binds", fixed=joint.fixed)
    yield report.at_least("side play", sum(plays) / 2, joint.clearance - SHIFT_RESOLUTION, "mm", binds)

    # Each edge must be held by itself, or the plate hinges out about the other one.
    middle = np.array(queries.centre(plate))
    shifts = [queries.shift_until_collision(plate, guide, -np.array(frames.Z))]
    for side in sideways:
        half = plate.trim_by_plane(frames.triple(side), float(side @ middle))
        upwards = np.cross(side, frames.Z)
        shifts += [
            queries.shift_until_collision(half, guide, upwards),
            queries.shift_until_collision(half, guide, -upwards),
        ]
    yield report.at_most("guided", max(shifts), MAX_SHIFT, "mm", fails("unguided", fixed=joint.fixed))
    springs = [
        Spring.measured(plate ^ zone, side, rigid, guide, joint.detent)
        for zone, side in zip(zones, sideways, strict=True)
    ]
    yield from check_springs(joint, springs, process)
    if sideways:
        of_the_springs = window_of_springs(joint, springs, squeeze, process)
        yield from check_guides(joint, rigid, guide, sideways, squeeze, [of_the_springs])


def _outwards(plate: Manifold, zone: Manifold) -> Array:
    """From the plate's middle towards a spring."""
    offset = np.subtract(queries.centre(zone), queries.centre(plate))[:2]
    widest = np.abs(offset).argmax()
    return np.asarray(np.eye(3)[widest] * (1 if offset[widest] > 0 else -1))


def _check_travel(
    joint: SlideJoint, plate: Manifold, rigid: Manifold, obstacles: Mapping[str, Manifold]
) -> Finding:
    offsets = [
        *np.linspace(0, joint.detent, DETENT_STEPS),
        *np.linspace(joint.detent, joint.travel, _TRAVEL_STEPS),
    ]
    overlaps = []
    for offset in offsets:
        springs_yield = 0 < offset < joint.detent
        moved = queries.shifted(rigid if springs_yield else plate, (0, 0, offset))
        overlaps += [(queries.overlap(moved, obstacle), name, offset) for name, obstacle in obstacles.items()]
    worst, name, offset = max(overlaps)
    hits = fails("slide_hits", obstacle=name, way=offset, place=place(worst.centre, joint.frame))
    return Report("slide", joint.moving).at_most("travel", worst.depth, TOUCH, "mm", hits)
