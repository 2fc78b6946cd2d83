"""Make a part from its spec: the solid, and its mesh. This runs in whichever process has the CAD kernel."""

from __future__ import annotations

import pickle
from collections import ChainMap
from dataclasses import dataclass
from typing import Any, NamedTuple

from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.meshing import mesh_of, triangles_by_face, welded
from stammtisch.cad.workpiece import Workpiece
from stammtisch.engine.cache import MEGABYTE, cached
from stammtisch.kit.plan import Spec
from stammtisch.kit.records import Zone
from stammtisch.measuring.meshes import MeshArrays

# Nothing tells how large a solid is. A lid's blank with a crest takes about this much.
_BLANK_BYTES = 25 * MEGABYTE


@dataclass(frozen=True)
class PartGeometry:
    """A part as plain data. `meshes` has the part's own, and then its inlay's if one was wanted."""

    pickled_solid: bytes
    meshes: tuple[MeshArrays, ...]
    zones: tuple[Zone, ...]


class _Blank(NamedTuple):
    """What several parts are made from. `meshed` has the triangles of the first, which the others reuse."""

    value: Any
    meshed: dict[cq.Face, Array]


def make_part(name: str, spec: Spec, with_inlay: bool) -> PartGeometry:
    workpiece: Workpiece = _evaluate(spec)
    solid, relief = workpiece.solid, workpiece.relief
    meshed = next((_blank(each).meshed for each in spec.arguments if isinstance(each, Spec)), {})
    meshes = [_mesh_changed_faces(workpiece, meshed) or _mesh_every_face(name, workpiece, meshed)]
    if with_inlay and relief.solids:
        meshes.append(_inlay(relief.solids))
    return PartGeometry(pickle.dumps(solid), tuple(meshes), (*relief.zones, *workpiece.zones))


def _mesh_every_face(name: str, workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> MeshArrays:
    solid = workpiece.solid
    if len(solid.Solids()) != 1 or not solid.isValid():
        raise GeometryError(f"{name} did not come out as one valid solid")
    triangles = triangles_by_face(solid.Faces(), workpiece.repeat)
    mesh = welded(triangles.values())
    if not mesh.is_closed:  # Faces that repeat may still divide a shared edge differently.
        return mesh_of(solid)
    meshed.clear()
    meshed.update(triangles)
    return mesh


def _mesh_changed_faces(workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> MeshArrays | None:
    """Only the new faces are tested and meshed. If all close up, the mesh is the same as one made anew."""
    faces = workpiece.solid.Faces() if meshed else []
    new = [face for face in faces if face not in meshed]
    if len(new) == len(faces) or len(workpiece.solid.Solids()) != 1 or not func.compound(*new).isValid():
        return None
    triangles = ChainMap(triangles_by_face(new, workpiece.repeat), meshed)
    mesh = welded(triangles[face] for face in faces)
    return mesh if mesh.is_closed else None


@cached(size=lambda mesh: mesh.vertices.nbytes + mesh.faces.nbytes)
def _inlay(fillings: tuple[cq.Shape, ...]) -> MeshArrays:
    return mesh_of(func.compound(*fillings))


def _evaluate(spec: Spec) -> Any:
    return spec.function(*(_blank(each).value if isinstance(each, Spec) else each for each in spec.arguments))


@cached(size=lambda _: _BLANK_BYTES)
def _blank(spec: Spec) -> _Blank:
    return _Blank(_evaluate(spec), {})
