"""Check that a flap swings, stops and stands. In its joint's frame, a flap shuts by turning about z."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.message_arguments import SettingName
from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact
from stammtisch.engine.cache import cached
from stammtisch.joints.fit_window import check_window
from stammtisch.joints.hinge.axle_checks import check_axle_path, group_by_axle, hole_play
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Placed
from stammtisch.measuring.queries import TOUCH, Overlap, boxes_meet, which_boxes_meet
from stammtisch.printing.fit_window import FitWindow
from stammtisch.printing.rules import MOVING_GAP

STOP_SEARCH_DEGREES = 45.0
MAX_STOP_DEGREES = 3.0

_STEP_DEGREES = 6.0
_STOP_RESOLUTION = 0.5
_SURROUNDINGS = 5.0
# A slice of this width from a flap's middle stands for its whole profile.
_SLICE = 1.0
# An open flap that its loose holes let slip against its stop must still lean back by this much.
_LEAST_LEAN_DEGREES = 5.0
# Beyond this, too little is left of a knuckle's wall to promise anything.
_LOOSEST_ERROR = -0.5


class Hit(NamedTuple):
    """A swinging flap's overlap with an obstacle, that obstacle's index, and the flap's angle."""

    overlap: Overlap
    obstacle: int
    degrees: float


class Swing(NamedTuple):
    """The measurements of one flap's swing.

    `rest` is the angle at which the open flap really stands. `drags` says for each neighbour whether the flap
    can slide along the axle until it touches that neighbour.
    """

    worst_hit: Hit
    side_gap: float
    past_open: float
    past_shut: float
    rest: float
    drags: tuple[bool, ...]


def _swing_angles(degrees: float) -> Array:
    """Return the angles at which a swing is tested, from open to shut."""
    return np.linspace(0, degrees, math.ceil(degrees / _STEP_DEGREES) + 1)


def _reach_box(flap: Placed) -> Array:
    """Return a box round all that a flap comes near as it swings."""
    box = flap.bounds
    radius = float(np.linalg.norm(np.abs(box[:, :2]).max(axis=0))) + _SURROUNDINGS
    low, high = box[:, 2]
    return np.array([(-radius, -radius, low - _SURROUNDINGS), (radius, radius, high + _SURROUNDINGS)])


@cached()
def _room_to_sag(flap: Placed, board: Placed, degrees: float, most: float) -> float:
    """Return how far a flap at `degrees` can shift across its axle within the board, up to `most`."""
    box = _reach_box(flap)
    box[:, 2] = box[:, 2].mean() + np.array([-_SLICE, _SLICE]) / 2
    turned = queries.crop(flap.solid.rotate((0, 0, degrees)), *box)
    return queries.gap(turned, queries.crop(board.solid, *box), most)


def worst_hit(flap: Manifold, degrees: float, obstacles: Sequence[Manifold]) -> Hit:
    """Return the deepest overlap of a swinging flap with any of the obstacles."""
    hits = [Hit(Overlap(), 0, 0)]
    for step in _swing_angles(degrees).tolist():
        swung = flap.rotate((0, 0, step))
        hits += [Hit(queries.overlap(swung, each), index, step) for index, each in enumerate(obstacles)]
    return max(hits)


@cached()
def _measure_swing(
    flap: Placed, board: tuple[Placed, ...], degrees: float, slides: tuple[float, ...]
) -> Swing:
    """Measure a flap's swing. `slides` are the signed distances along the axle to its neighbours."""
    solid = flap.solid
    pieces = [queries.crop(piece.solid, *_reach_box(flap)) for piece in board]
    surroundings = queries.union(pieces)

    def is_blocked(turn: float) -> bool:
        return queries.collides(solid.rotate((0, 0, turn)), surroundings)

    search = STOP_SEARCH_DEGREES, _STOP_RESOLUTION
    past_open = queries.distance_until_blocked(lambda more: is_blocked(-more), *search)
    past_shut = queries.distance_until_blocked(lambda more: is_blocked(degrees + more), *search)
    # The flap rests further back if the stop is low, and further forward if something is in the way.
    rest = -past_open
    if is_blocked(0):
        rest = queries.distance_until_blocked(lambda turn: not is_blocked(turn), degrees, _STOP_RESOLUTION)

    halfway = solid.rotate((0, 0, degrees / 2))
    side_gap = queries.gap(halfway, surroundings, 2 * MOVING_GAP)
    slid = (queries.shifted(halfway, (0, 0, way)) for way in np.clip(slides, -_SURROUNDINGS, _SURROUNDINGS))
    drags = tuple(
        abs(way) < TOUCH or not queries.collides(each, surroundings)
        for way, each in zip(slides, slid, strict=True)
    )
    return Swing(worst_hit(solid, degrees, pieces), side_gap, past_open, past_shut, rest, drags)


