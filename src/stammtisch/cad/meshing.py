"""Turn exact solids into triangle meshes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.cad.crowded_faces import is_crowded
from stammtisch.cad.kernel import OCP, cq
from stammtisch.measuring.meshes import MeshArrays, weld
from stammtisch.printing.rules import MESH_TOLERANCE

_MAX_FACET_RADIANS = 0.5
# The finer the tolerance, the more the kernel stretches a round wall, until mending its holes takes minutes.
# The edges of the holes keep the usual tolerance, and lie so close that they decide the triangles.
_CROWDED_TOLERANCE = 4 * MESH_TOLERANCE
# The points that two faces share differ in their last digits, so they are rounded before welding.
_WELD_DECIMALS = 6
_CORNER_DECIMALS = 3
_CORNERS_OF_A_REPEAT = 4


def mesh_of(shape: cq.Shape) -> MeshArrays:
    return welded_mesh(triangles_by_face(shape.Faces()).values())


def welded_mesh(triangles_of_faces: Iterable[Array]) -> MeshArrays:
    return weld(np.concatenate(list(triangles_of_faces)).round(_WELD_DECIMALS))


def triangles_by_face(faces: Sequence[cq.Face], repeat: Array | None = None) -> dict[cq.Face, Array]:
    """Mesh each face. Where the transform `repeat` maps one face onto another, the triangles are copied."""
    if repeat is None:
        return _meshed(faces)
    originals = _originals(faces, repeat)
    unique = [face for face in faces if face not in originals]
    triangles = _meshed([*unique, *_copies_beside_cylinders(unique, originals)])

    def triangles_of(face: cq.Face) -> Array:
        return frames.apply(repeat, triangles_of(originals[face])) if face in originals else triangles[face]

    return {face: triangles_of(face) for face in faces}


def _copies_beside_cylinders(faces: Sequence[cq.Face], copies: Iterable[cq.Face]) -> list[cq.Face]:
    """Return the copies that adjoin a cylinder among `faces`, and are not cylinders themselves.

    A flank decides how finely its edge with a cylinder is divided, so the two must be meshed together.
    """
    cylinders = (face for face in faces if face.geomType() == "CYLINDER")
    edges = {edge for face in cylinders for edge in face.Edges()}
    return [face for face in copies if face.geomType() != "CYLINDER" and not edges.isdisjoint(face.Edges())]


def _originals(faces: Sequence[cq.Face], repeat: Array) -> dict[cq.Face, cq.Face]:
    """Map each face that is a copy under `repeat` to its original.

    Only corners are compared, so a part may declare a repeat only if they determine the whole face.
    """

    def place_of(corners: Array) -> frozenset[tuple[float, ...]]:
        return frozenset(map(tuple, corners.round(_CORNER_DECIMALS).tolist()))

    corners = {face: _corners(face) for face in faces}
    corners = {face: points for face, points in corners.items() if len(points) == _CORNERS_OF_A_REPEAT}
    moved = {place_of(frames.apply(repeat, points)): face for face, points in corners.items()}
    return {face: moved[place] for face, points in corners.items() if (place := place_of(points)) in moved}


def _corners(face: cq.Face) -> Array:
    """Return a face's vertices as points. CadQuery's loop ends with a C++ exception, which is slow."""
    vertices = OCP.TopTools.TopTools_IndexedMapOfShape()
    OCP.TopExp.TopExp.MapShapes_s(face.wrapped, OCP.TopAbs.TopAbs_VERTEX, vertices)
    each = map(vertices.FindKey, range(1, vertices.Extent() + 1))
    return np.array([OCP.BRep.BRep_Tool.Pnt_s(OCP.TopoDS.TopoDS.Vertex(one)).Coord() for one in each])


def _meshed(faces: Sequence[cq.Face]) -> dict[cq.Face, Array]:
    """Mesh the faces to the absolute tolerance. A copy is meshed, so that no old triangulation is reused."""
    copy = cq.Compound.makeCompound(faces).copy(mesh=False)
    copies, algorithms = copy.Faces(), OCP.IMeshTools.IMeshTools_MeshAlgoType
    # Delabella is far quicker on a crowded face. The second pass keeps its triangles.
    if crowded := list(filter(is_crowded, copies)):
        delabella = algorithms.IMeshTools_MeshAlgoType_Delabella
        _triangulate(cq.Compound.makeCompound(crowded), delabella, _CROWDED_TOLERANCE)
    _triangulate(copy, algorithms.IMeshTools_MeshAlgoType_DEFAULT, MESH_TOLERANCE)
    return dict(zip(faces, map(_read_triangles, copies), strict=True))


def _triangulate(shape: cq.Shape, algorithm: object, interior_tolerance: float) -> None:
    parameters = OCP.IMeshTools.IMeshTools_Parameters()
    parameters.MeshAlgo = algorithm
    parameters.Deflection = MESH_TOLERANCE
    parameters.DeflectionInterior = interior_tolerance
    parameters.Angle = _MAX_FACET_RADIANS
    parameters.Relative = False
    parameters.InParallel = True
    OCP.BRepMesh.BRepMesh_IncrementalMesh(shape.wrapped, parameters)


def _read_triangles(face: cq.Face) -> Array:
    location = OCP.TopLoc.TopLoc_Location()
    facets = OCP.BRep.BRep_Tool.Triangulation_s(face.wrapped, location)
    if facets is None:
        raise GeometryError("a face could not be meshed")
    # The kernel returns one point per call, and `map` makes those calls fastest.
    nodes = map(facets.Node, range(1, facets.NbNodes() + 1))
    points = np.fromiter(chain.from_iterable(map(OCP.gp.gp_Pnt.Coord, nodes)), float).reshape(-1, 3)
    if not location.IsIdentity():
        value = location.Transformation().Value
        matrix = np.array([[value(row, column) for column in range(1, 5)] for row in range(1, 4)])
        points = frames.apply(matrix, points)
    triangles = map(facets.Triangle, range(1, facets.NbTriangles() + 1))
    numbers = np.fromiter(chain.from_iterable(map(OCP.Poly.Poly_Triangle.Get, triangles)), int)
    corners = numbers.reshape(-1, 3) - 1
    is_reversed = face.wrapped.Orientation() == OCP.TopAbs.TopAbs_REVERSED
    return np.asarray(points[corners[:, ::-1] if is_reversed else corners])
