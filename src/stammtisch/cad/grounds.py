"""Outlines as wires and faces on a surface: a plane, or wrapped round a cylinder or a cone."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from fontTools.misc.bezierTools import splitCubicAtT

from stammtisch.artwork.faces import Face, WrappedFace
from stammtisch.artwork.outlines import Contour, Segment
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.curves import smooth_runs, spline
from stammtisch.cad.kernel import OCP, cq

# Wrapped in pieces of these lengths, a cubic curve stays within the tolerance of its surface.
_LONGEST_CURVE = 1.5
_LONGEST_LINE = 4.0
_TOLERANCE = 5e-4
_THIRDS = np.linspace(0, 1, 4)[:, None]


class Ground(ABC):
    """A face's surface, or one that lies so much deeper and lower."""

    _surface: Any

    def wire(self, contour: Contour) -> Any:
        runs = smooth_runs(contour)
        starts = self.in_space(np.array([run[0][0] for run in runs]))
        corners = [cq.Vertex.makeVertex(*start).wrapped for start in starts.tolist()]
        builder, wire = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Wire()
        builder.MakeWire(wire)
        for run, start, end in zip(runs, corners, [*corners[1:], corners[0]], strict=True):
            builder.Add(wire, self._edge(run, start, end))
        wire.Closed(True)
        return wire

    def face(self, wires: Sequence[Any]) -> cq.Face:
        """The outer wire runs anticlockwise, and those of holes the other way."""
        builder, face = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Face()
        builder.MakeFace(face, self._surface, _TOLERANCE)
        for wire in wires:
            builder.Add(face, wire)
        return cq.Face(face)

    @abstractmethod
    def in_space(self, points: Array) -> Array: ...

    @abstractmethod
    def border_of(self, host: cq.Face) -> list[Any]:
        """The wires of a body's face that lies in this surface."""

    @abstractmethod
    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any: ...


def ground_of(face: Face, deeper: float = 0, lower: float = 0) -> Ground:
    if isinstance(face, WrappedFace):
        return _Wrapped(face, deeper, lower)
    return _Flat(face.matrix @ frames.move(0, -lower, -deeper))


class _Flat(Ground):
    def __init__(self, matrix: Array) -> None:
        self._matrix = matrix
        x, _, z, origin = matrix[:3].T.tolist()
        self._surface = OCP.Geom.Geom_Plane(_axes(origin, z, x))

    def in_space(self, points: Array) -> Array:
        return np.asarray(points @ self._matrix[:3, :2].T + self._matrix[:3, 3])

    def border_of(self, host: cq.Face) -> list[Any]:
        return [wire.wrapped for wire in host.Wires()]

    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any:
        degree = len(run[0]) - 1
        if degree == 1:
            return OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(start, end).Edge()
        curve = _joined(self.in_space(np.array(run)))
        return OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(curve, start, end, 0, len(run)).Edge()


class _Wrapped(Ground):
    """At any depth, outlines keep their angles round the axis. The seam is at the back."""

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
        """That of a plaque, whose sides are upright."""
        x, y, z = np.transpose([corner.toTuple() for corner in host.Vertices()])
        angles, ups = math.pi + np.arctan2(x, -y), (z - self._height) / math.cos(self._lean)
        limits = angles.min(), angles.max(), ups.min(), ups.max()
        patch = OCP.BRepBuilderAPI.BRepBuilderAPI_MakeFace(self._surface, *map(float, limits), _TOLERANCE)
        return [OCP.BRepTools.BRepTools.OuterWire_s(patch.Face())]

    def _edge(self, run: Sequence[Segment], start: Any, end: Any) -> Any:
        """Each curve keeps its ends, and its directions there."""
        cubics = np.array([cubic for segment in run for cubic in _short_cubics(segment)])
        ends = cubics[:, [0, 0, 3, 3]]
        bent = self.in_space(ends) + self._direction(ends, cubics - ends)
        edge = OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(_joined(bent), start, end, 0, len(cubics)).Edge()
        on_the_surface = _joined(self._on_the_surface(cubics))
        builder = OCP.BRep.BRep_Builder()
        builder.UpdateEdge(edge, on_the_surface, self._surface, OCP.TopLoc.TopLoc_Location(), _TOLERANCE)
        builder.UpdateVertex(start, _TOLERANCE)
        return edge

    def _on_the_surface(self, points: Array) -> Array:
        return np.asarray(points / (self._face.radius, 1) + (math.pi, 0))

    def in_space(self, points: Array) -> Array:
        angle, up = points[..., 0] / self._face.radius, points[..., 1]
        radius = self._radius + up * math.sin(self._lean)
        height = self._height + up * math.cos(self._lean)
        return np.stack([radius * np.sin(angle), -radius * np.cos(angle), height], axis=-1)

    def _direction(self, points: Array, steps: Array) -> Array:
        angle, turn = points[..., 0] / self._face.radius, steps[..., 0] / self._face.radius
        sideways = turn * (self._radius + points[..., 1] * math.sin(self._lean))
        outwards, upwards = steps[..., 1] * math.sin(self._lean), steps[..., 1] * math.cos(self._lean)
        x = sideways * np.cos(angle) + outwards * np.sin(angle)
        y = sideways * np.sin(angle) - outwards * np.cos(angle)
        return np.stack([x, y, upwards], axis=-1)


def _short_cubics(segment: Segment) -> list[Any]:
    points = np.array(segment, dtype=float)
    if len(points) == 2:
        count = math.ceil(abs(points[1, 0] - points[0, 0]) / _LONGEST_LINE)
        points = points[0] + _THIRDS * (points[1] - points[0])
    else:
        count = math.ceil(np.linalg.norm(np.diff(points, axis=0), axis=1).sum() / _LONGEST_CURVE)
        if len(points) == 3:
            points = np.array(
                [points[0], (points[0] + 2 * points[1]) / 3, (2 * points[1] + points[2]) / 3, points[2]]
            )
    return list(splitCubicAtT(*points.tolist(), *(index / count for index in range(1, count))))


def _joined(curves: Array) -> Any:
    _, points_in_each, dimensions = curves.shape
    return spline(
        [curves[0, 0].tolist(), *curves[:, 1:].reshape(-1, dimensions).tolist()], points_in_each - 1
    )


def _axes(origin: Sequence[float], z: Sequence[float], x: Sequence[float]) -> Any:
    return OCP.gp.gp_Ax3(OCP.gp.gp_Pnt(*origin), OCP.gp.gp_Dir(*z), OCP.gp.gp_Dir(*x))
