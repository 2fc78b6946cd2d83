"""The solids of the Schocken box. Each is cached by exactly the sizes that decide it."""

from functools import lru_cache

from cadquery import Shape

from stammtisch.artwork.typesetting import TextSpace
from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.relief import Lettering, arc_label, label
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    chamfer_ends,
    fluted_circle,
    placed,
    prism,
    quarter_arc,
    revolved,
    subtract,
    unite,
)
from stammtisch.cad.sizes import M12
from stammtisch.cad.thread import Screw
from stammtisch.games.schocken.dimensions import (
    FLOOR,
    POST_FILLET,
    POST_RADIUS,
    RIB,
    RUN_OUT,
    SLOT_WIDTH,
    WALL,
    BaseSize,
    DiscSize,
    LidSize,
)
from stammtisch.kit.plan import AMBER, CREAM, GREEN, RED, Part
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE

_SLOT_CORNER = 4.0
_SLOT_FLARE = 2.0
_SPINDLE_MOAT = 0.8
_KNOB_FLUTES = 6
_KNOB_FLUTE_DEPTH = 2.4
_MARKED_FLUTES = 16
_MARKED_FLUTE_DEPTH = 1.2
_MARK_MARGIN = 0.8
_TALLEST_MARK = 10.0


def screw(size: BaseSize, clearance: float = 0) -> Screw:
    """The joint in the coordinates of the assembled box."""
    return Screw(M12, size.seat + size.lid.thread_start, clearance, RUN_OUT)


@lru_cache(maxsize=2)
def base(size: BaseSize) -> Part:
    body = revolved([*_cup_profile(size), *_post_profile(size)] if size.walled else _spindle_profile(size))
    if size.walled:
        body = unite(subtract(body, _finger_slots(size)), *_ribs(size))
    joint = screw(size)
    return Part("base", joint.thread_post(body), GREEN, (joint.zone(),))


def _foot_profile(radius: float, height: float, top_chamfer: float) -> list[Point]:
    return [
        (0, 0),
        (radius - EASED_EDGE, 0),
        (radius, EASED_EDGE),
        (radius, height - top_chamfer),
        (radius - top_chamfer, height),
    ]


def _cup_profile(size: BaseSize) -> list[Waypoint]:
    inner, rim = size.inner_radius, size.seat
    return [
        *_foot_profile(size.outer_radius, rim, BED_CHAMFER),
        (inner + BED_CHAMFER, rim),
        (inner, rim - BED_CHAMFER),
        (inner, FLOOR),
    ]


def _spindle_profile(size: BaseSize) -> list[Waypoint]:
    """The post's fillet lies in a moat, so that the lowest disc lies flat."""
    moat = POST_RADIUS + POST_FILLET + _SPINDLE_MOAT
    return [
        *_foot_profile(size.outer_radius, size.deck, 2 * EASED_EDGE),
        (moat + size.deck - FLOOR, size.deck),
        (moat, FLOOR),
        *_post_profile(size),
    ]


def _post_profile(size: BaseSize) -> list[Waypoint]:
    core, lead_in = M12.minor_radius, size.lid.LEAD_IN
    return [
        *quarter_arc((POST_RADIUS + POST_FILLET, FLOOR + POST_FILLET), POST_FILLET, 270, 180),
        (POST_RADIUS, size.shoulder - BED_CHAMFER),
        (POST_RADIUS - BED_CHAMFER, size.shoulder),
        (core + size.ROOT_CONE, size.shoulder),
        (core, size.shoulder + size.ROOT_CONE),
        (core, size.height - lead_in),
        (core - lead_in, size.height),
        (0, size.height),
    ]


def rib_degrees(size: BaseSize) -> list[float]:
    """Where the ribs stand, as far as can be from the finger slots on the x axis."""
    first = 45 if size.bays == 4 else 90
    return [first + 360 * bay / size.bays for bay in range(size.bays)]


def _ribs(size: BaseSize) -> list[Shape]:
    """They carry the stack and keep the dice apart. They end short of the post's fillet."""
    near, far = POST_RADIUS + POST_FILLET + OVERSHOOT, size.inner_radius + WALL / 2
    section = [
        (near, FLOOR / 2),
        (far, FLOOR / 2),
        (far, size.deck),
        (near + EASED_EDGE, size.deck),
        (near, size.deck - EASED_EDGE),
    ]
    rib = prism(section, "xz", -RIB / 2, RIB / 2)
    return [placed(rib, frames.turn(degrees)) for degrees in rib_degrees(size)]


