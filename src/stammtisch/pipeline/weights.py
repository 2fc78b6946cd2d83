"""Grams of PLA at the recommended settings."""

import math

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.printing.rules import INFILL_PERCENT, LAYER, PERIMETERS, PLA_GRAMS_PER_MM3, SKIN_LAYERS

# What a 0.45 mm line takes up beside its neighbour, at the recommended layer height.
_LINE_PITCH = 0.41
# Skins meet at edges and inside thin walls. This says how gradually a part turns solid as it gets thinner.
_SATURATION = 4


def grams(mesh: Mesh, solid: bool) -> float:
    """A skin of perimeters and solid layers, with sparse infill in what is left."""
    volume = float(mesh.solid.volume())
    if volume <= 0:
        return 0
    level = np.abs(mesh.normals[:, 2])
    thickness = np.maximum(
        PERIMETERS * _LINE_PITCH * np.sqrt(1 - level.clip(0, 1) ** 2), SKIN_LAYERS * LAYER * level
    )
    ratio = float(mesh.areas @ thickness) / volume
    skin = 1 if solid else ratio / math.pow(1 + ratio**_SATURATION, 1 / _SATURATION)
    return round(volume * (skin + (1 - skin) * INFILL_PERCENT / 100) * PLA_GRAMS_PER_MM3, 2)
