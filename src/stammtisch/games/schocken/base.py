"""The base with its post: a box with a wall, an open spindle, or the foot for a cup."""

from __future__ import annotations

import math

from stammtisch.artwork.faces import Face
from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.inscribing import inscribed, wrapped_face
from stammtisch.cad.kernel import cq
from stammtisch.cad.pattern import patterned
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    arc_waypoints,
    chamfer_ends,
    eased_side,
    fluted_circle,
    placed,
    prism,
    revolved,
    subtract,
    unite,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.schocken.dimensions import (
    FLOOR,
    POST_FILLET,
    POST_RADIUS,
    RUN_OUT,
    BaseSize,
    BoxSize,
    CupFootSize,
    PostBore,
    SpindleSize,
)
from stammtisch.joints.screw.sizes import M12
from stammtisch.joints.screw.solids import Screw
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE

_RIB = 1.8
_RIB_LEAD_IN = 3.0
_SLOT_CORNER = 8.0
_SLOT_FLARE = 2.0
_BESIDE_THE_SLOT = 3.0
_SPINDLE_MOAT = 0.8
_FOOT_FLUTES = 24
_DIAGONAL, _ALONG_Y = 45, 90


def screw(size: BaseSize, clearance: float = 0) -> Screw:
    """Return the screw joint in the coordinates of the assembled box."""
    return Screw(M12, size.seat + size.thread_start, clearance, RUN_OUT)


def wall_face(size: BoxSize, process: Process) -> Face:
    """Return the face for lettering on the wall, between the two finger slots."""
    beside_a_slot = math.asin(size.slot_width / 2 / size.inner_radius) + _BESIDE_THE_SLOT / size.inner_radius
    return wrapped_face(size.wall, process, 180 - 2 * math.degrees(beside_a_slot))


def box(size: BoxSize, bore: PostBore, finish: Finish, inscription: Inscription) -> Workpiece:
    return screw(size).thread_post(inscribed(box_body(size, bore, finish), inscription))


def box_body(size: BoxSize, bore: PostBore, finish: Finish) -> cq.Shape:
    """Make a box with a patterned wall, finger slots, ribs, and a post that has no thread yet."""
    past_the_fillet = POST_RADIUS + POST_FILLET + OVERSHOOT
    ribs = _ribs(size, past_the_fillet, size.inner_radius + finish.least_wall / 2, lead_in=0)
    wall = patterned(_revolved_body(size, bore, _wall_profile(size)), size.wall, finish)
    # The ribs come last, or the slots would cut into those beside them.
    return unite(subtract(wall, *_finger_slots(size)), *ribs)


def spindle(size: SpindleSize, bore: PostBore) -> Workpiece:
    """Make the open base. The post's fillet lies in a moat, so that the lowest disc lies flat."""
    moat = POST_RADIUS + POST_FILLET + _SPINDLE_MOAT
    foot = eased_side(size.outer_radius, size.deck, 2 * EASED_EDGE)
    deck = [(moat + size.deck - FLOOR, size.deck), (moat, FLOOR)]
    return screw(size).thread_post(Workpiece(_revolved_body(size, bore, [*foot, *deck])))


def foot(size: CupFootSize, bore: PostBore) -> Workpiece:
    """Make the base for a cup. Its bays are open all round, and its edge is a grip for turning the cup."""
    outline = fluted_circle(size.outer_radius, size.FLUTE_DEPTH, _FOOT_FLUTES)
    plate = chamfer_ends(prism(outline, "xy", 0, size.floor), bottom=EASED_EDGE)
    rooted = POST_RADIUS + POST_FILLET
    post = revolved([(0, size.floor / 2), (rooted, size.floor / 2), *_post_profile(size)])
    # With no wall to brace them, the ribs grow out of the post.
    body = unite(plate, post, *_ribs(size, POST_RADIUS - OVERSHOOT, size.inner_radius, _RIB_LEAD_IN))
    hollow = revolved([(0, 0), *_bore_profile(size, bore)])
    return screw(size).thread_post(Workpiece(subtract(body, hollow)))