class _Neighbour(NamedTuple):
    """The next flap on the same axle. `side` is 1 or −1 along it."""

    joint: HingeJoint
    distance: float
    side: int


def check_hinges(scene: Scene, joints: Sequence[HingeJoint]) -> Iterator[Finding]:
    axles = group_by_axle(joints)
    swept = {joint: _swept_box(scene, joint) for joint in joints} if len(axles) > 1 else {}
    for hinges in axles:
        beside_it = (others for others in axles if others is not hinges and others[0].pose == hinges[0].pose)
        elsewhere = [joint for others in beside_it for joint in others]
        others_boxes = np.array([swept[other] for other in elsewhere]).reshape(-1, 2, 3)
        for joint in hinges:
            near = compress(elsewhere, which_boxes_meet(swept[joint], others_boxes)) if elsewhere else ()
            yield from _check_flap(scene, joint, hinges, list(near))
        if elsewhere:
            yield from check_axle_path(scene, hinges, elsewhere)


def _swept_box(scene: Scene, joint: HingeJoint) -> Array:
    """Return a box round all positions of a flap, in the assembly's coordinates."""
    matrix = scene.matrix(joint.moving, joint.pose)
    corners = frames.apply(matrix, frames.corners_of(scene.mesh(joint.moving).bounds))
    fractions = _swing_angles(joint.degrees) / joint.degrees
    return frames.bounds_of_points(
        np.concatenate([frames.apply(joint.motion(each), corners) for each in fractions])
    )


def _check_flap(
    scene: Scene, joint: HingeJoint, on_its_axle: Sequence[HingeJoint], elsewhere: Sequence[HingeJoint]
) -> Iterator[Finding]:
    """Check one flap's swing, side gap, dividers, stops, lean and fit window."""
    frame, report = joint.frame, Report("hinge", joint.moving)
    flap, board = scene.placed(joint.moving, joint.pose, frame), {}
    for name in scene.manifest.joined_to(joint.fixed):
        piece = scene.placed(name, joint.pose, frame)
        if name == joint.fixed or boxes_meet(piece.bounds, _reach_box(flap)):
            board[name] = piece
    neighbours = _neighbours(scene, joint, on_its_axle)
    slides = tuple(exact(each.side * max(each.distance, 0)) for each in neighbours)
    swing = _measure_swing(flap, tuple(board.values()), joint.degrees, slides)

    too_close = [neighbour.joint for neighbour in neighbours if neighbour.distance < TOUCH]
    others = [each for each in (*too_close, *elsewhere) if each.moving != joint.moving]
    hit, obstacle = swing.worst_hit, list(board)[swing.worst_hit.obstacle]
    if others:
        other_hit = worst_hit(flap.solid, joint.degrees, [_swept_flap(scene, each, joint) for each in others])
        hit, obstacle = max((hit, obstacle), (other_hit, others[other_hit.obstacle].moving))
    where, sizes = place(hit.overlap.centre, frame), _size_advice(joint)
    hits = fails("flap_hits", obstacle=obstacle, degrees=hit.degrees, place=where, sizes=sizes)
    yield report.at_most("swing", hit.overlap.depth, TOUCH, "mm", hits)

    about = {"fixed": joint.fixed, "sizes": sizes}
    rubs = warns("may_rub", **about) if swing.side_gap > TOUCH else fails("rubs", **about)
    yield report.at_least("side gap", swing.side_gap, MOVING_GAP, "mm", rubs)
    if neighbours:
        # Slid along the axle, a flap must meet the fixed half before it meets the next flap.
        dragged = [each.joint.moving for each in compress(neighbours, swing.drags)]
        yield report.at_most("dividers", len(dragged), 0, "missing", fails("no_divider", neighbours=dragged))
    no_stop = fails("no_stop", fixed=joint.fixed)
    yield report.at_most("open stop", swing.past_open, MAX_STOP_DEGREES, "°", no_stop)
    yield report.at_most("shut stop", swing.past_shut, MAX_STOP_DEGREES, "°", no_stop)
    yield _check_standing(scene, joint, swing)
    # The hole in the board is the same for all of its flaps on this axle.
    first_in_its_piece = next(each for each in on_its_axle if each.fixed == joint.fixed)
    plays = hole_play(scene, joint.moving, joint), hole_play(scene, joint.fixed, first_in_its_piece)
    degrees = _lean_as_built(scene, joint) - _LEAST_LEAN_DEGREES
    room = _room_to_sag(flap, board[joint.fixed], degrees, max(sum(plays), 0) - _LOOSEST_ERROR)
    # A printer that runs loose widens both holes, and the room only once.
    loose = max(sum(plays) - room, _LOOSEST_ERROR)
    yield from check_window(joint, FitWindow(loose, tight=min(*plays, swing.side_gap)))


