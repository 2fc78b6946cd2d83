"""Merge placed bodies into one triangle mesh, with colours and smoothed normals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body
from stammtisch.drawing.photo.lighting import to_light
from stammtisch.drawing.photo.vectors import Float32s, dot, float32s, normalised
from stammtisch.kit.colours import as_plastic
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.rules import MESH_TOLERANCE

# Even the tightest curve is meshed in smaller steps than this.
_CREASE = np.cos(np.radians(30))
# On a circle of any size, a chord ends eight chord errors off the line of the one before. The rest is room
# for uneven meshes. A designed facet, 3 mm wide and tilted by 10°, ends 0.5 mm off.
_MOST_DEPARTURE = 20 * MESH_TOLERANCE


@dataclass(frozen=True)
class Surfaces:
    """All bodies as one mesh. `colours` are per triangle, in linear light."""

    vertices: Array
    faces: Integers
    normals: Array
    areas: Array
    corner_normals: Float32s
    colours: Float32s

    @classmethod
    def of(cls, bodies: Sequence[Body]) -> Self:
        vertices, faces, normals, areas, smoothed, colours = [], [], [], [], [], []
        first_vertex = 0
        meshes = {id(body.mesh): body.mesh for body in bodies}
        normals_of = {key: corner_normals(mesh) for key, mesh in meshes.items()}
        for body in bodies:
            mesh, turn = body.mesh, body.matrix[:3, :3].T
            vertices.append(frames.apply(body.matrix, mesh.vertices))
            faces.append(mesh.faces + first_vertex)
            normals.append(mesh.face_normals @ turn)
            areas.append(mesh.area_faces)
            smoothed.append((normals_of[id(mesh)].reshape(-1, 3) @ float32s(turn)).reshape(-1, 3, 3))
            colours.append(np.tile(to_light(as_plastic(body.colour)), (len(mesh.faces), 1)))
            first_vertex += len(mesh.vertices)
        return cls(*map(np.concatenate, (vertices, faces, normals, areas, smoothed, colours)))

    @cached_property
    def bounds(self) -> Array:
        return frames.bounds_of_points(self.vertices)


def corner_normals(mesh: Mesh) -> Float32s:
    """Return smoothed normals by triangle, corner and axis. Designed edges stay sharp."""
    # Corners are numbered three to a triangle. Each one's edge leads to the next corner.
    normals = float32s(mesh.face_normals.T).repeat(3, axis=1)
    points = float32s(mesh.vertices.T).take(mesh.faces.ravel(), axis=1)
    corners = np.arange(mesh.faces.size)
    following, preceding = (np.roll(corners.reshape(-1, 3), step, axis=1).ravel() for step in (-1, 1))
    ahead, behind = (points.take(other, axis=1) - points for other in (following, preceding))

    twins, has_twin = _twin_edges(mesh)
    neighbours = normals.take(twins, axis=1)
    is_close = np.abs(dot(behind, neighbours)) < _MOST_DEPARTURE
    # Both sides must agree, so that a wide face stays flat beside a fillet.
    is_smooth = has_twin & is_close & is_close[twins] & (dot(normals, neighbours) > _CREASE)
    most_at_a_vertex = int(np.bincount(mesh.faces.ravel()).max())
    fans = _fan_labels(np.where(is_smooth, following[twins], corners), most_at_a_vertex)

    # Weighted by its angle, a face counts the same however it was cut into triangles.
    angles = np.arccos(dot(normalised(ahead), normalised(behind)).clip(-1, 1))
    sums = float32s([np.bincount(fans, axis * angles)[fans] for axis in normals])
    return float32s(normalised(sums).T.reshape(-1, 3, 3))


def _twin_edges(mesh: Mesh) -> tuple[Integers, NDArray[np.bool_]]:
    """Return, for each half-edge, the one that runs the other way, and whether there is one."""
    starts, ends = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    forwards, backwards = starts * len(mesh.vertices) + ends, ends * len(mesh.vertices) + starts
    order = forwards.argsort(kind="stable")
    twins = order.take(np.searchsorted(forwards[order], backwards), mode="clip")
    return twins, forwards[twins] == backwards


def _fan_labels(onward: Integers, longest: int) -> Integers:
    """Label the corners so that those of one smooth fan round a vertex share a number.

    `onward` is the next corner round the vertex, or the corner itself at a crease.
    """
    lowest = np.arange(len(onward))
    # Each round looks twice as far, until every corner has reached a crease or seen its whole ring.
    for _ in range(longest.bit_length()):
        lowest = np.minimum(lowest, lowest[onward])
        onward = onward[onward]
    return lowest[onward]
