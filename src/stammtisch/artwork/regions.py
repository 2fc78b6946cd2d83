"""Flat areas as polygons, in which strokes can be measured and changed."""

import math
from collections.abc import Iterable

import numpy as np
from manifold3d import CrossSection, JoinType, OpType

from stammtisch.artwork.outlines import Extent, Outline
from stammtisch.base.frames import Array

# Corners of 30° and more survive when an area is shrunk and grown again.
_MITRE = 4.0
ROUND_SIDES = 32
_CURVE_STEPS = 16
_LEAST_POINTS = 3


def region_of(outline: Outline) -> CrossSection:
    return outline.region(_CURVE_STEPS)


def extent_of(region: CrossSection) -> Extent:
    return Extent(*region.bounds())


def grown(region: CrossSection, distance: float) -> CrossSection:
    """Offset a region, and keep its corners sharp. A negative distance shrinks it."""
    return region.offset(distance, JoinType.Miter, _MITRE)


def grown_round(region: CrossSection, distance: float) -> CrossSection:
    return region.offset(distance, JoinType.Round, _MITRE, ROUND_SIDES)


def without_lines(region: CrossSection, width: float) -> CrossSection:
    """Remove whatever is narrower than `width` (a morphological opening)."""
    return grown(grown(region, -width / 2), width / 2)


def without_gaps(region: CrossSection, width: float) -> CrossSection:
    """Fill the gaps that are narrower than `width` (a morphological closing)."""
    return grown(grown(region, width / 2), -width / 2)


def signed_area(polygon: Array) -> float:
    """Return a polygon's area, which is negative for a hole."""
    (x, y), (next_x, next_y) = polygon.T, np.roll(polygon, -1, axis=0).T
    return float((x * next_y - next_x * y).sum() / 2)


def first_moment(polygon: Array) -> Array:
    """Return a polygon's centroid times its signed area. Each edge makes a triangle with the origin."""
    following = np.roll(polygon, -1, axis=0)
    areas = (polygon[:, 0] * following[:, 1] - polygon[:, 1] * following[:, 0]) / 2
    return np.asarray(areas @ (polygon + following) / 3)


def without_specks(region: CrossSection, area: float) -> CrossSection:
    """Remove the pieces and holes that are smaller than `area`."""
    return CrossSection.non_zero([each for each in region.to_polygons() if abs(signed_area(each)) >= area])


def covered_by(outlines: Iterable[Outline]) -> CrossSection:
    """Return the area that some outlines cover together. They may overlap."""
    return CrossSection.batch_boolean(list(map(region_of, outlines)), OpType.Add)


def subdivided(polygon: Array, longest: float) -> Array:
    """Return a polygon with more corners on its sides, so that none is longer than `longest`."""
    sides = zip(polygon, np.roll(polygon, -1, axis=0), strict=True)
    steps = (np.linspace(a, b, int(math.dist(a, b) / longest) + 1, endpoint=False) for a, b in sides)
    return np.concatenate(list(steps))


def sample_edge(region: CrossSection, spacing: float) -> tuple[Array, Array]:
    """Return evenly spaced points on a region's edge, and the inward normal at each."""
    points, inwards = [np.zeros((0, 2))], [np.zeros((0, 2))]
    for polygon in region.to_polygons():
        sides = np.roll(polygon, -1, axis=0) - polygon
        lengths = np.linalg.norm(sides, axis=1)
        ends = lengths.cumsum()
        count = max(_LEAST_POINTS, round(ends[-1] / spacing))
        distances = (np.arange(count) + 0.5) * ends[-1] / count
        side = np.searchsorted(ends, distances)
        ahead = sides[side] / lengths[side, None]
        points.append(polygon[side] + ahead * (distances - ends[side] + lengths[side])[:, None])
        inwards.append(np.column_stack([-ahead[:, 1], ahead[:, 0]]))
    return np.concatenate(points), np.concatenate(inwards)
