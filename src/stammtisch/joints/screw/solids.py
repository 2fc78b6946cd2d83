"""A screw thread, sewn into a finished body in place of one of its cylindrical faces.

Booleans on helical faces are slow and silently lose solids, so none is used: crest and flanks are ruled faces
between helices, half a turn each, and the root is what is left of the cylinder.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise
from typing import NamedTuple

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.cad.bores import bored
from stammtisch.cad.kernel import OCP, cq
from stammtisch.cad.shapes import SEWING_TOLERANCE, polar, ring_between, sewn
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.sizes import ThreadSize, ToothProfile
from stammtisch.kit.records import Zone
from stammtisch.printing.process import REFERENCE_PROCESS

Span = tuple[float, float]  # The heights at which half a turn begins and ends.

_SPLINE_SPANS = 16
_SPLINE_TOLERANCE = 1e-6
_ZONE_MARGIN = 0.5


@dataclass(frozen=True)
class Screw:
    """Both halves of a screw joint on the z axis. The nut's thread starts at the height `start`.

    The post has the basic profile, whatever the clearance, and starts `run_out` half turns lower. The nut's
    flanks stand off by `clearance`, and its crest by less, depending on the `layer_height`.
    """

    size: ThreadSize
    start: float
    clearance: float = 0
    run_out: int = 0
    layer_height: float = REFERENCE_PROCESS.layer_height

    @property
    def post_start(self) -> float:
        return self.start - self.run_out * self.size.pitch / 2

    @property
    def end(self) -> float:
        return self.start + self.size.length

    @property
    def bore_radius(self) -> float:
        return self.size.major_radius + self.clearance

    def thread_post(self, blank: Workpiece) -> Workpiece:
        """Thread a body that has a cylinder of the minor radius from `post_start` to `end`."""
        ridge = _Ridge(*astuple(self.size.post_profile))
        winding = _Winding(self._ridge_start(self.post_start), -self.run_out, self._half_turns + self.run_out)
        return self._as_workpiece(blank, ridge.sew_into(blank.solid, winding), frames.move())

    def thread_nut(self, blank: Workpiece) -> Workpiece:
        """Thread a body that has a bore of `bore_radius` from `start` to `end`."""
        solid = self._nut_ridge.sew_into(blank.solid, self._nut_winding)
        return self._as_workpiece(blank, solid, frames.move())

    def bore_nut(self, blank: Workpiece, profile: Sequence[Point], matrix: Array) -> Workpiece:
        """Bore a threaded hole, placed by `matrix`, into a body that has no hole yet.

        The hole's profile has one upright stretch at `bore_radius`. It ends in flat faces, or on the axis.
        """
        walls = []
        for start, end in pairwise(profile):
            if start[0] == end[0] == self.bore_radius:
                walls += self._nut_ridge.faces(self._nut_winding, *sorted((start[1], end[1])))
            else:
                walls.append(ring_between(start, end))
        return self._as_workpiece(blank, bored(blank.solid, walls, matrix), matrix)

    def _as_workpiece(self, blank: Workpiece, solid: cq.Shape, matrix: Array) -> Workpiece:
        """Return `solid` as a workpiece, with the thread's zone and its screw symmetry at `matrix`."""
        diameter = 2 * (self.bore_radius + _ZONE_MARGIN)
        zone = Zone(
            kind="thread",
            shape="cylinder",
            size=(diameter, diameter, self.end - self.post_start + 2 * _ZONE_MARGIN),
            bore=2 * (self.size.minor_radius - _ZONE_MARGIN),
            matrix=frames.move(z=(self.post_start + self.end) / 2),
        )
        half_turn = frames.move(z=self.size.pitch / 2) @ frames.turn(180)
        zones = (*blank.zones, zone.moved(matrix))
        return Workpiece(solid, blank.relief, zones, matrix @ half_turn @ frames.inverse(matrix))

    def joint(self, nut: str, post: str, retains: bool = True) -> ScrewJoint:
        return ScrewJoint(
            moving=nut,
            fixed=post,
            origin=frames.triple((0, 0, self.start)),
            axis=frames.Z,
            pitch=self.size.pitch,
            turns=self.size.turns + 1,
            diameter=self.size.diameter,
            clearance=self.clearance,
            retains=retains,
        )

    @property
    def _nut_ridge(self) -> _Ridge:
        return _Ridge(*astuple(self.size.nut_profile(self.clearance, self.layer_height)))

    @property
    def _nut_winding(self) -> _Winding:
        # Starting half a turn round puts the nut's ridge into the middle of the post's groove.
        return _Winding(self._ridge_start(self.start), 1, self._half_turns)

    @property
    def _half_turns(self) -> int:
        return round(2 * self.size.turns)

    def _ridge_start(self, thread_start: float) -> float:
        return thread_start + self.size.first_ridge


