"""Cut a mesh along half planes through the z axis, and read radii off the cuts.

The mesh need not be watertight, and its shells may overlap.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh

# Shells that come this near to each other are one solid, as they are when printed.
_CLOSED_GAP = 0.04
_POINTS_PER_TRIANGLE = 10


class Crossings(NamedTuple):
    """Where level rays from the axis pass through a solid's surface, in order along each ray.

    `cells` numbers the rays by angle and then height, in a table of this `shape`. `outwards` is the radial
    part of the normal, and `faces` has the index of the triangle.
    """

    shape: tuple[int, int]
    cells: Integers
    radii: Array
    outwards: Array
    faces: Integers

    def nearest(self, radius: float, reach: float, facing: int) -> Integers:
        """Return each ray's crossing nearest to a radius, or -1 if there is none within reach.

        Only surfaces count that face away from the axis (1) or towards it (-1).
        """
        distances = np.abs(self.radii - radius)
        found = np.flatnonzero((self.outwards * facing > 0) & (distances < reach))
        found = found[np.argsort(-distances[found])]
        table = np.full(self.shape, -1)
        table.flat[self.cells[found]] = found  # Of several in one cell, the last is kept.
        return table

    def radii_at(self, table: Integers) -> Array:
        """Return the radii of a table of crossings, with NaN where there is none."""
        return np.append(self.radii, np.nan)[table]


@dataclass(frozen=True)
class AxialSections:
    """The segments of the cuts. Each has two `ends` as radius and height, and an index among the `angles`."""

    angles: Array
    at_angle: Integers
    ends: Array
    outwards: Array
    faces: Integers

    @classmethod
    def cut(cls, mesh: Mesh, frame: Array, count: int, radius: float, heights: tuple[float, float]) -> Self:
        """Cut at `count` angles round a frame's z axis. What is outside this cylinder may be left out."""
        budget.spend(points=_POINTS_PER_TRIANGLE * len(mesh.faces))
        vertices = frames.apply(frames.inverse(frame), mesh.vertices)
        angles = (np.arange(count) + 0.5) * 2 * np.pi / count
        steps = np.arctan2(vertices[:, 1], vertices[:, 0]) * count / (2 * np.pi) - 0.5
        box = (-radius, -radius, heights[0]), (radius, radius, heights[1])
        faces = np.flatnonzero(_may_be_cut(vertices, np.ceil(steps), mesh.faces, *box))
        owners, at_angle = _angles_spanned(steps[mesh.faces[faces]], count)
        budget.spend(points=_POINTS_PER_TRIANGLE * len(owners))
        faces, outwards = faces[owners], np.exp(1j * angles[at_angle])
        corners = vertices[mesh.faces[faces]]
        # The real part is the radius within the half plane, and the imaginary part the distance from it.
        turned = (corners[..., 0] + 1j * corners[..., 1]) / outwards[:, None]
        is_cut = (turned.imag < 0) != np.roll(turned.imag < 0, -1, axis=1)
        rows, starts = np.nonzero(is_cut)
        in_plane, stops = np.stack([turned.real, corners[..., 2]], axis=-1), (starts + 1) % 3
        before, after = turned.imag[rows, starts], turned.imag[rows, stops]
        shares = (before / (before - after))[:, None]
        ends = (in_plane[rows, starts] * (1 - shares) + in_plane[rows, stops] * shares).reshape(-1, 2, 2)
        kept = rows[::2]
        a, b, c = corners[kept].transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
        radial = ((normals[:, 0] + 1j * normals[:, 1]) / outwards[kept]).real
        return cls(angles, at_angle[kept], ends, radial, faces[kept])

    def crossings(self, heights: Array) -> Crossings:
        """Return the crossings at these rising heights, without those of a shell inside another."""
        first, last = np.searchsorted(heights, np.sort(self.ends[..., 1], axis=1)).T
        budget.spend(points=_POINTS_PER_TRIANGLE * float((last - first).sum()))
        segments = np.repeat(np.arange(len(first)), last - first)
        levels = first[segments] + places_in_runs(last - first)
        (r0, z0), (r1, z1) = self.ends[segments].transpose(1, 2, 0)
        radii, facing = r0 + (r1 - r0) * (heights[levels] - z0) / (z1 - z0), np.sign(self.outwards[segments])
        cells = self.at_angle[segments] * len(heights) + levels
        order = np.lexsort((radii + facing * _CLOSED_GAP / 2, cells))
        order = order[radii[order] > 0]
        # Of two exits in a row the first is inside a solid, and of two entries the second.
        repeats = (np.diff(cells[order]) == 0) & (np.diff(facing[order]) == 0)
        # A ray with more exits than entries starts inside a solid, as if it had just entered one.
        starts_inside = (np.bincount(cells[order], facing[order]) > 0)[cells[order]]
        follows_an_entry = np.where(
            np.diff(cells[order], prepend=-1), starts_inside, np.append(False, repeats)
        )
        order = order[~np.where(facing[order] > 0, np.append(repeats, False), follows_an_entry)]
        shape, owners = (len(self.angles), len(heights)), segments[order]
        return Crossings(shape, cells[order], radii[order], self.outwards[owners], self.faces[owners])

    def free_run(self, radius: float, height: float, direction: int) -> float:
        """Return how far a ring of this radius can move along z before a third of it has met the mesh."""
        (r0, z0), (r1, z1) = self.ends.transpose(1, 2, 0)
        met = np.flatnonzero((r0 < radius) != (r1 < radius))
        ways = direction * (z0[met] + (z1 - z0)[met] * (radius - r0[met]) / (r1 - r0)[met] - height)
        runs = np.full(len(self.angles), np.inf)
        np.minimum.at(runs, self.at_angle[met][ways > 0], ways[ways > 0])
        return float(np.sort(runs)[len(runs) // 3])


def _may_be_cut(
    vertices: Array, sectors: Array, faces: Integers, low: frames.Vector, high: frames.Vector
) -> NDArray[np.bool_]:
    """Say which triangles lie neither within one sector between two cuts, nor beyond one side of a box."""
    beyond = np.packbits(np.hstack([vertices < low, vertices > high]), axis=1)[:, 0]
    a, b, c = np.asarray(faces).T
    return np.asarray(
        (beyond[a] & beyond[b] & beyond[c] == 0) & ((sectors[a] != sectors[b]) | (sectors[a] != sectors[c]))
    )


def _angles_spanned(steps: Array, count: int) -> tuple[Integers, Integers]:
    """Return the index of a triangle and of an angle, for each half plane that passes through a triangle.

    `steps` has the angle of each triangle's corners, in steps from the first half plane.
    """
    steps = steps[:, :1] + (steps - steps[:, :1] + count / 2) % count - count / 2
    first, last = (np.ceil(each).astype(np.int64) for each in (steps.min(axis=1), steps.max(axis=1)))
    surrounds_the_axis = np.ptp(steps, axis=1) >= count / 2
    lengths = np.where(surrounds_the_axis, count, last - first)
    owners = np.repeat(np.arange(len(steps)), lengths)
    return owners, (first[owners] + places_in_runs(lengths)) % count
