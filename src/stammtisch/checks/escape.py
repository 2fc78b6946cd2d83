"""The widest way out of a container, for something that tumbles."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from stammtisch.checks.probes import surface_samples
from stammtisch.core.frames import Array
from stammtisch.core.memo import remembered
from stammtisch.core.mesh import Mesh

_MOST_CELLS = 8_000_000
_SAMPLES_PER_CELL = 1.2


@remembered
def _samples(mesh: Mesh, cell: float) -> NDArray[np.float32]:
    """Points on the surface, as columns of x, y, z and 1."""
    points, _ = surface_samples(mesh.triangles, cell / _SAMPLES_PER_CELL)
    return np.vstack([points.T, np.ones(len(points))]).astype(np.float32, order="C")


def widest_way_out(walls: Sequence[tuple[Mesh, Array]], starts: Array, ball: float, cell: float) -> float:
    """The largest ball, up to the diameter `ball`, that can roll from one of `starts` to the outside.

    Measured on a grid of cubes `cell` wide, so it can be up to two cells too small.
    """
    points = np.hstack([matrix[:3].astype(np.float32) @ _samples(mesh, cell) for mesh, matrix in walls])
    low, high = points.min(axis=1), points.max(axis=1)
    if ((starts < low) | (starts > high)).any():
        return ball
    cell = max(cell, float(np.cbrt(np.prod(high - low + cell) / _MOST_CELLS)))
    low = low - cell
    is_free = np.ones(np.ceil((high - low) / cell).astype(int) + 2, dtype=bool)
    is_free[tuple(np.rint((points - low[:, None]) / cell).astype(np.int32))] = False
    width = 2 * ndimage.distance_transform_edt(is_free, sampling=cell)

    # A ball may start anywhere near the middle of the thing that it stands for.
    reach = max(1, round(ball / 4 / cell))
    cores = [
        tuple(
            slice(max(index - reach, 0), index + reach + 1)
            for index in np.rint((start - low) / cell).astype(int)
        )
        for start in starts
    ]

    def gets_out(diameter: float) -> bool:
        regions, _ = ndimage.label(width >= diameter)
        outside = np.concatenate([np.take(regions, [0, -1], axis).ravel() for axis in range(3)])
        inside = np.unique(np.concatenate([regions[core].ravel() for core in cores]))
        return bool(np.isin(inside[inside > 0], outside).any())

    # Below three cells, a ball can slip between the samples of a closed wall.
    passes, sticks = 2.0, ball / cell + 1
    while sticks - passes > 1:
        middle = (passes + sticks) // 2
        passes, sticks = (middle, sticks) if gets_out(middle * cell) else (passes, middle)
    return passes * cell if passes > 2 else 0
