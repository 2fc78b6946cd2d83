"""Engraved text. The solids that cut it are also the inlay that fills it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cadquery import Edge, Face, Shape, Wire
from cadquery.func import compound, extrude
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
from OCP.Geom import Geom_BSplineCurve
from OCP.gp import gp_Pnt
from OCP.TColgp import TColgp_Array1OfPnt
from OCP.TColStd import TColStd_Array1OfInteger, TColStd_Array1OfReal

from stammtisch.artwork.font import Contour, Glyph, Segment
from stammtisch.artwork.typesetting import Line, TextSpace, set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.cad.shapes import placed, subtract
from stammtisch.kit.placements import ZONE_MARGIN, Zone
from stammtisch.kit.plan import Part
from stammtisch.printing.rules import LAYER, LETTER_DEPTH

# Text in an upright wall is sunk at a slant, so that its ceilings step out 0.33 a layer and need no support.
_WALL_SLANT = 0.6
_SMOOTH_DEGREES = 3


@dataclass(frozen=True)
class Lettering:
    """Solids below a surface. Until they are moved that is z = 0, and the text reads along x."""

    solids: tuple[Shape, ...] = ()
    zones: tuple[Zone, ...] = ()

    def __add__(self, other: "Lettering") -> "Lettering":
        return Lettering(self.solids + other.solids, self.zones + other.zones)

    def moved(self, matrix: Array) -> "Lettering":
        return Lettering(
            tuple(placed(solid, matrix) for solid in self.solids),
            tuple(zone.changed(matrix=matrix @ zone.matrix) for zone in self.zones),
        )

    def engrave(self, solid: Shape) -> Shape:
        return subtract(solid, *self.solids)

    def on_part(self, name: str, engraved: Shape, colour: str, *zones: Zone, balanced: bool = False) -> Part:
        """The part that carries this lettering, given its solid after `engrave`."""
        inlay = compound(*self.solids) if self.solids else None
        return Part(name, engraved, colour, (*self.zones, *zones), inlay, self._colour_change(), balanced)

    def _colour_change(self) -> tuple[float, float] | None:
        """The heights at which the letters' floors and the surface get different filaments."""
        ranges = set()
        for zone in self.zones:
            facing, middle = zone.matrix[2, 2], zone.matrix[2, 3]
            low, high = middle - LETTER_DEPTH / 2, middle + LETTER_DEPTH / 2
            if not math.isclose(abs(facing), 1):
                return None
            shift = 0 if facing > 0 else LAYER
            ranges.add((round(float(low + shift), 3), round(float(high - LAYER + shift), 3)))
        return ranges.pop() if len(ranges) == 1 else None


def sunk_zone(width: float, breadth: float, depth: float = LETTER_DEPTH, y: float = 0) -> Zone:
    """The zone round something that is sunk `depth` below z = 0."""
    size = frames.triple([side + 2 * ZONE_MARGIN for side in (width, breadth, depth)])
    return Zone(kind="lettering", size=size, matrix=frames.move(y=y, z=-depth / 2))


def straight(line: Line, height: float, condensed: float = 1, in_wall: bool = False) -> Lettering:
    """A line on the baseline y = 0, with capitals `height` high."""
    slant = _WALL_SLANT * LETTER_DEPTH if in_wall else 0
    solids = [
        solid
        for letter in line.letters
        for solid in _letter(letter.glyph, letter.x, height * condensed, height, slant)
    ]
    low, high = line.bottom * height - slant, line.top * height
    return Lettering(
        tuple(solids), (sunk_zone(line.width * height * condensed, high - low, y=(low + high) / 2),)
    )


def label(text: str, space: TextSpace, in_wall: bool = False) -> Lettering:
    """Text as large as its space allows, centred on the origin. Empty text gives no lettering."""
    if not text:
        return Lettering()
    line = set_line(text)
    height = space.height_for(line)
    return straight(line, height, in_wall=in_wall).moved(
        frames.move(y=-height * (line.top + line.bottom) / 2)
    )


def arc_label(text: str, space: TextSpace, inner_radius: float) -> Lettering:
    """Text in the ring outside `inner_radius`, centred towards −y, where it reads upright."""
    if not text:
        return Lettering()
    line = set_line(text)
    height = space.height_for(line)
    # Letters are spaced along their tops, where they crowd, so that none can touch the next.
    top_radius = inner_radius + (space.breadth - height * (line.top - line.bottom)) / 2
    baseline = frames.move(y=-top_radius - height * line.top)
    lettering = Lettering()
    for letter in line.letters:
        left, bottom, right, top = (height * side for side in letter.glyph.bounds)
        solids = _letter(letter.glyph, letter.x - letter.centre, height, height)
        alone = Lettering(tuple(solids), (sunk_zone(right - left, top - bottom, y=(top + bottom) / 2),))
        lettering += alone.moved(frames.turn(math.degrees(letter.centre * height / top_radius)) @ baseline)
    return lettering


def _letter(glyph: Glyph, x: float, x_scale: float, y_scale: float, slant: float = 0) -> list[Shape]:
    def scale(point: Point) -> tuple[float, float, float]:
        return (x + point[0]) * x_scale, point[1] * y_scale, 0

    faces = [
        Face.makeFromWires(_wire(outer, scale), [_wire(hole, scale) for hole in holes])
        for outer, holes in glyph.pieces
    ]
    return [extrude(face, (0, -slant, -LETTER_DEPTH)) for face in faces]


def _wire(contour: Contour, scale: Callable[[Point], tuple[float, float, float]]) -> Wire:
    """Curves that run smoothly into each other become one edge: fewer faces cut and mesh faster."""
    runs: list[list[Segment]] = []
    for segment in contour:
        if runs and _continues(runs[-1], segment, len(contour)):
            runs[-1].append(segment)
        else:
            runs.append([segment])
    edges = []
    for run in runs:
        points = [scale(point) for point in (run[0][0], *(point for segment in run for point in segment[1:]))]
        edges.append(Edge.makeLine(*points) if len(points) == 2 else _quadratic_spline(points))
    return Wire.assembleEdges(edges)


def _continues(run: list[Segment], segment: Segment, contour_length: int) -> bool:
    last = run[-1]
    if len(last) == 2 or len(segment) == 2 or 2 * len(run) >= contour_length:
        return False
    before, after = (complex(*b) - complex(*a) for a, b in (last[1:], segment[:2]))
    bend = after * before.conjugate()
    return bend.real > 0 and abs(math.degrees(math.atan2(bend.imag, bend.real))) < _SMOOTH_DEGREES


def _quadratic_spline(points: Sequence[tuple[float, float, float]]) -> Edge:
    degree = 2
    spans = len(points) // degree
    poles = TColgp_Array1OfPnt(1, len(points))
    knots, multiplicities = TColStd_Array1OfReal(1, spans + 1), TColStd_Array1OfInteger(1, spans + 1)
    for index, point in enumerate(points, start=1):
        poles.SetValue(index, gp_Pnt(*point))
    for knot in range(spans + 1):
        knots.SetValue(knot + 1, knot)
        multiplicities.SetValue(knot + 1, degree + 1 if knot in (0, spans) else degree)
    return Edge(BRepBuilderAPI_MakeEdge(Geom_BSplineCurve(poles, knots, multiplicities, degree)).Edge())
