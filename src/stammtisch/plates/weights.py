"""Estimate the grams of filament that a slicer's stock profile uses."""

import math

import numpy as np

from stammtisch.measuring.meshes import Mesh, as_solid
from stammtisch.printing.process import Process
from stammtisch.printing.rules import INFILL_PERCENT, SKIN_LAYERS, TOP_LAYERS

# Skins meet at edges and inside thin walls. This says how gradually a part turns solid as it gets thinner.
_SATURATION = 8


def grams(mesh: Mesh, process: Process, solid: bool) -> float:
    """Estimate a part's weight as a skin of perimeters and solid layers around sparse infill."""
    volume = float(mesh.volume)
    if volume <= 0:
        return 0
    levelness = np.abs(mesh.face_normals[:, 2]).clip(0, 1)
    uprightness = np.sqrt(1 - levelness**2)
    walls, skins = process.stock_shell, SKIN_LAYERS * process.layer_height
    thickness = np.maximum(walls * uprightness, skins * levelness)
    ratio = float(mesh.area_faces @ thickness) / volume
    skin = 1 if solid else ratio / math.pow(1 + ratio**_SATURATION, 1 / _SATURATION)
    filled = skin + (1 - skin) * INFILL_PERCENT / 100
    return round(volume * filled * process.grams_per_mm3, 2)


def grams_between(mesh: Mesh, process: Process, low: float, high: float) -> float:
    """Estimate the weight of the few layers between two heights, with infill away from all surfaces."""
    layer, volume = process.layer_height, 0.0
    steps = (-SKIN_LAYERS * layer, 0, TOP_LAYERS * layer)
    for middle in np.arange(low + layer / 2, high, layer).tolist():
        below, section, above = (as_solid(mesh).slice(middle + step) for step in steps)
        sparse = (below ^ section ^ above).offset(-process.stock_shell)
        volume += layer * (section.area() - (1 - INFILL_PERCENT / 100) * sparse.area())
    return round(volume * process.grams_per_mm3, 2)
