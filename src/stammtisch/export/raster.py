"""Draw meshes with a z-buffer in numpy. It needs no display, GPU or system library."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from stammtisch.core import frames
from stammtisch.core.frames import Array
from stammtisch.core.mesh import Mesh

_SUPERSAMPLING = 2
_MARGIN = 0.04
_KEY_LIGHT = frames.unit((-0.5, 0.45, 0.75))
_FILL_LIGHT = frames.unit((0.8, -0.1, 0.5))
_AMBIENT, _KEY, _FILL = 0.58, 0.44, 0.12
_CREASE = np.cos(np.radians(33))
_OUTLINE_SHADE = 0.5
RECESS_SHADE = 0.45
_DEPTH_LEVELS = 1 << 30


@dataclass(frozen=True)
class Body:
    """`recessed` marks the triangles of lettering, which lie in shadow."""

    mesh: Mesh
    matrix: Array
    colour: str
    recessed: NDArray[np.bool_] | None = None


@dataclass(frozen=True)
class View:
    """Degrees round from the player's seat, and up from the table."""

    azimuth: float = 25
    elevation: float = 34

    @property
    def matrix(self) -> Array:
        return frames.turn(self.elevation - 90, frames.X) @ frames.turn(-self.azimuth)


def render(bodies: Sequence[Body], size: tuple[int, int], view: View | None = None) -> Image.Image:
    """A shaded, outlined picture on white, as large as fits."""
    width, height = (side * _SUPERSAMPLING for side in size)
    corners, normals, colours, owners = _front_faces(bodies, (view or View()).matrix)
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    scale = (1 - 2 * _MARGIN) * min(width / (high - low)[0], height / (high - low)[1])
    pixels = (corners - (low + high) / 2) * (scale, -scale, scale) + (width / 2, height / 2, 0)
    shown, depth = _rasterise(pixels, width, height)

    light = _AMBIENT + _KEY * (normals @ _KEY_LIGHT).clip(0) + _FILL * (normals @ _FILL_LIGHT).clip(0)
    shaded = np.vstack([(colours * light[:, None]).clip(0, 255), [255, 255, 255]])
    lined = np.vstack([shaded[:-1] * _OUTLINE_SHADE, [90, 90, 90]])
    palette = np.vstack([shaded, lined]).astype(np.uint8)
    edges = _outlines(shown, depth, normals, owners)
    picture = palette.take(shown + edges * np.int32(len(shaded)), axis=0)
    return Image.fromarray(picture).reduce(_SUPERSAMPLING)


def _front_faces(bodies: Sequence[Body], camera: Array) -> tuple[Array, Array, Array, NDArray[np.int64]]:
    corners, normals, colours, owners = [], [], [], []
    for index, body in enumerate(bodies):
        matrix = camera @ body.matrix
        turned = body.mesh.normals @ matrix[:3, :3].T
        facing = turned[:, 2] > 0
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


def _runs(
    first: Array, end: Array, limit: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """For ranges of pixel centres: each one's first pixel and length, and each pixel's place in its range."""
    start, stop = (np.ceil(edge - 0.5).clip(0, limit).astype(np.int64) for edge in (first, end))
    counts = (stop - start).clip(0)
    return start, counts, np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)


def _rasterise(triangles: Array, width: int, height: int) -> tuple[NDArray[np.int32], Array]:
    """Each pixel's triangle, with one past the last for the background, and its depth in pixels."""
    ordered = np.take_along_axis(triangles, triangles[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    first_rows, row_counts, row_places = _runs(ordered[:, 0, 1], ordered[:, 2, 1], height)
    owner = np.repeat(np.arange(len(triangles)), row_counts)
    rows = first_rows[owner] + row_places
    top, middle, bottom = ordered[owner].transpose(1, 0, 2)

    def crossing(upper: Array, lower: Array) -> Array:
        share = (rows + 0.5 - upper[:, 1]) / (lower[:, 1] - upper[:, 1]).clip(1e-9)
        return np.asarray(upper + (lower - upper) * share[:, None])

    is_upper_half = (rows + 0.5 < middle[:, 1])[:, None]
    one, other = (
        crossing(top, bottom),
        crossing(np.where(is_upper_half, top, middle), np.where(is_upper_half, middle, bottom)),
    )
    swapped = (one[:, 0] > other[:, 0])[:, None]
    left, right = np.where(swapped, other, one), np.where(swapped, one, other)

    # Depth and triangle share one integer, so that a single maximum picks the nearest.
    nearest, span = triangles[:, :, 2].min(), np.ptp(triangles[:, :, 2]) + 1
    levels = _DEPTH_LEVELS / span
    slope = (right[:, 2] - left[:, 2]) / (right[:, 0] - left[:, 0]).clip(1e-6)
    first_columns, counts, places = _runs(left[:, 0], right[:, 0], width)
    first_depth = left[:, 2] + slope * (first_columns + 0.5 - left[:, 0]) - nearest
    start_keys = (first_depth * levels).astype(np.int64) << 32 | owner
    step_keys = np.where(counts > 1, slope * levels, 0).astype(np.int64) << 32
    buffer = np.full(width * height, -(1 << 62) | len(triangles))
    keys = np.repeat(start_keys, counts) + np.repeat(step_keys, counts) * places
    np.maximum.at(buffer, np.repeat(rows * width + first_columns, counts) + places, keys)
    grid = buffer.reshape(height, width)
    return grid.astype(np.int32), (grid >> 32) / levels


def _outlines(
    shown: NDArray[np.int32], depth: Array, normals: Array, owners: NDArray[np.int64]
) -> NDArray[np.bool_]:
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
