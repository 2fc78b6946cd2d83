"""Small repairs and edits of a mesh's triangles, which keep a watertight mesh so."""

from collections import defaultdict

import numpy as np
from manifold3d import triangulate
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.measuring.meshes import Mesh, MeshArrays, component_labels, make_mesh

# A vertex lies in a plane if it is this near. An STL's coordinates are rounded by up to a tenth of it.
IN_PLANE = 5e-4
_PARALLEL = 0.9999


def facing_outwards(mesh: Mesh) -> Mesh:
    """Return the mesh with stray triangles turned like their neighbours, and not inside out as a whole."""
    faces, count = np.array(mesh.faces), len(mesh.faces)
    pairs, starts = mesh.face_adjacency, mesh.face_adjacency_edges[:, :1, None]
    # Neighbours that face the same way run along their edge in opposite directions.
    following = np.roll(faces, -1, axis=1)[pairs][faces[pairs] == starts].reshape(-1, 2)
    is_forwards = following == mesh.face_adjacency_edges[:, 1:]
    disagree = is_forwards[:, 0] == is_forwards[:, 1]
    if disagree.any():
        # Each triangle has a node for either way round. The way that more of the area has already wins.
        links = pairs + np.outer(disagree, (0, count))
        labels = component_labels(np.vstack([links, (links + count) % (2 * count)]), 2 * count)
        areas = np.bincount(labels[:count], mesh.area_faces, 2 * count)
        is_stray = areas[labels[:count]] + 1e-9 * (labels[:count] < labels[count:]) < areas[labels[count:]]
        faces[is_stray] = faces[is_stray, ::-1]
    a, b, c = (mesh.vertices - mesh.centroid)[faces].transpose(1, 0, 2)
    if is_inside_out := (a * np.cross(b, c)).sum() < 0:
        faces = faces[:, ::-1]
    return make_mesh(mesh.vertices, faces) if disagree.any() or is_inside_out else mesh


def _edges_of(faces: Integers) -> Integers:
    """Return the three edges of each triangle, each as its start and its end."""
    return np.stack([faces, np.roll(faces, -1, axis=1)], axis=-1)


def split_at_level(mesh: MeshArrays, heights: Array, chosen: NDArray[np.bool_]) -> MeshArrays:
    """Add a vertex where each edge with a chosen end passes height 0. Earlier vertices keep their indices."""
    vertices, faces = mesh
    edges = np.sort(_edges_of(faces).reshape(-1, 2), axis=1)
    passes = (heights[edges].min(axis=1) < -IN_PLANE) & (heights[edges].max(axis=1) > IN_PLANE)
    starts, ends = np.unique(edges[passes & chosen[edges].any(axis=1)], axis=0).T
    shares = (heights[starts] / (heights[starts] - heights[ends]))[:, None]
    added = vertices[starts] * (1 - shares) + vertices[ends] * shares
    count = len(vertices) + len(added)
    keys = np.append(starts * count + ends, count**2)
    # A level passes through at most two sides of a triangle.
    for _ in range(2):
        sides = np.sort(_edges_of(faces), axis=2) @ (count, 1)
        places = np.searchsorted(keys, sides)
        is_split = keys[places] == sides
        rows = np.flatnonzero(is_split.any(axis=1))
        side = is_split[rows].argmax(axis=1)
        a, b, c = (faces[rows, (side + step) % 3] for step in range(3))
        middle = len(vertices) + places[rows, side]
        halves = np.column_stack([a, middle, c]), np.column_stack([middle, b, c])
        faces = np.vstack([np.delete(faces, rows, axis=0), *halves])
    return MeshArrays(np.vstack([vertices, added]), faces)


def without_flipped_faces(before: Mesh, after: Mesh) -> Mesh:
    """Triangulate each flat face anew in which a triangle was turned over when the vertices were moved."""
    faces, is_replaced, new = np.array(before.faces), np.zeros(len(before.faces), bool), []
    is_folded = (before.face_normals * after.face_normals).sum(axis=1) < -_PARALLEL
    while is_folded.any():
        largest = int((before.area_faces * is_folded).argmax())
        plane = frames.frame(before.triangles[largest, 0], before.face_normals[largest])
        points = frames.apply(frames.inverse(plane), after.vertices)
        is_flat = (np.abs(points[faces, 2]) < IN_PLANE).all(axis=1) & (
            before.face_normals @ plane[:3, 2] >= 0
        )
        is_folded[is_flat] = is_folded[largest] = False
        loops = _outlines(faces[is_flat & ~is_replaced])
        triangles = triangulate([points[loop, :2] for loop in loops]) if loops else []
        # If the count differs, the outlines cross each other, and the old triangles at least close the mesh.
        if len(triangles) and len(triangles) <= is_flat.sum():
            new.append(np.concatenate(loops)[triangles])
            is_replaced |= is_flat
    return make_mesh(after.vertices, np.vstack([faces[~is_replaced], *new])) if new else after


def _outlines(faces: Integers) -> list[list[int]]:
    """Return the closed loops of vertices that surround these triangles."""
    edges = set(map(tuple, _edges_of(faces).reshape(-1, 2).tolist()))
    following = defaultdict(list)
    for start, end in sorted(edges):
        if (end, start) not in edges:
            following[start].append(end)
    loops = []
    for start in list(following):
        loop, at = [], start
        while following[at]:
            loop.append(at)
            at = following[at].pop()
        if at != start:
            return []
        loops += [loop] if loop else []
    return loops
