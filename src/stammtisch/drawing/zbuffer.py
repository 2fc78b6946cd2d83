"""Turn triangles into pixels, in numpy. It needs no display, GPU or system library.

A corner is a column, a row and a depth that grows towards the viewer. Normals have their y pointing up,
against the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array

_DEPTH_LEVELS = 1 << 30
_TINY = 1e-9
# Triangles are drawn a batch at a time, which bounds the memory and stays in the processor's cache.
_BATCH_PIXELS = 50_000


@dataclass(frozen=True)
class Spans:
    """Runs of pixels, each of one triangle in one row. Columns and depths are those of the first pixel."""

    triangles: Integers
    rows: Integers
    columns: Integers
    lengths: Integers
    depths: Array
    depth_steps: Array


def rasterise(
    triangles: Array, normals: Array, width: int, height: int
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Return each pixel's nearest triangle and its depth. The background has the index len(triangles)."""
    # Depth and triangle share one integer, so that a single maximum picks the nearest.
    farthest, levels = triangles[:, :, 2].min(), _DEPTH_LEVELS / (np.ptp(triangles[:, :, 2]) + 1)
    buffer = np.full(width * height, -(1 << 62) | len(triangles))
    for spans in scan(triangles, normals, width, height):
        lengths = spans.lengths
        start_keys = ((spans.depths - farthest) * levels).astype(np.int64) << 32 | spans.triangles
        step_keys = np.where(lengths > 1, spans.depth_steps * levels, 0).astype(np.int64) << 32
        places = places_in_runs(lengths)
        keys = np.repeat(start_keys, lengths) + np.repeat(step_keys, lengths) * places
        np.maximum.at(buffer, np.repeat(spans.rows * width + spans.columns, lengths) + places, keys)
    grid = buffer.reshape(height, width)
    shown = grid.astype(np.int32)
    grid >>= 32
    depth = np.divide(grid, levels, dtype=np.float32)
    depth += np.float32(farthest)
    return shown, depth


def scan(triangles: Array, normals: Array, width: int, height: int) -> Iterator[Spans]:
    """Yield the scanline spans that cover every triangle, hidden or not, a batch at a time."""
    (top_x, top_y, top_z), (middle_x, middle_y, _), (bottom_x, bottom_y, _) = _from_the_top(triangles)
    long_slope = (bottom_x - top_x) / (bottom_y - top_y).clip(_TINY)
    upper_slope = (middle_x - top_x) / (middle_y - top_y).clip(_TINY)
    lower_slope = (bottom_x - middle_x) / (bottom_y - middle_y).clip(_TINY)
    z_per_column, z_per_row = normals[:, :2].T * [[-1], [1]] / normals[:, 2]
    first_rows, row_counts = _pixel_ranges(top_y, bottom_y, height)

    areas = np.abs(top_x + long_slope * (middle_y - top_y) - middle_x) * (bottom_y - top_y) / 2
    batch_ends = np.flatnonzero(np.diff((row_counts + areas).cumsum() // _BATCH_PIXELS)) + 1
    for batch in np.split(np.arange(len(triangles)), batch_ends):
        owner = np.repeat(batch, row_counts[batch])
        rows = first_rows[owner] + places_in_runs(row_counts[batch])
        below_top, below_middle = rows + 0.5 - top_y[owner], rows + 0.5 - middle_y[owner]
        short_slope = np.where(below_middle < 0, upper_slope[owner], lower_slope[owner])
        sides = top_x[owner] + long_slope[owner] * below_top, middle_x[owner] + short_slope * below_middle
        columns, counts = _pixel_ranges(np.minimum(*sides), np.maximum(*sides), width)
        drawn = np.flatnonzero(counts)
        owner, rows, columns, counts = owner[drawn], rows[drawn], columns[drawn], counts[drawn]

        depth = top_z[owner] + z_per_row[owner] * below_top[drawn]
        depth += z_per_column[owner] * (columns + 0.5 - top_x[owner])
        yield Spans(owner, rows, columns, counts, depth, z_per_column[owner])


def _from_the_top(triangles: Array) -> list[Array]:
    """Return the top, middle and bottom corners. Three swaps are far quicker than a sort of each triangle."""
    corners = list(triangles.transpose(1, 2, 0))
    for upper, lower in ((0, 1), (1, 2), (0, 1)):
        first, second = corners[upper], corners[lower]
        is_lower = first[1] > second[1]
        corners[upper], corners[lower] = np.where(is_lower, second, first), np.where(is_lower, first, second)
    return corners


def _pixel_ranges(first: Array, end: Array, limit: int) -> tuple[Integers, Integers]:
    """Return, for each range, the first pixel whose centre lies in it, and the number of such pixels."""
    start, stop = (np.ceil(edge - 0.5).clip(0, limit).astype(np.int64) for edge in (first, end))
    return start, (stop - start).clip(0)
