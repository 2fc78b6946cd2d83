"""The board, and the two kinds of sliding plate that close it."""

from __future__ import annotations

from stammtisch.games.shut_the_box.dimensions import (
    CORNER_RADIUS,
    FLOOR,
    WALL,
    WELL_RADIUS,
    BoardSize,
)
from stammtisch.toolkit import (
    EASED_EDGE,
    KEEPER,
    MOVING_GAP,
    OVERSHOOT,
    Array,
    Hinge,
    Point,
    Process,
    Slide,
    WallFace,
    Workpiece,
    chamfer_ends,
    cq,
    flap_stop,
    frames,
    func,
    placed,
    prism,
    rounded_rectangle,
    subtract,
    sunk_text,
    trough_front,
)

_COVER_GRIPS = 3
_KEEPER_GRIPS = 2
_FELT_RADIUS = 1.0
_DIVIDER_NOSE = 1.0


def hinge(size: BoardSize) -> Hinge:
    return Hinge(size.flap.hinge, size.axle)


def cover_home(size: BoardSize) -> Array:
    """The cover slides in from the back."""
    return frames.move(0, size.depth / 2 - size.cover.length, size.cover_floor)


def keeper_homes(size: BoardSize) -> dict[str, Array]:
    """A keeper slides down the outside of each side wall, over the axle's end."""
    upright = frames.turn(90, frames.X)
    return {
        name: frames.move(
            side * (size.width / 2 - KEEPER.recess),
            size.axle_y - size.KEEPER_FORWARD,
            size.height - KEEPER.length,
        )
        @ frames.turn(side * 90)
        @ upright
        for name, side in (("keeper-1", -1), ("keeper-2", 1))
    }


def label_face(size: BoardSize) -> WallFace:
    return WallFace(
        centre=(0, -size.depth / 2, size.height / 2),
        length=size.width - 2 * (CORNER_RADIUS + size.LABEL_MARGIN),
        breadth=size.height - 2 * size.LABEL_MARGIN,
        tallest=size.TALLEST_LABEL,
    )


def board(size: BoardSize, text: str, process: Process) -> Workpiece:
    half_width, half_depth, inner = size.width / 2, size.depth / 2, size.inner_width / 2
    top = size.height + OVERSHOOT
    footprint = rounded_rectangle((-half_width, -half_depth), (half_width, half_depth), CORNER_RADIUS)
    well = rounded_rectangle((-inner, size.well_front), (inner, size.deck_front), WELL_RADIUS)
    recess_x, recess_y = (side / 2 + size.FELT_PLAY for side in size.felt[:2])
    recess = rounded_rectangle(
        (-recess_x, size.well_centre - recess_y), (recess_x, size.well_centre + recess_y), _FELT_RADIUS
    )
    pocket = prism(_pocket_profile(size), "yz", -size.pocket_width / 2, size.pocket_width / 2)
    body = subtract(
        chamfer_ends(prism(footprint, "xy", 0, size.height)),
        prism(well, "xy", size.well_floor, top),
        prism(recess, "xy", FLOOR, size.well_floor + OVERSHOOT),
        prism(_above_dividers(size), "yz", -inner, inner),
        *_eased_edges(size),
    )
    body = subtract(body, *(placed(pocket, frames.move(size.flap_x(n + 1))) for n in range(size.flaps)))
    body = subtract(body, *(placed(cutter, cover_home(size)) for cutter in Slide(size.cover).channel()))
    keeper_channel = Slide(KEEPER).channel()
    body = subtract(
        body, *(placed(cutter, home) for home in keeper_homes(size).values() for cutter in keeper_channel)
    )
    label = sunk_text(text, label_face(size), process)
    axle_hole = Hinge(size.flap.hinge.fixed, size.axle).hole(-half_width, half_width)
    return Workpiece(subtract(func.clean(body), axle_hole, *label.solids), label)


def _pocket_profile(size: BoardSize) -> list[Point]:
    """One flap's place, seen from the side: the deck that it falls on, a trough for its heel, its stop."""
    swing = size.flap.hinge.swing_radius
    lower_stop, upper_stop = flap_stop(size.flap, size.axle, size.cover_floor)
    start = size.deck_front - WELL_RADIUS - OVERSHOOT
    deck_end = size.axle_y - trough_front(size.flap)
    top = size.height + OVERSHOOT
    return [
        (start, size.deck),
        (deck_end, size.deck),
        (deck_end, size.axle_z - swing),
        (size.axle_y + swing, size.axle_z - swing),
        lower_stop,
        upper_stop,
        (upper_stop[0], top),
        (start, top),
    ]


def _above_dividers(size: BoardSize) -> list[Point]:
    """What is taken off the dividers, so that they end level with the shut flaps."""
    _, (stop_y, stop_z) = flap_stop(size.flap, size.axle, size.cover_floor)
    nose = size.deck + _DIVIDER_NOSE
    top = size.height + OVERSHOOT
    return [
        (size.deck_front, nose),
        (size.deck_front + size.divider_top - nose, size.divider_top),
        (stop_y - (stop_z - size.divider_top), size.divider_top),
        (stop_y, stop_z),
        (stop_y, top),
        (size.deck_front, top),
    ]


def _eased_edges(size: BoardSize) -> list[cq.Shape]:
    """Chamfers for the two long edges that the cover's channel lays bare, where wrists rest."""
    inner, back = size.inner_width / 2, size.depth / 2
    rebate = WALL - size.depth / 2 - size.COVER_REBATE - MOVING_GAP
    wedges = (
        [
            (back, size.cover_floor - EASED_EDGE),
            (back, size.cover_floor),
            (back - EASED_EDGE, size.cover_floor),
        ],
        [(rebate, size.height - EASED_EDGE), (rebate, size.height), (rebate - EASED_EDGE, size.height)],
    )
    return [prism(wedge, "yz", -inner, inner) for wedge in wedges]


def cover(slide: Slide) -> Workpiece:
    return slide.workpiece(_COVER_GRIPS)


def keeper(slide: Slide) -> Workpiece:
    return slide.workpiece(_KEEPER_GRIPS)
