"""Find a part's thinnest wall. Shallow lettering that somebody added in an editor is not a wall."""

import math
from collections.abc import Sequence

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.kit.records import Zone
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, as_solid
from stammtisch.measuring.rays import first_hit, first_hits
from stammtisch.measuring.sampling import inside_any, surface_samples
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

_SAMPLE_SPACING = 4.0
_RAY_START = 0.002
_MIN_FACE_AREA = 1e-4
# Two faces make a wall if they oppose each other within 37°. Anything blunter is an edge.
_OPPOSED = -0.8
_UPRIGHT = 0.1

MAX_RELIEF_HEIGHT = 2.0
MAX_RELIEF_LEDGE = 1.2
_DIRECTIONS = 8
# Rays miss the direction in which a letter stands by up to half of their step.
_RAY_LENGTH = MAX_RELIEF_HEIGHT / math.cos(math.pi / _DIRECTIONS)
_SURFACE_OFFSET = 0.05


def _is_exempt(zones: Sequence[Zone], entries: Array, exits: Array, normals: Array) -> NDArray[np.bool_]:
    """Say which rays cross lettering or a thread's ridge, which may be thin. The wall behind it may not."""
    lettering = [zone for zone in zones if not zone.is_thread]
    threads = [zone for zone in zones if zone.is_thread]
    in_letters, in_threads = (inside_any(each, np.stack([entries, exits])) for each in (lettering, threads))
    is_sloped = np.abs(normals[:, 2]) > _UPRIGHT
    return np.asarray(in_letters.all(axis=0) | (is_sloped & (in_letters | in_threads).all(axis=0)))


def thinnest_wall(
    mesh: Mesh, exempt: Sequence[Zone], process: Process, allows_relief: bool
) -> tuple[float, Vector]:
    """Return the thinnest wall's thickness, up to `handled_wall`, and its place, by casting rays inwards."""
    faces = np.flatnonzero(mesh.area_faces > _MIN_FACE_AREA)
    points, owners = surface_samples(mesh.triangles[faces], _SAMPLE_SPACING)
    normals = mesh.face_normals[faces[owners]]
    counted = ~_is_exempt(exempt, points, points - process.min_wall * normals, normals)
    points, normals = points[counted], normals[counted]
    starts, ends = points - _RAY_START * normals, points - process.handled_wall * normals
    indices, exits, exit_normals = first_hits(mesh, starts, ends)
    is_wall = (normals[indices] * exit_normals).sum(axis=1) < _OPPOSED
    is_wall &= ~_is_exempt(exempt, points[indices], exits, normals[indices])
    thickness = np.where(is_wall, np.linalg.norm(exits - points[indices], axis=1), process.handled_wall)
    # A floor or a sloping roof has room for its beads side by side, and needs only its layers.
    is_wide = thickness >= process.min_wall * np.linalg.norm(normals[indices, :2], axis=1)
    is_sheet = is_wide & (thickness >= process.min_floor - MESH_TOLERANCE) & (thickness < process.min_wall)
    thickness[is_sheet] = process.handled_wall
    for hit in thickness.argsort(kind="stable"):
        is_thin = thickness[hit] < process.min_wall
        if not (allows_relief and is_thin and is_relief(as_solid(mesh), points[indices[hit]], exits[hit])):
            return float(thickness[hit]), exits[hit]
    return process.handled_wall, frames.ORIGIN


def is_relief(solid: Manifold, entry: Array, exit_: Array) -> bool:
    """Say whether the thin wall between two points is only a low ridge, with ground on both of its sides."""
    across = frames.unit(exit_ - entry)
    middle, sides = (entry + exit_) / 2, (entry - _SURFACE_OFFSET * across, exit_ + _SURFACE_OFFSET * across)
    first, second = frames.frame(frames.ORIGIN, across)[:3, :2].T
    for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        upwards = math.cos(angle) * first + math.sin(angle) * second
        to_top = _distance_to_surface(solid, middle, upwards)
        # Beside the foot of a slanting ridge, a point may lie in the ground, so it is lifted a little.
        to_ground = (
            _distance_to_surface(solid, side + _SURFACE_OFFSET * upwards, -upwards) - _SURFACE_OFFSET
            for side in sides
        )
        if to_top < _RAY_LENGTH and all(to_top + each <= _RAY_LENGTH for each in to_ground):
            return True
    return False


def _distance_to_surface(solid: Manifold, start: Array, direction: Array) -> float:
    origin = start.tolist()
    hit = first_hit(solid, origin, (start + _RAY_LENGTH * direction).tolist())
    return math.dist(origin, hit) if hit else math.inf


def room_for_ledges(solid: Manifold, z: float, first_layer: float, below: CrossSection) -> CrossSection:
    """Return where a layer may jut out of a wall. The wall must reach down, or a flat slope would pass."""
    further_down = queries.section(solid, max(z - MAX_RELIEF_HEIGHT, first_layer))
    return queries.offset(below ^ further_down, MAX_RELIEF_LEDGE)
