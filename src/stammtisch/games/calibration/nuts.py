"""A short M12 post, and the nuts that are tried on it."""

from __future__ import annotations

from stammtisch.games.calibration import tags
from stammtisch.games.calibration.dimensions import PLATE, SHORT_M12, Sample
from stammtisch.toolkit import (
    BED_CHAMFER,
    OVERSHOOT,
    Box,
    Part,
    Point,
    Process,
    Role,
    Screw,
    Spec,
    Workpiece,
    chamfer_ends,
    fluted_circle,
    frames,
    prism,
    revolved,
    subtract,
    unite,
)

FOOT_RADIUS = 10.5
FOOT_HEIGHT = 4.0

_FOOT_FLUTES = 6
_FOOT_FLUTE_DEPTH = 1.8
_NUT_HEIGHT = SHORT_M12.length + 2 * BED_CHAMFER


def assembled_screw(clearance: float = 0) -> Screw:
    return Screw(SHORT_M12, FOOT_HEIGHT + BED_CHAMFER, clearance)


def post_part(process: Process) -> Part:
    bounds = Box.round_a_cylinder(FOOT_RADIUS, FOOT_HEIGHT + _NUT_HEIGHT)
    return Part("post", Role.BASE, Spec(post, process.solid_wall), bounds)


def nut_part(sample: Sample) -> Part:
    radius = _ring_radius(sample)
    bounds = Box((-radius, -radius, 0), (radius + sample.tag_length, radius, _NUT_HEIGHT))
    return Part(f"nut-{sample.number}", Role.LID, Spec(nut, sample), bounds, series="nut")


def post(wall: float) -> Workpiece:
    """It is hollow like the box's, so that its walls run down to the bed."""
    screw = assembled_screw()
    core, top = SHORT_M12.minor_radius, FOOT_HEIGHT + _NUT_HEIGHT
    foot = chamfer_ends(
        prism(fluted_circle(FOOT_RADIUS, _FOOT_FLUTE_DEPTH, _FOOT_FLUTES), "xy", 0, FOOT_HEIGHT)
    )
    stem = revolved([(0, PLATE), (core, PLATE), (core, screw.end), (core - BED_CHAMFER, top), (0, top)])
    below, above = -OVERSHOOT, top + OVERSHOOT
    bore = revolved([(0, below), (core - wall, below), (core - wall, above), (0, above)])
    return Workpiece(screw.thread_post(subtract(unite(foot, stem), bore)), zones=(screw.zone(),))


def nut(sample: Sample) -> Workpiece:
    """A ring with a wing, which carries the mark and turns the nut."""
    screw, process = Screw(SHORT_M12, BED_CHAMFER, sample.clearance), sample.process

    def wall(radius: float, inwards: int) -> list[Point]:
        eased = radius + inwards * BED_CHAMFER
        return [(eased, 0), (radius, BED_CHAMFER), (radius, screw.end), (eased, _NUT_HEIGHT)]

    outer, length, half_width = _ring_radius(sample), sample.tag_length, sample.tag_width / 2
    ring = revolved([*wall(outer, -1), *reversed(wall(screw.bore_radius, 1))])
    wing = tags.plate((outer - process.handled_wall / 2, -half_width), (outer + length, half_width), process)
    on_the_wing = frames.move(outer + length / 2, 0, tags.thickness(process))
    relief = tags.sunk_mark(tags.mark(sample, length), process).moved(on_the_wing)
    return Workpiece(screw.thread_nut(relief.cut_from(unite(ring, wing))), relief, (screw.zone(),))


def _ring_radius(sample: Sample) -> float:
    return assembled_screw(sample.clearance).bore_radius + sample.process.handled_wall
