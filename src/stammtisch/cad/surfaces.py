"""Turn outlines into wires and faces on a plane, or wrapped round a cylinder or a cone."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from fontTools.misc.bezierTools import splitCubicAtT

from stammtisch.artwork.faces import Face, WrappedFace
from stammtisch.artwork.outlines import Contour, Outline, Segment
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.kernel import OCP, cq

# Wrapped in pieces of these lengths, a cubic curve stays within the tolerance of its surface.
_LONGEST_CURVE = 1.5
_LONGEST_LINE = 4.0
_TOLERANCE = 5e-4
_THIRDS = np.linspace(0, 1, 4)[:, None]
_SMOOTH_DEGREES = 3
# The time that the kernel takes to validate a face grows with the square of its edges' lengths.
_LONGEST_RUN = 4


class Surface(ABC):
    """A plane, cylinder or cone on which two-dimensional contours become wires and faces."""

    _surface: Any

    def wire(self, contour: Contour) -> Any:
        runs = smooth_runs(contour)
        starts = self.points_in_space(np.array([run[0][0] for run in runs]))
        corners = [cq.Vertex.makeVertex(*start).wrapped for start in starts.tolist()]
        builder, wire = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Wire()
        builder.MakeWire(wire)
        for run, start, end in zip(runs, corners, [*corners[1:], corners[0]], strict=True):
            builder.Add(wire, self._edge(run, start, end))
        wire.Closed(True)
        return wire

    def face(self, wires: Sequence[Any]) -> cq.Face:
        """Make a face of these wires. The outer wire must run anticlockwise, and those of holes clockwise."""
        builder, face = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Face()
        builder.MakeFace(face, self._surface, _TOLERANCE)
        for wire in wires:
            builder.Add(face, wire)
        return cq.Face(face)

    @abstractmethod
    def points_in_space(self, points: Array) -> Array: ...

    @abstractmethod
    def border_of(self, host: cq.Face) -> list[Any]:
        """Return the boundary wires of a body's face that lies in this surface."""

    @abstractmethod
    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any: ...


def surface_of(face: Face, deeper: float = 0, lower: float = 0) -> Surface:
    """Return the surface of a face, offset `deeper` into the body and `lower` down the face."""
    if isinstance(face, WrappedFace):
        return _Wrapped(face, deeper, lower)
    return _Flat(face.matrix @ frames.move(0, -lower, -deeper))


class _Flat(Surface):
    def __init__(self, matrix: Array) -> None:
        self._matrix = matrix
        x, _, z, origin = matrix[:3].T.tolist()
        self._surface = OCP.Geom.Geom_Plane(_axes(origin, z, x))

    def points_in_space(self, points: Array) -> Array:
        return np.asarray(points @ self._matrix[:3, :2].T + self._matrix[:3, 3])

    def border_of(self, host: cq.Face) -> list[Any]:
        return [wire.wrapped for wire in host.Wires()]

    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any:
        if len(run[0]) == 2:
            return OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(start, end).Edge()
        curve = _spline(self.points_in_space(np.array(run)))
        return OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(curve, start, end, 0, len(run)).Edge()


class _Wrapped(Surface):
    """A cylinder or cone with its seam at the back. At any depth, outlines keep their angles round z."""

    def __init__(self, face: WrappedFace, deeper: float, lower: float) -> None:
        self._face = face
        self._lean = math.atan(face.taper)
        self._radius = face.radius - deeper - face.taper * lower
        self._height = face.centre[2] - lower
        axes = _axes((0, 0, self._height), frames.Z, frames.Y)
        if self._lean:
            self._surface = OCP.Geom.Geom_ConicalSurface(axes, self._lean, self._radius)
        else:
            self._surface = OCP.Geom.Geom_CylindricalSurface(axes, self._radius)

    def border_of(self, host: cq.Face) -> list[Any]:
        """Rebuild the boundary wire of a plaque, whose sides are upright."""
        x, y, z = np.transpose([corner.toTuple() for corner in host.Vertices()])
        angles, ups = math.pi + np.arctan2(x, -y), (z - self._height) / math.cos(self._lean)
        limits = angles.min(), angles.max(), ups.min(), ups.max()
        patch = OCP.BRepBuilderAPI.BRepBuilderAPI_MakeFace(self._surface, *map(float, limits), _TOLERANCE)
        return [OCP.BRepTools.BRepTools.OuterWire_s(patch.Face())]

    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any:
        """Bend a run of segments onto the surface. Each curve keeps its ends, and its tangents there."""
        cubics = np.array([cubic for segment in run for cubic in _split_into_cubics(segment)])
        ends = cubics[:, [0, 0, 3, 3]]
        bent = self.points_in_space(ends) + self._tangents_in_space(ends, cubics - ends)
        edge = OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(_spline(bent), start, end, 0, len(cubics)).Edge()
        on_the_surface = _spline(cubics / (self._face.radius, 1) + (math.pi, 0))
        builder = OCP.BRep.BRep_Builder()
        builder.UpdateEdge(edge, on_the_surface, self._surface, OCP.TopLoc.TopLoc_Location(), _TOLERANCE)
        builder.UpdateVertex(start, _TOLERANCE)
        return edge

    def points_in_space(self, points: Array) -> Array:
        angle, up = points[..., 0] / self._face.radius, points[..., 1]
        radius = self._radius + up * math.sin(self._lean)
        height = self._height + up * math.cos(self._lean)
        return np.stack([radius * np.sin(angle), -radius * np.cos(angle), height], axis=-1)

    def _tangents_in_space(self, points: Array, steps: Array) -> Array:
        angle, turn = points[..., 0] / self._face.radius, steps[..., 0] / self._face.radius
        sideways = turn * (self._radius + points[..., 1] * math.sin(self._lean))
        outwards, upwards = steps[..., 1] * math.sin(self._lean), steps[..., 1] * math.cos(self._lean)
        x = sideways * np.cos(angle) + outwards * np.sin(angle)
        y = sideways * np.sin(angle) - outwards * np.cos(angle)
        return np.stack([x, y, upwards], axis=-1)


