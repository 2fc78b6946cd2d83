"""The edges of two pieces of a board that slide together. Both pieces print as they are used.

A tongue keeps their floors flush. Outside each wall, a clasp as high as that wall grips a rib, so the pieces
neither part nor fold. An axle through both keeps them from sliding back, or else a latch in the floor.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point, Size
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    flat_face,
    placed,
    prism,
    rectangle,
    rounded_rectangle,
    sewn,
    subtract,
    unite,
)
from stammtisch.joints.seam.joint import Seam, SeamJoint
from stammtisch.joints.seam.sizes import HalfSeam
from stammtisch.joints.slide.solids import spring_zone
from stammtisch.kit.records import Zone
from stammtisch.printing.rules import BED_CHAMFER, MOVING_GAP

# A piece slides this far from home until clasp and latch have let go.
_TRAVEL = 7.0

_BEYOND_ANY_BOARD = 600.0
_LIP = 0.4
_BELOW_THE_BED = 0.2
# Over this height the gap narrows from that of the tongue's slopes to that of upright faces.
_NARROWING = 0.2
_CLASP_ROOT = 2.2
_CLASP_RADIUS = 1.6
_JOG_FROM_WALL = 8.0
_SPRING_WIDTH = 1.8
_SPRING_INSET = 0.2
_BARB_BITE = 1.4
_BARB_LENGTH = 3.2
_BARB_LAND = 0.8
_END_SLIT = 1.0
_MOST_END_PLAY = 0.4
# On a printer that runs tight, the spring bends further while its bay gets narrower.
_SPARE_ROOM = 2 * MOVING_GAP


def seam_joint(
    moving: str, fixed: str, place: Array, step: int, clearance: float, is_latched: bool
) -> SeamJoint:
    """Return a seam's joint. In the frame `place`, it runs along y, with the moving piece towards +x."""
    across, along, _, origin = map(frames.triple, place[:3].T)
    return SeamJoint(
        moving=moving,
        fixed=fixed,
        origin=origin,
        axis=along,
        travel=_TRAVEL,
        detent=_TRAVEL if is_latched else 0,
        clearance=clearance,
        seam=Seam(step=step, across=across),
    )


