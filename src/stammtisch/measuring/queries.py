"""Booleans, distances and sections of solids, and offsets of flat regions.

Each query charges its work to the budget, so a check that uses them needs no accounting of its own.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, as_mesh

# Faces that touch by design cut each other by up to the mesh tolerance.
TOUCH = 0.012
SHIFT_RESOLUTION = 0.04
FINE_RESOLUTION = 0.01
FURTHEST_SHIFT = 2.0
_ROUNDING = 0.001
_MIN_VOLUME = 0.005
# A triangle that a boolean creates takes this many times as long as one that it leaves alone.
_COST_OF_A_CUT = 20
_COST_OF_A_UNION = 5
_SHARE_IN_A_SECTION = 0.05
_LINE_TOLERANCE = 0.05
_LINE_LENGTH = 100.0


class Overlap(NamedTuple):
    depth: float = 0.0
    centre: tuple[float, float, float] = frames.ORIGIN

    @property
    def collides(self) -> bool:
        """Whether a check of this overlap fails. A finding's figure is rounded, so this one is too."""
        return round(self.depth, 3) > TOUCH


def overlap(first: Manifold, second: Manifold) -> Overlap:
    """Return the mean thickness and the position of the thickest piece that two solids share.

    A volume would not do: a film over a whole thread can hold more than a peg that jams it.
    """
    depth, piece = _thickest_shared(first, second)
    if depth <= TOUCH:
        return Overlap(max(depth, 0))
    middle = centre(piece)
    if not piece.winding_number([middle])[0]:
        # The middle of a ring is not on the ring, so take the nearest vertex.
        points = as_mesh(piece).vertices
        middle = frames.triple(points[np.linalg.norm(points - middle, axis=1).argmin()])
    return Overlap(depth, middle)


def collides(first: Manifold, second: Manifold) -> bool:
    return _thickest_shared(first, second)[0] > TOUCH


def _thickest_shared(first: Manifold, second: Manifold) -> tuple[float, Manifold]:
    """Return the mean thickness of the thickest piece of two solids' intersection, and that piece."""
    budget.spend(triangles=first.num_tri() + second.num_tri(), steps=2)
    shared = first ^ second
    depth, piece = _thickest_piece(shared)
    if depth > TOUCH or shared.volume() < _MIN_VOLUME:
        return depth, piece
    # Rounding leaves a film between faces that touch. It would thin out a collision that it is joined to.
    precision = _ROUNDING / np.abs(bounds(shared)).max()
    return _thickest_piece(shared.with_precision(precision).remove_degenerates())


def _thickest_piece(shared: Manifold) -> tuple[float, Manifold]:
    budget.spend(triangles=_COST_OF_A_CUT * shared.num_tri(), steps=0)
    pieces = (piece for piece in shared.decompose() if piece.surface_area() > 0)
    depths = ((2 * piece.volume() / piece.surface_area(), piece) for piece in pieces)
    return max(depths, key=lambda each: each[0], default=(0, shared))


def gap(first: Manifold, second: Manifold, most: float, likely: float | None = None) -> float:
    """Return the least distance between two solids, up to `most`.

    A search is slower the further it reaches, so it first goes only as far as is `likely`.
    """
    if likely is not None and (near := gap(first, second, likely)) < likely:
        return near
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
    whole = Manifold()
    for solid in solids:
        budget.spend(triangles=_COST_OF_A_UNION * solid.num_tri())
        whole += solid
    return whole


def section(solid: Manifold, z: float) -> CrossSection:
    """Return the level cut through a solid at this height."""
    region = solid.slice(z)
    budget.spend(triangles=_SHARE_IN_A_SECTION * solid.num_tri(), rays=region.num_vert() / 2, steps=3)
    return region


def silhouette(solid: Manifold) -> CrossSection:
    """Return the region that a solid covers, seen from above."""
    budget.spend(rays=solid.num_tri())
    return solid.project()


def offset(region: CrossSection, distance: float, join: JoinType = JoinType.Round) -> CrossSection:
    """Grow a flat region, or shrink it by a negative distance."""
    budget.spend(rays=2 * region.num_vert(), steps=2)
    return region.offset(distance, join)


def union_of_regions(regions: Sequence[CrossSection]) -> CrossSection:
    budget.spend(rays=2 * sum(region.num_vert() for region in regions))
    return CrossSection.batch_boolean(list(regions), OpType.Add)


def shared_area(first: CrossSection, second: CrossSection) -> float:
    budget.spend(rays=(first.num_vert() + second.num_vert()) / 10)
    return float((first ^ second).area())


def on_one_line(origin: Vector, axis: Vector, other_origin: Vector, other_axis: Vector) -> bool:
    """Say whether two axes lie on the same line, whichever way they point."""
    budget.spend()
    on_the_other = np.add(other_origin, np.outer([0, _LINE_LENGTH], other_axis))
    return bool(np.linalg.norm(np.cross(on_the_other - origin, axis), axis=1).max() < _LINE_TOLERANCE)


def rotated_bounds(mesh: Mesh, rotation: Array) -> Array:
    """Return the bounding box of a mesh after a rotation."""
    budget.spend(points=len(mesh.vertices))
    return frames.bounds_of_points((rotation[:3, :3] @ mesh.vertices.T).T)


def distance_until_blocked(is_blocked: Callable[[float], bool], limit: float, resolution: float) -> float:
    """Return how far a motion goes before it is blocked, to within `resolution`, and at most `limit`."""
    free, trial = 0.0, max(resolution, SHIFT_RESOLUTION)
    while not is_blocked(trial):
        if trial >= limit:
            return limit
        free, trial = trial, min(2 * trial, limit)
    while trial - free > resolution * 1.001:
        middle = (free + trial) / 2
        free, trial = (free, middle) if is_blocked(middle) else (middle, trial)
    return free


def shift_until_collision(
    solid: Manifold, obstacle: Manifold, direction: Array, resolution: float = SHIFT_RESOLUTION
) -> float:
    return distance_until_blocked(
        lambda shift: collides(shifted(solid, direction * shift), obstacle), FURTHEST_SHIFT, resolution
    )


def boxes_meet(first: Array, second: Array) -> bool:
    return bool(which_boxes_meet(first, second))


def which_boxes_meet(box: Array, others: Array) -> NDArray[np.bool_]:
    """Say for each of the other bounding boxes whether it overlaps `box`. Touching does not count."""
    budget.spend(points=others.size / 6, steps=0.1)
    shared_sides = np.minimum(box[1], others[..., 1, :]) - np.maximum(box[0], others[..., 0, :])
    return np.asarray(shared_sides.min(axis=-1) > TOUCH / 2)
