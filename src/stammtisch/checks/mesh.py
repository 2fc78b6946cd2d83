"""Is a mesh one closed body that lies on the bed?"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.kit.findings import Finding, Report, fails, place
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.rules import MESH_TOLERANCE


class _Facts(NamedTuple):
    open_edges: int
    open_place: Array
    inside_out: bool
    bodies: int
    centre_of_mass: Array


@kept_with_mesh
def _facts(mesh: Mesh) -> _Facts:
    budget.spend(rays=len(mesh.faces) / 2)
    if not mesh.is_closed:
        return _what_is_wrong(mesh)
    # Each triangle spans a tetrahedron with the origin.
    first, second, third = mesh.triangles.transpose(1, 0, 2)
    volumes = (first * np.cross(second, third)).sum(axis=1) / 6
    with np.errstate(invalid="ignore", divide="ignore"):
        centre = volumes @ (first + second + third) / 4 / volumes.sum()
    return _Facts(0, np.zeros(3), not volumes.sum() > 0, len(mesh.solid.decompose()), centre)


def _what_is_wrong(mesh: Mesh) -> _Facts:
    import trimesh  # It takes longer to load than most kits take to check.

    body = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    if body.is_watertight:  # Then some triangles face the wrong way.
        return _Facts(0, np.zeros(3), True, body.body_count, np.zeros(3))
    edges, uses = np.unique(body.edges_sorted, axis=0, return_counts=True)
    faulty = edges[uses != 2]
    return _Facts(len(faulty), mesh.vertices[faulty[0, 0]], False, body.body_count, np.zeros(3))


def is_solid(mesh: Mesh) -> bool:
    facts = _facts(mesh)
    return not facts.open_edges and not facts.inside_out


def count_shells(mesh: Mesh) -> int:
    return _facts(mesh).bodies


def centre_of_mass(mesh: Mesh) -> Array:
    return _facts(mesh).centre_of_mass


def check_soundness(name: str, mesh: Mesh, is_edited: bool) -> Iterator[Finding]:
    report, facts = Report("mesh", name), _facts(mesh)
    leak = fails("leaks", place=place(facts.open_place))
    yield report.at_most("watertight", facts.open_edges, 0, "open edges", leak)
    if not facts.open_edges:
        yield report.at_most("winding", facts.inside_out, 0, "faults", fails("inside_out"))
    bodies = facts.bodies
    if is_edited and bodies > 1 and is_solid(mesh):
        # A closed pocket, as for a magnet, is a shell but no piece.
        bodies = sum(shell.volume() > 0 for shell in mesh.solid.decompose())
    yield report.at_most("one body", bodies, 1, "count", fails("in_pieces"))
    if is_edited:
        return  # Editors leave a part at any height, and every slicer lowers it onto the bed.
    lowest = mesh.bounds[0, 2]
    yield report.at_most("on the bed", abs(lowest), MESH_TOLERANCE, "mm", fails("floats", height=lowest))
