"""How much a nozzle has to draw in each layer of a body.

The lengths come from the triangles, summed by the layers that they cross. That is much faster than slicing.
"""

import math
from typing import NamedTuple

import numpy as np
from manifold3d import JoinType

from stammtisch.base.frames import Array
from stammtisch.engine.cache import cached
from stammtisch.measuring.meshes import Mesh, as_solid
from stammtisch.printing.process import Process
from stammtisch.printing.rules import INFILL_PERCENT, SKIN_LAYERS, STOCK_FIRST_LAYER, TOP_LAYERS

_BOTTOM_LAYERS = 2 * SKIN_LAYERS - TOP_LAYERS
# This many give a print time within about 1.5 % of that from every layer.
_MOST_SECTIONS = 16
# Slicers ignore detail in an outline below about this size, in mm.
_DETAIL = 0.02


class Layers(NamedTuple):
    """One figure for each layer, from the bed up.

    `lines` is the length of all walls, skin and infill, in mm. The others count what slows the nozzle down:
    it travels to each of the outline's `loops` and to each of the `patches` between the walls, and it
    turns round after each of the `skin_strokes`.
    """

    lines: Array
    loops: Array
    patches: Array
    skin_strokes: Array


@cached(size=lambda layers: np.array(layers).nbytes)
def layers_of(mesh: Mesh, process: Process) -> Layers:
    """Return the lines that a stock profile prints for a body that lies on, or above, the bed."""
    step = process.layer_height
    later = np.arange(STOCK_FIRST_LAYER + step / 2, mesh.bounds[1, 2], step)
    middles = np.concatenate([[STOCK_FIRST_LAYER / 2], later])
    heights, normals, areas = mesh.triangles[:, :, 2], mesh.face_normals, mesh.area_faces
    outline = _by_layer(areas * np.hypot(*normals[:, :2].T), heights, middles)[:-1] / step
    tops = _by_layer(areas * normals[:, 2].clip(0), heights, middles)
    bottoms = _by_layer(areas * (-normals[:, 2]).clip(0), heights, middles)
    section = np.cumsum(bottoms - tops)[:-1].clip(0)

    walls = np.minimum(section, outline * process.stock_shell)
    under_a_top = np.convolve(tops, np.ones(TOP_LAYERS))[TOP_LAYERS:]
    over_a_bottom = np.convolve(bottoms, np.ones(_BOTTOM_LAYERS))[: len(middles)]
    skin = np.minimum(section - walls, under_a_top + over_a_bottom)
    infill = (section - walls - skin) * INFILL_PERCENT / 100
    loops, patches = _loops_and_patches(mesh, middles, process)
    # The skin is taken as one square for each loop.
    strokes = np.sqrt(skin * loops) / process.bead_pitch
    return Layers((walls + skin + infill) / process.bead_pitch, loops, patches, strokes)


def _loops_and_patches(mesh: Mesh, middles: Array, process: Process) -> tuple[Array, Array]:
    """Count both in a sample of the layers, and interpolate the others."""
    sample = middles[:: math.ceil(len(middles) / _MOST_SECTIONS)]
    sections = [as_solid(mesh).slice(height).simplify(_DETAIL) for height in sample]
    loops = [section.num_contour() for section in sections]
    patches = [section.offset(-process.stock_shell, JoinType.Miter).num_contour() for section in sections]
    return np.interp(middles, sample, loops), np.interp(middles, sample, patches)


def _by_layer(amounts: Array, heights: Array, middles: Array) -> Array:
    """Spread each amount evenly over the layers between its corners' heights, or else put it on the next.

    The result has one more entry than there are layers, for what lies above the last.
    """
    first = np.searchsorted(middles, heights.min(axis=1))
    end = np.maximum(np.searchsorted(middles, heights.max(axis=1)), first + 1)
    shares, count = amounts / (end - first), len(middles) + 2
    return np.cumsum(np.bincount(first, shares, count) - np.bincount(end, shares, count))[:-1].clip(0)
