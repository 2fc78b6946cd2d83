"""Widen the strokes of a region that are too fine, and leave all else as it is."""

import math

import numpy as np
from manifold3d import CrossSection, OpType
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from stammtisch.artwork.regions import ROUND_SIDES, along_the_edge, extent_of
from stammtisch.base.frames import Array

# As shares of the width that is asked for.
_SAMPLE_SPACING = 0.08
_PEN_SPACING = 0.12
_NEARLY = 0.95
_ONE_STROKE_WITHIN = 0.4
_SHORTEST_STROKE = 0.8

_SHRINKINGS = 6
_FITS = 0.98
# Two edges make a stroke if they face each other within 30°. Any blunter pair is a corner.
_OPPOSED = math.cos(math.radians(150))


def fine_strokes(region: CrossSection, width: float) -> Array:
    """Points on the middle lines of its strokes that are narrower than this, and of its dots."""
    dots = [extent_of(piece).middle for piece in region.decompose() if _is_a_fine_dot(piece, width)]
    return np.concatenate([_middle_lines(region, width, of_ink=True), np.reshape(dots, (-1, 2))])


def fine_gaps(region: CrossSection, width: float) -> Array:
    """The same of the ground between its strokes."""
    return _middle_lines(region, width, of_ink=False)


def drawn(middles: Array, width: float) -> CrossSection:
    """What a round pen of this width draws through the points."""
    pen = _pen(width)
    return CrossSection.batch_boolean([pen.translate(each) for each in middles.tolist()], OpType.Add)


def _is_a_fine_dot(piece: CrossSection, width: float) -> bool:
    extent = extent_of(piece)
    is_small = max(extent.width, extent.height) < (1 + _SHORTEST_STROKE) * width
    return is_small and not (_pen(_NEARLY * width).translate(extent.middle) - piece).is_empty()


def _pen(width: float) -> CrossSection:
    return CrossSection.circle(width / 2, ROUND_SIDES)


def _middle_lines(region: CrossSection, width: float, of_ink: bool) -> Array:
    """The rounded tip of a corner holds a circle too, and would get a knob. It is no line and no neck."""
    points, inwards = along_the_edge(region, _SAMPLE_SPACING * width)
    middles, across = _held_circles(points, inwards if of_ink else -inwards, width)
    if not len(middles):
        return middles
    is_kept = _is_in_a_line(middles, width)
    short = np.flatnonzero(~is_kept)
    along = _SHORTEST_STROKE * width * across[short, ::-1] * (-1, 1)
    ahead, behind = (np.array(region.winding_number(middles[short] + way * along)) != 0 for way in (1, -1))
    is_kept[short] = (ahead == of_ink) & (behind == of_ink)
    return middles[is_kept]


def _held_circles(points: Array, inwards: Array, width: float) -> tuple[Array, Array]:
    """A circle at each point of the edge shrinks until it fits. In a stroke, it is held from opposite sides.

    Gives the centres of those, and the directions across their strokes.
    """
    edge = KDTree(points)
    radii, facing = np.full(len(points), _NEARLY * width / 2), np.ones(len(points))
    shrinking = np.arange(len(points))
    for _ in range(_SHRINKINGS):
        distances, nearest = edge.query(points[shrinking] + radii[shrinking, None] * inwards[shrinking])
        is_too_large = distances < _FITS * radii[shrinking]
        shrinking, nearest = shrinking[is_too_large], nearest[is_too_large]
        chords = points[nearest] - points[shrinking]
        squares, heights = (chords**2).sum(axis=1), (chords * inwards[shrinking]).sum(axis=1)
        radii[shrinking] = squares / (2 * heights)
        facing[shrinking] = 1 - 2 * heights**2 / squares
    is_held = facing < _OPPOSED
    middles = (points + radii[:, None] * inwards)[is_held]
    _, apart = np.unique(np.round(middles / (_PEN_SPACING * width)), axis=0, return_index=True)
    return middles[apart], inwards[is_held][apart]


def _is_in_a_line(middles: Array, width: float) -> NDArray[np.bool_]:
    tree = KDTree(middles)
    neighbours = tree.sparse_distance_matrix(tree, _ONE_STROKE_WITHIN * width, output_type="coo_matrix")
    count, line = connected_components(neighbours, directed=False)
    lows, highs = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(lows, line, middles)
    np.maximum.at(highs, line, middles)
    return np.asarray(np.linalg.norm(highs - lows, axis=1)[line] >= _SHORTEST_STROKE * width)
