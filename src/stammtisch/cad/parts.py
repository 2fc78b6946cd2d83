"""Make a part from its spec: the solid, and its mesh. This runs in whichever process has the CAD kernel."""

from __future__ import annotations

import pickle
from collections import ChainMap
from dataclasses import dataclass
from typing import Any, NamedTuple

from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.cad.crowded_faces import is_valid
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.meshing import mesh_of, triangles_by_face, welded_mesh
from stammtisch.cad.workpiece import Workpiece
from stammtisch.engine.cache import MEGABYTE, cached
from stammtisch.kit.plan import Spec
from stammtisch.kit.records import Zone
from stammtisch.measuring.meshes import MeshArrays

# The kernel does not report a solid's memory use. A lid's blank with a crest takes about this much.
_BLANK_BYTES = 25 * MEGABYTE


@dataclass(frozen=True)
class PartGeometry:
    """A part as plain data. `meshes` holds the part's mesh, and then its inlay's if one was requested."""

    pickled_solid: bytes
    meshes: tuple[MeshArrays, ...]
    zones: tuple[Zone, ...]


class _Blank(NamedTuple):
    """A shape that several parts are made from. `meshed` caches one part's triangles for the others."""

    value: Any
    meshed: dict[cq.Face, Array]


def make_part(name: str, spec: Spec, with_inlay: bool) -> PartGeometry:
    workpiece: Workpiece = _evaluate_spec(spec)
    solid, relief = workpiece.solid, workpiece.relief
    meshed = next((_cached_blank(each).meshed for each in spec.arguments if isinstance(each, Spec)), {})
    meshes = [_mesh_changed_faces(workpiece, meshed) or _mesh_every_face(name, workpiece, meshed)]
    if with_inlay and relief.solids:
        meshes.append(_inlay_mesh(relief.solids))
    return PartGeometry(pickle.dumps(solid), tuple(meshes), (*relief.zones, *workpiece.zones))


def _mesh_every_face(name: str, workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> MeshArrays:
    """Validate and mesh the whole solid, and store its faces' triangles in `meshed` for reuse."""
    solid = workpiece.solid
    if len(solid.Solids()) != 1 or not is_valid(solid):
        raise GeometryError(f"{name} did not come out as one valid solid")
    triangles = triangles_by_face(solid.Faces(), workpiece.repeat)
    mesh = welded_mesh(triangles.values())
    if not mesh.is_closed:  # Faces that repeat may still divide a shared edge differently.
        return mesh_of(solid)
    meshed.clear()
    meshed.update(triangles)
    return mesh


def _mesh_changed_faces(workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> MeshArrays | None:
    """Validate and mesh only the faces that `meshed` lacks. Return None if a full meshing is needed."""
    faces = workpiece.solid.Faces() if meshed else []
    new = [face for face in faces if face not in meshed]
    if len(new) == len(faces) or len(workpiece.solid.Solids()) != 1 or not is_valid(func.compound(*new)):
        return None
    triangles = ChainMap(triangles_by_face(new, workpiece.repeat), meshed)
    mesh = welded_mesh(triangles[face] for face in faces)
    return mesh if mesh.is_closed else None  # A closed mesh is the same as one made from scratch.


@cached(size=lambda mesh: mesh.vertices.nbytes + mesh.faces.nbytes)
def _inlay_mesh(fillings: tuple[cq.Shape, ...]) -> MeshArrays:
    return mesh_of(func.compound(*fillings))


def _evaluate_spec(spec: Spec) -> Any:
    arguments = (_cached_blank(each).value if isinstance(each, Spec) else each for each in spec.arguments)
    return spec.function(*arguments)


@cached(size=lambda _: _BLANK_BYTES)
def _cached_blank(spec: Spec) -> _Blank:
    return _Blank(_evaluate_spec(spec), {})
