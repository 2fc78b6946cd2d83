"""Exact solids to triangles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.cad.kernel import OCP, cq
from stammtisch.printing.rules import MESH_TOLERANCE

_MAX_FACET_RADIANS = 0.5
# Faces give their shared points with differences in the last digits.
_WELD_DECIMALS = 6


def mesh_of(shape: cq.Shape) -> Mesh:
    return welded(triangles_by_face(shape.Faces()).values())


def welded(triangles_of_faces: Iterable[Array]) -> Mesh:
    return Mesh.from_triangles(np.concatenate(list(triangles_of_faces)).round(_WELD_DECIMALS))


def triangles_by_face(faces: Sequence[cq.Face]) -> dict[cq.Face, Array]:
    """Within the absolute tolerance. A copy is meshed, so that no earlier triangulation is reused."""
    copy = cq.Compound.makeCompound(faces).copy(mesh=False)
    parameters = OCP.IMeshTools.IMeshTools_Parameters()
    parameters.Deflection = parameters.DeflectionInterior = MESH_TOLERANCE
    parameters.Angle = _MAX_FACET_RADIANS
    parameters.Relative = False
    parameters.InParallel = True
    OCP.BRepMesh.BRepMesh_IncrementalMesh(copy.wrapped, parameters)
    return dict(zip(faces, map(_triangles, copy.Faces()), strict=True))


def _triangles(face: cq.Face) -> Array:
    location = OCP.TopLoc.TopLoc_Location()
    facets = OCP.BRep.BRep_Tool.Triangulation_s(face.wrapped, location)
    if facets is None:
        raise GeometryError("a face could not be meshed")
    # The kernel gives one point at a time, and `map` asks for them fastest.
    nodes = map(facets.Node, range(1, facets.NbNodes() + 1))
    points = np.fromiter(chain.from_iterable(map(OCP.gp.gp_Pnt.Coord, nodes)), float).reshape(-1, 3)
    if not location.IsIdentity():
        value = location.Transformation().Value
        matrix = np.array([[value(row, column) for column in range(1, 5)] for row in range(1, 4)])
        points = frames.apply(matrix, points)
    triangles = map(facets.Triangle, range(1, facets.NbTriangles() + 1))
    numbers = np.fromiter(chain.from_iterable(map(OCP.Poly.Poly_Triangle.Get, triangles)), int)
    corners = numbers.reshape(-1, 3) - 1
    return points[corners[:, ::-1] if face.wrapped.Orientation() == OCP.TopAbs.TopAbs_REVERSED else corners]