def _split_into_cubics(segment: Segment) -> list[Any]:
    points = np.array(segment, dtype=float)
    if len(points) == 2:
        count = math.ceil(abs(points[1, 0] - points[0, 0]) / _LONGEST_LINE)
        points = points[0] + _THIRDS * (points[1] - points[0])
    else:
        count = math.ceil(np.linalg.norm(np.diff(points, axis=0), axis=1).sum() / _LONGEST_CURVE)
        if len(points) == 3:
            start, control, end = points
            points = np.array([start, (start + 2 * control) / 3, (2 * control + end) / 3, end])
    return list(splitCubicAtT(*points.tolist(), *(index / count for index in range(1, count))))


def _axes(origin: Sequence[float], z: Sequence[float], x: Sequence[float]) -> Any:
    return OCP.gp.gp_Ax3(OCP.gp.gp_Pnt(*origin), OCP.gp.gp_Dir(*z), OCP.gp.gp_Dir(*x))


def faces_of(outline: Outline) -> list[cq.Face]:
    """Return one face in the plane z = 0 for each connected piece of an outline."""
    return [cq.Face.makeFromWires(_wire(outer), list(map(_wire, holes))) for outer, holes in outline.pieces()]


def _wire(contour: Contour) -> cq.Wire:
    return cq.Wire.assembleEdges(list(map(_level_edge, smooth_runs(contour))))


def smooth_runs(contour: Contour) -> list[list[Segment]]:
    """Group curves that join smoothly into runs of one edge each, since fewer faces cut and mesh faster."""
    runs: list[list[Segment]] = []
    for segment in contour:
        # An edge must not close on itself, so it takes at most half of the contour.
        has_room = runs and len(runs[-1]) < min(len(contour) / 2, _LONGEST_RUN)
        if has_room and _joins_smoothly(runs[-1][-1], segment):
            runs[-1].append(segment)
        else:
            runs.append([segment])
    return runs


def _joins_smoothly(last: Segment, following: Segment) -> bool:
    is_line = len(last) == 2
    if is_line or len(last) != len(following):
        return False
    arriving = complex(*last[-1]) - complex(*last[-2])
    leaving = complex(*following[1]) - complex(*following[0])
    bend = leaving * arriving.conjugate()
    return bend.real > 0 and abs(math.degrees(math.atan2(bend.imag, bend.real))) < _SMOOTH_DEGREES


def _level_edge(run: Sequence[Segment]) -> cq.Edge:
    curves = [[(x, y, 0) for x, y in segment] for segment in run]
    if len(run[0]) == 2:
        return cq.Edge.makeLine(*curves[0])
    return cq.Edge(OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(_spline(np.array(curves, float))).Edge())


def _spline(curves: Array) -> Any:
    """Join Bézier curves that share their end points into one B-spline, in a plane or in space."""
    spans, points_in_each, dimensions = curves.shape
    degree = points_in_each - 1
    points = [curves[0, 0].tolist(), *curves[:, 1:].reshape(-1, dimensions).tolist()]
    array, point, curve = (
        (OCP.TColgp.TColgp_Array1OfPnt2d, OCP.gp.gp_Pnt2d, OCP.Geom2d.Geom2d_BSplineCurve)
        if dimensions == 2
        else (OCP.TColgp.TColgp_Array1OfPnt, OCP.gp.gp_Pnt, OCP.Geom.Geom_BSplineCurve)
    )
    poles = array(1, len(points))
    for index, coordinates in enumerate(points, start=1):
        poles.SetValue(index, point(*coordinates))
    knots = OCP.TColStd.TColStd_Array1OfReal(1, spans + 1)
    multiplicities = OCP.TColStd.TColStd_Array1OfInteger(1, spans + 1)
    for knot in range(spans + 1):
        knots.SetValue(knot + 1, knot)
        multiplicities.SetValue(knot + 1, degree + 1 if knot in (0, spans) else degree)
    return curve(poles, knots, multiplicities, degree)
