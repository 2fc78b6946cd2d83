"""The bodies' triangles where they lie in the room, with their colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from PIL import ImageColor

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.export.photo.lighting import to_light
from stammtisch.export.photo.smoothing import corner_normals
from stammtisch.export.photo.vectors import Singles, singles
from stammtisch.export.raster import Body

# Darker than in a drawing, where an outline helps.
_RECESS_LIGHT = 0.11


@dataclass(frozen=True)
class Surfaces:
    """All bodies as one mesh. Colours are by triangle, and proportional to light."""

    vertices: Array
    faces: Integers
    normals: Array
    areas: Array
    corner_normals: Singles
    colours: Singles

    @classmethod
    def of(cls, bodies: Sequence[Body]) -> Self:
        vertices, faces, normals, areas, smoothed, colours = [], [], [], [], [], []
        first_vertex = 0
        for body in bodies:
            mesh, turn = body.mesh, body.matrix[:3, :3].T
            vertices.append(frames.apply(body.matrix, mesh.vertices))
            faces.append(mesh.faces + first_vertex)
            normals.append(mesh.normals @ turn)
            areas.append(mesh.areas)
            smoothed.append((corner_normals(mesh).reshape(-1, 3) @ singles(turn)).reshape(-1, 3, 3))
            colours.append(_colours(body))
            first_vertex += len(mesh.vertices)
        return cls(
            vertices=np.concatenate(vertices),
            faces=np.concatenate(faces),
            normals=np.concatenate(normals),
            areas=np.concatenate(areas),
            corner_normals=np.concatenate(smoothed),
            colours=np.concatenate(colours),
        )

    @cached_property
    def bounds(self) -> Array:
        return np.array([[axis.min(), axis.max()] for axis in self.vertices.T]).T


def _colours(body: Body) -> Singles:
    colour = to_light(ImageColor.getrgb(body.colour))
    colours = np.tile(colour, (len(body.mesh.faces), 1))
    if body.recessed is not None:
        colours[body.recessed] *= _RECESS_LIGHT
    return colours
