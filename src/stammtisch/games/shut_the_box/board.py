"""What is cut into tray and case alike: the felt's recess, the bank for the flaps, and the waist."""

from __future__ import annotations

from stammtisch.games.shut_the_box.dimensions import CHEEK, DIVIDER, THIN_WALL, BoardSize
from stammtisch.toolkit import (
    BED_CHAMFER,
    FELT_PLAY,
    KEEPER,
    OVERSHOOT,
    Array,
    Hinge,
    Point,
    Relief,
    Slide,
    Workpiece,
    chamfer_ends,
    cq,
    flap_stop,
    frames,
    func,
    placed,
    prism,
    rectangle,
    rounded_rectangle,
    subtract,
    trough_front,
    unite,
)

_KEEPER_GRIPS = 2
_FELT_RADIUS = 1.0
_DIVIDER_NOSE = 1.0
_DECK_EDGE = 1.2
_DECK_SHORT_OF_TROUGH = 3.0
_ARCH_CROWN = 8.0
_PLAQUE_MARGIN = 4.0
_WAIST_BELOW_STOPS = 1.0
# The waist's cutter reaches so far past the outline that it takes in the corners.
_BEYOND_THE_OUTLINE = 3.0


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


def waist(size: BoardSize, top: float, label: Relief) -> list[cq.Shape]:
    """Cutters that thin the outer walls below `top`, but for the cheeks and a plaque for the label."""
    half, front = size.well_width / 2, size.well_front
    ledge = size.BORDER - THIN_WALL

    def round_the_well(offset: float, bottom: float, chamfer: float) -> cq.Shape:
        # It ends behind the cutter, and its corners are a little thicker than its sides.
        low, high = (-half - offset, front - offset), (half + offset, size.depth)
        outline = rounded_rectangle(low, high, size.WELL_RADIUS + offset - BED_CHAMFER / 4)
        return chamfer_ends(prism(outline, "xy", bottom, size.height + size.BORDER), chamfer, top=0)

    wall = round_the_well(THIN_WALL, -OVERSHOOT, OVERSHOOT + BED_CHAMFER)
    slope = OVERSHOOT + ledge + _BEYOND_THE_OUTLINE
    cornice = round_the_well(size.BORDER + _BEYOND_THE_OUTLINE, top - ledge - OVERSHOOT, slope)
    reach = size.BORDER + 2 * _BEYOND_THE_OUTLINE
    block = rectangle((-half - reach, front - reach), (half + reach, size.deck_front))
    kept = [unite(wall, cornice), *(_plaque(size, zone.size[0]) for zone in label.zones)]
    return [subtract(prism(block, "xy", -OVERSHOOT / 2, size.height), *kept), _back_waist(size)]


def _plaque(size: BoardSize, text_width: float) -> cq.Shape:
    """Its ends slope into the wall, short of the corners."""
    front, wall = -size.depth / 2 - OVERSHOOT, size.well_front
    half = min(text_width / 2 + _PLAQUE_MARGIN, size.well_width / 2 - size.WELL_RADIUS) - OVERSHOOT
    root = half + wall - front
    outline = [(-half, front), (half, front), (root, wall), (-root, wall)]
    return prism(outline, "xy", -OVERSHOOT, size.height + OVERSHOOT)


def _back_waist(size: BoardSize) -> cq.Shape:
    """It ends below the stops, which lean into the wall."""
    (inside, foot_of_the_stops), _ = flap_stop(size.flap, size.axle, size.stop_top)
    wall, beyond = inside + THIN_WALL, size.depth / 2 + OVERSHOOT
    top = foot_of_the_stops - _WAIST_BELOW_STOPS
    section = [
        (wall - BED_CHAMFER - OVERSHOOT, -OVERSHOOT),
        (wall, BED_CHAMFER),
        (wall, top),
        (beyond, top + beyond - wall),
        (beyond, -OVERSHOOT),
    ]
    half = size.inner_width / 2 - DIVIDER
    return prism(section, "yz", -half, half)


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


def finished(size: BoardSize, body: cq.Shape, label: Relief) -> Workpiece:
    """With its axle holes and its label."""
    fixed, inner = Hinge(size.flap.hinge.fixed, size.axle), size.inner_width / 2
    bearing = CHEEK - KEEPER.recess
    through_a_cheek, through_a_divider = fixed.hole(0, bearing), fixed.hole(0, DIVIDER)
    holes = [placed(through_a_cheek, frames.move(x)) for x in (-inner - bearing, inner)]
    for number in range(1, size.flaps):
        holes.append(placed(through_a_divider, frames.move(size.flap_x(number) + size.pocket_width / 2)))
    return Workpiece(subtract(func.clean(body), *holes, *label.solids), label)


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
