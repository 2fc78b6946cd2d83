"""The springs of a slide, in its joint's frame, where it opens along z."""

from collections.abc import Iterable, Iterator

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import SHIFT_RESOLUTION, TOUCH
from stammtisch.checks.report import Limit, Report, fails, place, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import SlideJoint
from stammtisch.kit.placements import Zone
from stammtisch.kit.volumes import local_mesh
from stammtisch.printing.process import Process

MIN_DETENT = 0.2
DETENT_STEPS = 8

_MOST_BEND = 2.0
_SURROUNDINGS = 3.0
_ROOT_LENGTH = 0.5
# The strain at a cantilever's root is this times thickness and bend, over its length squared.
_CANTILEVER = 1.5


def spring_zones(zones: Iterable[Zone], matrix: Array) -> list[Manifold]:
    """Of a part that has these zones, where `matrix` puts it."""
    return [probes.moved(local_mesh(zone).solid, matrix @ zone.matrix) for zone in zones if zone.is_spring]


def swept_box(solid: Manifold, travel: float) -> Array:
    """All that a solid comes near while it travels."""
    margins = np.array([[-_SURROUNDINGS] * 3, [_SURROUNDINGS, _SURROUNDINGS, travel]])
    return np.asarray(probes.bounds(solid) + margins)


def check_springs(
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
            room = Limit("at most", probes.free_shift(spring, rigid, -outwards))
            yield report.finding("detent", bend, room, "mm", stuck)
            return
        bends.append(bend)
        if bend:
            strains.append(_strain_percent(spring, yielding, bend))
    loose = fails("no_detent", fixed=joint.fixed)
    yield report.at_least("detent", float(np.mean(bends or [0])), MIN_DETENT, "mm", loose)
    cracks = warns("may_crack", strain=max(strains), material=process.material_name)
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
    return float(100 * _CANTILEVER * thickness * bend / max(abs(root - bump), _ROOT_LENGTH) ** 2)


def _bend(spring: Manifold, yielding: Array, guide: Manifold, detent: float) -> float:
    if spring.is_empty():
        return 0
    near = probes.crop(guide, *swept_box(spring, detent))

    def passes(bend: float) -> bool:
        bent = probes.shifted(spring, yielding * bend)
        offsets = np.linspace(detent, 0, DETENT_STEPS)
        return not any(probes.collides(probes.shifted(bent, (0, 0, offset)), near) for offset in offsets)

    return probes.free_way(passes, _MOST_BEND, SHIFT_RESOLUTION)
