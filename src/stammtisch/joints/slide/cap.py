"""A cap that is pressed down over a tray, and clicks under its rim. It prints on its roof.

Slits separate a length of each side wall from the roof. This makes a spring that stands on the bed and bends
sideways, so within the layers, where a print is strong.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import exact
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    chamfer_ends,
    prism,
    rectangle,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.joints.slide.sizes import CapSize
from stammtisch.joints.slide.solids import spring_zone, toughness
from stammtisch.kit.records import Zone
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE, MESH_TOLERANCE

# The length from a spring's root to its bump, in PLA.
_SPRING_ARM = 24.0
_SLIT = 1.0
_BUMP_LAND = 0.4
_BUMP_FROM_END = 1.0
_DETENT = 0.6
_PLAY_UNDER_RIM = 0.15
# Two stops stand on the front of the rim. At the back, the roof itself lies on the tray.
_STOP_WIDTH = 4.0
_STOP_REACH = 2.4
_STOP_FROM_CORNER = 6.0
# This makes up for the facets of a mesh at the corners.
_ROUNDER_INSIDE = 5 * MESH_TOLERANCE


@dataclass(frozen=True)
class Cap:
    """A cap for a tray. Clearance and process shape only the cap, so every cap fits every tray."""

    size: CapSize
    clearance: float
    process: Process

    def workpiece(self) -> Workpiece:
        size = self.size
        outside = prism(self._outline(self.clearance + size.WALL), "xy", 0, size.height)
        hollow = self._outline(self.clearance, rounder=_ROUNDER_INSIDE)
        shell = subtract(
            chamfer_ends(outside, EASED_EDGE, BED_CHAMFER),
            prism(hollow, "xy", size.roof, size.height + OVERSHOOT),
            *(slit for side in (1, -1) for slit in self._slits(side)),
        )
        catches = [shape for side in (1, -1) for shape in (self._bump(side), self._rim_stop(side))]
        zones = self._spring_zone(1), self._spring_zone(-1)
        return Workpiece(func.clean(unite(shell, *catches)), zones=zones)

    def turned_over(self, roof: float) -> Array:
        """Return the matrix that turns the cap over from the bed, with its top at the height `roof`."""
        return frames.move(z=roof) @ frames.turn(180, frames.Y)

    def joint(self, moving: str, fixed: str, pose: str) -> SlideJoint:
        return SlideJoint(
            moving=moving,
            fixed=fixed,
            pose=pose,
            axis=frames.Z,
            travel=exact(self.size.height - self.size.roof + OVERSHOOT),
            detent=exact(self.size.SKIRT_BELOW_RIM + self.size.side_rise),
            clearance=self.clearance,
        )

    def _outline(self, offset: float, rounder: float = 0) -> list[Waypoint]:
        size, wider = self.size, offset + rounder
        x, y = size.width / 2 + offset, size.depth / 2 + offset
        return rounded_rectangle((-x, -y), (x, y), size.front_radius + wider, size.back_radius + wider)

    @property
    def _rim_top(self) -> float:
        return self.size.roof + self.size.headroom

    @property
    def _inner_half_width(self) -> float:
        return self.size.width / 2 + self.clearance

    @property
    def _roof_edge(self) -> float:
        return self.size.width / 2 - _SLIT

    @property
    def _spring_root(self) -> float:
        """The y of a spring's root. A softer plastic gets a shorter spring."""
        return exact(self.size.BUMP_Y - _SPRING_ARM / math.sqrt(toughness(self.process)))

    @property
    def _spring_end(self) -> float:
        return self.size.BUMP_END + _BUMP_FROM_END

    def _slits(self, side: int) -> list[cq.Shape]:
        beyond = self._inner_half_width + self.size.WALL + OVERSHOOT
        roof_edge, end = side * self._roof_edge, self._spring_end
        along = rectangle((roof_edge, self._spring_root), (side * self._inner_half_width, end + _SLIT))
        across = rectangle((roof_edge, end), (side * beyond, end + _SLIT))
        return [prism(each, "xy", -OVERSHOOT, self.size.height + OVERSHOOT) for each in (along, across)]

    def _bump(self, side: int) -> cq.Shape:
        """Return a spring's bump. One slope lies along the rim's underside, and a gentler one leads it in."""
        size = self.size
        root, tip = self._inner_half_width + size.WALL / 2, size.width / 2 - _DETENT
        catch = self._rim_top + size.RIM_HEIGHT + _PLAY_UNDER_RIM + _DETENT
        ramp_end = size.height - BED_CHAMFER
        section = [(root, catch - (root - tip)), (tip, catch), (tip, catch + _BUMP_LAND), (root, ramp_end)]
        mirrored = [(side * x, z) for x, z in section]
        return prism(mirrored, "xz", size.BUMP_END - size.BUMP_LENGTH, size.BUMP_END)

    def _rim_stop(self, side: int) -> cq.Shape:
        size = self.size
        outer = size.width / 2 - size.front_radius - _STOP_FROM_CORNER
        in_the_wall = -size.depth / 2 - self.clearance - size.WALL / 2
        over_the_rim = -size.depth / 2 + _STOP_REACH
        outline = rectangle((side * outer, in_the_wall), (side * (outer - _STOP_WIDTH), over_the_rim))
        return prism(outline, "xy", size.roof / 2, self._rim_top)

    def _spring_zone(self, side: int) -> Zone:
        inner = (self._roof_edge + self.size.width / 2 - _DETENT) / 2
        outer = self._inner_half_width + 2 * self.size.WALL
        first, last = self._spring_root + _SLIT / 2, self._spring_end + _SLIT / 2
        return spring_zone((side * inner, first), (side * outer, last), self.size.height)
