"""A sliding plate or a cap, in its joint's frame, where it opens along z."""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet
from stammtisch.checks.report import Limit, Report, fails, place, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import SlideJoint
from stammtisch.kit.volumes import local_mesh
from stammtisch.printing.process import Process

MIN_DETENT = 0.2
MAX_SHIFT = 1.0

_MOST_BEND = 2.0
_TRAVEL_STEPS = 24
_DETENT_STEPS = 8
_RESOLUTION = 0.04
_SURROUNDINGS = 3.0
_ROOT_LENGTH = 0.5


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
    binds = warns("binds", fixed=joint.fixed)
    yield report.at_least("side play", sum(plays) / 2, joint.clearance - _RESOLUTION, "mm", binds)

    # Each edge must be held by itself, or the plate hinges out about the other one.
    middle = np.array(probes.centre(plate))
    shifts = [_free_shift(plate, guide, -np.array(frames.Z))]
    for side in sideways:
        half = plate.trim_by_plane(frames.triple(side), float(side @ middle))
        upwards = np.cross(side, frames.Z)
        shifts += [_free_shift(half, guide, upwards), _free_shift(half, guide, -upwards)]
    yield report.at_most("guided", max(shifts), MAX_SHIFT, "mm", fails("unguided", fixed=joint.fixed))
    springs = [(plate ^ zone, side) for zone, side in zip(zones, sideways, strict=True)]
    yield from _check_springs(joint, springs, rigid, guide, scene.manifest.process)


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
    obstacles = {joint.fixed: guide}
    for name in scene.ids:
        is_in_the_way = boxes_meet(scene.bounds(name, joint.pose, joint.frame), way)
        if is_in_the_way and name not in (joint.moving, joint.fixed):
            obstacles[name] = probes.crop(scene.solid(name, joint.pose, joint.frame), *way)
    offsets = [
        *np.linspace(0, joint.detent, _DETENT_STEPS),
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


def _check_springs(
    joint: SlideJoint,
    springs: list[tuple[Manifold, Array]],
    rigid: Manifold,
    guide: Manifold,
    process: Process,
) -> Iterator[Finding]:
    """How far the springs must bend to let the plate go, whether they have room to, and whether they last."""
    report = Report("slide", joint.moving)
    bends, strains = [], [0.0]
    for spring, outwards in springs:
        # A plate's springs give way inwards, and a cap's outwards.
        yielding = -outwards
        bend = _bend(spring, yielding, guide, joint.detent)
        if bend >= _MOST_BEND and (other_bend := _bend(spring, outwards, guide, joint.detent)) < bend:
            yielding, bend = outwards, other_bend
        # Whichever way it yields, the slit that frees it lies on its inner side.
        if probes.collides(probes.shifted(spring, -outwards * bend), rigid):
            stuck = fails("stiff_spring", place=place(probes.centre(spring), joint.frame))
            room = Limit("at most", _free_shift(spring, rigid, -outwards))
            yield report.finding("detent", bend, room, "mm", stuck)
            return
        bends.append(bend)
        if bend:
            strains.append(_strain_percent(spring, yielding, bend))
    loose = fails("no_detent", fixed=joint.fixed)
    yield report.at_least("detent", float(np.mean(bends or [0])), MIN_DETENT, "mm", loose)
    cracks = warns("may_crack", strain=max(strains), material=process.material.upper())
    yield report.at_most("strain", max(strains), process.allowed_strain_percent, "%", cracks)


def _strain_percent(spring: Manifold, yielding: Array, bend: float) -> float:
    """At the root of a cantilever that is pushed in at its bump. The root is the end far from the bump."""
    points = Mesh.from_solid(spring).vertices
    along = max((points @ way for way in (frames.Z, np.cross(yielding, frames.Z))), key=np.ptp)
    across = points @ -yielding
    crest = along[across > across.max() - TOUCH]
    bump = (crest.min() + crest.max()) / 2
    root = max(along.min(), along.max(), key=lambda end: abs(end - bump))
    thickness = np.ptp(across[np.abs(along - root) < _ROOT_LENGTH])
    return float(100 * 1.5 * thickness * bend / max(abs(root - bump), _ROOT_LENGTH) ** 2)


def _bend(spring: Manifold, yielding: Array, guide: Manifold, detent: float) -> float:
    if spring.is_empty():
        return 0
    near = probes.crop(guide, *_swept_box(spring, detent))

    def passes(bend: float) -> bool:
        bent = probes.shifted(spring, yielding * bend)
        offsets = np.linspace(detent, 0, _DETENT_STEPS)
        return not any(probes.collides(probes.shifted(bent, (0, 0, offset)), near) for offset in offsets)

    return probes.free_way(passes, _MOST_BEND, _RESOLUTION)
