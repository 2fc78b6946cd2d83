"""A short post, nuts and axle holes, made by the real parts' code and lying on the bed as those do."""

from __future__ import annotations

from stammtisch.games.calibration.dimensions import (
    MARK_HEIGHT,
    MARK_MARGIN,
    MARK_ROW,
    PLATE,
    SHORT_M12,
    GaugeSize,
    mark,
    mark_length,
)
from stammtisch.toolkit import (
    BED_CHAMFER,
    OVERSHOOT,
    FlatFace,
    Hinge,
    HingeSize,
    Lettering,
    Point,
    Process,
    Relief,
    Screw,
    Workpiece,
    chamfer_ends,
    cq,
    fluted_circle,
    frames,
    func,
    placed,
    prism,
    revolved,
    rounded_rectangle,
    subtract,
    sunk,
    sunk_text,
    unite,
)

FOOT_RADIUS = 10.5
FOOT_HEIGHT = 4.0
_FOOT_FLUTES = 6
_FOOT_FLUTE_DEPTH = 1.8
_CORNER = 1.0
NUT_HEIGHT = SHORT_M12.length + 2 * BED_CHAMFER


def assembled_screw(clearance: float = 0) -> Screw:
    return Screw(SHORT_M12, FOOT_HEIGHT + BED_CHAMFER, clearance)


def ring_radius(clearance: float, process: Process) -> float:
    return assembled_screw(clearance).bore_radius + process.handled_wall


def post() -> Workpiece:
    screw = assembled_screw()
    core, top = SHORT_M12.minor_radius, FOOT_HEIGHT + NUT_HEIGHT
    foot = chamfer_ends(
        prism(fluted_circle(FOOT_RADIUS, _FOOT_FLUTE_DEPTH, _FOOT_FLUTES), "xy", 0, FOOT_HEIGHT)
    )
    stem = revolved([(0, PLATE), (core, PLATE), (core, screw.end), (core - BED_CHAMFER, top), (0, top)])
    return Workpiece(screw.thread_post(unite(foot, stem)), zones=(screw.zone(),))


def nut(clearance: float, process: Process) -> Workpiece:
    """A ring with a wing, which carries the mark and turns the nut."""
    screw = Screw(SHORT_M12, BED_CHAMFER, clearance)

    def wall(radius: float, inwards: int) -> list[Point]:
        eased = radius + inwards * BED_CHAMFER
        return [(eased, 0), (radius, BED_CHAMFER), (radius, screw.end), (eased, NUT_HEIGHT)]

    outer = ring_radius(clearance, process)
    ring = revolved([*wall(outer, -1), *reversed(wall(screw.bore_radius, 1))])
    length = mark_length(clearance)
    wing = _plate((outer - process.handled_wall / 2, -MARK_ROW / 2), (outer + length, MARK_ROW / 2))
    relief = _mark(clearance, outer + length / 2, 0, process)
    body = relief.cut_from(unite(ring, wing))
    return Workpiece(screw.thread_nut(body), relief, (screw.zone(),))


def label_face(size: GaugeSize) -> FlatFace:
    breadth = size.LABEL_ROW - MARK_MARGIN
    centre = (0, -MARK_ROW - breadth / 2, PLATE)
    return FlatFace(
        centre=centre, length=size.length - 2 * MARK_MARGIN, breadth=breadth, tallest=size.TALLEST_LABEL
    )


def gauge(size: GaugeSize, text: str, process: Process) -> Workpiece:
    relief = sunk_text(text, label_face(size), process)
    knuckles, holes = [], []
    for index, clearance in enumerate(size.clearances):
        x = (index + 0.5) * size.pitch - size.length / 2
        hinge_size = HingeSize(size.axle, clearance)
        hinge = Hinge(hinge_size, (0, hinge_size.knuckle_radius))
        along_y = frames.move(x) @ frames.turn(90)
        knuckles.append(placed(prism(hinge.boss(), "yz", -MARK_MARGIN / 2, size.HOLE_LENGTH), along_y))
        holes.append(placed(hinge.hole(-MARK_MARGIN / 2 - OVERSHOOT, size.HOLE_LENGTH + OVERSHOOT), along_y))
        relief += _mark(clearance, x, -MARK_ROW / 2, process)
    strip = _plate((-size.length / 2, -size.width), (size.length / 2, 0))
    body = subtract(func.clean(unite(strip, *knuckles)), *holes, *relief.solids)
    return Workpiece(body, relief)


def _plate(low: Point, high: Point) -> cq.Shape:
    return chamfer_ends(prism(rounded_rectangle(low, high, _CORNER), "xy", 0, PLATE), top=0)


def _mark(clearance: float, x: float, y: float, process: Process) -> Relief:
    baseline = (x, y - MARK_HEIGHT / 2, PLATE)
    face = FlatFace(centre=baseline, length=mark_length(clearance), breadth=MARK_ROW, tallest=MARK_HEIGHT)
    return sunk(Lettering.on_baseline(mark(clearance), face), process)
