"""Get the parts of a plan: from the cache, or else from the workers that make them."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from stammtisch.cad.jobs import start_cad_job
from stammtisch.cad.parts import PartGeometry, make_part
from stammtisch.engine.cache import CACHE, cached, is_cached
from stammtisch.engine.workers import Job
from stammtisch.kit.plan import Part, Spec
from stammtisch.kit.records import Zone
from stammtisch.measuring.meshes import BYTES_PER_TRIANGLE, Mesh, interned_mesh

_started: dict[tuple[Spec, bool], Job[PartGeometry]] = {}


@dataclass(frozen=True)
class MadePart:
    """A generated part. `meshes` holds its body, followed by its inlay if one was wanted."""

    pickled_solid: bytes
    meshes: tuple[Mesh, ...]
    zones: tuple[Zone, ...]


def start_parts(parts: Sequence[Part], with_inlay: bool) -> None:
    """Start workers on the parts that are not cached, and return at once."""
    # A part with a logo takes longest.
    for part in sorted(parts, key=lambda each: not (each.inscription and each.inscription.logo)):
        key = part.spec, with_inlay
        if key not in _started and not is_cached(_await_part, *key):
            _started[key] = start_cad_job(partial(make_part, part.name, *key))


@CACHE.pinned()
def get_parts(parts: Sequence[Part], with_inlay: bool) -> dict[str, MadePart]:
    """Return the parts by name, once all are made."""
    start_parts(parts, with_inlay)
    try:
        importlib.import_module("trimesh")  # It is slow to load, so load it while the workers run.
        return {part.name: _await_part(part.spec, with_inlay) for part in parts}
    finally:
        for part in parts:
            _started.pop((part.spec, with_inlay), None)


def _size_in_bytes(part: MadePart) -> int:
    return len(part.pickled_solid) + BYTES_PER_TRIANGLE * sum(len(mesh.faces) for mesh in part.meshes)


@cached(size=_size_in_bytes)
def _await_part(spec: Spec, with_inlay: bool) -> MadePart:
    geometry = _started[spec, with_inlay].result()
    return MadePart(geometry.pickled_solid, tuple(map(interned_mesh, geometry.meshes)), geometry.zones)
