"""Check that the pieces of a board go together step by step, lie flush, and then hold together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.joints.seam.joint import JoiningStep, SeamJoint, joining_steps, seams_of
from stammtisch.joints.slide.checks import MAX_SHIFT
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.joints.slide.printed_checks import EdgeShift, check_guides
from stammtisch.joints.slide.spring_checks import Spring, check_springs, spring_zones, window_of_springs
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.queries import FINE_RESOLUTION, FURTHEST_SHIFT, SHIFT_RESOLUTION, TOUCH, boxes_meet
from stammtisch.measuring.rays import first_hit
from stammtisch.printing.fit_window import FitWindow
from stammtisch.printing.process import Process

MAX_FLOOR_STEP = 0.1
MAX_FOLD_DEGREES = 5.0

_TRAVEL_STEPS = 8
# The approach from the side is tested at these distances: past the depth of a tongue, then of a clasp.
_APPROACH = (0.5, 1.0, 2.0, 4.0, 6.0, 8.0)
# The floor is probed this far from the seam, which is past a latch, and down to this far below its level.
_BESIDE_THE_SEAM = 6.0
_FLOOR_SEARCH = 3.0
# These point towards the faces, edges and corners of a cube.
_DIRECTIONS = [frames.unit(way) for way in product((0, 1, -1), repeat=3) if any(way)]
_FOLD_RESOLUTION = 0.2
_PIVOTS = 6
# This reach takes in a divider on either side of a seam.
_REACH = 3.0


@dataclass(frozen=True)
class Sides:
    """The solids on the moving and the fixed side of a seam, in the assembly's coordinates."""

    moving: Manifold
    fixed: Manifold

    @classmethod
    def cropped(cls, scene: Scene, moving: Sequence[str], fixed: Sequence[str], reach: float) -> Self:
        return cls(_cropped_near(scene, moving, fixed, reach), _cropped_near(scene, fixed, moving, reach))

    def collide_after(self, shift: Vector) -> bool:
        return queries.collides(queries.shifted(self.moving, shift), self.fixed)


def _cropped_near(scene: Scene, pieces: Sequence[str], others: Sequence[str], reach: float) -> Manifold:
    """Return the union of `pieces`, cropped to within `reach` of the bounding boxes of `others`."""
    margin = np.array([[-reach], [reach]])
    boxes: list[Array] = [scene.bounds(other, None) + margin for other in others]
    crops = []
    for piece in pieces:
        if met := [box for box in boxes if boxes_meet(box, scene.bounds(piece, None))]:
            crops.append(queries.crop_to_any(scene.solid(piece, None), met))
    return queries.union(crops)


def check_seams(scene: Scene) -> Iterator[Finding]:
    for step in joining_steps(scene.manifest):
        yield from _check_step(scene, step)
        yield from (_check_flush(scene, joint, step.across) for joint in step.joints)
    yield from _check_holding(scene)


