"""Triangle meshes. A mesh is a read-only `trimesh.Trimesh`, and becomes a manifold3d solid for booleans."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from weakref import WeakValueDictionary

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64, OpType
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.engine.cache import cached
from stammtisch.measuring import budget

if TYPE_CHECKING:
    import trimesh

    Mesh = trimesh.Trimesh
else:
    # Plans name the type in annotations, and must not wait for trimesh to load.
    trimesh, Mesh = LazyModule("trimesh"), Any

# Each part's mesh, followed by its inlay's if it has one. Each body prints with the next extruder.
Bodies = Mapping[str, Sequence[Mesh]]

# The cache's estimate of the memory that a solid takes, or a mesh with all that trimesh derives from it.
BYTES_PER_TRIANGLE = 600
_BOOLEANS_TO_UNITE_SHELLS = 8
_STEPS_PER_SHELL = 10

_interned: WeakValueDictionary[bytes, Mesh] = WeakValueDictionary()


class MeshArrays(NamedTuple):
    """A mesh as bare arrays, so that a worker can make and send one without loading trimesh."""

    vertices: Array
    faces: Integers

    @property
    def is_closed(self) -> bool:
        try:
            _make_manifold(self.vertices, self.faces)
        except ManifoldError:
            return False
        return True


def weld(triangles: NDArray[Any]) -> MeshArrays:
    """Merge corners at the STL's precision, and sort the triangles, so that a shape gives the same bytes."""
    corners = triangles.reshape(-1, 3).astype(np.float32) + np.float32(0)
    order = np.lexsort(corners.T)
    is_new = np.ones(len(corners), dtype=bool)
    is_new[1:] = (corners[order[1:]] != corners[order[:-1]]).any(axis=1)
    indices = np.empty(len(corners), dtype=np.int64)
    indices[order] = np.cumsum(is_new) - 1
    faces = indices.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    return MeshArrays(corners[order[is_new]].astype(np.float64), faces[np.lexsort(faces.T)])


def make_mesh(vertices: NDArray[Any], faces: NDArray[Any]) -> Mesh:
    """Return a mesh of exactly these triangles. It is read-only, because measurements of it are cached."""
    mesh = trimesh.Trimesh(np.array(vertices), np.array(faces), process=False)
    mesh.mutable = False
    return mesh


def interned_mesh(arrays: MeshArrays) -> Mesh:
    """Return the one mesh with these triangles, so that a part and its STL file share their measurements."""
    content = hashlib.sha256(arrays.vertices.tobytes() + arrays.faces.tobytes()).digest()
    return _interned.setdefault(content, make_mesh(*arrays))


def as_mesh(solid: Manifold) -> Mesh:
    arrays = solid.to_mesh64()
    return make_mesh(arrays.vert_properties[:, :3], arrays.tri_verts)


@cached(size=lambda solid: BYTES_PER_TRIANGLE * solid.num_tri())
def as_solid(mesh: Mesh) -> Manifold:
    """Return a mesh as a solid for booleans. It must be watertight."""
    return _make_manifold(mesh.vertices, mesh.faces)


def _make_manifold(vertices: Array, faces: Integers) -> Manifold:
    return Manifold(Mesh64(np.array(vertices, order="C"), np.array(faces, dtype=np.uint64, order="C")))


def without_inlays(meshes: Bodies) -> dict[str, Mesh]:
    return {name: bodies[0] for name, bodies in meshes.items()}


def radius_from_above(mesh: Mesh) -> float:
    """Return how far a mesh reaches from the centre of its bounding box, seen from above."""
    return float(np.linalg.norm(mesh.vertices[:, :2] - mesh.bounds.mean(axis=0)[:2], axis=1).max())


def is_solid(mesh: Mesh) -> bool:
    """Say whether a mesh is watertight, with all of its triangles facing outwards."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return bool(mesh.is_volume)


def component_labels(pairs: Integers, count: int) -> Integers:
    """Label `count` items, so that those which the pairs join have one label."""
    return np.asarray(trimesh.graph.connected_component_labels(pairs, count))  # type: ignore[no-untyped-call]


@cached()
def count_shells(mesh: Mesh) -> int:
    """Count a mesh's separate surfaces. Two closed ones that touch in a point count as two."""
    if not mesh.is_watertight:
        return int(mesh.body_count)
    return int(component_labels(mesh.face_adjacency, len(mesh.faces)).max()) + 1


def unite_shells(mesh: Mesh) -> Mesh:
    """Unite a mesh's shells, as a slicer does. Some editors export added text as shells inside the part."""
    if not is_solid(mesh) or count_shells(mesh) == 1:
        return mesh
    triangles = _BOOLEANS_TO_UNITE_SHELLS * len(mesh.faces)
    budget.spend(triangles=triangles, steps=_STEPS_PER_SHELL * count_shells(mesh))
    shells = as_solid(mesh).decompose()
    body = Manifold.batch_boolean([shell for shell in shells if shell.volume() > 0], OpType.Add)
    for cavity in (as_mesh(shell) for shell in shells if shell.volume() < 0):
        body -= _make_manifold(cavity.vertices, cavity.faces[:, ::-1])
    return mesh if body.is_empty() else as_mesh(body)


class Placed(NamedTuple):
    """A mesh with its position. It can be a cache key, so a rebuild measures only what changed."""

    mesh: Mesh
    rows: tuple[tuple[float, ...], ...]

    @classmethod
    def at(cls, mesh: Mesh, matrix: Array) -> Self:
        budget.spend()
        return cls(mesh, tuple(map(tuple, matrix.round(9).tolist())))

    @property
    def matrix(self) -> Array:
        return np.array(self.rows)

    @property
    def bed_height(self) -> float:
        """The z of the face that the mesh was printed on."""
        return float(frames.apply(self.matrix, (0, 0, self.mesh.bounds[0, 2]))[2])

    @property
    def solid(self) -> Manifold:
        budget.spend(triangles=len(self.mesh.faces))
        return as_solid(self.mesh).transform(self.matrix[:3])

    @property
    def bounds(self) -> Array:
        """A bounding box, which is tight unless the mesh is tilted."""
        return frames.bounds_of_points(frames.apply(self.matrix, _bounding_box_corners(self.mesh)))


@cached()
def _bounding_box_corners(mesh: Mesh) -> Array:
    return frames.corners_of(mesh.bounds)
