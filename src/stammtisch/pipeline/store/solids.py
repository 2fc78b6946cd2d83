"""From a spec to a solid and its mesh. This runs in whichever process has the CAD kernel."""

from __future__ import annotations

import pickle
from collections import ChainMap
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.meshing import mesh_of, triangles_by_face, welded
from stammtisch.cad.workpiece import Workpiece
from stammtisch.kit.plan import Spec
from stammtisch.kit.records import Zone
from stammtisch.measuring.meshes import Mesh

_BLANKS_KEPT = 4


@dataclass(frozen=True)
class StoredPart:
    """Plain data. `meshes` has its own, and then that of its inlay if one was wanted."""

    pickled_solid: bytes
    meshes: tuple[Mesh, ...]
    zones: tuple[Zone, ...]


class _Blank(NamedTuple):
    """`meshed` has the faces of the first valid part that was made from it. Later ones share most of them."""

    value: Any
    meshed: dict[cq.Face, Array]
    inlays: dict[tuple[cq.Shape, ...], Mesh]


def make_part(name: str, spec: Spec, with_inlay: bool) -> StoredPart:
    workpiece: Workpiece = _evaluate(spec)
    solid, relief = workpiece.solid, workpiece.relief
    blank = next((_blank(each) for each in spec.arguments if isinstance(each, Spec)), _Blank(None, {}, {}))
    meshes = [_mesh_from_known_faces(workpiece, blank.meshed) or _mesh_anew(name, workpiece, blank.meshed)]
    if with_inlay and relief.solids:
        meshes.append(_inlay(relief.solids, blank.inlays))
    return StoredPart(pickle.dumps(solid), tuple(meshes), (*relief.zones, *workpiece.zones))


def _mesh_anew(name: str, workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> Mesh:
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


def _mesh_from_known_faces(workpiece: Workpiece, meshed: dict[cq.Face, Array]) -> Mesh | None:
    """Only the new faces are tested and meshed. If all close up, the mesh is the same as one made anew."""
    faces = workpiece.solid.Faces() if meshed else []
    new = [face for face in faces if face not in meshed]
    if len(new) == len(faces) or len(workpiece.solid.Solids()) != 1 or not func.compound(*new).isValid():
        return None
    triangles = ChainMap(triangles_by_face(new, workpiece.repeat), meshed)
    mesh = welded(triangles[face] for face in faces)
    return mesh if mesh.is_closed else None


def _inlay(fillings: tuple[cq.Shape, ...], latest: dict[tuple[cq.Shape, ...], Mesh]) -> Mesh:
    if fillings not in latest:
        latest.clear()
        latest[fillings] = mesh_of(func.compound(*fillings))
    return latest[fillings]


def _evaluate(spec: Spec) -> Any:
    return spec.function(*(_blank(each).value if isinstance(each, Spec) else each for each in spec.arguments))


@lru_cache(maxsize=_BLANKS_KEPT)
def _blank(spec: Spec) -> _Blank:
    return _Blank(_evaluate(spec), {}, {})


forget_blanks = _blank.cache_clear