def _check_step(scene: Scene, step: JoiningStep) -> Iterator[Finding]:
    """Check one joining step: the way in, the side play, the latches and the printed play."""
    joint = step.joints[0]
    report, across = Report("seam", joint.moving), np.array(step.across)
    sides = Sides.cropped(scene, step.moving, step.fixed, reach=joint.travel + 1)
    moving_springs = _spring_zones_at_seams(scene, step.moving, sides)
    fixed_springs = _spring_zones_at_seams(scene, step.fixed, sides)
    rigid = Sides(sides.moving - queries.union(moving_springs), sides.fixed - queries.union(fixed_springs))

    along = [np.multiply(joint.axis, way) for way in np.linspace(0, joint.travel, _TRAVEL_STEPS)]
    overlaps = []
    for shift in (*along, *(along[-1] + way * across for way in _APPROACH)):
        springs_yield = 0 < np.linalg.norm(shift) < joint.detent - TOUCH
        solids = rigid if springs_yield else sides
        found = queries.overlap(queries.shifted(solids.moving, shift), solids.fixed)
        overlaps.append((found, float(np.linalg.norm(shift))))
    worst, way = max(overlaps)
    about = {"moving": step.moving, "fixed": step.fixed, "setting": joint.clearance_setting}
    jams = fails("jams", step=step.number, way=way, place=place(worst.centre), **about)
    yield report.at_most("way in", worst.depth, TOUCH, "mm", jams)

    plays = [queries.shift_until_collision(rigid.moving, rigid.fixed, side * across) for side in (1, -1)]
    tight_seam = warns("tight_seam", **about)
    yield report.at_least("side play", sum(plays) / 2, joint.clearance - SHIFT_RESOLUTION, "mm", tight_seam)

    # Seen from a latch, the other side is what comes off, whichever of the two moves.
    process, windows = scene.manifest.process, []
    latches = (
        (moving_springs, sides, rigid.moving, joint, -across),
        (fixed_springs, Sides(sides.fixed, sides.moving), rigid.fixed, joint.reversed(), across),
    )
    for zones, seen, stiff, motion, towards in latches:
        if zones:
            springs = _measure_latches(motion, zones, seen, stiff, towards)
            yield from check_springs(motion, springs, process)
            loose, tight = window_of_springs(motion, springs, _edge_shift(motion, process), process)
            windows.append(FitWindow(loose, min(tight, _latching_limit(motion, seen, springs))))

    to_joint = frames.inverse(joint.frame)
    moving, fixed = queries.moved(rigid.moving, to_joint), queries.moved(rigid.fixed, to_joint)
    sideways = [to_joint[:3, :3] @ (side * across) for side in (1, -1)]
    yield from check_guides(joint, moving, fixed, sideways, _edge_shift(joint, process), windows)


def _measure_latches(
    joint: SlideJoint, zones: list[Manifold], sides: Sides, stiff: Manifold, towards: Array
) -> list[Spring]:
    """Measure the latches of the moving side in the joint's frame. Their barbs point `towards` the other."""
    to_joint = frames.inverse(joint.frame)
    stiff, other = queries.moved(stiff, to_joint), queries.moved(sides.fixed, to_joint)
    solids = (queries.moved(sides.moving ^ zone, to_joint) for zone in zones)
    return [Spring.measured(each, to_joint[:3, :3] @ towards, stiff, other, joint.detent) for each in solids]


def _latching_limit(joint: SlideJoint, sides: Sides, springs: Sequence[Spring]) -> float:
    """Return the printer error at which the pieces meet their stop before a barb has reached its notch.

    The error narrows two gaps, which make up for each other: that at the stop, and that behind the barb.
    """
    closing = np.negative(joint.axis)
    at_the_stop = queries.shift_until_collision(sides.moving, sides.fixed, closing, FINE_RESOLUTION)
    at_the_barb = min(
        queries.shift_until_collision(each.solid, each.guide, np.array(frames.Z), FINE_RESOLUTION)
        for each in springs
    )
    return (at_the_stop + at_the_barb) / 2 - TOUCH


def _edge_shift(joint: SlideJoint, process: Process) -> EdgeShift:
    """Return the edge shift of a seam, whose pieces are all printed as they stand on the table."""
    to_joint = frames.inverse(joint.frame)
    return EdgeShift.between(to_joint, to_joint, process.layer_height)


def _spring_zones_at_seams(scene: Scene, pieces: Sequence[str], sides: Sides) -> list[Manifold]:
    return [
        zone
        for piece in pieces
        for zone in spring_zones(scene.part(piece).zones, scene.matrix(piece, None))
        if queries.collides(zone, sides.moving) and queries.collides(zone, sides.fixed)
    ]


def _check_flush(scene: Scene, joint: SlideJoint, across: tuple[float, float, float]) -> Finding:
    def floor_of(piece: str, side: int) -> float:
        """Return the height of a piece's floor, or the bottom of the search if it has none."""
        x, y, z = np.add(joint.origin, np.multiply(across, side * _BESIDE_THE_SEAM)).tolist()
        solid = scene.solid(piece, None)
        hit = first_hit(solid, (x, y, queries.bounds(solid)[1, 2] + 1), (x, y, z - _FLOOR_SEARCH))
        return float(hit[2] if hit else z - _FLOOR_SEARCH)

    step = abs(floor_of(joint.moving, 1) - floor_of(joint.fixed, -1))
    uneven = fails("floor_step", fixed=joint.fixed, step=step, place=place(joint.origin))
    return Report("seam", joint.moving).at_most("flush", step, MAX_FLOOR_STEP, "mm", uneven)


