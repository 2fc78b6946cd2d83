"""Find a mesh's flat faces and through holes, which show how an edited part was turned and moved."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.artwork.regions import signed_area
from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.measuring import budget, queries
from stammtisch.measuring.meshes import Mesh

SAME_LEVEL = 0.02

_PARALLEL = math.cos(math.radians(0.1))
_NORMAL_BINS = 100
_MIN_AREA = 2.0
_MAX_LEVELS = 60
_SIDES_TRIED = 3
_WALLS_TRIED = 4
_DEGREE_DECIMALS = 2

# How far a part must move, by the index of the axis.
Shifts = dict[int, float]


class Level(NamedTuple):
    """A plane across an axis. `facing` is 1 if its outside lies towards higher values, and else −1."""

    at: float
    facing: int


def levels_along(mesh: Mesh, direction: Array) -> list[Level]:
    """Return the planes of the flat faces that are perpendicular to a direction, largest area first."""
    budget.spend(points=len(mesh.faces), steps=3)
    alignment = mesh.face_normals @ direction
    found: list[tuple[float, Level]] = []
    for facing in (1, -1):
        faces = np.flatnonzero(facing * alignment > _PARALLEL)
        heights = mesh.triangles[faces].mean(axis=1) @ direction
        order = heights.argsort()
        heights, areas = heights[order], mesh.area_faces[faces][order]
        starts = np.flatnonzero(np.diff(heights, prepend=-np.inf) > SAME_LEVEL / 2)
        totals, moments = np.add.reduceat(areas, starts), np.add.reduceat(areas * heights, starts)
        large = totals >= _MIN_AREA
        found += [
            (area, Level(float(moment / area), facing))
            for area, moment in zip(totals[large], moments[large], strict=True)
        ]
    return [level for _, level in sorted(found, reverse=True)[:_MAX_LEVELS]]


def resting_rotations(mesh: Mesh) -> Iterator[Array]:
    """Yield rotations that lay the mesh on one of its large flat sides. The first is the identity."""
    yield np.eye(4)
    yield frames.turn(180, frames.X)
    for normal in _main_normals(mesh.face_normals, mesh.area_faces, _SIDES_TRIED):
        if abs(normal[2]) < _PARALLEL:
            for up in (normal, -normal):
                yield frames.turn(_rounded_degrees(math.acos(up[2])), np.cross(up, frames.Z))


def squaring_rotations(mesh: Mesh, way_up: Array) -> list[Array]:
    """Return `way_up` combined with each turn about z that aligns a large wall with an axis, least first."""
    normals = mesh.face_normals @ way_up[:3, :3].T
    upright = np.hypot(normals[:, 0], normals[:, 1]) > _PARALLEL
    walls = _main_normals(normals[upright], mesh.area_faces[upright], _WALLS_TRIED)
    squaring = [0, *(-_rounded_degrees(math.atan2(y, x)) for x, y, _ in walls)]
    quarters = range(0, 360, 90)
    turns = {round(degrees + quarter, _DEGREE_DECIMALS) % 360 for degrees in squaring for quarter in quarters}
    slightest_first = sorted(turns, key=lambda degrees: min(degrees, 360 - degrees))
    return [frames.turn(degrees) @ way_up for degrees in slightest_first]


def _rounded_degrees(radians: float) -> float:
    """Convert an angle to degrees, and round off the noise of an STL's precision."""
    return round(math.degrees(radians), _DEGREE_DECIMALS + 1)


def _main_normals(normals: Array, areas: Array, count: int) -> Iterator[Array]:
    """Yield the `count` normals that have the most area. Opposite ones count as one."""
    budget.spend(points=(count + 3) * len(normals))
    cells = np.rint(normals * _NORMAL_BINS).astype(np.int64)
    keys = np.abs(cells @ (4 * _NORMAL_BINS) ** np.arange(3))
    _, bins = np.unique(keys, return_inverse=True)
    totals = np.bincount(bins, areas)
    for fullest in totals.argsort()[::-1][:count]:
        largest = normals[np.where(bins == fullest, areas, -1).argmax()]
        if largest.any():
            yield largest


class ThroughHole(NamedTuple):
    width: float
    centre: dict[int, float]

    def shifts_to(self, target: Vector) -> Shifts:
        return {axis: float(target[axis] - at) for axis, at in self.centre.items()}


def through_holes(solid: Manifold, along: int) -> Iterator[ThroughHole]:
    """Yield the holes seen along an axis. Each counts as a circle on its floor, whatever its roof's shape."""
    across = [axis for axis in range(3) if axis != along]
    first, second = np.eye(3)[across]
    view = np.eye(4)
    view[:3, :3] = first, second, np.cross(first, second)
    for outline in queries.silhouette(queries.moved(solid, view)).to_polygons():
        if signed_area(outline) < 0:
            width = float(np.ptp(outline[:, 0]))
            yield ThroughHole(width, dict(zip(across, outline.min(axis=0) + width / 2, strict=True)))


def vote_on_shifts(levels: list[Level], landmarks: list[Level], guesses: list[float]) -> dict[float, int]:
    """Count the faces that a shift puts on a landmark, for each guess and each shift that puts one there."""
    matches = np.array(
        [mark.at - level.at for level, mark in product(levels, landmarks) if level.facing == mark.facing]
    )
    budget.spend(points=len(matches) ** 2, rays=len(matches))
    shifts = np.concatenate([guesses, matches])
    votes = (np.abs(shifts[:, None] - matches) < SAME_LEVEL).sum(axis=1)
    tally: dict[int, tuple[float, int]] = {}
    for shift, count in zip(shifts.tolist(), votes.tolist(), strict=True):
        tally.setdefault(round(shift / SAME_LEVEL), (shift, count))
    return dict(tally.values())
