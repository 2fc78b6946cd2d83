"""Flat shapes of lines and Bézier curves. Whatever is lettered, from any font or logo, becomes one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from fontTools.misc.bezierTools import segmentPointAtT
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from manifold3d import CrossSection

from stammtisch.base.sizes import Point

# Two points make a line, three a quadratic curve, and four a cubic one.
Segment = tuple[Point, ...]
Contour = tuple[Segment, ...]

_CURVE_STEPS = 6
# A cubic curve follows a quarter circle if its handles are this long, in radii.
_QUARTER_CIRCLE_HANDLE = 0.5523


class Extent(NamedTuple):
    """A bounding box in two dimensions."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def of(cls, outlines: Iterable["Outline"]) -> "Extent":
        lefts, bottoms, rights, tops = zip(*(outline.bounds for outline in outlines), strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2


@dataclass(frozen=True)
class Outline:
    """Contours that do not cross. Outer ones run anticlockwise."""

    contours: tuple[Contour, ...]

    @classmethod
    def from_drawing(cls, drawing: Any) -> "Outline":
        """Return the outline of anything that can draw itself with a fontTools pen."""
        pen = _ContourPen()
        drawing.draw(pen)
        return cls(tuple(pen.contours))

    def draw(self, pen: Any) -> None:
        strokes = {1: pen.lineTo, 2: pen.qCurveTo, 3: pen.curveTo}
        for contour in self.contours:
            pen.moveTo(contour[0][0])
            for _, *points in contour:
                strokes[len(points)](*points)
            pen.closePath()

    def mapped(self, move: Callable[[Point], Point]) -> "Outline":
        """Return the outline with `move` applied to every control point."""
        return Outline(tuple(tuple(tuple(map(move, each)) for each in contour) for contour in self.contours))

    def scaled(self, x_scale: float, y_scale: float) -> "Outline":
        return self.mapped(lambda point: (point[0] * x_scale, point[1] * y_scale))

    def shifted(self, x: float, y: float = 0) -> "Outline":
        return self.mapped(lambda point: (point[0] + x, point[1] + y))

    @cached_property
    def bounds(self) -> Extent:
        pen = BoundsPen(None)
        self.draw(pen)
        return Extent(*pen.bounds)

    @cached_property
    def area(self) -> float:
        pen = AreaPen()
        self.draw(pen)
        return float(pen.value)

    def pieces(self) -> list[tuple[Contour, list[Contour]]]:
        """Return each connected piece, smallest first, as its outer contour and its holes."""
        loops = [Outline((contour,)) for contour in self.contours]
        outers = sorted((loop for loop in loops if loop.area > 0), key=lambda loop: loop.area)
        free = {index: loop.contours[0] for index, loop in enumerate(loops) if loop.area < 0}
        pieces = []
        for outer in outers:
            starts = np.array([hole[0][0] for hole in free.values()])
            windings = outer.region().winding_number(starts) if free else []
            holes = [free.pop(index) for index, winding in zip(list(free), windings, strict=True) if winding]
            pieces.append((outer.contours[0], holes))
        return pieces

    def region(self, steps: int = _CURVE_STEPS) -> CrossSection:
        """Return the enclosed area, with each curve flattened into `steps` straight lines."""
        polygons = (
            [at for each in contour for at in _flatten_segment(each, steps)] for contour in self.contours
        )
        return CrossSection.non_zero([np.array(polygon) for polygon in polygons])


def rounded_bar(length: float, thickness: float) -> Outline:
    """Return a bar with round ends that lies along x, centred on the origin."""
    radius, tip = thickness / 2, length / 2
    end, handle = tip - radius, _QUARTER_CIRCLE_HANDLE * radius
    half: Contour = (
        ((-end, -radius), (end, -radius)),
        ((end, -radius), (end + handle, -radius), (tip, -handle), (tip, 0)),
        ((tip, 0), (tip, handle), (end + handle, radius), (end, radius)),
    )
    (other_half,) = Outline((half,)).scaled(-1, -1).contours
    return Outline((half + other_half,))


def reversed_contour(contour: Contour) -> Contour:
    return tuple(segment[::-1] for segment in reversed(contour))


def _flatten_segment(segment: Segment, steps: int) -> list[Point]:
    if len(segment) == 2:
        return [segment[0]]
    return [segmentPointAtT(segment, step / steps) for step in range(steps)]


class _ContourPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that collects contours. BasePen splits runs of curves, and calls these methods."""

    def __init__(self) -> None:
        super().__init__()
        self.contours: list[Contour] = []
        self._segments: list[Segment] = []

    def _moveTo(self, _: Point) -> None:  # noqa: N802
        self._segments = []

    def _add_segment(self, *points: Point) -> None:
        if points[-1] != self._getCurrentPoint():
            self._segments.append((self._getCurrentPoint(), *points))

    _lineTo = _qCurveToOne = _curveToOne = _add_segment  # noqa: N815

    def _closePath(self) -> None:  # noqa: N802
        if self._segments:
            self._add_segment(self._segments[0][0])
            self.contours.append(tuple(self._segments))
