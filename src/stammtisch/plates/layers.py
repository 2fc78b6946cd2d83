"""How much a nozzle has to draw in each layer of a body.

The triangles are summed by the layers that they cross, which takes a fraction of the time of slicing.
"""

import math
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.engine.cache import cached
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.process import Process
from stammtisch.printing.rules import INFILL_PERCENT, SKIN_LAYERS, STOCK_FIRST_LAYER, TOP_LAYERS

_BOTTOM_LAYERS = 2 * SKIN_LAYERS - TOP_LAYERS
# A face that leans less than this out of the level has no direction in a layer.
_LEVEL = 0.05


class Layers(NamedTuple):
    """One figure for each layer, from the bed up: the millimetres of each kind of line, and the turns.

    `turns` adds up how far the outlines change direction. A circle and a square both count as one.
    """

    outer_walls: Array
    inner_walls: Array
    skin: Array
    infill: Array
    turns: Array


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
    outer_walls = np.minimum(walls, outline * process.bead)
    under_a_top = np.convolve(tops, np.ones(TOP_LAYERS))[TOP_LAYERS:]
    over_a_bottom = np.convolve(bottoms, np.ones(_BOTTOM_LAYERS))[: len(middles)]
    skin = np.minimum(section - walls, under_a_top + over_a_bottom)
    return Layers(
        outer_walls=outer_walls / process.bead,
        inner_walls=(walls - outer_walls) / process.bead_pitch,
        skin=skin / process.bead_pitch,
        infill=(section - walls - skin) * INFILL_PERCENT / 100 / process.bead_pitch,
        turns=_turns(mesh, middles, step),
    )


def _turns(mesh: Mesh, middles: Array, step: float) -> Array:
    """Add up, for each layer, the angles between neighbouring faces as seen from above."""
    x, y, _ = mesh.face_normals.T
    first, second = (x + 1j * y)[mesh.face_adjacency.T]
    angles = np.abs(np.angle(first * second.conj())) * (np.minimum(abs(first), abs(second)) > _LEVEL)
    heights = mesh.vertices[mesh.face_adjacency_edges, 2]
    return _by_layer(angles / math.tau * np.ptp(heights, axis=1) / step, heights, middles)[:-1]


def _by_layer(amounts: Array, heights: Array, middles: Array) -> Array:
    """Spread each amount evenly over the layers between its corners' heights, or else put it on the next.

    The result has one more entry than there are layers, for what lies above the last.
    """
    first = np.searchsorted(middles, heights.min(axis=1))
    end = np.maximum(np.searchsorted(middles, heights.max(axis=1)), first + 1)
    shares, count = amounts / (end - first), len(middles) + 2
    return np.cumsum(np.bincount(first, shares, count) - np.bincount(end, shares, count))[:-1].clip(0)
