"""A short post, nuts and axle holes, made by the real parts' code and lying on the bed as those do."""

from functools import lru_cache

from cadquery import Shape
from cadquery.func import clean

from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.accessories import beside
from stammtisch.cad.hinge import Hinge
from stammtisch.cad.relief import Lettering, label, straight
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    fluted_circle,
    placed,
    prism,
    revolved,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.cad.sizes import HingeSize
from stammtisch.cad.thread import Screw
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
from stammtisch.games.calibration.settings import Settings
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.placements import Placement
from stammtisch.kit.plan import AMBER, CREAM, GREEN, Kit, Part
from stammtisch.printing.rules import BED_CHAMFER, HANDLED_WALL

_FOOT_RADIUS = 10.5
_FOOT_HEIGHT = 4.0
_FOOT_FLUTES = 6
_FOOT_FLUTE_DEPTH = 1.8
_CORNER = 1.0
_NUT_HEIGHT = SHORT_M12.length + 2 * BED_CHAMFER


def build(settings: Settings) -> Kit:
    clearances = settings.series("clearance")
    nuts = [_nut(clearance) for clearance in clearances]
    gauge = _gauge(settings.gauge, settings.label)
    longest_wing = _FOOT_RADIUS + max(map(mark_length, clearances))
    spare = list(beside([(part.name, part) for part in (*nuts, gauge)], longest_wing))
    on_post = frames.move(z=_FOOT_HEIGHT)
    poses = {f"{nut.name} on the post": {nut.name: on_post} for nut in nuts}
    joints = tuple(
        Screw(SHORT_M12, _FOOT_HEIGHT + BED_CHAMFER, clearance).joint(nut.name, "post", pose, retains=False)
        for nut, clearance, pose in zip(nuts, clearances, poses, strict=True)
    )
    post = Placement(id="post", part="post", matrix=frames.move())
    return Kit((_post(), *nuts, gauge), Assembly(assembly=(post, *spare), poses=poses, joints=joints))


@lru_cache(maxsize=1)
def _post() -> Part:
    screw = Screw(SHORT_M12, _FOOT_HEIGHT + BED_CHAMFER)
    core, top = SHORT_M12.minor_radius, _FOOT_HEIGHT + _NUT_HEIGHT
    foot = chamfer_ends(
        prism(fluted_circle(_FOOT_RADIUS, _FOOT_FLUTE_DEPTH, _FOOT_FLUTES), "xy", 0, _FOOT_HEIGHT)
    )
    stem = revolved([(0, PLATE), (core, PLATE), (core, screw.end), (core - BED_CHAMFER, top), (0, top)])
    return Part("post", screw.thread_post(unite(foot, stem)), GREEN, (screw.zone(),))


@lru_cache(maxsize=8)
def _nut(clearance: float) -> Part:
    """A ring with a wing, which carries the mark and turns the nut."""
    screw = Screw(SHORT_M12, BED_CHAMFER, clearance)

    def wall(radius: float, inwards: int) -> list[Point]:
        eased = radius + inwards * BED_CHAMFER
        return [(eased, 0), (radius, BED_CHAMFER), (radius, screw.end), (eased, _NUT_HEIGHT)]

    outer = screw.bore_radius + HANDLED_WALL
    ring = revolved([*wall(outer, -1), *reversed(wall(screw.bore_radius, 1))])
    length = mark_length(clearance)
    wing = _plate((outer - HANDLED_WALL / 2, -MARK_ROW / 2), (outer + length, MARK_ROW / 2))
    lettering = _mark(clearance, outer + length / 2, 0)
    body = lettering.engrave(unite(ring, wing))
    return lettering.on_part(f"nut-{mark(clearance)}", screw.thread_nut(body), AMBER, screw.zone())


@lru_cache(maxsize=2)
def _gauge(size: GaugeSize, text: str) -> Part:
    lettering = label(text, size.label_space).moved(
        frames.move(y=-MARK_ROW - (size.LABEL_ROW - MARK_MARGIN) / 2, z=PLATE)
    )
    knuckles, holes = [], []
    for index, clearance in enumerate(size.clearances):
        x = (index + 0.5) * size.pitch - size.length / 2
        hinge_size = HingeSize(size.axle, clearance)
        hinge = Hinge(hinge_size, (0, hinge_size.knuckle_radius))
        along_y = frames.move(x) @ frames.turn(90)
        knuckles.append(placed(prism(hinge.boss(), "yz", -MARK_MARGIN / 2, size.HOLE_LENGTH), along_y))
        holes.append(placed(hinge.hole(-MARK_MARGIN / 2 - OVERSHOOT, size.HOLE_LENGTH + OVERSHOOT), along_y))
        lettering += _mark(clearance, x, -MARK_ROW / 2)
    strip = _plate((-size.length / 2, -size.width), (size.length / 2, 0))
    body = subtract(clean(unite(strip, *knuckles)), *holes, *lettering.solids)
    return lettering.on_part("axle-gauge", body, CREAM)


def _plate(low: Point, high: Point) -> Shape:
    return chamfer_ends(prism(rounded_rectangle(low, high, _CORNER), "xy", 0, PLATE), top=0)


def _mark(clearance: float, x: float, y: float) -> Lettering:
    return straight(set_line(mark(clearance)), MARK_HEIGHT).moved(frames.move(x, y - MARK_HEIGHT / 2, PLATE))
