"""Find the strokes and gaps of a region that are too fine, and draw them wider."""

import math

import numpy as np
from manifold3d import CrossSection, OpType
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from stammtisch.artwork.regions import ROUND_SIDES, extent_of, sample_edge
from stammtisch.base.frames import Array

# These are shares of the width that is asked for.
_SAMPLE_SPACING = 0.08
_PEN_SPACING = 0.12
_WIDE_ENOUGH = 0.95
_ONE_STROKE_WITHIN = 0.4
_SHORTEST_STROKE = 0.8

_SHRINK_STEPS = 6
_FIT_SHARE = 0.98
# Two edges make a stroke if they face each other within 30°. Any blunter pair is a corner.
_OPPOSED_COSINE = math.cos(math.radians(150))


def fine_strokes(region: CrossSection, width: float) -> Array:
    """Return points on the centre lines of the strokes and dots that are narrower than `width`."""
    dots = [extent_of(piece).middle for piece in region.decompose() if _is_a_fine_dot(piece, width)]
    return np.concatenate([_centre_lines(region, width, of_ink=True), np.reshape(dots, (-1, 2))])


def fine_gaps(region: CrossSection, width: float) -> Array:
    """Return points on the centre lines of the gaps that are narrower than `width`."""
    return _centre_lines(region, width, of_ink=False)


def pen_marks(middles: Array, width: float) -> CrossSection:
    """Return the union of a disc of this width at each point."""
    pen = _pen(width)
    return CrossSection.batch_boolean([pen.translate(each) for each in middles.tolist()], OpType.Add)


def _is_a_fine_dot(piece: CrossSection, width: float) -> bool:
    extent = extent_of(piece)
    is_small = max(extent.width, extent.height) < (1 + _SHORTEST_STROKE) * width
    return is_small and not (_pen(_WIDE_ENOUGH * width).translate(extent.middle) - piece).is_empty()


def _pen(width: float) -> CrossSection:
    return CrossSection.circle(width / 2, ROUND_SIDES)


def _centre_lines(region: CrossSection, width: float, of_ink: bool) -> Array:
    """Return points on the centre lines of narrow strokes or, unless `of_ink`, of narrow gaps."""
    points, inwards = sample_edge(region, _SAMPLE_SPACING * width)
    middles, across = _inscribed_circles(points, inwards if of_ink else -inwards, width)
    if not len(middles):
        return middles
    is_stroke = _is_in_a_line(middles, width)
    # A short run counts only as a neck. The rounded tip of a corner holds a circle too, and would get a knob.
    short = np.flatnonzero(~is_stroke)
    along = _SHORTEST_STROKE * width * across[short, ::-1] * (-1, 1)
    ahead, behind = (np.array(region.winding_number(middles[short] + way * along)) != 0 for way in (1, -1))
    is_stroke[short] = (ahead == of_ink) & (behind == of_ink)
    return middles[is_stroke]


def _inscribed_circles(points: Array, inwards: Array, width: float) -> tuple[Array, Array]:
    """Return the centres of the circles that opposite edges of a stroke touch, and the normals there.

    A circle of nearly `width` is placed at each point of the edge, and shrinks until it fits.
    """
    edge = KDTree(points)
    radii, facing = np.full(len(points), _WIDE_ENOUGH * width / 2), np.ones(len(points))
    shrinking = np.arange(len(points))
    for _ in range(_SHRINK_STEPS):
        distances, nearest = edge.query(points[shrinking] + radii[shrinking, None] * inwards[shrinking])
        is_too_large = distances < _FIT_SHARE * radii[shrinking]
        shrinking, nearest = shrinking[is_too_large], nearest[is_too_large]
        chords = points[nearest] - points[shrinking]
        squares, heights = (chords**2).sum(axis=1), (chords * inwards[shrinking]).sum(axis=1)
        radii[shrinking] = squares / (2 * heights)
        facing[shrinking] = 1 - 2 * heights**2 / squares
    is_held = facing < _OPPOSED_COSINE
    middles = (points + radii[:, None] * inwards)[is_held]
    _, apart = np.unique(np.round(middles / (_PEN_SPACING * width)), axis=0, return_index=True)
    return middles[apart], inwards[is_held][apart]


def _is_in_a_line(middles: Array, width: float) -> NDArray[np.bool_]:
    """Say for each point whether it belongs to a connected run that is long enough to be a stroke."""
    tree = KDTree(middles)
    neighbours = tree.sparse_distance_matrix(tree, _ONE_STROKE_WITHIN * width, output_type="coo_matrix")
    count, line = connected_components(neighbours, directed=False)
    lows, highs = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(lows, line, middles)
    np.maximum.at(highs, line, middles)
    return np.asarray(np.linalg.norm(highs - lows, axis=1)[line] >= _SHORTEST_STROKE * width)