def _revolved_body(size: BaseSize, bore: PostBore, outside: list[Point]) -> cq.Shape:
    return revolved([*outside, *_post_profile(size), *_bore_profile(size, bore)])


def _wall_profile(size: BoxSize) -> list[Point]:
    inner, rim = size.inner_radius, size.seat
    return [
        *eased_side(size.outer_radius, rim, BED_CHAMFER),
        (inner + BED_CHAMFER, rim),
        (inner, rim - BED_CHAMFER),
        (inner, FLOOR),
    ]


def _post_profile(size: BaseSize) -> list[Waypoint]:
    core, lead_in = M12.minor_radius, size.lid.LEAD_IN
    return [
        *arc_waypoints((POST_RADIUS + POST_FILLET, size.floor + POST_FILLET), POST_FILLET, 270, 180),
        (POST_RADIUS, size.shoulder - BED_CHAMFER),
        (POST_RADIUS - BED_CHAMFER, size.shoulder),
        (core + size.ROOT_CONE, size.shoulder),
        (core, size.shoulder + size.ROOT_CONE),
        (core, size.height - lead_in),
        (core - lead_in, size.height),
        (0, size.height),
    ]


def _bore_profile(size: BaseSize, bore: PostBore) -> list[Point]:
    """Outline the post's bore, top down. It narrows along the root cone, so its walls run into the stud's."""
    wide, narrow = POST_RADIUS - bore.post_wall, M12.minor_radius - bore.stud_wall
    roof, neck = size.height - bore.post_wall, size.shoulder + size.ROOT_CONE
    return [
        (0, roof),
        (narrow, roof - narrow),
        (narrow, neck),
        (wide, neck - (wide - narrow)),
        (wide, BED_CHAMFER),
        (wide + BED_CHAMFER, 0),
    ]


def rib_degrees(size: BaseSize) -> list[float]:
    """Return the angles of the ribs, which are as far as can be from the finger slots on the x axis."""
    # If one of four ribs stood on the y axis, two would stand in the slots.
    first = _DIAGONAL if size.bays == 4 else _ALONG_Y
    return [first + 360 * bay / size.bays for bay in range(size.bays)]


def _ribs(size: BaseSize, near: float, far: float, lead_in: float) -> list[cq.Shape]:
    """Make the ribs that carry the stack and keep the dice apart, from radius `near` to radius `far`."""
    root = size.floor / 2
    section = [
        (near, root),
        (far, root),
        (far, size.deck - lead_in),
        (far - lead_in, size.deck),
        (near + EASED_EDGE, size.deck),
        (near, size.deck - EASED_EDGE),
    ]
    rib = prism(section, "xz", -_RIB / 2, _RIB / 2)
    return [placed(rib, frames.turn(degrees)) for degrees in rib_degrees(size)]


def _finger_slots(size: BoxSize) -> list[cq.Shape]:
    """Return cutters for two slots that end just below the stack, too high for a die to pass beneath it.

    Each half is cut along a radius, because a slanting cut would leave slivers of the pattern.
    """
    bottom, rim = size.deck - size.slot_below_stack, size.seat
    radius = min(_SLOT_CORNER, rim - bottom - _SLOT_FLARE - BED_CHAMFER)
    past_the_middle = -size.slot_width / 2 - RoundWall.FULL
    section: list[Waypoint] = [
        (past_the_middle, rim + OVERSHOOT),
        (past_the_middle, bottom),
        *arc_waypoints((-radius, bottom + radius), radius, 270, 360),
        (0, rim - _SLOT_FLARE),
        (_SLOT_FLARE + OVERSHOOT, rim + OVERSHOOT),
    ]
    half = prism(section, "yz", POST_RADIUS + POST_FILLET + OVERSHOOT, size.outer_radius + OVERSHOOT)
    left = placed(half, frames.turn(math.degrees(math.asin(size.slot_width / 2 / size.inner_radius))))
    halves = [left, left.mirror("XZ")]
    return [*halves, *(placed(each, frames.turn(180)) for each in halves)]
