"""Exact solids to triangles."""

from functools import lru_cache

import numpy as np
from cadquery import Shape
from OCP.BRep import BRep_Tool
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.TopAbs import TopAbs_REVERSED
from OCP.TopLoc import TopLoc_Location

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.mesh import Mesh
from stammtisch.kit.plan import Part
from stammtisch.printing.rules import MESH_TOLERANCE

_MAX_FACET_RADIANS = 0.5
# Faces give their shared points with differences in the last digits.
_WELD_DECIMALS = 6


def bodies_of(part: Part, with_inlay: bool) -> tuple[Mesh, ...]:
    return _body(part), *(_inlay(part) if with_inlay else ())


@lru_cache(maxsize=32)
def _body(part: Part) -> Mesh:
    """Games hand out the same Part for the same sizes, so a part that did not change is not meshed again."""
    if len(part.solid.Solids()) != 1 or not part.solid.isValid():
        raise GeometryError(f"{part.name} did not come out as one valid solid")
    return mesh_of(part.solid)


@lru_cache(maxsize=32)
def _inlay(part: Part) -> tuple[Mesh, ...]:
    return () if part.inlay is None else (mesh_of(part.inlay),)


def mesh_of(shape: Shape) -> Mesh:
    """A mesh within the absolute tolerance. A copy is meshed, so that no earlier triangulation is reused."""
    copy = shape.copy(mesh=False)
    parameters = IMeshTools_Parameters()
    parameters.Deflection = parameters.DeflectionInterior = MESH_TOLERANCE
    parameters.Angle = _MAX_FACET_RADIANS
    parameters.Relative = False
    parameters.InParallel = True
    BRepMesh_IncrementalMesh(copy.wrapped, parameters)
    triangles = []
    for face in copy.Faces():
        location = TopLoc_Location()
        facets = BRep_Tool.Triangulation_s(face.wrapped, location)
        if facets is None:
            raise GeometryError("a face could not be meshed")
        points = np.array([facets.Node(index + 1).Coord() for index in range(facets.NbNodes())])
        if not location.IsIdentity():
            value = location.Transformation().Value
            matrix = np.array([[value(row, column) for column in range(1, 5)] for row in range(1, 4)])
            points = frames.apply(matrix, points)
        corners = np.array([facets.Triangle(index + 1).Get() for index in range(facets.NbTriangles())]) - 1
        triangles.append(
            points[corners[:, ::-1] if face.wrapped.Orientation() == TopAbs_REVERSED else corners]
        )
    return Mesh.from_triangles(np.concatenate(triangles).round(_WELD_DECIMALS))
