"""The pattern on a round wall. It is sunk between two plain bands, so it changes no size that a mate meets.

Like a thread, it is sewn into a finished body in place of one face: a boolean takes twenty times as long.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from stammtisch.base.sizes import Size
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import flat_face, polar, ring_between, sewn

# The pattern's crests stay below the bands, which take the knocks.
_CREST = RoundWall.FULL - 0.1
# The height of the slope from a band down into the pattern.
_SLOPE = 1.6

_FLUTE_WIDTH = 7.5
_FLUTE_LAND = 0.6
_LOZENGE_WIDTH = 11.0
_LOZENGE_HEIGHT = 17.0
_STAVE_JOINT = 1.6
_HOOP = 3.0
# The hoops' positions, as shares of the wall's height.
_HOOPS_AT = (0.2, 0.8)


class _Panel(NamedTuple):
    """A pattern's faces, and their lowest and highest edges, which run anticlockwise from the x axis."""

    faces: list[cq.Face]
    lower: list[cq.Edge]
    upper: list[cq.Edge]


def patterned(body: cq.Shape, wall: RoundWall, finish: Finish) -> cq.Shape:
    """Replace the outer face of a round body's wall with a pattern. A wall that is too low stays smooth."""
    if not wall.takes_a_pattern:
        return body
    # The outside of the wall must be one face.
    on_the_wall = cq.Vertex.makeVertex(*_wall_point(wall, wall.FULL, 0, (wall.bottom + wall.top) / 2))
    outside = min(body.Faces(), key=on_the_wall.distance)
    corner_heights = [vertex.Z for vertex in outside.Vertices()]
    faces = [face for face in body.Faces() if not face.isSame(outside)]
    band_bottom = min(corner_heights)
    for stretch in _between_hoops(wall) if finish.pattern == "staves" else [wall]:
        faces.append(_ring(wall, (wall.FULL, band_bottom), (wall.FULL, stretch.bottom)))
        faces += _faces_between_bands(stretch, finish)
        band_bottom = stretch.top
    faces.append(_ring(wall, (wall.FULL, band_bottom), (wall.FULL, max(corner_heights))))
    return sewn(faces)


def _between_hoops(wall: RoundWall) -> list[RoundWall]:
    """Split a wall into the stretches between its hoops. A low wall has no hoops, only its two bands."""
    if min(_HOOPS_AT) * wall.height - _HOOP / 2 < wall.LOWEST_PATTERN:
        return [wall]
    hoops = [wall.bottom + share * wall.height for share in _HOOPS_AT]
    bottoms = [wall.bottom, *(hoop + _HOOP / 2 for hoop in hoops)]
    tops = [*(hoop - _HOOP / 2 for hoop in hoops), wall.top]
    return [replace(wall, bottom=bottom, top=top) for bottom, top in zip(bottoms, tops, strict=True)]


def _faces_between_bands(wall: RoundWall, finish: Finish) -> list[cq.Face]:
    field = replace(wall, bottom=wall.bottom + _SLOPE, top=wall.top - _SLOPE)
    if finish.pattern == "plain":
        thin = finish.plain_wall
        profile = [(wall.FULL, wall.bottom), (thin, field.bottom), (thin, field.top), (wall.FULL, wall.top)]
        return [_ring(wall, lower, upper) for lower, upper in pairwise(profile)]
    draw = {"fluted": _flutes, "diamond": _lozenges, "staves": _staves}[finish.pattern]
    panel = draw(field, finish.least_wall)
    return [*panel.faces, *_slope(wall, panel.lower, wall.bottom), *_slope(wall, panel.upper, wall.top)]


def _wall_point(wall: RoundWall, thickness: float, degrees: float, height: float) -> Size:
    return *polar(wall.inner_radius(height) + thickness, degrees), height


def _ring(wall: RoundWall, *ends: tuple[float, float]) -> cq.Face:
    """Return the smooth face round the wall between two ends, each given as (thickness, height)."""
    return ring_between(*((wall.inner_radius(height) + thickness, height) for thickness, height in ends))


def _slope(wall: RoundWall, edges: Sequence[cq.Edge], band: float) -> Iterator[cq.Face]:
    """Yield the faces that slope from a panel's edges out to the band at the height `band`."""
    for edge in edges:
        start, end = (math.degrees(math.atan2(at.y, at.x)) for at in (edge.startPoint(), edge.endPoint()))
        sweep = (end - start) % 360
        arc = [_wall_point(wall, wall.FULL, start + share * sweep, band) for share in (0, 0.5, 1)]
        yield cq.Face.makeRuledSurface(edge, cq.Edge.makeThreePointArc(*arc))


