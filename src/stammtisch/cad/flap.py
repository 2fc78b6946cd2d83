"""A flap, and the pocket that it swings in. It prints on its back, from its axle at y = 0 towards +y."""

from __future__ import annotations

import math

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.cad.hinge import Hinge
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import prism, subtract
from stammtisch.cad.sizes import FlapSize
from stammtisch.printing.rules import BED_CHAMFER

_TIP_CHAMFER = 1.0


def flap_hinge(size: FlapSize) -> Hinge:
    return Hinge(size.hinge, (0, size.hinge.knuckle_radius))


def flap_blank(size: FlapSize) -> cq.Shape:
    hinge, half, tip = flap_hinge(size), size.width / 2, size.reach
    profile = [
        *hinge.knuckle(size.BLADE),
        (tip - _TIP_CHAMFER, size.BLADE),
        (tip, size.BLADE - _TIP_CHAMFER),
        (tip, _TIP_CHAMFER),
        (tip - _TIP_CHAMFER, 0),
    ]
    body = prism(profile, "yz", -half, half)
    return subtract(func.chamfer(body, body.faces("|X"), BED_CHAMFER), hinge.hole(-half, half))


def flap_standing(size: FlapSize, x: float, axle: Point) -> Array:
    """From the bed to its place on an axle along x, open."""
    return (
        frames.move(x, *axle)
        @ frames.turn(90 - size.LEAN_DEGREES, frames.X)
        @ frames.move(z=-size.hinge.knuckle_radius)
    )


def flap_stop(size: FlapSize, axle: Point, top: float) -> tuple[Point, Point]:
    """The lower and upper end of the slope on which an open flap's back rests."""
    (y, z), radius, swing = axle, size.hinge.knuckle_radius, size.hinge.swing_radius
    sine, cosine = math.sin(math.radians(size.LEAN_DEGREES)), math.cos(math.radians(size.LEAN_DEGREES))
    lower = (y + swing, z + (swing * cosine - radius) / sine)
    return lower, (y + (radius + (top - z) * sine) / cosine, top)


def trough_front(size: FlapSize) -> float:
    """How far in front of the axle the deck must end, to clear the knuckle of a shut flap."""
    shoulder = size.hinge.knuckle_radius * (1 + math.sqrt(2)) - size.BLADE
    return max(size.hinge.swing_radius, shoulder + size.hinge.SWING_GAP)
