"""A kit's meshes, placed where kit.json says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size
from stammtisch.engine.cache import cached
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import Volume
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, Placed, as_mesh, as_solid
from stammtisch.measuring.queries import Overlap, which_boxes_meet

_ENOUGH_COLLISIONS = 20
_CYLINDER_SIDES = 48


class Scene:
    """The bodies of a kit, printed or bought, by id and in any pose."""

    def __init__(self, manifest: Manifest, meshes: Mapping[str, Mesh]) -> None:
        self.manifest = manifest
        self.meshes = meshes
        self._parts = {copy.id: copy.part for copy in manifest.assembly}
        self._bodies = {copy.id: meshes[copy.part] for copy in manifest.assembly}
        self._bodies |= {item.id: local_mesh(item) for item in manifest.bought}
        self._matrices = manifest.matrices()

    @property
    def ids(self) -> list[str]:
        return list(self._bodies)

    def part(self, copy_id: str) -> PartEntry:
        return self.manifest.part(self._parts[copy_id])

    def mesh(self, body_id: str) -> Mesh:
        return self._bodies[body_id]

    def matrix(self, body_id: str, pose: str | None) -> Array:
        return self.manifest.poses.get(pose or "", {}).get(body_id, self._matrices[body_id])

    def placed(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Placed:
        """Return a body in the assembly's coordinates, or in those of the frame `seen_from`."""
        matrix = self.matrix(body_id, pose)
        if seen_from is not None:
            matrix = frames.inverse(seen_from) @ matrix
        return Placed.at(self.mesh(body_id), matrix)

    def solid(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Manifold:
        return self.placed(body_id, pose, seen_from).solid

    def bounds(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Array:
        return self.placed(body_id, pose, seen_from).bounds

    def stored_bounds(self, body_id: str, pose: str | None, seen_from: Array | None = None) -> Array:
        """Return a body's bounding box as it was built, even if its file was edited since."""
        if body_id not in self._parts:
            return self.bounds(body_id, pose, seen_from)
        corners = frames.corners_of(self.part(body_id).bounds)
        return frames.bounds_of_points(frames.apply(self.placed(body_id, pose, seen_from).matrix, corners))

    def near_pairs(
        self, firsts: Sequence[str], seconds: Sequence[str], pose: str | None
    ) -> Iterator[tuple[str, str]]:
        """Yield each pair of different bodies whose bounding boxes overlap, once."""
        boxes = np.array([self.bounds(name, pose) for name in seconds])
        done = set()
        for first in firsts:
            done.add(first)
            is_near = which_boxes_meet(self.bounds(first, pose), boxes)
            for second in (seconds[index] for index in np.flatnonzero(is_near).tolist()):
                if second != first and not (second in done and first in seconds):
                    yield first, second

    def worst_overlap(self, pairs: Iterable[tuple[str, str]], pose: str | None) -> tuple[Overlap, str, str]:
        """Return the deepest overlap among these pairs, and its pair. Stop early if many collide."""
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


@cached()
def _overlap(first: Mesh, second: Placed) -> Overlap:
    """Return a pair's overlap. It is cached, as poses, checks and rebuilds ask for the same pair."""
    return queries.overlap(as_solid(first), second.solid)


def local_mesh(volume: Volume) -> Mesh:
    """Return the mesh of a box or a cylinder, before its matrix is applied."""
    return _mesh_of_shape(volume.shape, volume.size)


@cached()
def _mesh_of_shape(shape: str, size: Size) -> Mesh:
    if shape == "box":
        return as_mesh(Manifold.cube(size, True))
    diameter, _, height = size
    return as_mesh(Manifold.cylinder(height, diameter / 2, diameter / 2, _CYLINDER_SIDES, True))
