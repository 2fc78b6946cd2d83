"""The two lids: a plate with a knob, and a dice cup."""

from __future__ import annotations

import math

from stammtisch.artwork.faces import RingFace, RoundFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.cup import cup_body
from stammtisch.cad.cup_sizes import Finish
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.shapes import chamfer_ends, eased_side, fluted_circle, prism, revolved, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.schocken.dimensions import POST_RADIUS, BaseSize, CupFootSize, CupLidSize, LidSize
from stammtisch.joints.screw.solids import Screw
from stammtisch.joints.screw.spare_lids import number_height
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_KNOB_FLUTES = 6
_KNOB_FLUTE_DEPTH = 2.4
_NUMBER_MARGIN = 1.2
_NUMBER_SHARE_OF_RING = 0.65


def number_face(size: BaseSize, process: Process) -> RoundFace:
    """Return the face for a spare lid's number: beside the post, on the side that faces the stack."""
    height = number_height(process)
    if isinstance(size, CupFootSize):
        cup = size.cup_lid.cup
        level, radius = cup.floor, cup.inner_radius(cup.floor) - _NUMBER_MARGIN
        off_centre = radius / 2 + height / 2
    else:
        level, radius = 0, size.lid.radius - _NUMBER_MARGIN
        beside_the_post = POST_RADIUS + BED_CHAMFER
        height = min(height, _NUMBER_SHARE_OF_RING * (radius - beside_the_post))
        off_centre = beside_the_post + height / 2
    return RoundFace(
        centre=(0, -off_centre, level),
        underside=not isinstance(size, CupFootSize),
        radius=radius,
        off_centre=off_centre,
        length=2 * radius,
        breadth=2 * radius,
        tallest=height,
    )


def ring_face(size: LidSize) -> RingFace:
    """Return the face for the plate lid's label, in the middle of the band between the knob and the rim."""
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


def plate_blank(size: LidSize, inscription: Inscription) -> Workpiece:
    """Make the plate lid without its hole, so that it serves for any clearance."""
    plate = revolved([(0, 0), *eased_side(size.radius, size.PLATE), (0, size.PLATE)])
    grip = fluted_circle(size.KNOB_RADIUS, _KNOB_FLUTE_DEPTH, _KNOB_FLUTES)
    body = unite(plate, chamfer_ends(prism(grip, "xy", size.PLATE / 2, size.height), bottom=0))
    return inscribed(body, inscription)


def plate_lid(size: LidSize, nut: Screw, blank: Workpiece) -> Workpiece:
    bore, lead_in, top = nut.bore_radius, size.LEAD_IN, size.height
    hole = [(bore + BED_CHAMFER, 0), (bore, BED_CHAMFER), (bore, top - lead_in), (bore + lead_in, top)]
    return nut.bore_nut(blank, hole, frames.move())


def floor_face(size: CupLidSize) -> RoundFace:
    return RoundFace.whole_underside(size.cup.inner_radius(0) - size.LABEL_MARGIN, size.TALLEST_LABEL)


def upside_down(size: CupLidSize) -> Array:
    """Return the transform that turns the cup over, with its inside floor at z = 0, or turns it back."""
    return frames.move(z=size.cup.floor) @ frames.turn(180, frames.X)


def cup_blank(size: CupLidSize, finish: Finish, inscription: Inscription) -> Workpiece:
    cup = size.cup
    body = cup_body(cup, [(cup.inner_radius(cup.floor), cup.floor), (0, cup.floor)], finish)
    return inscribed(body, inscription)


def cup_lid(size: CupLidSize, nut: Screw, blank: Workpiece) -> Workpiece:
    """Bore the nut into the cup's thick floor, so that nothing sticks out for a die to wedge against."""
    bore = nut.bore_radius
    hole = [(bore + size.FUNNEL, 0), (bore, size.FUNNEL), (bore, size.nut_depth), (0, size.nut_depth)]
    return nut.bore_nut(blank, hole, upside_down(size))
