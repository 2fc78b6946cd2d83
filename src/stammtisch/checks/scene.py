"""A kit's meshes, put where kit.json says."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

import numpy as np
from manifold3d import Manifold

from stammtisch.checks import probes
from stammtisch.checks.probes import TOUCH, Overlap
from stammtisch.core import frames
from stammtisch.core.frames import Array
from stammtisch.core.manifest import Manifest, PartEntry
from stammtisch.core.memo import remembered
from stammtisch.core.mesh import Mesh
from stammtisch.core.volumes import local_mesh


class Placed(NamedTuple):
    """A mesh in a place. It can be a cache's key, so a rebuild measures only what changed."""

    mesh: Mesh
    rows: tuple[tuple[float, ...], ...]

    @classmethod
    def at(cls, mesh: Mesh, matrix: Array) -> Self:
        return cls(mesh, tuple(map(tuple, matrix.round(9).tolist())))

    @property
    def matrix(self) -> Array:
        return np.array(self.rows)

    @property
    def solid(self) -> Manifold:
        return probes.moved(self.mesh.solid, self.matrix)

    @property
    def bounds(self) -> Array:
        """A box that holds it. It is tight unless the mesh is tilted."""
        corners = frames.apply(self.matrix, self.mesh.corners)
        return np.array([corners.min(axis=0), corners.max(axis=0)])


class Scene:
    def __init__(self, manifest: Manifest, meshes: Mapping[str, Mesh]) -> None:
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

    def worst_overlap(self, pairs: Iterable[tuple[str, str]], pose: str | None) -> tuple[Overlap, str, str]:
        """The deepest overlap among these pairs of bodies, and the pair that has it."""
        boxes = {body_id: self.bounds(body_id, pose) for body_id in self._bodies}
        worst = (Overlap(), "", "")
        for first, second in pairs:
            if boxes_meet(boxes[first], boxes[second]):
                first_matrix = self.matrix(first, pose)
                depth, centre = _overlap(self.mesh(first), self.placed(second, pose, seen_from=first_matrix))
                worst = max(
                    worst, (Overlap(depth, frames.triple(frames.apply(first_matrix, centre))), first, second)
                )
        return worst


def boxes_meet(first: Array, second: Array) -> bool:
    return bool((np.minimum(first[1], second[1]) - np.maximum(first[0], second[0]) > TOUCH / 2).all())


@remembered
def _overlap(first: Mesh, second: Placed) -> Overlap:
    """Poses, checks and rebuilds ask about the same pair again and again."""
    return probes.overlap(first.solid, second.solid)