def _holes_round(axle: Manifold, sides: Sides) -> Sides:
    """Return both sides, cropped to the surroundings of an axle."""
    around = queries.bounds(axle) + np.array([[-FURTHEST_SHIFT], [FURTHEST_SHIFT]])
    return Sides(queries.crop(sides.moving, *around), queries.crop(sides.fixed, *around))


def _play_on_axle(axle: Manifold, holes: Sides, direction: Array) -> float:
    """Return how far an axle lets the moving side go. It lies loose in both sides, so their plays add up."""
    in_the_moving_side = queries.shift_until_collision(axle, holes.moving, -direction)
    return in_the_moving_side + queries.shift_until_collision(axle, holes.fixed, direction)


def _check_holding(scene: Scene) -> Iterator[Finding]:
    """Check that the board holds together, moving each piece alone and each whole side of a seam."""
    seams = seams_of(scene.manifest)
    cuts = {_pieces_beyond(scene, joint): joint for joint in reversed(seams)}
    singles = {(piece,): joint for joint in seams for piece in (joint.moving, joint.fixed)}
    is_measured: set[frozenset[str]] = set()
    for group, joint in (singles | cuts).items():
        rest = [piece for piece in scene.manifest.joined_to(joint.fixed) if piece not in group]
        sides = Sides.cropped(scene, group, rest, _REACH)
        if frozenset(rest) not in is_measured:
            is_measured.add(frozenset(group))
            yield _check_shift(scene, group, sides, joint)
        if group in cuts:
            yield _check_fold(group, sides, joint)


def _pieces_beyond(scene: Scene, joint: SeamJoint) -> tuple[str, ...]:
    """Return the pieces on the moving side of the plane that a seam lies in."""
    beyond = {joint.moving}
    for piece in scene.manifest.joined_to(joint.moving):
        if (scene.stored_bounds(piece, None).mean(axis=0) - joint.origin) @ joint.seam.across > 0:
            beyond.add(piece)
    return tuple(sorted(beyond - {joint.fixed}))


def _check_shift(scene: Scene, group: Sequence[str], sides: Sides, joint: SeamJoint) -> Finding:
    """Check that a group of pieces cannot be shifted off the rest of the board in any direction."""
    axles = (scene.solid(item.id, None) for item in scene.manifest.axles)
    holes = [(axle, _holes_round(axle, sides)) for axle in axles]
    pins = [(axle, each) for axle, each in holes if not (each.moving.is_empty() or each.fixed.is_empty())]
    furthest, worst = 0.0, _DIRECTIONS[0]
    for direction in _DIRECTIONS:
        if not sides.collide_after(direction * (furthest + SHIFT_RESOLUTION)):
            way = queries.shift_until_collision(sides.moving, sides.fixed, direction)
            for pin in pins:
                way = min(way, _play_on_axle(*pin, direction)) if way > furthest else way
            if way > furthest:
                furthest, worst = way, direction
    towards = tuple(np.sign(worst).astype(int).tolist())
    loose = fails("comes_apart", pieces=group, direction=towards, setting=joint.clearance_setting)
    return Report("seam", group[0]).at_most("held", furthest, MAX_SHIFT, "mm", loose)


def _check_fold(group: Sequence[str], sides: Sides, joint: SeamJoint) -> Finding:
    """Check how far the board folds about a seam, up or down, with the pivot at the worst height."""
    x, y, _ = joint.origin
    bottom, top = queries.bounds(sides.moving)[:, 2] if not sides.moving.is_empty() else (0, 0)
    most = 0.0
    for height, sense in product(np.linspace(bottom, top, _PIVOTS + 2)[1:-1].tolist(), (1, -1)):

        def is_blocked(degrees: float, pivot: float = height, sense: int = sense) -> bool:
            bent = queries.moved(sides.moving, frames.turn(sense * degrees, joint.axis, (x, y, pivot)))
            return queries.collides(bent, sides.fixed)

        if not is_blocked(most + _FOLD_RESOLUTION):
            fold = queries.distance_until_blocked(is_blocked, 2 * MAX_FOLD_DEGREES, _FOLD_RESOLUTION)
            most = max(most, fold)
    return Report("seam", group[0]).at_most("fold", most, MAX_FOLD_DEGREES, "°", fails("folds", pieces=group))
