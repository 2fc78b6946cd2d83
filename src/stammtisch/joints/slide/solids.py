"""A plate that slides under two lips and clicks home.

The plate lies on z = 0, from its leading end at y = 0 to its trailing end, and opens towards +y. A slit
turns each edge into a spring that bends within the layers, where a print is strong.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import product

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point, exact
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import OVERSHOOT, enclosed, prism, rounded_rectangle, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.joints.slide.sizes import SlideSize
from stammtisch.kit.records import Zone
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.printing.rules import BED_CHAMFER, MOVING_GAP

# The length from a spring's root to its bump, in PLA and at the spring's least width.
_SPRING_ARM = 17.0
_SPRING_TOP_WIDTH = 1.2
# On a printer that runs tight, a spring bends further while its slit gets narrower.
_SLIT = 1.3
_BUMP_FROM_END = 3.5
_BUMP_RAMP = 1.6
# How far a spring bends as it clicks. A plate for a printer that runs loose gets more.
_USUAL_BEND = 0.35
_MOST_BEND = 0.5
# A bevel loses more play than an upright edge: to its layers' steps, and to a channel that stands on end.
_BEVEL_RELIEF = 0.12
_LEAD_IN = 1.0
_GRIP_WIDTH = 1.6
_GRIP_DEPTH = 0.8
_GRIP_SPACING = 4.0
_LONGEST_GRIP = 36.0
_GRIP_MARGIN = 1.4
# Per unit of outward offset, the corner between an upright side and a 45° bevel rises by this much.
_CORNER_RISE = math.tan(math.pi / 8)


def _with_mirror_image(half: list[Point]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


@dataclass(frozen=True)
class Slide:
    """A plate and its channel. Clearance and process shape only the plate, so any plate fits any channel."""

    size: SlideSize
    clearance: float = MOVING_GAP
    process: Process = field(default_factory=Process)

    def plate(self, grips: int) -> cq.Shape:
        """Build the moving half, with `grips` grooves for a thumb."""
        size, section = self.size, self._plate_section(self.clearance)
        edge, _ = max(section)
        far = size.length + OVERSHOOT
        cutters = [*self._end_chamfers(0, inwards=1), *self._end_chamfers(size.length, inwards=-1)]
        for side in (1, -1):
            slit_low, slit_high = sorted((side * self._spring_inside, side * self._tongue_edge))
            slit = rounded_rectangle((slit_low, self._spring_root), (slit_high, far), _SLIT / 2)
            lead_in = [(side * edge, 0), (side * (edge - _LEAD_IN), 0), (side * edge, 2 * _LEAD_IN)]
            cutters += [prism(each, "xy", -OVERSHOOT, size.thickness + OVERSHOOT) for each in (slit, lead_in)]
        bumps = self._blunt_bumps()
        body = subtract(unite(prism(_with_mirror_image(section), "xz", 0, size.length), *bumps), *cutters)
        # Cleaning would merge the grooves' arcs in any order, and the mesh would differ from run to run.
        return subtract(func.clean(body), *map(self._grip_cutter, range(grips)))

    def channel(self) -> list[cq.Shape]:
        """Return the cutters for the fixed half. The plate rests on their floor and is clear elsewhere."""
        size = self.size
        _, _, (edge, land), (mouth, top) = self._edge_section(0)
        section = [(edge, 0), (edge, land), (mouth, top), (mouth, size.recess + OVERSHOOT)]
        notches = Slide(size)._bumps(section)
        return [prism(_with_mirror_image(section), "xz", -MOVING_GAP, size.length + OVERSHOOT), *notches]

    def workpiece(self, grips: int) -> Workpiece:
        return Workpiece(self.plate(grips), zones=self.springs())

    def springs(self) -> tuple[Zone, ...]:
        """Return the zones round the free length of both springs, in the plate's coordinates."""
        size = self.size
        inner, outer = self._spring_inside - _SLIT / 2, size.width / 2 + size.DETENT + OVERSHOOT
        first, last = self._spring_root + _SLIT / 2, size.length + OVERSHOOT
        height = size.thickness
        return tuple(spring_zone((side * inner, first), (side * outer, last), height) for side in (1, -1))

    def joint(self, moving: str, fixed: str, closed: Array, pose: str | None = None) -> SlideJoint:
        """Return the joint of a plate that the matrix `closed` puts into its closed position."""
        joint = SlideJoint(
            moving=moving,
            fixed=fixed,
            pose=pose,
            axis=frames.Y,
            travel=exact(self.size.length + OVERSHOOT),
            detent=_BUMP_FROM_END + _BUMP_RAMP,
            clearance=self.clearance,
        )
        return joint.moved(closed)

    @property
    def _tongue_edge(self) -> float:
        """Half the width of the plate between its slits."""
        return self._spring_inside - _SLIT

    def _edge_section(self, clearance: float) -> list[Point]:
        """Return the section, from the bed up, of an edge that lies `clearance` inside the channel."""
        size, wider = self.size, MOVING_GAP - clearance
        edge, land = size.width / 2 + wider, size.LAND + wider * _CORNER_RISE
        top = (edge - (size.thickness - land), size.thickness)
        return [(edge - BED_CHAMFER, 0), (edge, BED_CHAMFER), (edge, land), top]

    def _plate_section(self, clearance: float) -> list[Point]:
        """Return the edge's section with its bevel set back by the extra play that a bevel needs."""
        *foot, (edge, land), (top_edge, top) = self._edge_section(clearance)
        return [*foot, (edge, land - _BEVEL_RELIEF), (top_edge - _BEVEL_RELIEF, top)]

    @property
    def _spring_inside(self) -> float:
        top_edge, _ = self._plate_section(self.clearance)[-1]
        return top_edge - max(_SPRING_TOP_WIDTH, self.process.min_wall)

    @property
    def _spring_root(self) -> float:
        """The y of a spring's root. Strain goes with thickness over length squared."""
        edge, _ = max(self._edge_section(self.clearance))
        thicker = (edge - self._spring_inside) / (self.size.reach + _BEVEL_RELIEF + _SPRING_TOP_WIDTH)
        arm = _SPRING_ARM * math.sqrt(thicker / toughness(self.process))  # Softer plastics need less.
        return exact(self.size.length - _BUMP_FROM_END - arm)

    def _end_chamfers(self, end: float, inwards: int) -> list[cq.Shape]:
        """Return the cutters that chamfer the lower and the upper edge at y = `end`."""
        edge, _ = max(self._edge_section(self.clearance))
        top, inside = self.size.thickness, end + inwards * BED_CHAMFER
        lower = [(end, 0), (inside, 0), (end, BED_CHAMFER)]
        upper = [(end, top), (end, top - BED_CHAMFER), (inside, top)]
        return [prism(corner, "yz", -edge - OVERSHOOT, edge + OVERSHOOT) for corner in (lower, upper)]

    def _blunt_bumps(self) -> list[cq.Shape]:
        """Return the plate's bumps: ramps like the channel's notches, tips cut off to limit the bend."""
        size, section = self.size, self._plate_section(MOVING_GAP)
        bend = min(_USUAL_BEND + max(MOVING_GAP - self.clearance, 0), _MOST_BEND)
        bumps = self._bumps(section)
        if bend + MOVING_GAP >= size.DETENT:
            return bumps
        tips = [(x + MOVING_GAP + bend, z) for x, z in section]
        return [func.intersect(bump, prism(_with_mirror_image(tips), "xz", 0, size.length)) for bump in bumps]

    def _bumps(self, section: list[Point]) -> list[cq.Shape]:
        """Return a bump for each edge: its section, pushed out by the detent and ramped back both ways."""
        detent, y = self.size.DETENT, self.size.length - _BUMP_FROM_END
        inner = min(x for x, _ in section) - _SPRING_TOP_WIDTH / 2 - detent
        strip = [(inner, section[0][1]), *section, (inner, section[-1][1])]
        # Ramps end inside the body, not on its surface.
        overrun = 1 + max(MOVING_GAP, 2 * self.clearance - MOVING_GAP) / detent
        ramps = []
        for side, way in product((1, -1), repeat=2):
            face = enclosed([(side * (x + detent), z) for x, z in strip], "xz", y)
            ramps.append(func.extrude(face, (-side * detent * overrun, way * _BUMP_RAMP * overrun, 0)))
        return ramps

    def _grip_cutter(self, index: int) -> cq.Shape:
        half_length = min(_LONGEST_GRIP / 2, self._tongue_edge - max(_GRIP_MARGIN, self.process.min_wall))
        y = self.size.length - _GRIP_SPACING * (index + 1)
        width = min(_GRIP_WIDTH, half_length)
        groove = rounded_rectangle((-half_length, y - width), (half_length, y), width / 2)
        return prism(groove, "xy", self.size.thickness - _GRIP_DEPTH, self.size.thickness + OVERSHOOT)


def toughness(process: Process) -> float:
    """Return the strain that the process's plastic bears, relative to the reference plastic (PLA)."""
    return process.allowed_strain_percent / REFERENCE_PROCESS.allowed_strain_percent


def spring_zone(corner: Point, opposite: Point, height: float) -> Zone:
    """Return the zone round the free length of a spring that stands on the bed."""
    (x, y), (far_x, far_y) = corner, opposite
    size = frames.triple((abs(far_x - x), abs(far_y - y), height + 2 * OVERSHOOT))
    return Zone(kind="spring", size=size, matrix=frames.move((x + far_x) / 2, (y + far_y) / 2, height / 2))
