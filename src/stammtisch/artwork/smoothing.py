"""Fit lines and Bézier curves to polygons, and keep their corners sharp."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from manifold3d import CrossSection
from scipy.interpolate import splev, splprep
from scipy.spatial import KDTree

from stammtisch.artwork.outlines import Contour, Outline, Segment
from stammtisch.artwork.regions import without_gaps, without_lines, without_specks
from stammtisch.artwork.thickening import pen_marks
from stammtisch.base.frames import Array

# A curve may lie this far from its polygon. Edges that come nearer than `_PINCH` could then cross.
_TOLERANCE = 0.025
_PINCH = 3 * _TOLERANCE
_MIN_GAP = 0.16
_BESIDE_A_CORNER = 0.5
_CORNER_ANGLE = math.radians(40)
_SAMPLE_SPACING = 0.05
_LEAST_SAMPLES = 8
_END_WEIGHT = 100.0
_TRIES = 5
_DECIMALS = 4


def smooth_outline(region: CrossSection) -> Outline:
    """Fit an outline to a region. Edges that nearly touch are joined, so that it gives a sound solid."""
    region = without_lines(without_gaps(region, _MIN_GAP), _MIN_GAP / 2)
    for _ in range(_TRIES):
        region = without_specks(region, 2 * _MIN_GAP**2)
        pinches = _pinches(region)
        if not len(pinches):
            break
        region += pen_marks(pinches, 2 * _MIN_GAP)
    region = region.simplify(_TOLERANCE / 4)
    polygons = sorted(map(_start_at_lowest_vertex, region.to_polygons()), key=lambda each: tuple(each[0]))
    return Outline(tuple(map(_fit_contour, polygons)))


def _pinches(region: CrossSection) -> Array:
    """Return the points where two edges nearly touch, other than beside a corner that they share."""
    edges = [_resample(np.vstack([each, each[:1]]), _TOLERANCE)[1].T[:-1] for each in region.to_polygons()]
    if not edges:
        return np.zeros((0, 2))
    points, counts = np.concatenate(edges), np.array(list(map(len, edges)))
    polygon = np.repeat(np.arange(len(edges)), counts)
    first, second = KDTree(points).query_pairs(_PINCH, output_type="ndarray").T
    steps = np.minimum(second - first, counts[polygon[first]] - (second - first))
    is_far_along = (polygon[first] != polygon[second]) | (steps * _TOLERANCE > _BESIDE_A_CORNER)
    return np.asarray(np.unique((points[first[is_far_along]] / _PINCH).round(), axis=0) * _PINCH)


def _resample(run: Array, spacing: float) -> tuple[Array, Array]:
    """Sample a polyline evenly. Return the distances along it, and a row each of x and of y."""
    reached = np.concatenate([[0], np.linalg.norm(np.diff(run, axis=0), axis=1).cumsum()])
    along = np.linspace(0, reached[-1], max(_LEAST_SAMPLES, round(reached[-1] / spacing)))
    return along, np.array([np.interp(along, reached, axis) for axis in run.T])


def _start_at_lowest_vertex(polygon: Array) -> Array:
    return np.roll(polygon, -np.lexsort(polygon.T)[0], axis=0).round(_DECIMALS)


def _fit_contour(polygon: Array) -> Contour:
    """Split a polygon at its corners, and fit a line or a spline to each run between them."""
    leaving = (np.roll(polygon, -1, axis=0) - polygon) @ np.array([1, 1j])
    turns = np.abs(np.angle(leaving * np.roll(leaving, 1).conj()))
    corners = np.flatnonzero(turns > _CORNER_ANGLE).tolist()
    if not corners:
        return tuple(_fit_spline(np.vstack([polygon, polygon[:1]]), is_closed=True))
    twice = np.vstack([polygon, polygon])
    runs = (twice[start : end + 1] for start, end in pairwise([*corners, corners[0] + len(polygon)]))
    fitted = ([_rounded_segment(run[[0, -1]])] if _is_straight(run) else _fit_spline(run) for run in runs)
    return tuple(chain.from_iterable(fitted))


def _is_straight(run: Array) -> bool:
    (dx, dy), offsets = run[-1] - run[0], run - run[0]
    return bool(np.abs(offsets @ (-dy, dx)).max() < _TOLERANCE * math.hypot(dx, dy))


def _fit_spline(run: Array, is_closed: bool = False) -> Iterator[Segment]:
    """Yield the Bézier segments of a cubic spline that stays near a polyline with as few spans as it can."""
    along, samples = _resample(run, _SAMPLE_SPACING)
    weights = np.ones(len(along))
    weights[[0, -1]] = 1 if is_closed else _END_WEIGHT  # An open spline must end where the polyline does.
    mean_error = _TOLERANCE / 2
    for _ in range(_TRIES):
        squares = len(along) * mean_error**2
        spline, _ = splprep(samples, weights, along, s=squares, per=is_closed, full_output=True, quiet=2)[0]
        if np.linalg.norm(splev(along, spline) - samples, axis=0).max() < 1.5 * _TOLERANCE:
            break
        mean_error /= 1.5
    knots = np.unique(spline[0].clip(0, along[-1]))
    if len(knots) < 4 and (run[0] == run[-1]).all():
        knots = np.union1d(knots, np.linspace(0, along[-1], 4)[1:-1])  # A loop needs more than one edge.
    ends, slopes = np.transpose(splev(knots, spline)), np.transpose(splev(knots, spline, der=1))
    ends[[0, -1]] = ends[[0, 0]] if is_closed else run[[0, -1]]
    for index, span in enumerate(np.diff(knots)):
        start, end = ends[index : index + 2]
        handles = start + slopes[index] * span / 3, end - slopes[index + 1] * span / 3
        yield _rounded_segment(np.array([start, *handles, end]))


def _rounded_segment(points: Array) -> Segment:
    return tuple((x, y) for x, y in points.round(_DECIMALS).tolist())
