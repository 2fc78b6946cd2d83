"""What is cut into tray and case alike: the well, and the bank for the flaps."""

from __future__ import annotations

from stammtisch.games.shut_the_box.dimensions import CHEEK, DIVIDER, THIN_WALL, BoardSize
from stammtisch.toolkit import (
    FELT_PLAY,
    KEEPER,
    OVERSHOOT,
    Array,
    Hinge,
    Inscription,
    Point,
    Slide,
    Workpiece,
    cq,
    flap_stop,
    frames,
    func,
    inscribed,
    placed,
    prism,
    rounded_rectangle,
    subtract,
    trough_front,
)

_KEEPER_GRIPS = 2
_FELT_RADIUS = 1.0
_DIVIDER_NOSE = 1.0
_DECK_EDGE = 1.2
_DECK_SHORT_OF_TROUGH = 3.0
_ARCH_CROWN = 8.0


def hinge(size: BoardSize) -> Hinge:
    return Hinge(size.flap.hinge, size.axle)


def keeper(slide: Slide) -> Workpiece:
    return slide.workpiece(_KEEPER_GRIPS)


def keeper_homes(size: BoardSize) -> dict[str, Array]:
    """A keeper slides down the outside of each cheek, over the axle's end."""
    upright, (axle_y, _) = frames.turn(90, frames.X), size.axle
    x, y, z = size.width / 2 - KEEPER.recess, axle_y - size.KEEPER_FORWARD, size.height - KEEPER.length
    return {
        name: frames.move(side * x, y, z) @ frames.turn(side * 90) @ upright
        for name, side in (("keeper-1", -1), ("keeper-2", 1))
    }


def well(size: BoardSize) -> cq.Shape:
    half = size.well_width / 2
    outline = rounded_rectangle((-half, size.well_front), (half, size.deck_front), size.WELL_RADIUS)
    return prism(outline, "xy", size.well_floor, size.height + OVERSHOOT)


def with_a_bank(size: BoardSize, body: cq.Shape) -> cq.Shape:
    """A body that has its well, with the felt's recess, the flaps' pockets and the keepers' grooves."""
    half_x, half_y = (side / 2 + FELT_PLAY for side in size.felt[:2])
    low, high = (-half_x, size.well_centre - half_y), (half_x, size.well_centre + half_y)
    recess = prism(rounded_rectangle(low, high, _FELT_RADIUS), "xy", size.FLOOR, size.well_floor + OVERSHOOT)
    inner = size.inner_width / 2
    across = (prism(section, "yz", -inner, inner) for section in (_above_dividers(size), _arch(size)))
    body = subtract(body, recess, *across)
    pocket = prism(_pocket_profile(size), "yz", -size.pocket_width / 2, size.pocket_width / 2)
    body = subtract(body, *(placed(pocket, frames.move(size.flap_x(n + 1))) for n in range(size.flaps)))
    groove = Slide(KEEPER).channel()
    return subtract(
        body, *(placed(cutter, home) for home in keeper_homes(size).values() for cutter in groove)
    )


def finished(size: BoardSize, body: cq.Shape, label: Inscription) -> Workpiece:
    """With its axle holes and its label."""
    fixed, inner = Hinge(size.flap.hinge.fixed, size.axle), size.inner_width / 2
    bearing = CHEEK - KEEPER.recess
    through_a_cheek, through_a_divider = fixed.hole(0, bearing), fixed.hole(0, DIVIDER)
    holes = [placed(through_a_cheek, frames.move(x)) for x in (-inner - bearing, inner)]
    for number in range(1, size.flaps):
        holes.append(placed(through_a_divider, frames.move(size.flap_x(number) + size.pocket_width / 2)))
    return inscribed(subtract(func.clean(body), *holes), label)


def _under_the_deck(size: BoardSize) -> list[Point]:
    """From its back edge down to the table. It juts out from the well's back wall on a slope of 45°."""
    axle_y, _ = size.axle
    deck_end, underside = axle_y - trough_front(size.flap) - _DECK_SHORT_OF_TROUGH, size.deck - _DECK_EDGE
    slope = min(deck_end - size.deck_front - THIN_WALL, underside - OVERSHOOT)
    return [(deck_end, underside), (deck_end - slope, underside - slope), (deck_end - slope, -OVERSHOOT)]


def _pocket_profile(size: BoardSize) -> list[Point]:
    """One flap's place, seen from the side: the deck that it falls on, a gap for its heel, and its stop."""
    top, start = size.height + OVERSHOOT, size.deck_front - size.WELL_RADIUS - OVERSHOOT
    lower_stop, upper_stop = flap_stop(size.flap, size.axle, top)
    underside = _under_the_deck(size)
    (deck_end, _), (back_wall, _) = underside[0], lower_stop
    deck = [(start, top), (start, size.deck), (deck_end, size.deck)]
    return [*deck, *underside, (back_wall, -OVERSHOOT), lower_stop, upper_stop]


def _arch(size: BoardSize) -> list[Point]:
    """What is taken out of the dividers below the axle. Its crown is a short bridge."""
    (axle_y, axle_z), hinge = size.axle, size.flap.hinge
    crown, back_wall = axle_z - hinge.swing_radius, axle_y + hinge.swing_radius
    _, (front_wall, springing), foot = _under_the_deck(size)
    springing = min(springing, crown - OVERSHOOT)
    crown_front = front_wall + crown - springing
    haunch = min(max(back_wall - crown_front - _ARCH_CROWN, OVERSHOOT), crown)
    return [
        foot,
        (front_wall, springing),
        (crown_front, crown),
        (back_wall - haunch, crown),
        (back_wall, crown - haunch),
        (back_wall, -OVERSHOOT),
    ]


def _above_dividers(size: BoardSize) -> list[Point]:
    """What is taken off the dividers, so that they end level with the shut flaps."""
    _, (stop_y, stop_z) = flap_stop(size.flap, size.axle, size.stop_top)
    nose, top = size.deck + _DIVIDER_NOSE, size.height + OVERSHOOT
    return [
        (size.deck_front - OVERSHOOT, nose - OVERSHOOT),
        (size.deck_front + size.divider_top - nose, size.divider_top),
        (stop_y - (stop_z - size.divider_top), size.divider_top),
        (stop_y, stop_z),
        (stop_y, top),
        (size.deck_front - OVERSHOOT, top),
    ]
