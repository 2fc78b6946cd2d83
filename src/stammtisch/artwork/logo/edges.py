"""Find a picture's strong edges, and measure how many of them a result has lost."""

from typing import NamedTuple, Self

import numpy as np
from manifold3d import CrossSection
from scipy import ndimage
from scipy.spatial import KDTree

from stammtisch.artwork.logo.pixels import Mask, Pixels
from stammtisch.artwork.regions import sample_edge
from stammtisch.base.frames import Array

# Edges are found in a picture that is blurred by so many pixels, so that noise and fine shading count little.
_BLUR = 3.0
# An edge is strong if it has this share of the contrast of the picture's strongest, outliers aside.
_STRONG = 0.3
_STRONGEST_QUANTILE = 0.98
_FAINTEST_SLOPE = 0.2
# An outline that crosses an edge at a right angle counts as so many times the reach away from it.
_CROSSWISE = 1.2
_SAMPLES_IN_REACH = 3


class Edges(NamedTuple):
    """Points along a picture's strong edges, with y upwards. Each has a unit normal and a contrast."""

    points: Array
    normals: Array
    contrasts: Array

    def placed(self, origin: tuple[float, float], scale: float) -> Self:
        """Return the edges as measured from a new origin, and scaled."""
        return self._replace(points=scale * (self.points - origin))

    def lost_in(self, region: CrossSection, reach: float) -> Mask:
        """Say for each point whether no outline of the region runs alongside it, within `reach`."""
        outline = KDTree(_with_direction(*sample_edge(region, reach / _SAMPLES_IN_REACH), reach))
        own = _with_direction(self.points, self.normals, reach)
        return np.asarray(np.isinf(outline.query(own, distance_upper_bound=reach)[0]))

    def share_of(self, points: Mask) -> float:
        """Return the share that these points have of all edges, weighted by their contrast."""
        return float(self.contrasts[points].sum() / self.contrasts.sum()) if points.any() else 0


def strong_edges(pixels: Pixels) -> Edges:
    """Return the pixels at which a colour changes faster than to either side, as in Canny's method."""
    slope, down, across = np.zeros((3, *pixels.shape[:2]), dtype=np.float32)
    for channel in np.moveaxis(pixels, 2, 0):
        blurred = np.pad(ndimage.gaussian_filter(channel, _BLUR, output=np.float32), 1, mode="edge")
        dy, dx = (blurred[2:, 1:-1] - blurred[:-2, 1:-1]) / 2, (blurred[1:-1, 2:] - blurred[1:-1, :-2]) / 2
        steepness = np.sqrt(dy * dy + dx * dx)
        is_steeper = steepness > slope
        for best, own in ((slope, steepness), (down, dy), (across, dx)):
            np.copyto(best, own, where=is_steeper)
    at = np.nonzero(slope > max(_FAINTEST_SLOPE, _STRONG * slope.max() / 2))
    places, contrasts = np.array(at, dtype=float), slope[at].astype(float)
    normals = np.array([down[at], across[at]]) / contrasts
    ahead, behind = (ndimage.map_coordinates(slope, places + way * normals, order=1) for way in (1, -1))
    is_an_edge = (contrasts >= ahead) & (contrasts >= behind)
    if is_an_edge.any():
        is_an_edge &= contrasts >= _STRONG * np.quantile(contrasts[is_an_edge], _STRONGEST_QUANTILE)
    (rows, columns), (downwards, sideways) = places[:, is_an_edge], normals[:, is_an_edge]
    points = np.column_stack([columns, len(pixels) - 1 - rows])
    return Edges(points, np.column_stack([sideways, -downwards]), contrasts[is_an_edge])


def _with_direction(points: Array, normals: Array, reach: float) -> Array:
    """Append each point's direction as two coordinates. Its angle is doubled, as either side may be ink."""
    doubled = (normals @ np.array([1, 1j])) ** 2 * _CROSSWISE * reach / 2
    return np.column_stack([points, doubled.real, doubled.imag])