@dataclass(frozen=True)
class SeamEdge:
    """One piece's edge along half a seam. Each of the two pieces gives up half of the clearance."""

    half: HalfSeam
    is_left: bool
    reaches_the_wall: bool
    reaches_the_middle: bool
    clearance: float

    def with_clasp_block(self, body: cq.Shape) -> cq.Shape:
        """Add the block from which `cut` makes the clasp or the rib."""
        if not self.reaches_the_wall:
            return body
        half = self.half
        right, front = half.clasp_corner
        left, back = half.crossing - half.CLASP_WALL, _CLASP_ROOT - half.wall.outside
        outline = rounded_rectangle((left, front), (right, back), _CLASP_RADIUS, back_radius=OVERSHOOT)
        return unite(body, self._rotated(chamfer_ends(prism(outline, "xy", 0, half.wall.clasp_height))))

    def cut(self, body: cq.Shape) -> cq.Shape:
        """Cut away all of the body that lies across the seam."""
        return subtract(body, self._rotated(self._far_side_cutter()))

    def with_latch(self, body: cq.Shape) -> cq.Shape:
        """Add the latch's spring or notches. The spring stands a little above the floor, to be levelled."""
        if not self._has_latch:
            return body
        if not self.is_left:
            return subtract(body, *map(self._floor_cutter, self._notch_outlines()))
        spring = prism(self._spring_outline(), "xy", 0, self.half.FLOOR + OVERSHOOT / 2)
        # The bay is the opening in the floor in which the spring bends.
        corner = self._spring_back - _BARB_BITE - _SPARE_ROOM, self._barb_face - _END_SLIT
        bay = rectangle(corner, (self._barb_tip + OVERSHOOT, self.half.latch_root))
        return unite(subtract(body, self._floor_cutter(bay)), self._rotated(spring))

    def zones(self) -> tuple[Zone, ...]:
        """Return the zone round the free length of the latch's spring, if this edge has one."""
        if not (self._has_latch and self.is_left):
            return ()
        left, right = self._spring_back - _END_SLIT / 2, self._barb_tip + OVERSHOOT
        first, last = self._barb_face - _END_SLIT / 2, self.half.latch_root - _END_SLIT / 2
        zone = spring_zone((left, first), (right, last), self.half.FLOOR)
        return (zone.moved(frames.turn(self.half.turn)),)

    def _rotated(self, shape: cq.Shape) -> cq.Shape:
        return placed(shape, frames.turn(self.half.turn))

    def _seam_path(self) -> list[Point]:
        """Return the seam from above, from far outside to where this half ends. It only steps left."""
        half = self.half
        beside_the_clasp, plinth = half.clasp_corner[0] + 2 * half.TONGUE, -half.wall.outside - half.PLINTH
        steps = [(plinth, half.crossing + half.RIB_WIDTH), (half.rib_end, half.crossing)]
        if half.line != half.crossing:
            steps.append((_JOG_FROM_WALL - half.wall.inside, half.line))
        path = [(beside_the_clasp, -_BEYOND_ANY_BOARD)]
        for y, x in steps:
            path += [(path[-1][0], y), (x, y)]
        # A groove runs on past the middle, to clear the end of the other piece's tongue.
        end = half.middle + (OVERSHOOT if self.is_left else MOVING_GAP + BED_CHAMFER)
        return [*path, (half.line, end if self.reaches_the_middle else _BEYOND_ANY_BOARD)]

    def _far_side_cutter(self) -> cq.Shape:
        path, side = self._seam_path(), 1 if self.is_left else -1
        outline = [*path, (side * _BEYOND_ANY_BOARD, path[-1][1]), (side * _BEYOND_ANY_BOARD, path[0][1])]
        heights = [-_BELOW_THE_BED, _LIP, _LIP + self.half.TONGUE, _LIP + 2 * self.half.TONGUE]
        heights += [heights[-1] + _NARROWING, _BEYOND_ANY_BOARD]
        rings = [self._outline_at(outline, z) for z in heights]
        faces = [flat_face(rings[0]), flat_face(rings[-1])]
        for lower, upper in pairwise(rings):
            for at in range(len(outline)):
                faces.append(flat_face([lower[at - 1], lower[at], upper[at], upper[at - 1]]))
        return sewn(faces)

    def _outline_at(self, outline: list[Point], z: float) -> list[Size]:
        """Return the outline at height `z`: pushed out by the tongue, and into this piece by its gap."""
        side, chamfer = 1 if self.is_left else -1, max(_LIP - z, 0)
        past_the_tip = abs(z - _LIP - self.half.TONGUE)
        is_sloped = z <= _LIP + 2 * self.half.TONGUE
        tongue = max(self.half.TONGUE - past_the_tip, 0)
        gap = self.clearance / 2 * (math.sqrt(2) if is_sloped else 1)
        ring = [(x, y, z) for x, y in outline]
        for at in range(0, len(outline) - 2, 2):
            (x, start), (_, end) = outline[at : at + 2]
            # The far side lies to the right of the path for the left piece, whichever way it runs.
            towards_this_piece = -side * (1 if end > start else -1)
            is_a_tongue = towards_this_piece < 0
            x += tongue + towards_this_piece * (gap + (chamfer if is_a_tongue else 0))
            stop_gap = -side * (self._end_play / 2 + chamfer)
            is_first, is_last = at == 0, at == len(outline) - 4
            ring[at] = x, start + (0 if is_first else stop_gap), z
            ring[at + 1] = x, end + (0 if is_last else stop_gap), z
        return ring

    @property
    def _end_play(self) -> float:
        """The gap along the seam: at the faces that stop the slide, and at the barb."""
        return min(self.clearance, _MOST_END_PLAY)

    @property
    def _has_latch(self) -> bool:
        return self.half.is_latched and self.reaches_the_wall

    @property
    def _barb_face(self) -> float:
        """The y of the barb's square face, which looks towards the wall."""
        return self.half.BARB_FROM_WALL - self.half.wall.inside

    @property
    def _barb_tip(self) -> float:
        return self.half.line + self.clearance / 2 + _BARB_BITE

    @property
    def _spring_back(self) -> float:
        return self.half.line - self.clearance / 2 - _SPRING_INSET - _SPRING_WIDTH

    def _spring_outline(self) -> list[Point]:
        back, face, root = self._spring_back, self._spring_back + _SPRING_WIDTH, self.half.latch_root
        return [
            (back, self._barb_face),
            (self._barb_tip, self._barb_face),
            (self._barb_tip, self._barb_face + _BARB_LAND),
            (face, self._barb_face + _BARB_LENGTH),
            (face, root + OVERSHOOT),
            (back, root + OVERSHOOT),
        ]

    def _notch_outlines(self) -> list[list[Point]]:
        """Return the barb's two notches: for when the pieces are home, and are first laid side by side."""
        play = self._end_play
        left, right = self.half.line - OVERSHOOT, self._barb_tip + max(self.clearance, MOVING_GAP)
        starts = (self._barb_face, self._barb_face - _TRAVEL)
        return [rectangle((left, y - play), (right, y + _BARB_LENGTH + play)) for y in starts]

    def _floor_cutter(self, outline: list[Point]) -> cq.Shape:
        return self._rotated(prism(outline, "xy", -OVERSHOOT, 2 * self.half.FLOOR))
