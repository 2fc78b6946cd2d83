"""An outline's contours as the kernel's wires."""

from __future__ import annotations

import math
from collections.abc import Sequence

from stammtisch.artwork.outlines import Contour, Outline, Segment
from stammtisch.cad.kernel import OCP, cq

_SMOOTH_DEGREES = 3


def faces_of(outline: Outline) -> list[cq.Face]:
    """One face in z = 0 for each piece of ink."""
    return [cq.Face.makeFromWires(_wire(outer), list(map(_wire, holes))) for outer, holes in outline.pieces()]


def _wire(contour: Contour) -> cq.Wire:
    """Curves that run smoothly into each other become one edge: fewer faces cut and mesh faster."""
    runs: list[list[Segment]] = []
    for segment in contour:
        # An edge must not close on itself, so it takes at most half of the contour.
        if runs and 2 * len(runs[-1]) < len(contour) and _continues(runs[-1][-1], segment):
            runs[-1].append(segment)
        else:
            runs.append([segment])
    return cq.Wire.assembleEdges(list(map(_edge, runs)))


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
    poles = OCP.TColgp.TColgp_Array1OfPnt(1, len(points))
    for index, (x, y) in enumerate(points, start=1):
        poles.SetValue(index, OCP.gp.gp_Pnt(x, y, 0))
    knots = OCP.TColStd.TColStd_Array1OfReal(1, len(run) + 1)
    multiplicities = OCP.TColStd.TColStd_Array1OfInteger(1, len(run) + 1)
    for knot in range(len(run) + 1):
        knots.SetValue(knot + 1, knot)
        multiplicities.SetValue(knot + 1, degree + 1 if knot in (0, len(run)) else degree)
    curve = OCP.Geom.Geom_BSplineCurve(poles, knots, multiplicities, degree)
    return cq.Edge(OCP.BRepBuilderAPI.BRepBuilderAPI_MakeEdge(curve).Edge())
