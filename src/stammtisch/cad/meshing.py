"""Exact solids to triangles."""

from __future__ import annotations

import numpy as np

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.mesh import Mesh
from stammtisch.cad.kernel import OCP, cq
from stammtisch.printing.rules import MESH_TOLERANCE

_MAX_FACET_RADIANS = 0.5
# Faces give their shared points with differences in the last digits.
_WELD_DECIMALS = 6


def mesh_of(shape: cq.Shape) -> Mesh:
    """A mesh within the absolute tolerance. A copy is meshed, so that no earlier triangulation is reused."""
    copy = shape.copy(mesh=False)
    parameters = OCP.IMeshTools.IMeshTools_Parameters()
    parameters.Deflection = parameters.DeflectionInterior = MESH_TOLERANCE
    parameters.Angle = _MAX_FACET_RADIANS
    parameters.Relative = False
    parameters.InParallel = True
    OCP.BRepMesh.BRepMesh_IncrementalMesh(copy.wrapped, parameters)
    triangles = []
    for face in copy.Faces():
        location = OCP.TopLoc.TopLoc_Location()
        facets = OCP.BRep.BRep_Tool.Triangulation_s(face.wrapped, location)
        if facets is None:
            raise GeometryError("a face could not be meshed")
        points = np.array([facets.Node(index + 1).Coord() for index in range(facets.NbNodes())])
        if not location.IsIdentity():
            value = location.Transformation().Value
            matrix = np.array([[value(row, column) for column in range(1, 5)] for row in range(1, 4)])
            points = frames.apply(matrix, points)
        corners = np.array([facets.Triangle(index + 1).Get() for index in range(facets.NbTriangles())]) - 1
        triangles.append(
            points[corners[:, ::-1] if face.wrapped.Orientation() == OCP.TopAbs.TopAbs_REVERSED else corners]
        )
    return Mesh.from_triangles(np.concatenate(triangles).round(_WELD_DECIMALS))
