"""The thinnest wall of a part."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.checks.added_lettering import is_relief
from stammtisch.kit.records import Zone
from stammtisch.kit.volumes import inside_any
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh
from stammtisch.measuring.queries import surface_samples
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

_SAMPLE_SPACING = 4.0
_RAY_START = 0.002
_LEAST_AREA = 1e-4
# Two faces make a wall if they oppose each other within 37°. Anything blunter is an edge.
_OPPOSED = -0.8
_UPRIGHT = 0.1


def _is_exempt(zones: Sequence[Zone], entries: Array, exits: Array, normals: Array) -> NDArray[np.bool_]:
    """A thread's ridge may be thin, but not the upright wall that carries it."""
    lettering = [zone for zone in zones if not zone.is_thread]
    threads = [zone for zone in zones if zone.is_thread]
    in_letters, in_threads = (inside_any(each, np.stack([entries, exits])) for each in (lettering, threads))
    is_sloped = np.abs(normals[:, 2]) > _UPRIGHT
    return np.asarray(in_letters.all(axis=0) | (is_sloped & (in_letters | in_threads).all(axis=0)))


def thinnest_wall(
    mesh: Mesh, exempt: Sequence[Zone], process: Process, allows_relief: bool
) -> tuple[float, Vector]:
    """Its thickness, up to that of a handled wall, and its place. Rays are sent inwards from the surface."""
    faces = np.flatnonzero(mesh.areas > _LEAST_AREA)
    points, owners = surface_samples(mesh.triangles[faces], _SAMPLE_SPACING)
    normals = mesh.normals[faces[owners]]
    budget.spend(rays=len(points), points=2 * len(points) * len(exempt), steps=2 * len(exempt))
    counted = ~_is_exempt(exempt, points, points - process.min_wall * normals, normals)
    points, normals = points[counted], normals[counted]
    starts, ends = points - _RAY_START * normals, points - process.handled_wall * normals
    # Zipped columns, not a list of rows: so many live lists would set off the garbage collector.
    rays = map(mesh.solid.ray_cast, zip(*starts.T.tolist(), strict=True), zip(*ends.T.tolist(), strict=True))
    hits = np.array(
        [(index, *found[0].position, *found[0].normal) for index, found in enumerate(rays) if found]
    )
    if not len(hits):
        return process.handled_wall, frames.ORIGIN
    indices, exits, exit_normals = hits[:, 0].astype(int), hits[:, 1:4], hits[:, 4:]
    is_wall = (normals[indices] * exit_normals).sum(axis=1) < _OPPOSED
    is_wall &= ~_is_exempt(exempt, points[indices], exits, normals[indices])
    thickness = np.where(is_wall, np.linalg.norm(exits - points[indices], axis=1), process.handled_wall)
    # A floor or a sloping roof has room for its beads side by side, and needs only its layers.
    is_wide = thickness >= process.min_wall * np.linalg.norm(normals[indices, :2], axis=1)
    is_sheet = is_wide & (thickness >= process.min_floor - MESH_TOLERANCE) & (thickness < process.min_wall)
    thickness[is_sheet] = process.handled_wall
    for hit in thickness.argsort(kind="stable"):
        is_thin = thickness[hit] < process.min_wall
        if not (allows_relief and is_thin and is_relief(mesh.solid, points[indices[hit]], exits[hit])):
            return float(thickness[hit]), exits[hit]
    return process.handled_wall, frames.ORIGIN
