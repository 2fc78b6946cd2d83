"""Give a measured thread more radial clearance, by moving the vertices of its surface."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.joints.screw.finding.thread import SURFACE_MARGIN, Thread
from stammtisch.measuring.meshes import Mesh, MeshArrays, component_labels, make_mesh
from stammtisch.measuring.repair import IN_PLANE, split_at_level, without_flipped_faces

# What lies in the way of the moving surface, such as a chamfer's rim, is pushed into this much room.
_CUSHION = 0.15
# Along a plain wall or shank, the change fades out between this many pitches beyond the thread's end.
_RUN_OUT = (0.25, 0.75)
# A face along the axis is a flat, and no facet of the thread, if it looks this far aside somewhere.
_FLAT_DEGREES = 25
_ALONG_THE_AXIS = 0.002
_MOST_FLATS = 16
_SMALLEST_FLAT = 2.0  # mm²
# On a flat, a vertex keeps this share of its distance from the middle line, so that none meets another.
_LEAST_SIDEWAYS = 0.25


def widen(mesh: Mesh, thread: Thread, amount: float) -> Mesh:
    """Return the mesh with a nut's thread moved outwards by `amount`, or a post's inwards."""
    to_thread, outwards = frames.inverse(thread.helix.frame), -thread.helix.facing * amount
    points = frames.apply(to_thread, mesh.vertices)
    is_on_it = _surface(mesh, points, thread, outwards)
    run_outs = [
        thread.length * (end > 0) + end * thread.pitch * np.array(_RUN_OUT)
        for end in thread.surroundings.plain_ends
    ]

    # Long triangles would carry the change along a whole wall, so they are split where it ends.
    arrays = MeshArrays(np.array(mesh.vertices), np.array(mesh.faces))
    for height in np.ravel(run_outs):
        arrays = split_at_level(arrays, points[:, 2] - height, is_on_it)
        points = frames.apply(to_thread, arrays.vertices)
        is_on_it = np.append(is_on_it, np.ones(len(points) - len(is_on_it), bool))
    shares = is_on_it * _shares_by_radius(points, thread, outwards)
    for full, none in run_outs:
        shares *= ((none - points[:, 2]) / (none - full)).clip(0, 1)

    before = make_mesh(*arrays)
    steps = _steps(before, points, shares * outwards, thread.helix.frame)
    return without_flipped_faces(
        before, make_mesh(arrays.vertices + steps @ thread.helix.frame[:3, :3].T, arrays.faces)
    )


def _shares_by_radius(points: Array, thread: Thread, outwards: float) -> Array:
    """Return the share of the change that each radius gets. It falls off ahead, so that nothing crosses."""
    low, high = thread.minor / 2 - thread.facet_depth - SURFACE_MARGIN, thread.major / 2 + SURFACE_MARGIN
    below, above = (max(way, 0) + _CUSHION * (way > 0) + IN_PLANE for way in (-outwards, outwards))
    radii: Array = np.hypot(points[:, 0], points[:, 1])
    return np.interp(radii, (low - below, low, high, high + above), (0, 1, 1, 0))


def _surface(mesh: Mesh, points: Array, thread: Thread, outwards: float) -> NDArray[np.bool_]:
    """Say which vertices can be reached from the thread without leaving its range of radii."""
    is_in_range = _shares_by_radius(points, thread, outwards) > 0
    edges = mesh.edges
    labels = component_labels(edges[is_in_range[edges].all(axis=1)], len(points))
    return np.asarray(is_in_range & np.isin(labels, labels[mesh.faces[thread.faces]]))


def _steps(mesh: Mesh, points: Array, changes: Array, frame: Array) -> Array:
    """Return each vertex's step in the thread's frame. One on a flat, which may be the bed's, stays on it."""
    places = points[:, 0] + 1j * points[:, 1]
    radii = np.abs(places) + changes
    moved = np.where(changes != 0, radii * np.sign(places), places)
    for normal, on_it in _flats(mesh, places, changes != 0, frame):
        seen = places[on_it] / normal
        sideways = np.sqrt((radii[on_it] ** 2 - seen.real**2).clip((_LEAST_SIDEWAYS * seen.imag) ** 2))
        moved[on_it] = (seen.real + 1j * np.sign(seen.imag) * sideways) * normal
    return np.column_stack([(moved - places).real, (moved - places).imag, np.zeros(len(places))])


def _flats(
    mesh: Mesh, places: NDArray[np.complex128], moves: NDArray[np.bool_], frame: Array
) -> Iterator[tuple[complex, Integers]]:
    """Yield the normal of each plane that cuts the thread along its axis, and its vertices that move."""
    x, y, z = (mesh.face_normals @ frame[:3, :3]).T
    is_upright = (np.abs(z) < _ALONG_THE_AXIS) & (mesh.area_faces > 0) & (np.hypot(x, y) > 0)
    faces = np.flatnonzero(is_upright & moves[mesh.faces].any(axis=1))
    normals, corners, areas = np.sign(x + 1j * y)[faces], mesh.faces[faces], mesh.area_faces[faces]
    aside = np.abs(np.sin(np.angle(places[corners] / normals[:, None]))).max(axis=1)
    is_left = aside > np.sin(np.radians(_FLAT_DEGREES))
    for _ in range(min(_MOST_FLATS, is_left.sum())):
        largest = (areas * is_left).argmax()
        distances = (places[corners] / normals[largest]).real
        is_in_plane = (np.abs(distances - distances[largest].mean()) < IN_PLANE).all(axis=1)
        if is_left[largest] and areas[is_in_plane].sum() > _SMALLEST_FLAT:
            vertices = np.unique(corners[is_in_plane])
            yield normals[largest], vertices[moves[vertices]]
        is_left[is_in_plane] = is_left[largest] = False
