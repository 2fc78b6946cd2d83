"""The solids of a hinge: the axle's hole, the knuckle, a flap, and the pocket that the flap swings in.

A hinge is drawn along x. A flap prints on its back, from its axle at y = 0 towards +y.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point, Size
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import Waypoint, enclosed, flat_face, polar, prism, sewn, subtract
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.joints.hinge.sizes import FlapSize, HingeSize
from stammtisch.kit.records import Bought
from stammtisch.printing.beads import largest_circle, layer_middles
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_FILAMENT_DIAMETERS = (1.75, 2.85)
_LEAD_IN = 0.4
_PAST_THE_FACE = 0.2
_ROUND_DEGREES = 270
_TIP_CHAMFER = 1.0


@dataclass(frozen=True)
class Hinge:
    """A hinge whose axle runs along x, through (y, z) = `centre`."""

    size: HingeSize
    centre: Point

    def hole(self, start: float, end: float) -> cq.Shape:
        """Return the cutter for the hole from x = `start` to `end`. Both ends flare, to lead the axle in."""
        narrow = self.size.hole_radius
        flare = _LEAD_IN + _PAST_THE_FACE
        stations = [
            (start - _PAST_THE_FACE, narrow + flare),
            (start + _LEAD_IN, narrow),
            (end - _LEAD_IN, narrow),
            (end + _PAST_THE_FACE, narrow + flare),
        ]
        # It is sewn from planes, cones and a cylinder, because booleans with a loft take twice as long.
        ends = stations[0], stations[-1]
        faces: list[cq.Shape] = [enclosed(self._teardrop(radius), "yz", x) for x, radius in ends]
        for before, after in pairwise(self._roof_corners(x, radius) for x, radius in stations):
            faces += [flat_face([before[at], before[at + 1], after[at + 1], after[at]]) for at in (0, 1)]
            eave = func.segment(before[-1], after[-1])
            faces.append(func.revolve(eave, (0, *self.centre), frames.X, _ROUND_DEGREES))
        return sewn(faces)

    def _roof_corners(self, x: float, radius: float) -> list[Size]:
        """Return the (x, y, z) corners of the hole's roof at `x`: eave, ridge and eave."""
        corners = ((radius, 45), (radius * math.sqrt(2), 90), (radius, 135))
        return [(x, *polar(distance, degrees, self.centre)) for distance, degrees in corners]

    def _teardrop(self, radius: float) -> list[Waypoint]:
        """Return the hole's outline. Its roof is pointed, because a round one sags."""
        return [
            polar(radius * math.sqrt(2), 90, self.centre),
            polar(radius, 135, self.centre),
            (polar(radius, 270, self.centre), polar(radius, 45, self.centre)),
        ]

    def printed_play(self, process: Process) -> float:
        """Return the play that the layers leave of the clearance, with the bed at z = 0."""
        size, step = self.size, process.layer_height
        heights = layer_middles(-self.centre[1], -size.knuckle_radius, size.knuckle_radius, step)
        in_the_round = np.sqrt((size.hole_radius**2 - heights**2).clip(0))
        under_the_roof = (size.roof_height - heights).clip(0)
        half_widths = np.where(heights > size.roof_height / 2, under_the_roof, in_the_round)
        return largest_circle(heights, half_widths, half_widths, step) - size.axle / 2

    def knuckle(self, blade_thickness: float) -> list[Waypoint]:
        """Return the outline from the bed, round the heel, to the top of a blade that points towards +y.

        The heel leaves the bed at 45°, where a circle would overhang.
        """
        radius = self.size.knuckle_radius
        y, z = self.centre
        shoulder_y, shoulder_z = polar(radius, 45, self.centre)
        blade_top = z - radius + blade_thickness
        return [
            (y - radius * math.tan(math.pi / 8), z - radius),
            polar(radius, 225, self.centre),
            (polar(radius, 135, self.centre), (shoulder_y, shoulder_z)),
            (shoulder_y + shoulder_z - blade_top, blade_top),
        ]

    def axle(self, length: float, id: str = "axle") -> Bought:
        diameter = self.size.axle
        return Bought(
            id=id,
            item="filament" if diameter in _FILAMENT_DIAMETERS else "rod",
            shape="cylinder",
            size=(diameter, diameter, length),
            matrix=frames.frame((0, *self.centre), frames.X),
        )

    def joint(
        self, moving: str, fixed: str, x: float, degrees: float, size_settings: tuple[str, ...] = ()
    ) -> HingeJoint:
        return HingeJoint(
            moving=moving,
            fixed=fixed,
            origin=frames.triple((x, *self.centre)),
            axis=frames.X,
            degrees=degrees,
            axle=self.size.axle,
            clearance=self.size.clearance,
            fixed_clearance=self.size.fixed_clearance,
            size_settings=size_settings,
        )


def flap_hinge(size: FlapSize) -> Hinge:
    return Hinge(size.hinge, (0, size.hinge.knuckle_radius))


def flap_blank(size: FlapSize) -> cq.Shape:
    """Build a flap with its axle hole, but without lettering."""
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
    """Return the matrix that takes a flap from the bed to its open position on an axle along x."""
    upright = frames.turn(90 - size.LEAN_DEGREES, frames.X)
    return frames.move(x, *axle) @ upright @ frames.move(z=-size.hinge.knuckle_radius)


def flap_stop(size: FlapSize, axle: Point, top: float) -> tuple[Point, Point]:
    """Return the lower and upper end of the slope on which an open flap's back rests."""
    (y, z), radius, swing = axle, size.hinge.knuckle_radius, size.hinge.swing_radius
    sine, cosine = math.sin(math.radians(size.LEAN_DEGREES)), math.cos(math.radians(size.LEAN_DEGREES))
    lower = (y + swing, z + (swing * cosine - radius) / sine)
    return lower, (y + (radius + (top - z) * sine) / cosine, top)


def trough_front(size: FlapSize) -> float:
    """Return how far in front of the axle the deck must end, to clear the knuckle of a shut flap."""
    return max(size.hinge.swing_radius, size.shoulder + size.hinge.SWING_GAP)
