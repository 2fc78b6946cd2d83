"""From polygons back to lines and curves. Corners stay corners."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection
from scipy.interpolate import splev, splprep
from scipy.spatial import KDTree

from stammtisch.artwork.outlines import Contour, Outline, Segment
from stammtisch.artwork.regions import without_gaps, without_lines, without_specks
from stammtisch.artwork.thickening import drawn
from stammtisch.base.frames import Array

# How far a curve may lie from its polygon. Edges that come nearer than `_PINCH` could then cross.
TOLERANCE = 0.025
_PINCH = 3 * TOLERANCE
_APART = 0.16
_BESIDE_A_CORNER = 0.5
_CORNER = math.radians(40)
_SAMPLE_SPACING = 0.05
_LEAST_SAMPLES = 8
_END_WEIGHT = 100.0
_TRIES = 5
_DECIMALS = 4


def smooth_outline(region: CrossSection) -> Outline:
    """Whatever touches is joined, so that the outline gives a sound solid."""
    region = without_lines(without_gaps(region, _APART), _APART / 2)
    for _ in range(_TRIES):
        region = without_specks(region, 2 * _APART**2)
        pinches = _pinches(region)
        if not len(pinches):
            break
        region += drawn(pinches, 2 * _APART)
    region = region.simplify(TOLERANCE / 4)
    polygons = sorted(map(_from_its_lowest_corner, region.to_polygons()), key=lambda each: tuple(each[0]))
    return Outline(tuple(map(_contour, polygons)))


def _pinches(region: CrossSection) -> Array:
    """Where two edges all but touch, other than beside a corner that they share."""
    edges = [_evenly(np.vstack([each, each[:1]]), TOLERANCE)[1].T[:-1] for each in region.to_polygons()]
    if not edges:
        return np.zeros((0, 2))
    points, counts = np.concatenate(edges), np.array(list(map(len, edges)))
    polygon = np.repeat(np.arange(len(edges)), counts)
    first, second = KDTree(points).query_pairs(_PINCH, output_type="ndarray").T
    steps = np.minimum(second - first, counts[polygon[first]] - (second - first))
    is_far_along = (polygon[first] != polygon[second]) | (steps * TOLERANCE > _BESIDE_A_CORNER)
    return np.asarray(np.unique((points[first[is_far_along]] / _PINCH).round(), axis=0) * _PINCH)


def _evenly(run: Array, spacing: float) -> tuple[Array, Array]:
    """Distances along it, and the x and the y at each."""
    reached = np.concatenate([[0], np.linalg.norm(np.diff(run, axis=0), axis=1).cumsum()])
    along = np.linspace(0, reached[-1], max(_LEAST_SAMPLES, round(reached[-1] / spacing)))
    return along, np.array([np.interp(along, reached, axis) for axis in run.T])


def _from_its_lowest_corner(polygon: Array) -> Array:
    return np.roll(polygon, -np.lexsort(polygon.T)[0], axis=0).round(_DECIMALS)


def _contour(polygon: Array) -> Contour:
    leaving = (np.roll(polygon, -1, axis=0) - polygon) @ np.array([1, 1j])
    turns = np.abs(np.angle(leaving * np.roll(leaving, 1).conj()))
    corners = np.flatnonzero(turns > _CORNER).tolist()
    if not corners:
        return tuple(_curves(np.vstack([polygon, polygon[:1]]), is_closed=True))
    twice = np.vstack([polygon, polygon])
    runs = (twice[start : end + 1] for start, end in pairwise([*corners, corners[0] + len(polygon)]))
    return tuple(
        segment
        for run in runs
        for segment in ([_segment(run[[0, -1]])] if _is_straight(run) else _curves(run))
    )


def _is_straight(run: Array) -> bool:
    (dx, dy), offsets = run[-1] - run[0], run - run[0]
    return bool(np.abs(offsets @ (-dy, dx)).max() < TOLERANCE * math.hypot(dx, dy))


def _curves(run: Array, is_closed: bool = False) -> Iterator[Segment]:
    """One cubic spline with as few spans as keep it near the run. An open one ends where the run does."""
    along, samples = _evenly(run, _SAMPLE_SPACING)
    weights = np.ones(len(along))
    weights[[0, -1]] = 1 if is_closed else _END_WEIGHT
    mean_error = TOLERANCE / 2
    for _ in range(_TRIES):
        squares = len(along) * mean_error**2
        (spline, _), *_ = splprep(
            samples, weights, along, s=squares, per=is_closed, full_output=True, quiet=2
        )
        if np.linalg.norm(splev(along, spline) - samples, axis=0).max() < 1.5 * TOLERANCE:
            break
        mean_error /= 1.5
    knots = np.unique(spline[0].clip(0, along[-1]))
    if len(knots) < 4 and (run[0] == run[-1]).all():
        knots = np.union1d(knots, np.linspace(0, along[-1], 4)[1:-1])  # A loop needs more than one edge.
    ends, slopes = np.transpose(splev(knots, spline)), np.transpose(splev(knots, spline, der=1))
    ends[[0, -1]] = ends[[0, 0]] if is_closed else run[[0, -1]]
    for index, span in enumerate(np.diff(knots)):
        start, end = ends[index : index + 2]
        yield _segment(
            np.array([start, start + slopes[index] * span / 3, end - slopes[index + 1] * span / 3, end])
        )


def _segment(points: Array) -> Segment:
    return tuple((x, y) for x, y in points.round(_DECIMALS).tolist())