class _Winding(NamedTuple):
    """The course of a ridge. Its middle starts at `height`, and `first_half_turn` × 180° round the axis."""

    height: float
    first_half_turn: int
    half_turns: int


class _Ridge(ToothProfile):
    """A helical ridge that stands on a cylinder, outside or inside."""

    def sew_into(self, blank: cq.Shape, winding: _Winding) -> cq.Shape:
        """Return the blank with its cylindrical face replaced by this ridge's thread."""
        middle = winding.height + winding.half_turns * self.pitch / 4
        faces = blank.Faces()
        cylinder = next((face for face in faces if self._is_root_cylinder(face, middle)), None)
        if cylinder is None:
            raise GeometryError(f"the body has no cylinder of radius {self.root_radius:.3f} for its thread")
        span = cylinder.BoundingBox()
        thread = self.faces(winding, span.zmin, span.zmax)
        return sewn([*(face for face in faces if not face.isSame(cylinder)), *thread])

    def _is_root_cylinder(self, face: cq.Face, height: float) -> bool:
        if face.geomType() != "CYLINDER":
            return False
        box = face.BoundingBox()
        extremes = (-box.xmin, box.xmax, -box.ymin, box.ymax)
        is_round = all(abs(extreme - self.root_radius) < SEWING_TOLERANCE for extreme in extremes)
        return is_round and box.zmin < height < box.zmax

    def faces(self, winding: _Winding, bottom: float, top: float) -> list[cq.Face]:
        """Return the ridge's faces, and what is left of the cylinder between `bottom` and `top`."""
        height, first, count = winding
        half_base = (1 - self.root_width) * self.pitch / 2
        half_crest = self.crest_width * self.pitch / 2

        def level(index: int, offset: float) -> Span:
            start = height + offset + index * self.pitch / 2
            return start, start + self.pitch / 2

        def helix(index: int, offset: float) -> cq.Edge:
            # The crest grows out of the cylinder over the first half turn, and sinks back over the last.
            on_crest = abs(offset) == half_crest
            begin = self.crest_radius if on_crest and index > 0 else self.root_radius
            end = self.crest_radius if on_crest and index < count - 1 else self.root_radius
            return _half_helix(first + index, begin, end, level(index, offset)[0], self.pitch / 2)

        faces = []
        for index in range(count):
            rails = [helix(index, offset) for offset in (-half_base, -half_crest, half_crest, half_base)]
            faces += [cq.Face.makeRuledSurface(lower, upper) for lower, upper in pairwise(rails)]
            above = level(index + 2, -half_base) if index + 2 < count else (top, top)
            faces.append(self._root_face(first + index, level(index, half_base), above))
            if index < 2:
                faces.append(self._root_face(first + index, (bottom, bottom), level(index, -half_base)))
        return faces

    def _root_face(self, half_turn: int, lower: Span, upper: Span) -> cq.Face:
        """Return half a turn of the cylinder itself, between two helices or circles."""
        surface = OCP.Geom.Geom_CylindricalSurface(OCP.gp.gp_Ax3(), self.root_radius)
        start = math.pi * (half_turn % 2)
        end = start + math.pi
        outline = (start, lower[0]), (end, lower[1]), (end, upper[1]), (start, upper[0])
        corners = [OCP.gp.gp_Pnt2d(*corner) for corner in outline]
        wire = OCP.BRepBuilderAPI.BRepBuilderAPI_MakeWire()
        for one, other in pairwise([*corners, corners[0]]):
            segment = OCP.GCE2d.GCE2d_MakeSegment(one, other).Value()
            wire.Add(OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(segment, surface).Edge())
        OCP.BRepLib.BRepLib.BuildCurves3d_s(wire.Wire())
        return cq.Face(OCP.BRepBuilderAPI.BRepBuilderAPI_MakeFace(surface, wire.Wire()).Face())


def _half_helix(half_turn: int, begin: float, end: float, height: float, rise: float) -> cq.Edge:
    """Return half a turn of a helix, as a spline whose radius goes from `begin` to `end`."""
    growth = end - begin
    fractions = [span / _SPLINE_SPANS for span in range(_SPLINE_SPANS + 1)]
    points, tangents = [], []
    for fraction in fractions:
        radius = begin + growth * fraction
        x, y = polar(1, 180 * (half_turn + fraction))
        points.append(cq.Vector(radius * x, radius * y, height + rise * fraction))
        tangents.append((growth * x - math.pi * radius * y, growth * y + math.pi * radius * x, rise))
    ends = cq.Vector(*tangents[0]), cq.Vector(*tangents[-1])
    return cq.Edge.makeSpline(points, ends, parameters=fractions, scale=False, tol=_SPLINE_TOLERANCE)
