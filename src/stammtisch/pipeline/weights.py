"""Grams of filament at the recommended settings."""

import math

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.printing.process import Process
from stammtisch.printing.rules import INFILL_PERCENT, PERIMETERS, SKIN_LAYERS

# Skins meet at edges and inside thin walls. This says how gradually a part turns solid as it gets thinner.
_SATURATION = 4


def grams(mesh: Mesh, process: Process, solid: bool) -> float:
    """A skin of perimeters and solid layers, with sparse infill in what is left."""
    volume = float(mesh.solid.volume())
    if volume <= 0:
        return 0
    levelness = np.abs(mesh.normals[:, 2]).clip(0, 1)
    uprightness = np.sqrt(1 - levelness**2)
    walls, skins = PERIMETERS * process.bead_pitch, SKIN_LAYERS * process.layer_height
    thickness = np.maximum(walls * uprightness, skins * levelness)
    ratio = float(mesh.areas @ thickness) / volume
    skin = 1 if solid else ratio / math.pow(1 + ratio**_SATURATION, 1 / _SATURATION)
    filled = skin + (1 - skin) * INFILL_PERCENT / 100
    return round(volume * filled * process.grams_per_mm3, 2)