def _polygon_edges(corners: Sequence[Size]) -> list[cq.Edge]:
    return [cq.Edge.makeLine(start, end) for start, end in pairwise([*corners, corners[0]])]


def _repeat_count(wall: RoundWall, width: float) -> int:
    """Count how often `width` goes round the wall, as an even number so that opposite sides match."""
    return 2 * round(math.pi * (wall.mouth_radius + wall.FULL) / width)


def _flutes(wall: RoundWall, least_wall: float) -> _Panel:
    """Make a panel of flutes. Each keeps its width as it leans with the wall, so the lands taper."""
    count = _repeat_count(wall, _FLUTE_WIDTH)
    step = 360 / count
    half_flute = (1 - _FLUTE_LAND / _FLUTE_WIDTH) * step / 2
    flare = wall.inner_radius(wall.top) - wall.inner_radius(wall.bottom)
    lower, upper, faces = [], [], []
    for middle in (step * index + half_flute for index in range(count)):
        left, right = (_wall_point(wall, _CREST, middle + side * half_flute, wall.bottom) for side in (-1, 1))
        upwards = cq.Vector(*polar(flare, middle), wall.height)
        deepest = cq.Vector(_wall_point(wall, least_wall, middle, wall.bottom))
        # An arc that is perpendicular to its extrusion gives a true cylinder, which cuts and meshes faster.
        deepest -= (deepest - cq.Vector(left)).projectToLine(upwards)
        arc = cq.Edge.makeThreePointArc(left, deepest, right)
        faces += func.extrude(arc, upwards).Faces()
        lower.append(arc)
        upper.append(arc.translate(upwards))
    lower_lands, upper_lands = (
        [cq.Edge.makeLine(one.endPoint(), other.startPoint()) for one, other in pairwise([*arcs, arcs[0]])]
        for arcs in (lower, upper)
    )
    for foot, head in zip(lower_lands, upper_lands, strict=True):
        corners = (foot.startPoint(), foot.endPoint(), head.endPoint(), head.startPoint())
        faces.append(flat_face([corner.toTuple() for corner in corners]))
    return _Panel(faces, lower + lower_lands, upper + upper_lands)


def _staves(wall: RoundWall, least_wall: float) -> _Panel:
    """Make a panel of flat planks. A plank is thinnest in its middle, and its edges are bevelled as thin."""
    widest = wall.mouth_radius + least_wall
    edge_height = (_CREST - least_wall) / 2
    half_plank = math.degrees(math.acos(widest / (widest + edge_height)))
    half_joint = math.degrees(_STAVE_JOINT / 2 / widest)
    count = 2 * math.ceil(90 / (half_plank + half_joint))
    step = 360 / count

    def course(height: float) -> list[Size]:
        joint = wall.inner_radius(height) + least_wall
        edge = joint / math.cos(math.radians(step / 2 - half_joint))
        corners = []
        for start in (step * index for index in range(count)):
            corners += [polar(joint, start), polar(edge, start + half_joint)]
            corners.append(polar(edge, start + step - half_joint))
        return [(x, y, height) for x, y in corners]

    lower, upper = course(wall.bottom), course(wall.top)
    faces = [flat_face([lower[i - 1], lower[i], upper[i], upper[i - 1]]) for i in range(len(lower))]
    return _Panel(faces, _polygon_edges(lower), _polygon_edges(upper))


def _lozenges(wall: RoundWall, least_wall: float) -> _Panel:
    """Make a panel of low pyramids. Corners and peaks alternate round each course, and swap in the next."""
    columns = 2 * _repeat_count(wall, _LOZENGE_WIDTH)
    rows = max(1, round(2 * wall.height / _LOZENGE_HEIGHT))
    # A straight groove dips between its two corners.
    corner = least_wall + (wall.mouth_radius + least_wall) * (1 - math.cos(math.pi / columns))

    def course(row: int) -> list[Size]:
        height = wall.bottom + wall.height * row / rows
        thicknesses = (_CREST if (row + column) % 2 else corner for column in range(columns))
        return [_wall_point(wall, each, 360 * i / columns, height) for i, each in enumerate(thicknesses)]

    courses = [course(row) for row in range(rows + 1)]
    faces = []
    for row, (lower, upper) in enumerate(pairwise(courses)):
        for left, right in pairwise([*range(columns), 0]):
            foot, head = (right, left) if (row + left) % 2 else (left, right)
            groove = lower[foot], upper[head]
            faces += [flat_face([*groove, lower[head]]), flat_face([*groove, upper[foot]])]
    return _Panel(faces, _polygon_edges(courses[0]), _polygon_edges(courses[-1]))