def _neighbours(scene: Scene, joint: HingeJoint, on_its_axle: Sequence[HingeJoint]) -> list[_Neighbour]:
    frame = joint.frame
    low, high = scene.bounds(joint.moving, joint.pose, frame)[:, 2]
    nearest: dict[int, _Neighbour] = {}
    for other in on_its_axle:
        if other.moving == joint.moving:
            continue
        other_low, other_high = scene.bounds(other.moving, other.pose, frame)[:, 2]
        side = 1 if other_low + other_high > low + high else -1
        distance = float(other_low - high if side > 0 else low - other_high)
        if side not in nearest or distance < nearest[side].distance:
            nearest[side] = _Neighbour(other, distance, side)
    return list(nearest.values())


def _swept_flap(scene: Scene, other: HingeJoint, seen_from: HingeJoint) -> Manifold:
    """Return the union of another flap's positions, in the frame of `seen_from`."""
    standing, steps = scene.solid(other.moving, other.pose, other.frame), _swing_angles(other.degrees)
    everywhere = queries.union(standing.rotate((0, 0, degrees)) for degrees in steps)
    return queries.moved(everywhere, frames.inverse(seen_from.frame) @ other.frame)


def _size_advice(joint: HingeJoint) -> Message:
    """Return the message that names the settings which both halves must share."""
    settings = list(map(SettingName, joint.size_settings))
    return Message("same.named", settings=settings) if settings else Message("same.unnamed")


def _check_standing(scene: Scene, joint: HingeJoint, swing: Swing) -> Finding:
    report = Report("standing", joint.moving)
    if swing.past_open >= STOP_SEARCH_DEGREES:
        return report.at_least("lean", 0, joint.lean, "°", fails("unheld", fixed=joint.fixed))
    lean = _lean_as_built(scene, joint) - swing.rest
    return report.at_least("lean", lean, joint.lean, "°", fails("topples"))


def _lean_as_built(scene: Scene, joint: HingeJoint) -> float:
    """Return the degrees that the flap must turn until its centre of mass is straight above the axle."""
    to_joint = frames.inverse(joint.frame)
    mass = frames.apply(scene.matrix(joint.moving, joint.pose), scene.mesh(joint.moving).center_mass)
    mass_x, mass_y, _ = frames.apply(to_joint, mass)
    up_x, up_y, _ = to_joint[:3, :3] @ frames.Z
    lean = math.degrees(math.atan2(up_y, up_x) - math.atan2(mass_y, mass_x))
    return math.remainder(lean, 360)
