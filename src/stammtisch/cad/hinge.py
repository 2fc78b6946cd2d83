"""A hinge on a bought axle. It is drawn along x, and its halves, axle and joints can be moved anywhere."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stammtisch.base import frames
from stammtisch.base.sizes import Point, Size
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import Waypoint, enclosed, flat_face, polar, sewn
from stammtisch.cad.sizes import HingeSize
from stammtisch.kit.joints import HingeJoint
from stammtisch.kit.placements import Bought
from stammtisch.printing.beads import largest_circle, layer_middles
from stammtisch.printing.process import Process

_FILAMENT_DIAMETERS = (1.75, 2.85)
_LEAD_IN = 0.4
_PAST_THE_FACE = 0.2
_ROUND_DEGREES = 270


@dataclass(frozen=True)
class Hinge:
    """`centre` is the axle's (y, z)."""

    size: HingeSize
    centre: Point

    def hole(self, start: float, end: float) -> cq.Shape:
        """The cutter for a wall between these two faces. It widens at both, to lead the axle in."""
        narrow = self.size.hole_radius
        flare = _LEAD_IN + _PAST_THE_FACE
        stations = [
            (start - _PAST_THE_FACE, narrow + flare),
            (start + _LEAD_IN, narrow),
            (end - _LEAD_IN, narrow),
            (end + _PAST_THE_FACE, narrow + flare),
        ]
        # Face by face, they are planes, cones and a cylinder. Booleans with a loft take twice as long.
        faces: list[cq.Shape] = [
            enclosed(self._teardrop(radius), "yz", x) for x, radius in (stations[0], stations[-1])
        ]
        for before, after in pairwise(self._roof(x, radius) for x, radius in stations):
            faces += [flat_face([before[at], before[at + 1], after[at + 1], after[at]]) for at in (0, 1)]
            faces.append(
                func.revolve(func.segment(before[-1], after[-1]), (0, *self.centre), frames.X, _ROUND_DEGREES)
            )
        return sewn(faces)

    def _roof(self, x: float, radius: float) -> list[Size]:
        """From eave to eave."""
        corners = ((radius, 45), (radius * math.sqrt(2), 90), (radius, 135))
        return [(x, *polar(distance, degrees, self.centre)) for distance, degrees in corners]

    def _teardrop(self, radius: float) -> list[Waypoint]:
        """A hole's roof is pointed, because a round one sags."""
        return [
            polar(radius * math.sqrt(2), 90, self.centre),
            polar(radius, 135, self.centre),
            (polar(radius, 270, self.centre), polar(radius, 45, self.centre)),
        ]

    def printed_play(self, process: Process) -> float:
        """What the layers leave of the clearance, where z = 0 is the bed."""
        size, step = self.size, process.layer_height
        heights = layer_middles(-self.centre[1], -size.knuckle_radius, size.knuckle_radius, step)
        in_the_round = np.sqrt((size.hole_radius**2 - heights**2).clip(0))
        under_the_roof = (size.roof_height - heights).clip(0)
        half_widths = np.where(heights > size.roof_height / 2, under_the_roof, in_the_round)
        return largest_circle(heights, half_widths, half_widths, step) - size.axle / 2

    def knuckle(self, blade_thickness: float) -> list[Waypoint]:
        """The outline from the bed, round the heel, to the top of a blade that points towards +y.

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
