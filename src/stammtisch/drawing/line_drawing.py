"""Draw meshes in the style of a manual: flat shades and outlines, without perspective."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.zbuffer import rasterise
from stammtisch.kit.colours import as_plastic
from stammtisch.measuring.meshes import Mesh

_SUPERSAMPLING = 2
_MARGIN = 0.04
_KEY_LIGHT = frames.unit((-0.5, 0.45, 0.75))
_FILL_LIGHT = frames.unit((0.8, -0.1, 0.5))
_AMBIENT, _KEY, _FILL = 0.55, 0.42, 0.11
_CREASE = np.cos(np.radians(33))
_OUTLINE_SHADE = 0.5
_EDGE_ON = 1e-5


class Recess(NamedTuple):
    """The triangles of sunk lettering, and the share of their brightness that its depth leaves them."""

    faces: NDArray[np.bool_]
    shade: float


@dataclass(frozen=True)
class Body:
    """A placed, coloured mesh. `recess` is for pictures that cast no shadows of their own."""

    mesh: Mesh
    matrix: Array
    colour: str
    recess: Recess | None = None


@dataclass(frozen=True)
class Camera:
    """A viewing direction, in degrees round from the player's seat and up from the table."""

    azimuth: float = 25
    elevation: float = 34

    @property
    def matrix(self) -> Array:
        return frames.turn(self.elevation - 90, frames.X) @ frames.turn(-self.azimuth)


def render(bodies: Sequence[Body], size: tuple[int, int], camera: Camera | None = None) -> Image.Image:
    """Return a shaded, outlined drawing of the bodies on white, scaled to fit the size."""
    width, height = (side * _SUPERSAMPLING for side in size)
    corners, normals, colours, owners = _front_faces(bodies, (camera or Camera()).matrix)
    low, high = frames.bounds_of_points(corners.reshape(-1, 3))
    scale = (1 - 2 * _MARGIN) * min(width / (high - low)[0], height / (high - low)[1])
    pixels = (corners - (low + high) / 2) * (scale, -scale, scale) + (width / 2, height / 2, 0)
    shown, depth = rasterise(pixels, normals, width, height)

    light = _AMBIENT + _KEY * (normals @ _KEY_LIGHT).clip(0) + _FILL * (normals @ _FILL_LIGHT).clip(0)
    shaded = np.vstack([(colours * light[:, None]).clip(0, 255), [255, 255, 255]])
    outlined = np.vstack([shaded[:-1] * _OUTLINE_SHADE, [90, 90, 90]])
    palette = np.vstack([shaded, outlined]).astype(np.uint8)
    edges = _outlines(shown, depth, normals, owners)
    picture = palette.take(shown + edges * np.int32(len(shaded)), axis=0)
    return Image.fromarray(picture).reduce(_SUPERSAMPLING)


def _front_faces(bodies: Sequence[Body], camera: Array) -> tuple[Array, Array, Array, Integers]:
    """Return the corners, normals, colours and body indices of the triangles that face the camera."""
    corners, normals, colours, owners = [], [], [], []
    for index, body in enumerate(bodies):
        matrix = camera @ body.matrix
        turned = body.mesh.face_normals @ matrix[:3, :3].T
        facing = turned[:, 2] > _EDGE_ON
        shade = np.ones(facing.sum())
        if body.recess:
            shade[body.recess.faces[facing]] = body.recess.shade
        corners.append(frames.apply(matrix, body.mesh.vertices)[body.mesh.faces[facing]])
        normals.append(turned[facing])
        colours.append(np.outer(shade, as_plastic(body.colour)))
        owners.append(np.full(len(shade), index))
    return np.concatenate(corners), np.concatenate(normals), np.concatenate(colours), np.concatenate(owners)


def _outlines(
    shown: NDArray[np.int32], depth: NDArray[np.float32], normals: Array, owners: Integers
) -> NDArray[np.bool_]:
    """Mark each pixel whose neighbour shows another body, lies across a crease, or differs much in depth."""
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