def _finger_slots(size: BaseSize) -> Shape:
    """Two slots that end just below the stack, too high up for a die to pass beneath it."""
    half, bottom, rim = SLOT_WIDTH / 2, size.deck - size.slot_below_stack, size.seat
    radius = min(_SLOT_CORNER, rim - bottom - _SLOT_FLARE - BED_CHAMFER)
    corner = bottom + radius
    section: list[Waypoint] = [
        (-half - _SLOT_FLARE - OVERSHOOT, rim + OVERSHOOT),
        (-half, rim - _SLOT_FLARE),
        *quarter_arc((radius - half, corner), radius, 180, 270),
        *quarter_arc((half - radius, corner), radius, 270, 360),
        (half, rim - _SLOT_FLARE),
        (half + _SLOT_FLARE + OVERSHOOT, rim + OVERSHOOT),
    ]
    slot = prism(section, "yz", POST_RADIUS + POST_FILLET + OVERSHOOT, size.outer_radius + OVERSHOOT)
    return slot + placed(slot, frames.turn(180))


@lru_cache(maxsize=2)
def _lid_blank(size: LidSize, text: str) -> tuple[Shape, Lettering]:
    """All that a new clearance leaves as it is."""
    plate = revolved([*_foot_profile(size.radius, size.PLATE, EASED_EDGE), (0, size.PLATE)])
    grip = fluted_circle(size.KNOB_RADIUS, _KNOB_FLUTE_DEPTH, _KNOB_FLUTES)
    body = unite(plate, chamfer_ends(prism(grip, "xy", size.PLATE / 2, size.height), bottom=0))
    lettering = arc_label(text, size.label_space, size.label_inner_radius).moved(frames.move(z=size.PLATE))
    return lettering.engrave(body), lettering


@lru_cache(maxsize=2)
def lid(size: LidSize, clearance: float, text: str) -> Part:
    joint = Screw(M12, size.thread_start, clearance)
    bore, lead_in = joint.bore_radius, size.LEAD_IN
    hole = revolved(
        [
            (0, 0),
            (bore + BED_CHAMFER, 0),
            (bore, BED_CHAMFER),
            (bore, size.height - lead_in),
            (bore + lead_in, size.height),
            (0, size.height),
        ]
    )
    blank, lettering = _lid_blank(size, text)
    body = subtract(blank, hole)
    return lettering.on_part("lid", joint.thread_nut(body), AMBER, joint.zone())


def _disc_hole(size: DiscSize) -> list[Point]:
    return [
        (size.HOLE_RADIUS + BED_CHAMFER, size.thickness),
        (size.HOLE_RADIUS, size.thickness - BED_CHAMFER),
        (size.HOLE_RADIUS, BED_CHAMFER),
        (size.HOLE_RADIUS + BED_CHAMFER, 0),
    ]


@lru_cache(maxsize=2)
def disc(size: DiscSize) -> Part:
    rim = _foot_profile(size.radius, size.thickness, EASED_EDGE)[1:]
    return Part("disc", revolved([*rim, *_disc_hole(size)]), CREAM)


@lru_cache(maxsize=2)
def marked_disc(size: DiscSize) -> Part:
    """Its rim is fluted, to be found by touch even in the stack; its ½ is sunk, so it stacks flat."""
    body = chamfer_ends(
        prism(fluted_circle(size.radius, _MARKED_FLUTE_DEPTH, _MARKED_FLUTES), "xy", 0, size.thickness),
        bottom=EASED_EDGE,
    )
    inner = size.HOLE_RADIUS + BED_CHAMFER + _MARK_MARGIN
    outer = size.radius - _MARKED_FLUTE_DEPTH - EASED_EDGE - _MARK_MARGIN
    half = label("½", TextSpace(size.radius, outer - inner, _TALLEST_MARK))
    half = half.moved(frames.move(y=-(inner + outer) / 2, z=size.thickness))
    marks: Lettering = half + half.moved(frames.turn(180))
    hole = revolved([(0, size.thickness), *_disc_hole(size), (0, 0)])
    return marks.on_part("disc-marked", subtract(body, hole, *marks.solids), RED)
