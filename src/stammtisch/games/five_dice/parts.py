"""The solids of the travel cup and its lid."""

import math

from stammtisch.games.five_dice.dimensions import TravelCupSize
from stammtisch.toolkit import (
    EASED_EDGE,
    Array,
    FlatFace,
    Process,
    Screw,
    Workpiece,
    chamfer_ends,
    cup_body,
    fluted_circle,
    frames,
    placed,
    prism,
    revolved,
    subtract,
    sunk_text,
)

_FLUTES = 18


def screw(size: TravelCupSize, clearance: float = 0) -> Screw:
    return Screw(size.thread, size.thread_start, clearance)


def upside_down(size: TravelCupSize) -> Array:
    """The lid prints on its top. This takes it from the bed to the cup, and back again."""
    return frames.move(z=size.lid_top) @ frames.turn(180, frames.X)


def cup(size: TravelCupSize) -> Workpiece:
    joint = screw(size)
    return Workpiece(joint.thread_post(cup_body(size.cup, split_at=joint.start)), zones=(joint.zone(),))


def label_face(size: TravelCupSize) -> FlatFace:
    breadth = 2 * size.TALLEST_LABEL
    radius = size.lid_radius - size.FLUTE_DEPTH - size.LABEL_MARGIN
    chord = 2 * math.sqrt(radius**2 - (breadth / 2) ** 2)
    return FlatFace(
        centre=(0, 0, 0), underside=True, length=chord, breadth=breadth, tallest=size.TALLEST_LABEL
    )


def lid(size: TravelCupSize, clearance: float, text: str, process: Process) -> Workpiece:
    """It is drawn as it sits on the cup, and then turned over."""
    joint, turn_over = screw(size, clearance), upside_down(size)
    bore, bottom, rim = joint.bore_radius, size.lid_bottom, size.cup.height
    grip = prism(fluted_circle(size.lid_radius, size.FLUTE_DEPTH, _FLUTES), "xy", bottom, size.lid_top)
    hollow = revolved(
        [(0, bottom), (bore + EASED_EDGE, bottom), (bore, bottom + EASED_EDGE), (bore, rim), (0, rim)]
    )
    label = sunk_text(text, label_face(size), process)
    closed = joint.thread_nut(subtract(chamfer_ends(grip), hollow, *label.moved(turn_over).solids))
    return Workpiece(placed(closed, turn_over), label, (joint.zone().moved(turn_over),))
