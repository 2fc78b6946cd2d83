"""From a spec to a solid and its mesh. This runs in whichever process has the CAD kernel."""

import pickle
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from stammtisch.base.errors import GeometryError
from stammtisch.base.mesh import Mesh
from stammtisch.cad.kernel import func
from stammtisch.cad.meshing import mesh_of
from stammtisch.cad.workpiece import Workpiece
from stammtisch.kit.placements import Zone
from stammtisch.kit.plan import Spec

_BLANKS_KEPT = 4


@dataclass(frozen=True)
class StoredPart:
    """Plain data. `meshes` has its own, and then that of its inlay if one was wanted."""

    pickled_solid: bytes
    meshes: tuple[Mesh, ...]
    zones: tuple[Zone, ...]


def make_part(name: str, spec: Spec, with_inlay: bool) -> StoredPart:
    workpiece: Workpiece = _evaluate(spec)
    solid, relief = workpiece.solid, workpiece.relief
    if len(solid.Solids()) != 1 or not solid.isValid():
        raise GeometryError(f"{name} did not come out as one valid solid")
    meshes = [mesh_of(solid)]
    if with_inlay and relief.solids:
        meshes.append(mesh_of(func.compound(*relief.solids)))
    return StoredPart(pickle.dumps(solid), tuple(meshes), (*relief.zones, *workpiece.zones))


def _evaluate(spec: Spec) -> Any:
    return spec.function(*(_blank(each) if isinstance(each, Spec) else each for each in spec.arguments))


_blank = lru_cache(maxsize=_BLANKS_KEPT)(_evaluate)
forget_blanks = _blank.cache_clear
