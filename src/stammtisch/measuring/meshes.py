"""A triangle mesh exactly as its STL file holds it."""

import hashlib
import weakref
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from manifold3d import Manifold, Mesh64
from numpy.typing import NDArray

from stammtisch.base.frames import Array, box_round, corners_of
from stammtisch.base.memo import Kept, Memo

_MOST_KEPT = 256
STL_HEADER_BYTES = 80
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Array
    faces: NDArray[np.int64]

    @classmethod
    def from_triangles(cls, triangles: NDArray[Any]) -> Self:
        """Weld at the STL's precision, and sort, so that the same shape always gives the same bytes."""
        corners = triangles.reshape(-1, 3).astype(np.float32) + np.float32(0)
        order = np.lexsort(corners.T)
        is_new = np.ones(len(corners), dtype=bool)
        is_new[1:] = (corners[order[1:]] != corners[order[:-1]]).any(axis=1)
        indices = np.empty(len(corners), dtype=np.int64)
        indices[order] = np.cumsum(is_new) - 1
        faces = indices.reshape(-1, 3)
        faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
        faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
        return cls(corners[order[is_new]].astype(np.float64), faces[np.lexsort(faces.T)])

    def __reduce__(self) -> tuple[type[Self], tuple[Array, NDArray[np.int64]]]:
        """What was worked out from it stays behind."""
        return type(self), (self.vertices, self.faces)

    @classmethod
    def from_solid(cls, solid: Manifold) -> Self:
        mesh = solid.to_mesh64()
        return cls(np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, dtype=np.int64))

    @cached_property
    def triangles(self) -> Array:
        return self.vertices[self.faces]

    @cached_property
    def _doubled_areas(self) -> Array:
        a, b, c = self.triangles.transpose(1, 0, 2)
        return np.cross(b - a, c - a)

    @cached_property
    def areas(self) -> Array:
        return np.asarray(np.linalg.norm(self._doubled_areas, axis=1) / 2)

    @cached_property
    def normals(self) -> Array:
        return self._doubled_areas / np.maximum(2 * self.areas, 1e-30)[:, None]

    @cached_property
    def bounds(self) -> Array:
        return box_round(self.vertices)

    @cached_property
    def radius(self) -> float:
        """How far it reaches from the middle of its bounds, seen from above."""
        return float(np.linalg.norm(self.vertices[:, :2] - self.bounds.mean(axis=0)[:2], axis=1).max())

    @cached_property
    def corners(self) -> Array:
        """The eight corners of its bounding box."""
        return corners_of(self.bounds)

    @cached_property
    def is_closed(self) -> bool:
        """Has each edge two triangles, which run along it in opposite ways?"""
        starts, ends = self.faces.ravel(), np.roll(self.faces, -1, axis=1).ravel()
        forwards = np.sort(starts * len(self.vertices) + ends)
        backwards = np.sort(ends * len(self.vertices) + starts)
        return bool(np.array_equal(forwards, backwards) and np.diff(forwards).all())

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.vertices.tobytes() + self.faces.tobytes()).digest()

    @property
    def solid(self) -> Manifold:
        """The mesh for booleans. It must be watertight."""
        return self.kept(Manifold, self._as_solid)

    def _as_solid(self) -> Manifold:
        return Manifold(Mesh64(np.ascontiguousarray(self.vertices), self.faces.astype(np.uint64)))

    def kept(self, key: Hashable, work_out: Callable[[], Kept]) -> Kept:
        return self._kept.recall(key, work_out)

    @cached_property
    def _kept(self) -> Memo:
        kept = Memo(_MOST_KEPT)
        weakref.finalize(self, kept.clear)  # At exit too, or manifold3d reports its solids as a leak.
        return kept

    @cached_property
    def stl(self) -> bytes:
        records = np.zeros(len(self.faces), dtype=STL_TRIANGLE)
        records["normal"] = self.normals
        records["corners"] = self.triangles
        header = b"Stammtisch, millimetres".ljust(STL_HEADER_BYTES)
        return header + len(records).to_bytes(4, "little") + records.tobytes()


# By part: its mesh, followed by its inlay's if it has one. Each prints with the next extruder.
Bodies = Mapping[str, Sequence[Mesh]]


def without_inlays(meshes: Bodies) -> dict[str, Mesh]:
    return {name: bodies[0] for name, bodies in meshes.items()}
