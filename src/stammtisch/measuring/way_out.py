"""Find the widest way out of a container, for something that tumbles."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from stammtisch.base import frames
from stammtisch.base.frames import Vector
from stammtisch.base.messages import Message, Translatable
from stammtisch.base.sizes import Size
from stammtisch.engine.cache import cached
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, Placed
from stammtisch.measuring.sampling import surface_samples

_MAX_CELLS = 8_000_000
_SAMPLES_PER_CELL = 1.2
_PASSES_OVER_GRID = 4
# A smaller ball can slip between the samples of a closed wall.
_MIN_BALL_CELLS = 3


@cached(size=lambda points: points.nbytes)
def _surface_points(mesh: Mesh, cell: float) -> NDArray[np.float32]:
    """Return points on a mesh's surface, as columns of x, y, z and 1."""
    points, _ = surface_samples(mesh.triangles, cell / _SAMPLES_PER_CELL)
    columns = np.ones((4, len(points)), dtype=np.float32)
    columns[:3] = points.T
    return columns


class WayOut(NamedTuple):
    width: float
    direction: Translatable = ""
    exit: Vector = frames.ORIGIN


@cached()
def widest_way_out(
    walls: tuple[Placed, ...], places: tuple[Size, ...], ball: float, cell: float, ceiling: float
) -> WayOut:
    """Find the largest ball, up to the diameter `ball`, that can roll from one of `places` to the outside.

    The ball stays below `ceiling`. The grid's cubes are `cell` wide, so the result may be two cells short.
    """
    starts = np.array(places)
    samples = [(_surface_points(wall.mesh, cell), wall.matrix) for wall in walls]
    budget.spend(points=sum(each.shape[1] for each, _ in samples))
    points = np.hstack([matrix[:3].astype(np.float32) @ each for each, matrix in samples])
    low, high = points.min(axis=1), points.max(axis=1)
    has_ceiling = math.isfinite(ceiling)
    if has_ceiling:
        points, high[2] = points[:, points[2] <= ceiling], ceiling
    if (beyond := ((starts < low) | (starts > high)).any(axis=1)).any():
        return WayOut(ball, Message("where.as_they_lie"), starts[beyond.argmax()])
    cell = max(cell, float(np.cbrt(np.prod(high - low + cell) / _MAX_CELLS)))
    low = low - cell
    shape = np.ceil((high - low) / cell).astype(int) + 2
    budget.spend(points=_PASSES_OVER_GRID * np.prod(shape, dtype=float))
    is_free = np.ones(shape, dtype=bool)
    x, y, z = np.rint((points - low[:, None].astype(np.float32)) / np.float32(cell)).astype(np.int32)
    is_free.ravel()[(x * is_free.shape[1] + y) * is_free.shape[2] + z] = False
    if has_ceiling:
        is_free[:, :, round((ceiling - float(low[2])) / cell) :] = False
    is_outside = np.ones_like(is_free)
    is_outside[1:-1, 1:-1, 1:-1] = False

    # A ball may start anywhere near the middle of the thing that it stands for.
    reach = max(1, round(ball / 4 / cell))
    is_start = np.zeros_like(is_free)
    for start in np.rint((starts - low) / cell).astype(int):
        is_start[tuple(slice(max(index - reach, 0), index + reach + 1) for index in start)] = True
    outside, at_the_start = np.flatnonzero(is_outside), np.flatnonzero(is_start)

    def exits(diameter: int) -> NDArray[np.intp]:
        """Return the flat indices of the border cells that a ball reaches. Its diameter is in cells."""
        regions, _ = ndimage.label(squared_room >= math.ceil(diameter**2 / 4))
        is_reached = np.zeros(regions.max() + 1, dtype=bool)
        is_reached[regions.take(at_the_start)] = True
        is_reached[0] = False
        return outside.compress(is_reached[regions.take(outside)])

    passes, sticks = _MIN_BALL_CELLS, round(ball / cell) + 1
    squared_room = _squared_distances(is_free, furthest=math.ceil(max(passes, sticks) / 2))
    found = exits(passes)
    if not len(found):
        return WayOut(0)
    while sticks - passes > 1:
        middle = (passes + sticks) // 2
        if len(ways := exits(middle)):
            passes, found = middle, ways
        else:
            sticks = middle
    cells = np.column_stack(np.unravel_index(found, is_free.shape))
    nearest = cells[np.linalg.norm(low + cell * cells - starts.mean(axis=0), axis=1).argmin()]
    direction = {0: "where.downwards", shape[2] - 1: "where.upwards"}.get(nearest[2], "where.sideways")
    return WayOut(passes * cell, Message(direction), low + cell * nearest)


def _squared_distances(is_free: NDArray[np.bool_], furthest: int) -> NDArray[np.int16]:
    """Return each cell's squared distance to the nearest wall, in cells, capped at `furthest` for speed."""
    squared = is_free * np.int16(furthest**2)
    for axis in range(3):
        before = np.moveaxis(squared.copy(), axis, 0)
        after = np.moveaxis(squared, axis, 0)
        for step in range(1, furthest):
            from_there = before + step**2
            np.minimum(after[step:], from_there[:-step], out=after[step:])
            np.minimum(after[:-step], from_there[step:], out=after[:-step])
    return squared
