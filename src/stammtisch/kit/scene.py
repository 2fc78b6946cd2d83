"""A kit's meshes, put where kit.json says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.volumes import local_mesh
from stammtisch.measuring import budget, queries
from stammtisch.measuring.meshes import Mesh
from stammtisch.measuring.queries import TOUCH, Overlap

_ENOUGH_COLLISIONS = 20


class Placed(NamedTuple):
    """A mesh in a place. It can be a cache's key, so a rebuild measures only what changed."""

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
        """The z of the face that it was printed on."""
        return float(frames.apply(self.matrix, (0, 0, self.mesh.bounds[0, 2]))[2])

    @property
    def solid(self) -> Manifold:
        budget.spend(triangles=len(self.mesh.faces))
        return queries.moved(self.mesh.solid, self.matrix)

    @property
    def bounds(self) -> Array:
        """A box that holds it. It is tight unless the mesh is tilted."""
        return frames.box_round(frames.apply(self.matrix, self.mesh.corners))


class Scene:
    def __init__(self, manifest: Manifest, meshes: Mapping[str, Mesh]) -> None:
        bodies = len(manifest.assembly) + len(manifest.bought)
        budget.spend(rays=bodies * (1 + len(manifest.poses)) / 10, steps=len(manifest.bought))
        self.manifest = manifest
        self.meshes = meshes
        self._parts = {copy.id: copy.part for copy in manifest.assembly}
        self._bodies = {copy.id: meshes[copy.part] for copy in manifest.assembly}
        self._bodies |= {item.id: local_mesh(item) for item in manifest.bought}
        self._poses = {pose: manifest.matrices(pose) for pose in (None, *manifest.poses)}

    @property
    def ids(self) -> list[str]:
        return list(self._bodies)

    def part(self, copy_id: str) -> PartEntry:
        return self.manifest.part(self._parts[copy_id])

    def mesh(self, body_id: str) -> Mesh:
        return self._bodies[body_id]

    def matrix(self, body_id: str, pose: str | None) -> Array:
        return self._poses[pose or None][body_id]

    def placed(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Placed:
        """The body in the assembly's coordinates, or in those of the frame `seen_from`."""
        matrix = self.matrix(body_id, pose)
        return Placed.at(
            self.mesh(body_id), matrix if seen_from is None else frames.inverse(seen_from) @ matrix
        )

    def solid(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Manifold:
        return self.placed(body_id, pose, seen_from).solid

    def bounds(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Array:
        return self.placed(body_id, pose, seen_from).bounds

    def stored_bounds(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Array:
        """A box that held the body as it was built, whatever has become of its file."""
        if body_id not in self._parts:
            return self.bounds(body_id, pose, seen_from)
        corners = frames.corners_of(self.part(body_id).bounds)
        return frames.box_round(frames.apply(self.placed(body_id, pose, seen_from).matrix, corners))

    def near_pairs(
        self, firsts: Sequence[str], seconds: Sequence[str], pose: str | None
    ) -> Iterator[tuple[str, str]]:
        """Each pair of different bodies whose boxes meet, once."""
        boxes = np.array([self.bounds(name, pose) for name in seconds])
        done = set()
        for first in firsts:
            done.add(first)
            is_near = which_boxes_meet(self.bounds(first, pose), boxes)
            budget.spend(points=len(seconds))
            for second in (seconds[index] for index in np.flatnonzero(is_near).tolist()):
                if second != first and not (second in done and first in seconds):
                    yield first, second

    def worst_overlap(self, pairs: Iterable[tuple[str, str]], pose: str | None) -> tuple[Overlap, str, str]:
        """The deepest overlap among these pairs, and the pair that has it. A few collisions say enough."""
        worst, collisions = (Overlap(), "", ""), 0
        for first, second in pairs:
            first_matrix = self.matrix(first, pose)
            depth, centre = _overlap(self.mesh(first), self.placed(second, pose, seen_from=first_matrix))
            found = Overlap(depth, frames.triple(frames.apply(first_matrix, centre)))
            worst = max(worst, (found, first, second))
            collisions += found.collides
            if collisions == _ENOUGH_COLLISIONS:
                break
        return worst


def boxes_meet(first: Array, second: Array) -> bool:
    return bool(which_boxes_meet(first, second))


def which_boxes_meet(box: Array, others: Array) -> NDArray[np.bool_]:
    shared_sides = np.minimum(box[1], others[..., 1, :]) - np.maximum(box[0], others[..., 0, :])
    return np.asarray(shared_sides.min(axis=-1) > TOUCH / 2)


@kept_with_mesh
def _overlap(first: Mesh, second: Placed) -> Overlap:
    """Poses, checks and rebuilds ask about the same pair again and again."""
    return queries.overlap(first.solid, second.solid)
