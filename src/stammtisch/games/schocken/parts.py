"""The solids of the Schocken box."""

from __future__ import annotations

import math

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
    PostBore,
)
from stammtisch.toolkit import (
    BED_CHAMFER,
    EASED_EDGE,
    M12,
    OVERSHOOT,
    FlatFace,
    Mark,
    Point,
    Process,
    RingFace,
    Screw,
    Waypoint,
    Workpiece,
    chamfer_ends,
    cq,
    fluted_circle,
    frames,
    placed,
    prism,
    quarter_arc,
    revolved,
    subtract,
    sunk_text,
    unite,
)

_SLOT_CORNER = 4.0
_SLOT_FLARE = 2.0
_SPINDLE_MOAT = 0.8
_KNOB_FLUTES = 6
_KNOB_FLUTE_DEPTH = 2.4
_MARKED_FLUTES = 16
_MARKED_FLUTE_DEPTH = 1.2
_MARK_MARGIN = 0.8
_USUAL_MARK = 10.0
_MARK_PER_STROKE = 10


def screw(size: BaseSize, clearance: float = 0) -> Screw:
    """The joint in the coordinates of the assembled box."""
    return Screw(M12, size.seat + size.lid.thread_start, clearance, RUN_OUT)


def base(size: BaseSize, bore: PostBore) -> Workpiece:
    _, *outside = [*_cup_profile(size), *_post_profile(size)] if size.walled else _spindle_profile(size)
    body = revolved([*outside, *_bore_profile(size, bore)])
    if size.walled:
        body = unite(subtract(body, _finger_slots(size)), *_ribs(size))
    joint = screw(size)
    return Workpiece(joint.thread_post(body), zones=(joint.zone(),))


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


def _bore_profile(size: BaseSize, bore: PostBore) -> list[Point]:
    """From the top down. The funnel follows the stud's root cone, so its walls carry on into the stud's."""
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
    """Where the ribs stand, as far as can be from the finger slots on the x axis."""
    first = 45 if size.bays == 4 else 90
    return [first + 360 * bay / size.bays for bay in range(size.bays)]


def _ribs(size: BaseSize) -> list[cq.Shape]:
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


def _finger_slots(size: BaseSize) -> cq.Shape:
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


def label_face(size: LidSize) -> RingFace:
    """The middle of the band between the knob and the rim."""
    beside_knob = size.KNOB_RADIUS + size.LABEL_MARGIN
    band = size.radius - 2 * size.LABEL_MARGIN - beside_knob
    breadth = min(band, size.LABEL_BREADTH)
    inner_radius = beside_knob + (band - breadth) / 2
    return RingFace(
        centre=(0, 0, size.PLATE),
        inner_radius=inner_radius,
        length=math.radians(size.LABEL_DEGREES) * inner_radius,
        breadth=breadth,
        tallest=size.TALLEST_LABEL,
    )


def lid_blank(size: LidSize, text: str, process: Process) -> Workpiece:
    """All that a new clearance leaves as it is."""
    plate = revolved([*_foot_profile(size.radius, size.PLATE, EASED_EDGE), (0, size.PLATE)])
    grip = fluted_circle(size.KNOB_RADIUS, _KNOB_FLUTE_DEPTH, _KNOB_FLUTES)
    body = unite(plate, chamfer_ends(prism(grip, "xy", size.PLATE / 2, size.height), bottom=0))
    return Workpiece.engraved(body, sunk_text(text, label_face(size), process))


def lid(size: LidSize, clearance: float, blank: Workpiece) -> Workpiece:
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
    return Workpiece(joint.thread_nut(subtract(blank.solid, hole)), blank.relief, (joint.zone(),))


def _disc_hole(size: DiscSize) -> list[Point]:
    return [
        (size.HOLE_RADIUS + BED_CHAMFER, size.thickness),
        (size.HOLE_RADIUS, size.thickness - BED_CHAMFER),
        (size.HOLE_RADIUS, BED_CHAMFER),
        (size.HOLE_RADIUS + BED_CHAMFER, 0),
    ]


def disc(size: DiscSize) -> Workpiece:
    rim = _foot_profile(size.radius, size.thickness, EASED_EDGE)[1:]
    return Workpiece(revolved([*rim, *_disc_hole(size)]))


def mark(size: DiscSize, process: Process) -> Mark:
    """It grows with the nozzle, as far as the disc has room."""
    inner = size.HOLE_RADIUS + max(BED_CHAMFER + _MARK_MARGIN, process.min_wall)
    outer = size.radius - _MARKED_FLUTE_DEPTH - max(EASED_EDGE + _MARK_MARGIN, process.min_wall)
    centre = (0, -(inner + outer) / 2, size.thickness)
    tallest = max(_USUAL_MARK, _MARK_PER_STROKE * process.min_stroke)
    return Mark("½", FlatFace(centre=centre, length=size.radius, breadth=outer - inner, tallest=tallest))


def marked_disc(size: DiscSize, sign: Mark, process: Process) -> Workpiece:
    """Its rim is fluted, to be found by touch even in the stack; its ½ is sunk, so it stacks flat."""
    body = chamfer_ends(
        prism(fluted_circle(size.radius, _MARKED_FLUTE_DEPTH, _MARKED_FLUTES), "xy", 0, size.thickness),
        bottom=EASED_EDGE,
    )
    half = sunk_text(sign.text, sign.face, process)
    marks = half + half.moved(frames.turn(180))
    hole = revolved([(0, size.thickness), *_disc_hole(size), (0, 0)])
    return Workpiece(subtract(body, hole, *marks.solids), marks)
