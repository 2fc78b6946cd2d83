"""Draw meshes with a z-buffer in numpy. It needs no display, GPU or system library."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from stammtisch.base import frames
from stammtisch.base.arrays import Integers, places_in_runs
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh

_SUPERSAMPLING = 2
_MARGIN = 0.04
_KEY_LIGHT = frames.unit((-0.5, 0.45, 0.75))
_FILL_LIGHT = frames.unit((0.8, -0.1, 0.5))
_AMBIENT, _KEY, _FILL = 0.58, 0.44, 0.12
_CREASE = np.cos(np.radians(33))
_OUTLINE_SHADE = 0.5
RECESS_SHADE = 0.45
_DEPTH_LEVELS = 1 << 30
_EDGE_ON = 1e-5
_TINY = 1e-9
# Triangles are drawn a batch at a time, which bounds the memory and stays in the processor's cache.
_BATCH_PIXELS = 50_000


@dataclass(frozen=True)
class Body:
    """`recessed` marks the triangles of lettering, which lie in shadow."""

    mesh: Mesh
    matrix: Array
    colour: str
    recessed: NDArray[np.bool_] | None = None


@dataclass(frozen=True)
class Camera:
    """Degrees round from the player's seat, and up from the table."""

    azimuth: float = 25
    elevation: float = 34

    @property
    def matrix(self) -> Array:
        return frames.turn(self.elevation - 90, frames.X) @ frames.turn(-self.azimuth)


def render(bodies: Sequence[Body], size: tuple[int, int], camera: Camera | None = None) -> Image.Image:
    """A shaded, outlined picture on white, as large as fits."""
    width, height = (side * _SUPERSAMPLING for side in size)
    corners, normals, colours, owners = _front_faces(bodies, (camera or Camera()).matrix)
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    scale = (1 - 2 * _MARGIN) * min(width / (high - low)[0], height / (high - low)[1])
    pixels = (corners - (low + high) / 2) * (scale, -scale, scale) + (width / 2, height / 2, 0)
    shown, depth = _rasterise(pixels, normals, width, height)

    light = _AMBIENT + _KEY * (normals @ _KEY_LIGHT).clip(0) + _FILL * (normals @ _FILL_LIGHT).clip(0)
    shaded = np.vstack([(colours * light[:, None]).clip(0, 255), [255, 255, 255]])
    lined = np.vstack([shaded[:-1] * _OUTLINE_SHADE, [90, 90, 90]])
    palette = np.vstack([shaded, lined]).astype(np.uint8)
    edges = _outlines(shown, depth, normals, owners)
    picture = palette.take(shown + edges * np.int32(len(shaded)), axis=0)
    return Image.fromarray(picture).reduce(_SUPERSAMPLING)


def _front_faces(bodies: Sequence[Body], camera: Array) -> tuple[Array, Array, Array, Integers]:
    corners, normals, colours, owners = [], [], [], []
    for index, body in enumerate(bodies):
        matrix = camera @ body.matrix
        turned = body.mesh.normals @ matrix[:3, :3].T
        facing = turned[:, 2] > _EDGE_ON
        shade = (
            np.ones(facing.sum())
            if body.recessed is None
            else np.where(body.recessed[facing], RECESS_SHADE, 1)
        )
        corners.append(frames.apply(matrix, body.mesh.vertices)[body.mesh.faces[facing]])
        normals.append(turned[facing])
        colours.append(np.outer(shade, ImageColor.getrgb(body.colour)))
        owners.append(np.full(len(shade), index))
    return np.concatenate(corners), np.concatenate(normals), np.concatenate(colours), np.concatenate(owners)


def _covered(first: Array, end: Array, limit: int) -> tuple[Integers, Integers]:
    """For each range, the first pixel whose centre lies in it, and how many do."""
    start, stop = (np.ceil(edge - 0.5).clip(0, limit).astype(np.int64) for edge in (first, end))
    return start, (stop - start).clip(0)


