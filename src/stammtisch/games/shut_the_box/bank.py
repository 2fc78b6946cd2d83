"""The cutters for a row's bank: the flaps' pockets, the keepers' grooves and the axle's holes."""

from __future__ import annotations

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import OVERSHOOT, placed, prism, rectangle, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.shut_the_box.dimensions import DIVIDER, SEAM_DIVIDER, RowSize
from stammtisch.joints.hinge.solids import Hinge, flap_stop, trough_front
from stammtisch.joints.slide.sizes import KEEPER
from stammtisch.joints.slide.solids import Slide

_KEEPER_GRIPS = 2
_DIVIDER_NOSE = 1.0
_DECK_EDGE = 1.2
_DECK_SHORT_OF_TROUGH = 3.0
_ARCH_CROWN = 8.0
# The pockets start ahead of the deck, where a round corner of the well would be in a flap's way.
_AHEAD_OF_THE_DECK = 6.4


def keeper(slide: Slide) -> Workpiece:
    return slide.workpiece(_KEEPER_GRIPS)


def keeper_homes(row: RowSize) -> list[Array]:
    """Return the left and right keeper's transforms. Each slides down a cheek, over the axle's end."""
    upright, (axle_y, _) = frames.turn(90, frames.X), row.axle
    x, y, z = row.width / 2 - KEEPER.recess, axle_y - row.KEEPER_FORWARD, row.height - KEEPER.length
    return [frames.move(side * x, y, z) @ frames.turn(side * 90) @ upright for side in (-1, 1)]


def divider_cutters(row: RowSize) -> list[cq.Shape]:
    inner = row.inner_width / 2
    above, arch = (prism(section, "yz", -inner, inner) for section in (_above_dividers(row), _arch(row)))
    return [above, subtract(arch, *_feet(row))]


def flap_pockets(row: RowSize) -> list[cq.Shape]:
    half = row.flap.pocket_width / 2
    pocket = prism(_pocket_profile(row), "yz", -half, half)
    first, *middle, last = (placed(pocket, frames.move(row.flap_x(number))) for number in row.numbers)
    return [subtract(first, *_feet(row)), *middle, subtract(last, *_feet(row))]


def keeper_grooves(row: RowSize) -> list[cq.Shape]:
    groove = unite(*Slide(KEEPER).channel())
    return [placed(groove, home) for home in keeper_homes(row)]


def axle_holes(row: RowSize) -> list[cq.Shape]:
    fixed, inner = Hinge(row.flap.hinge.fixed, row.axle), row.inner_width / 2
    bearing = row.cheek - KEEPER.recess
    through_a_cheek, through_a_divider = fixed.hole(0, bearing), fixed.hole(0, DIVIDER)
    cutters = [placed(through_a_cheek, frames.move(x)) for x in (-inner - bearing, inner)]
    for after in row.numbers[:-1]:
        start = row.flap_x(after) + row.flap.pocket_width / 2
        if after in row.seams:
            seam = start + SEAM_DIVIDER / 2
            cutters += [fixed.hole(start, seam), fixed.hole(seam, start + SEAM_DIVIDER)]
        else:
            cutters.append(placed(through_a_divider, frames.move(start)))
    return cutters


def _feet(row: RowSize) -> list[cq.Shape]:
    """Return the blocks that the cutters spare in the back corners, for a non-slip pad to stick to."""
    x, y = row.foot_corner
    outlines = [rectangle((side * x, y), (side * (x + row.FOOT), y + row.FOOT)) for side in (-1, 1)]
    return [prism(each, "xy", -2 * OVERSHOOT, row.FOOT_HEIGHT) for each in outlines if row.has_feet]


def _under_the_deck(row: RowSize) -> list[Point]:
    """Return the profile from the deck's back edge to the table. The deck juts from the front wall at 45°."""
    axle_y, _ = row.axle
    deck_end, underside = axle_y - trough_front(row.flap) - _DECK_SHORT_OF_TROUGH, row.deck - _DECK_EDGE
    slope = min(deck_end - row.deck_front - row.front_wall, underside - OVERSHOOT)
    return [(deck_end, underside), (deck_end - slope, underside - slope), (deck_end - slope, -OVERSHOOT)]


def _under_the_stop(row: RowSize) -> list[Point]:
    """Return the profile from the table up the back wall. If that is recessed, the stop juts out at 45°."""
    (stop_y, stop_z), _ = flap_stop(row.flap, row.axle, row.stop_top)
    if not row.back_recess:
        return [(stop_y, -OVERSHOOT)]
    wall, underside = stop_y + row.back_recess, stop_z - _DECK_EDGE
    return [(wall, -OVERSHOOT), (wall, underside - row.back_recess), (stop_y, underside)]


def _pocket_profile(row: RowSize) -> list[Point]:
    """Return the side profile of a flap's pocket: the deck it falls on, a gap for its heel, and its stop."""
    top, start = row.height + OVERSHOOT, row.deck_front - _AHEAD_OF_THE_DECK
    underside = _under_the_deck(row)
    deck_end, _ = underside[0]
    deck = [(start, top), (start, row.deck), (deck_end, row.deck)]
    return [*deck, *underside, *_under_the_stop(row), *flap_stop(row.flap, row.axle, top)]


def _arch(row: RowSize) -> list[Point]:
    """Return the profile that is cut out of the dividers below the axle. Its crown is a short bridge."""
    (axle_y, axle_z), hinge = row.axle, row.flap.hinge
    crown, back_wall = axle_z - hinge.swing_radius, axle_y + hinge.swing_radius + row.back_recess
    _, (front_wall, springing), foot = _under_the_deck(row)
    springing = min(springing, crown - OVERSHOOT)
    crown_front = front_wall + crown - springing
    back_wall = min(back_wall, crown_front + _ARCH_CROWN + crown)
    haunch = max(back_wall - crown_front - _ARCH_CROWN, OVERSHOOT)
    return [
        foot,
        (front_wall, springing),
        (crown_front, crown),
        (back_wall - haunch, crown),
        (back_wall, crown - haunch),
        (back_wall, -OVERSHOOT),
    ]


def _above_dividers(row: RowSize) -> list[Point]:
    """Return the profile that is cut off the dividers, so that they end level with the shut flaps."""
    _, (stop_y, stop_z) = flap_stop(row.flap, row.axle, row.stop_top)
    nose, top = row.deck + _DIVIDER_NOSE, row.height + OVERSHOOT
    return [
        (row.deck_front - OVERSHOOT, nose - OVERSHOOT),
        (row.deck_front + row.divider_top - nose, row.divider_top),
        (stop_y - (stop_z - row.divider_top), row.divider_top),
        (stop_y, stop_z),
        (stop_y, top),
        (row.deck_front - OVERSHOOT, top),
    ]
