"""The open board, and the cover that clicks onto its rim."""

from __future__ import annotations

import math
from dataclasses import replace

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.base.sizes import Point
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    chamfer_ends,
    polar,
    prism,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.shut_the_box import board
from stammtisch.games.shut_the_box.solo_size import TraySize
from stammtisch.games.shut_the_box.wall_thinning import thinning_cutters
from stammtisch.joints.slide.cap import Cap
from stammtisch.joints.slide.sizes import CapSize
from stammtisch.printing.rules import EASED_EDGE

_FACING_UP = 0.1
_TEETH_BELOW_DECK = 0.4
_TOOTH_NOSE = 1.0
TALLEST_LABEL = 10.0


def shell(size: TraySize, label: Inscription) -> cq.Shape:
    """Make the tray's outside and its well, without the bank or any seams."""
    x, y = size.width / 2, size.depth / 2
    outline = rounded_rectangle((-x, -y), (x, y), size.FRONT_RADIUS, size.BACK_RADIUS)
    block = chamfer_ends(prism(outline, "xy", 0, size.height), top=0)
    above_the_rim = prism(_side_profile(size), "yz", -size.width, size.width)
    body = _with_eased_tops(subtract(block, board.well(size), above_the_rim), size)
    return unite(subtract(body, *thinning_cutters(size, size.rim - CapSize.RIM_HEIGHT, label)), *_teeth(size))


def cover_face(size: TraySize) -> FlatFace:
    """Return the face for a logo on the cover, which prints on that face and is turned over sideways."""
    length, breadth = (side - 2 * size.COVER_MARGIN for side in (size.width, size.depth))
    return FlatFace(
        centre=(0, 0, 0),
        underside=True,
        turn=180,
        length=length,
        breadth=breadth,
        tallest=TALLEST_LABEL,
        largest_logo=size.LARGEST_LOGO,
    )


def cover(cap: Cap, inscription: Inscription) -> Workpiece:
    blank = cap.workpiece()
    return replace(inscribed(blank.solid, inscription), zones=blank.zones)


def _side_profile(size: TraySize) -> list[Waypoint]:
    """Return the side profile of the space above the walls, which rise from the front to the cheeks."""
    front, top = -size.depth / 2 - OVERSHOOT, size.height + OVERSHOOT
    past_the_corner = -size.depth / 2 + size.FRONT_RADIUS + size.BEFORE_THE_CORNER
    return [
        (front, size.rim),
        *_sweep((past_the_corner, size.rim), size.FRONT_SWEEP, size.side_top),
        *_sweep((size.back_sweep_start, size.side_top), size.BACK_SWEEP, size.height),
        (size.back_sweep_start + size.BACK_SWEEP, top),
        (front, top),
    ]


def _sweep(start: Point, length: float, top: float) -> list[Waypoint]:
    """Return two equal arcs that rise from `start` to the height `top`."""
    (y, bottom), rise = start, top - start[1]
    if not rise:
        return []
    radius = (length**2 + rise**2) / (4 * rise)
    half_arc = math.degrees(math.atan2(rise, length))
    return [
        start,
        (polar(radius, 270 + half_arc, (y, bottom + radius)), (y + length / 2, bottom + rise / 2)),
        (polar(radius, 90 + half_arc, (y + length, top - radius)), (y + length, top)),
    ]


def _teeth(size: TraySize) -> list[cq.Shape]:
    """Make the teeth under the shut flaps' tips, which turn a rising die away before it can flip one open."""
    row = size.row
    if not row.finger_gap:
        return []
    top, root = row.deck - _TEETH_BELOW_DECK, row.deck_front + OVERSHOOT
    nose = top - _TOOTH_NOSE
    profile = [(root, top), (row.tips, top), (row.tips, nose), (root, nose - (root - row.tips))]
    in_the_wall = size.well_width / 2 + OVERSHOOT
    gaps = (row.flap_x(number) + side * row.finger_gap / 2 for number in row.numbers for side in (-1, 1))
    ends = [-in_the_wall, *gaps, in_the_wall]
    return [prism(profile, "yz", left, right) for left, right in zip(ends[::2], ends[1::2], strict=True)]


def _with_eased_tops(body: cq.Shape, size: TraySize) -> cq.Shape:
    """Chamfer the outer and the inner edge of all that a hand rests on."""
    facing_up = (face for face in body.Faces() if face.normalAt().z > _FACING_UP)
    edges = [edge for face in facing_up if face.Center().z > size.rim / 2 for edge in face.Edges()]
    unshared = [edge for edge in edges if edges.count(edge) == 1]
    return func.chamfer(body, func.compound(*unshared), EASED_EDGE)
