"""An outline's contours as the kernel's wires."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from stammtisch.artwork.outlines import Contour, Outline, Segment
from stammtisch.cad.kernel import OCP, cq

_SMOOTH_DEGREES = 3
# The kernel's test of a face takes time by the square of its edges' lengths.
_LONGEST_RUN = 4


def faces_of(outline: Outline) -> list[cq.Face]:
    """One face in z = 0 for each piece of ink."""
    return [cq.Face.makeFromWires(_wire(outer), list(map(_wire, holes))) for outer, holes in outline.pieces()]


def _wire(contour: Contour) -> cq.Wire:
    return cq.Wire.assembleEdges(list(map(_edge, smooth_runs(contour))))


def smooth_runs(contour: Contour) -> list[list[Segment]]:
    """Curves that run smoothly into each other become one edge: fewer faces cut and mesh faster."""
    runs: list[list[Segment]] = []
    for segment in contour:
        # An edge must not close on itself, so it takes at most half of the contour.
        has_room = runs and len(runs[-1]) < min(len(contour) / 2, _LONGEST_RUN)
        if has_room and _continues(runs[-1][-1], segment):
            runs[-1].append(segment)
        else:
            runs.append([segment])
    return runs


def _continues(last: Segment, following: Segment) -> bool:
    is_line = len(last) == 2
    if is_line or len(last) != len(following):
        return False
    arriving = complex(*last[-1]) - complex(*last[-2])
    leaving = complex(*following[1]) - complex(*following[0])
    bend = leaving * arriving.conjugate()
    return bend.real > 0 and abs(math.degrees(math.atan2(bend.imag, bend.real))) < _SMOOTH_DEGREES


def _edge(run: Sequence[Segment]) -> cq.Edge:
    degree = len(run[0]) - 1
    points = [run[0][0]]
    for segment in run:
        points += segment[1:]
    if degree == 1:
        return cq.Edge.makeLine(*((x, y, 0) for x, y in points))
    curve = spline([(x, y, 0) for x, y in points], degree)
    return cq.Edge(OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(curve).Edge())


def spline(points: Sequence[Sequence[float]], degree: int) -> Any:
    """Bézier curves in a row, as one curve in a plane or in space. They share their end points."""
    array, point, curve = (
        (OCP.TColgp.TColgp_Array1OfPnt2d, OCP.gp.gp_Pnt2d, OCP.Geom2d.Geom2d_BSplineCurve)
        if len(points[0]) == 2
        else (OCP.TColgp.TColgp_Array1OfPnt, OCP.gp.gp_Pnt, OCP.Geom.Geom_BSplineCurve)
    )
    poles = array(1, len(points))
    for index, coordinates in enumerate(points, start=1):
        poles.SetValue(index, point(*coordinates))
    spans = len(points) // degree
    knots = OCP.TColStd.TColStd_Array1OfReal(1, spans + 1)
    multiplicities = OCP.TColStd.TColStd_Array1OfInteger(1, spans + 1)
    for knot in range(spans + 1):
        knots.SetValue(knot + 1, knot)
        multiplicities.SetValue(knot + 1, degree + 1 if knot in (0, spans) else degree)
    return curve(poles, knots, multiplicities, degree)
