"""Letter outlines from the font that ships with the package, in units of a capital's height."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from stammtisch.base.sizes import Point

Segment = tuple[Point, ...]  # Two points make a line, three a quadratic Bézier curve.
Contour = tuple[Segment, ...]

FONT_FOLDER = Path(__file__).with_name("fonts")
BOLD_FONT = FONT_FOLDER / "DejaVuSans-Bold.ttf"
REGULAR_FONT = FONT_FOLDER / "DejaVuSans.ttf"

_CAP_HEIGHT_UNITS = 1493
_CURVE_STEPS = 6
_STROKE_TRIALS = tuple(hundredths / 100 for hundredths in range(18, 3, -1))
_INK_KEPT = 0.9
_PINCH = 0.002


@dataclass(frozen=True)
class Glyph:
    """An outline without overlaps. Outer contours run anticlockwise."""

    contours: tuple[Contour, ...]
    advance: float

    @cached_property
    def polygons(self) -> list[list[Point]]:
        return [[point for segment in contour for point in _flatten(segment)] for contour in self.contours]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*(point for polygon in self.polygons for point in polygon), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def pieces(self) -> list[tuple[Contour, list[Contour]]]:
        """Each connected piece of ink: its outer contour and its holes."""
        areas = [_signed_area(polygon) for polygon in self.polygons]
        outers = sorted((index for index, area in enumerate(areas) if area > 0), key=areas.__getitem__)
        holes: dict[int, list[Contour]] = {index: [] for index in outers}
        for contour, area in zip(self.contours, areas, strict=True):
            if area < 0:
                owner = next(index for index in outers if _encloses(self.polygons[index], contour[0][0]))
                holes[owner].append(contour)
        return [(self.contours[index], holes[index]) for index in outers]

    @cached_property
    def stroke(self) -> float:
        """The widest pen that still draws every piece of the glyph; 0 if none does."""
        import numpy as np
        from manifold3d import CrossSection, JoinType

        ink = CrossSection.non_zero([np.array(polygon) for polygon in self.polygons])
        # Outlines that touch in a point give no solid. Growing or shrinking them changes their number.
        if any(ink.offset(delta).num_contour() != len(self.contours) for delta in (-_PINCH, _PINCH)):
            return 0
        pieces = ink.decompose()
        for pen in _STROKE_TRIALS:
            drawn = (piece.offset(-pen / 2).offset(pen / 2, JoinType.Miter) for piece in pieces)
            if all(
                kept.area() >= _INK_KEPT * piece.area() for kept, piece in zip(drawn, pieces, strict=True)
            ):
                return pen
        return 0


def _flatten(segment: Segment) -> list[Point]:
    if len(segment) == 2:
        return [segment[0]]
    (x0, y0), (x1, y1), (x2, y2) = segment
    weights = (((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (i / _CURVE_STEPS for i in range(_CURVE_STEPS)))
    return [(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in weights]


def _sides(polygon: list[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*polygon, polygon[0]])


def _signed_area(polygon: list[Point]) -> float:
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in _sides(polygon)) / 2


def _encloses(polygon: list[Point], point: Point) -> bool:
    x, y = point
    crossings = (
        (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in _sides(polygon)
    )
    return sum(crossings) % 2 == 1


@cache
def _font() -> tuple[dict[int, str], Any]:
    from fontTools.ttLib import TTFont

    font = TTFont(BOLD_FONT, lazy=True)
    return font.getBestCmap(), font.getGlyphSet()


@cache
def glyph(char: str) -> Glyph | None:
    """The character's glyph, or None if the font lacks it."""
    import pathops

    glyph_names, outlines = _font()
    if ord(char) not in glyph_names:
        return None
    outline = outlines[glyph_names[ord(char)]]
    path = pathops.Path()
    outline.draw(path.getPen(glyphSet=outlines))
    path.simplify(fix_winding=True)  # Accents such as the cedilla overlap their letters.
    contours = tuple(_segments(contour) for contour in path.contours)
    return Glyph(contours, outline.width / _CAP_HEIGHT_UNITS)


def _segments(contour: Any) -> Contour:
    start, *strokes = (
        tuple((x / _CAP_HEIGHT_UNITS, y / _CAP_HEIGHT_UNITS) for x, y in points)
        for _, points in contour
        if points
    )
    segments = []
    pen = start[0]
    for points in (*strokes, start):
        if points[-1] != pen:
            segments.append((pen, *points))
            pen = points[-1]
    return tuple(segments)
