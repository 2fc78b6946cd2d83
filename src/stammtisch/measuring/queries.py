"""Measurements on solids that several checks share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array, Vector
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh

# Faces that touch by design cut each other by up to the mesh tolerance.
TOUCH = 0.012
SHIFT_RESOLUTION = 0.04
FINE_RESOLUTION = 0.01
FURTHEST_SHIFT = 2.0
_ROUNDING = 0.001
_LEAST_VOLUME = 0.005
_MOST_SAMPLES = 2_000_000
# A triangle that a boolean makes takes so many times as long as one that it passes over.
_COST_OF_A_CUT = 20


class Overlap(NamedTuple):
    depth: float = 0.0
    centre: tuple[float, float, float] = frames.ORIGIN

    @property
    def collides(self) -> bool:
        return self.depth > TOUCH


def overlap(first: Manifold, second: Manifold) -> Overlap:
    """The mean thickness of the thickest piece that two solids share, and where it is.

    A volume would not do: a film over a whole thread can hold more than a peg that jams it.
    """
    depth, piece = _thickest_shared(first, second)
    if depth <= TOUCH:
        return Overlap(max(depth, 0))
    # The middle of a ring is not on the ring.
    middle, points = centre(piece), Mesh.from_solid(piece).vertices
    is_inside = piece.winding_number([middle])[0]
    return Overlap(
        depth,
        middle if is_inside else frames.triple(points[np.linalg.norm(points - middle, axis=1).argmin()]),
    )


def collides(first: Manifold, second: Manifold) -> bool:
    return _thickest_shared(first, second)[0] > TOUCH


def _thickest_shared(first: Manifold, second: Manifold) -> tuple[float, Manifold]:
    budget.spend(triangles=first.num_tri() + second.num_tri(), steps=2)
    shared = first ^ second
    depth, piece = _thickest_piece(shared)
    if depth > TOUCH or shared.volume() < _LEAST_VOLUME:
        return depth, piece
    # Rounding leaves a film between faces that touch. It would thin out a collision that it is joined to.
    precision = _ROUNDING / np.abs(bounds(shared)).max()
    return _thickest_piece(shared.with_precision(precision).remove_degenerates())


def _thickest_piece(shared: Manifold) -> tuple[float, Manifold]:
    budget.spend(triangles=_COST_OF_A_CUT * shared.num_tri(), steps=0)
    pieces = (piece for piece in shared.decompose() if piece.surface_area() > 0)
    depths = ((2 * piece.volume() / piece.surface_area(), piece) for piece in pieces)
    return max(depths, key=lambda each: each[0], default=(0, shared))


def gap(first: Manifold, second: Manifold, most: float) -> float:
    """The least distance between two solids, up to `most`."""
    budget.spend(triangles=_COST_OF_A_CUT * (first.num_tri() + second.num_tri()))
    return float(first.min_gap(second, most))


def moved(solid: Manifold, matrix: Array) -> Manifold:
    return solid.transform(matrix[:3])


def shifted(solid: Manifold, offset: Vector) -> Manifold:
    return solid.translate(frames.triple(offset))


def bounds(solid: Manifold) -> Array:
    return np.reshape(solid.bounding_box(), (2, 3))


def centre(solid: Manifold) -> tuple[float, float, float]:
    return frames.triple(bounds(solid).mean(axis=0))


def crop(solid: Manifold, low: Vector, high: Vector) -> Manifold:
    return crop_to_any(solid, [np.array([low, high])])


def crop_to_any(solid: Manifold, boxes: Iterable[Array]) -> Manifold:
    budget.spend(triangles=solid.num_tri(), steps=2)
    return solid ^ union(shifted(Manifold.cube(frames.triple(high - low)), low) for low, high in boxes)


def union(solids: Iterable[Manifold]) -> Manifold:
    return sum(solids, Manifold())


def free_way(is_blocked: Callable[[float], bool], limit: float, resolution: float) -> float:
    """How far a motion goes before it is blocked, to within `resolution`, and `limit` if it never is."""
    free, trial = 0.0, max(resolution, SHIFT_RESOLUTION)
    while not is_blocked(trial):
        if trial >= limit:
            return limit
        free, trial = trial, min(2 * trial, limit)
    while trial - free > resolution * 1.001:
        middle = (free + trial) / 2
        free, trial = (free, middle) if is_blocked(middle) else (middle, trial)
    return free


def free_shift(
    solid: Manifold, obstacle: Manifold, direction: Array, resolution: float = SHIFT_RESOLUTION
) -> float:
    return free_way(
        lambda shift: collides(shifted(solid, direction * shift), obstacle), FURTHEST_SHIFT, resolution
    )


def traced(solid: Manifold, angles: Array, heights: Array, start: float, end: float) -> Array:
    """For each angle and height, the radius at which a ray from the radius `start` first meets the solid."""
    budget.spend(rays=len(angles) * len(heights))
    radii = np.full((len(angles), len(heights)), float(end))
    levels = heights.tolist()
    for row, (x, y) in enumerate(zip(np.cos(angles).tolist(), np.sin(angles).tolist(), strict=True)):
        for column, z in enumerate(levels):
            if hits := solid.ray_cast((start * x, start * y, z), (end * x, end * y, z)):
                hit_x, hit_y, _ = hits[0].position
                radii[row, column] = hit_x * x + hit_y * y
    return radii


def spread_over(mesh: Mesh, count: int) -> tuple[Array, Array]:
    """The middles and normals of triangles, each as often as its share of the surface calls for."""
    chosen = np.searchsorted(mesh.areas.cumsum(), np.linspace(0, mesh.areas.sum(), count, endpoint=False))
    return mesh.triangles[chosen].mean(axis=1), mesh.normals[chosen]


def surface_samples(triangles: Array, spacing: float) -> tuple[Array, Integers]:
    """Points about `spacing` apart, at least one a triangle, with the index of each one's triangle."""
    edges = np.linalg.norm(np.roll(triangles, -1, axis=1) - triangles, axis=2)
    # Rows run from the shortest side to the opposite corner, so that a sliver takes a single one.
    order = (edges.argmin(axis=1)[:, None] + np.arange(3)) % 3
    a, b, tip = np.take_along_axis(triangles, order[:, :, None], axis=1).transpose(1, 0, 2)
    shortest, longest = edges.min(axis=1), edges.max(axis=1)
    spacing = max(
        spacing, float(np.sqrt((shortest * longest).sum() / _MOST_SAMPLES)), longest.sum() / _MOST_SAMPLES
    )
    across, along = (np.ceil(side / spacing).astype(np.int64).clip(1) for side in (shortest, longest))
    counts = across * along
    budget.spend(points=3 * counts.sum())
    owner = np.repeat(np.arange(len(triangles)), counts)
    row, column = np.divmod(places_in_runs(counts), across[owner])
    u, v = (column + 0.5) / across[owner], (row + 0.5) / along[owner]
    # An axis at a time, which is several times faster than a point at a time.
    axes = [
        (start.take(owner) * (1 - u) + end.take(owner) * u) * (1 - v) + top.take(owner) * v
        for start, end, top in zip(a.T, b.T, tip.T, strict=True)
    ]
    return np.array(axes).T, owner