def _rasterise(triangles: Array, normals: Array, width: int, height: int) -> tuple[NDArray[np.int32], Array]:
    """Each pixel's triangle, with one past the last for the background, and its depth in pixels."""
    ordered = np.take_along_axis(triangles, triangles[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    (top_x, middle_x, bottom_x), (top_y, middle_y, bottom_y), (top_z, _, _) = ordered.T.copy()
    long_slope = (bottom_x - top_x) / (bottom_y - top_y).clip(_TINY)
    upper_slope = (middle_x - top_x) / (middle_y - top_y).clip(_TINY)
    lower_slope = (bottom_x - middle_x) / (bottom_y - middle_y).clip(_TINY)
    z_per_column, z_per_row = normals[:, :2].T * [[-1], [1]] / normals[:, 2]
    first_rows, row_counts = _covered(top_y, bottom_y, height)

    # Depth and triangle share one integer, so that a single maximum picks the nearest.
    farthest, levels = triangles[:, :, 2].min(), _DEPTH_LEVELS / (np.ptp(triangles[:, :, 2]) + 1)
    buffer = np.full(width * height, -(1 << 62) | len(triangles))
    areas = np.abs(top_x + long_slope * (middle_y - top_y) - middle_x) * (bottom_y - top_y) / 2
    batch_ends = np.flatnonzero(np.diff((row_counts + areas).cumsum() // _BATCH_PIXELS)) + 1
    for batch in np.split(np.arange(len(triangles)), batch_ends):
        owner = np.repeat(batch, row_counts[batch])
        rows = first_rows[owner] + places_in_runs(row_counts[batch])
        below_top, below_middle = rows + 0.5 - top_y[owner], rows + 0.5 - middle_y[owner]
        short_slope = np.where(below_middle < 0, upper_slope[owner], lower_slope[owner])
        sides = top_x[owner] + long_slope[owner] * below_top, middle_x[owner] + short_slope * below_middle
        columns, counts = _covered(np.minimum(*sides), np.maximum(*sides), width)
        drawn = np.flatnonzero(counts)
        owner, rows, columns, counts = owner[drawn], rows[drawn], columns[drawn], counts[drawn]

        depth = top_z[owner] + z_per_row[owner] * below_top[drawn]
        depth += z_per_column[owner] * (columns + 0.5 - top_x[owner])
        start_keys = ((depth - farthest) * levels).astype(np.int64) << 32 | owner
        step_keys = np.where(counts > 1, z_per_column[owner] * levels, 0).astype(np.int64) << 32
        places = places_in_runs(counts)
        keys = np.repeat(start_keys, counts) + np.repeat(step_keys, counts) * places
        np.maximum.at(buffer, np.repeat(rows * width + columns, counts) + places, keys)
    grid = buffer.reshape(height, width)
    return grid.astype(np.int32), (grid >> 32) / levels


def _outlines(shown: NDArray[np.int32], depth: Array, normals: Array, owners: Integers) -> NDArray[np.bool_]:
    """Pixels whose neighbour shows another body, lies round a crease, or is far behind."""
    normals, owners = np.vstack([normals, frames.Z]), np.append(owners, -1)
    edges = np.zeros(shown.size, dtype=bool)
    flat, flat_depth = shown.ravel(), depth.ravel()
    for step in (1, shown.shape[1]):
        at = np.flatnonzero(flat[:-step] != flat[step:])
        here, there = flat[at], flat[at + step]
        steepness = 1 / np.minimum(normals[here, 2], normals[there, 2]).clip(0.1)
        is_edge = (owners[here] != owners[there]) | ((normals[here] * normals[there]).sum(axis=1) < _CREASE)
        edges[at[is_edge | (np.abs(flat_depth[at] - flat_depth[at + step]) > 2 * steepness)]] = True
    return edges.reshape(shown.shape)
