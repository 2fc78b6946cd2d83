"""Measure and check the springs of a slide. In its joint's frame, it opens along z."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.joints.slide.printed_checks import EdgeShift
from stammtisch.kit.findings import Finding, Limit, Report, fails, place, warns
from stammtisch.kit.records import Zone
from stammtisch.kit.scene import local_mesh
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import as_mesh, as_solid
from stammtisch.measuring.queries import FINE_RESOLUTION, TOUCH
from stammtisch.printing.fit_window import FitWindow
from stammtisch.printing.process import Process

MIN_DETENT = 0.2
DETENT_STEPS = 8

_MOST_BEND = 2.0
# No guide has more play than this, so a spring that bears more does not narrow the window.
_MOST_ERROR = 0.64
_SURROUNDINGS = 3.0
_ROOT_LENGTH = 0.5
# The strain at a cantilever's root is this times thickness and bend, over its length squared.
_CANTILEVER = 1.5


def spring_zones(zones: Iterable[Zone], matrix: Array) -> list[Manifold]:
    """Return the spring zones among a part's zones as solids, placed by the part's `matrix`."""
    springs = (zone for zone in zones if zone.is_spring)
    return [queries.moved(as_solid(local_mesh(zone)), matrix @ zone.matrix) for zone in springs]


def swept_box(solid: Manifold, travel: float) -> Array:
    """Return a box round all that a solid comes near while it travels along z."""
    margins = np.array([[-_SURROUNDINGS] * 3, [_SURROUNDINGS, _SURROUNDINGS, travel]])
    return np.asarray(queries.bounds(solid) + margins)


@dataclass(frozen=True)
class Spring:
    """A cantilever that must `bend` towards `yielding` for its bump to pass the `guide`.

    `room` is the width of the slit that frees it, and `arm` its length from the root to the bump.
    """

    solid: Manifold
    guide: Manifold
    yielding: Array
    bend: float
    room: float
    arm: float
    thickness: float

    @classmethod
    def measured(
        cls, solid: Manifold, outwards: Array, rigid: Manifold, guide: Manifold, detent: float
    ) -> Self:
        """Measure the spring `solid` against the `rigid` rest of its part and the `guide`."""
        if solid.is_empty():
            return cls(solid, guide, -outwards, bend=0, room=0, arm=_ROOT_LENGTH, thickness=0)
        near = queries.crop(guide, *swept_box(solid, detent))
        # A plate's springs give way inwards, and a cap's outwards.
        yielding = -outwards
        bend = _bend_to_pass(solid, yielding, near, detent)
        if bend >= _MOST_BEND and (other_bend := _bend_to_pass(solid, outwards, near, detent)) < bend:
            yielding, bend = outwards, other_bend
        # Whichever way it yields, the slit that frees it lies on its inner side.
        beside_it = queries.crop(rigid, *swept_box(solid, _SURROUNDINGS))
        room = queries.shift_until_collision(solid, beside_it, -outwards, FINE_RESOLUTION)
        is_free_to_bend = yielding @ outwards > 0 and bend <= room
        arm, thickness = _arm_and_thickness(solid, yielding)
        return cls(solid, near, yielding, bend, math.inf if is_free_to_bend else room, arm, thickness)

    def strain_percent(self, bend: float, error: float = 0) -> float:
        """Return the strain at the spring's root. Printer error makes the spring thicker."""
        return 100 * _CANTILEVER * (self.thickness + error) * bend / self.arm**2

    def tight_end(self, detent: float, edge_shift: EdgeShift, process: Process) -> float:
        """Return the printer error at which the spring is overstrained, or has no room to bend."""

        def is_overtaxed(error: float) -> bool:
            bend = min(process.allowed_strain_percent / self.strain_percent(1, error), self.room - error)
            shift = edge_shift.shift(-self.yielding, error + TOUCH) + self.yielding * bend
            return not _passes_detent(queries.shifted(self.solid, shift), self.guide, detent)

        if not self.bend:
            return _MOST_ERROR
        return queries.distance_until_blocked(is_overtaxed, _MOST_ERROR, FINE_RESOLUTION)


def check_springs(joint: SlideJoint, springs: Sequence[Spring], process: Process) -> Iterator[Finding]:
    """Check how far the springs must bend to let go, whether they have room to, and whether they last."""
    report = Report("slide", joint.moving)
    for spring in springs:
        if spring.bend > spring.room:
            stuck = fails("stiff_spring", place=place(queries.centre(spring.solid), joint.frame))
            yield report.finding("detent", spring.bend, Limit("at most", spring.room), "mm", stuck)
            return
    no_detent = fails("no_detent", fixed=joint.fixed)
    yield report.at_least("detent", _mean_bend(springs), MIN_DETENT, "mm", no_detent)
    strain = max((spring.strain_percent(spring.bend) for spring in springs), default=0)
    cracks = warns("may_crack", strain=strain, material=process.material_name)
    yield report.at_most("strain", strain, process.allowed_strain_percent, "%", cracks)


def window_of_springs(
    joint: SlideJoint, springs: Sequence[Spring], edge_shift: EdgeShift, process: Process
) -> FitWindow:
    """Return the printer errors between which these springs still click and are not overstrained."""
    tight_ends = (spring.tight_end(joint.detent, edge_shift, process) for spring in springs)
    return FitWindow(loose=MIN_DETENT - _mean_bend(springs), tight=min(tight_ends, default=_MOST_ERROR))


def _mean_bend(springs: Sequence[Spring]) -> float:
    """Return the springs' mean bend, since a plate that shifts bends one less and the other more."""
    return float(np.mean([spring.bend for spring in springs] or [0]))


def _arm_and_thickness(spring: Manifold, yielding: Array) -> tuple[float, float]:
    """Return a spring's length from its bump to its far end, the root, and its thickness there."""
    points = as_mesh(spring).vertices
    along = max((points @ way for way in (frames.Z, np.cross(yielding, frames.Z))), key=np.ptp)
    across = points @ -yielding
    crest = along[across > across.max() - TOUCH]
    bump = (crest.min() + crest.max()) / 2
    root = max(along.min(), along.max(), key=lambda end: abs(end - bump))
    thickness = np.ptp(across[np.abs(along - root) < _ROOT_LENGTH])
    return float(max(abs(root - bump), _ROOT_LENGTH)), float(max(thickness, TOUCH))


def _bend_to_pass(spring: Manifold, yielding: Array, guide: Manifold, detent: float) -> float:
    def passes(bend: float) -> bool:
        return _passes_detent(queries.shifted(spring, yielding * bend), guide, detent)

    return queries.distance_until_blocked(passes, _MOST_BEND, FINE_RESOLUTION)


def _passes_detent(bent: Manifold, guide: Manifold, detent: float) -> bool:
    offsets = np.linspace(detent, 0, DETENT_STEPS)
    return not any(queries.collides(queries.shifted(bent, (0, 0, offset)), guide) for offset in offsets)
