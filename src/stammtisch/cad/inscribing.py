"""Sink the user's words and logo into a face of a finished body.

The hollows are built face by face, and take the place of the body's own face. A boolean with a crest's
hundreds of curves takes many times as long, and on a round wall it may fail.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from manifold3d import CrossSection

from stammtisch.artwork.faces import RoundFace, WrappedFace
from stammtisch.artwork.inscription import Inscription, Lettering
from stammtisch.artwork.outlines import Contour, Extent, Outline, reversed_contour
from stammtisch.artwork.regions import covered_by, extent_of
from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.sizes import MAX_LENGTH, Point, exact
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.kernel import OCP, cq, func
from stammtisch.cad.shapes import enclosed, face_at, placed, sewn, solid_of, unite
from stammtisch.cad.surfaces import Surface, surface_of
from stammtisch.cad.workpiece import Relief, Workpiece, sunk_zone
from stammtisch.kit.records import Zone
from stammtisch.printing.process import Process

# Letters in an upright face are sunk at a slant: their ceilings step out by this share of a nozzle per layer.
_CEILING_STEP = 5 / 6
_TALLEST_BOX = 14.0
_BAND = 3.0
_FAR_CORNERS = [(x * MAX_LENGTH, y * MAX_LENGTH) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
_ALL_ROUND: Contour = tuple(zip(_FAR_CORNERS, [*_FAR_CORNERS[1:], _FAR_CORNERS[0]], strict=True))

# A plaque stands a little above the wall's bands, so that no boolean meets coinciding faces.
_LEAST_PROUD = 0.1
# Meshing may take this much off the thickness of a lettered round wall.
_FACETS = 0.06
# A plaque's back lies inside the wall, below the deepest pattern.
_BELOW_PATTERN = 0.3
_ROOT = Finish.UNDER_PATTERN - _BELOW_PATTERN
_BEVEL = 2.0
_MARGIN = 2.5
# These margins are tried in turn, until the plaque misses the pattern's corners.
_MARGINS = (_MARGIN, 2.37, 2.21, 2.06)
_MOST_DEGREES = 300
_FRONT_DEGREES = -90
_TALLEST = 10.0
# This much of a round wall can be seen at one glance.
_LOGO_DEGREES = 85
# A flat zone follows the round wall within this distance.
_ZONE_SAG = 0.05


class _Hollow(NamedTuple):
    """The recess for one connected piece of lettering. Its floor and sides face out of the body."""

    opening: cq.Face
    floor_and_sides: list[cq.Face]

    @property
    def filling(self) -> cq.Shape:
        return solid_of([self.opening, *(cq.Face(each.wrapped.Reversed()) for each in self.floor_and_sides)])


def inscribed(body: cq.Shape, inscription: Inscription) -> Workpiece:
    """Sink an inscription into one face of the body, which must contain it. A round wall gets a plaque."""
    if inscription.is_blank:
        return Workpiece(body)
    if isinstance(inscription.face, WrappedFace):
        body = with_plaque(body, inscription.face, inscription.lettering.extent)
    return lettered(body, inscription.lettering, inscription.process)


def lettered(body: cq.Shape, lettering: Lettering, process: Process) -> Workpiece:
    """Sink lettering into a face that the body has already, and that must contain all of it."""
    face = lettering.face
    is_wrapped = isinstance(face, WrappedFace)
    depth = max(face.depth, process.letter_depth)
    slant = exact(depth / process.run_per_rise(_CEILING_STEP)) if face.is_upright else 0
    top, floor, ink = surface_of(face), surface_of(face, depth, slant), lettering.ink

    rims = {contour: top.wire(contour) for contour in ink.contours}
    hollows = [_hollow([outer, *holes], rims, top, floor) for outer, holes in ink.pieces()]
    faces = body.Faces()
    on_the_face = frames.triple(top.points_in_space(np.array(ink.contours[0][0][0])))
    host = face_at(faces, on_the_face)
    faces.remove(host)
    faces += _remaining_faces(host, rims, top)
    faces += [each for hollow in hollows for each in hollow.floor_and_sides]
    fillings = tuple(hollow.filling for hollow in hollows)
    # A plaque's border is drawn anew, so it must be sewn to its neighbours.
    solid = sewn(faces) if is_wrapped else solid_of(faces)
    return Workpiece(solid, Relief(fillings, tuple(_lettering_zones(lettering, depth, slant))))


def _hollow(contours: list[Contour], rims: Mapping[Contour, Any], top: Surface, floor: Surface) -> _Hollow:
    """Build the recess for one piece of lettering, from its outer contour and those of its holes."""
    upper, lower = [rims[each] for each in contours], list(map(floor.wire, contours))
    sides = (cq.Shell(OCP.BRepFill.BRepFill.Shell_s(*pair)) for pair in zip(upper, lower, strict=True))
    return _Hollow(top.face(upper), [floor.face(lower), *(face for each in sides for face in each.Faces())])


def _remaining_faces(host: cq.Face, rims: Mapping[Contour, Any], top: Surface) -> Iterator[cq.Face]:
    """Yield what remains of the body's face: the face with its holes, and the islands inside them."""
    wires = {reversed_contour(contour): [wire.Reversed()] for contour, wire in rims.items()}
    wires[_ALL_ROUND] = top.border_of(host)
    for outer, holes in Outline(tuple(wires)).pieces():
        yield top.face([wire for contour in (outer, *holes) for wire in wires[contour]])


def _lettering_zones(lettering: Lettering, depth: float, slant: float) -> Iterator[Zone]:
    def with_its_floor(extent: Extent) -> Extent:
        return extent._replace(bottom=extent.bottom - slant)

    face = lettering.face
    if isinstance(face, WrappedFace):
        yield from wrapped_zones(face, with_its_floor(lettering.extent), depth)
        return
    for outlines, matrix in lettering.patches:
        for extent in _banded_extents(outlines) if isinstance(face, RoundFace) else [Extent.of(outlines)]:
            yield sunk_zone(with_its_floor(extent), depth).moved(face.matrix @ matrix)


def _banded_extents(outlines: tuple[Outline, ...]) -> Iterator[Extent]:
    """Yield bounding boxes: one, or one per band of a tall logo, whose box would overhang a round face."""
    extent = Extent.of(outlines)
    if extent.height <= _TALLEST_BOX:
        yield extent
        return
    ink = covered_by(outlines)
    for bottom in np.arange(extent.bottom, extent.top, _BAND).tolist():
        band = ink ^ CrossSection.square((extent.width, _BAND)).translate((extent.left, bottom))
        if not band.is_empty():
            yield extent_of(band)


def plaque_proud(process: Process) -> float:
    """Return how far a plaque stands out: further if deep letters would leave less than two beads of wall."""
    return max(_LEAST_PROUD, exact(process.min_wall + process.letter_depth + _FACETS - RoundWall.FULL))


def wrapped_face(wall: RoundWall, process: Process, degrees: float = _MOST_DEGREES) -> WrappedFace:
    """Return the face for lettering at the front of a round wall. Its plaque spans at most `degrees`."""
    middle = (wall.bottom + wall.top) / 2
    radius = wall.inner_radius(middle) + wall.FULL + plaque_proud(process)
    return WrappedFace(
        centre=(0, -radius, middle),
        length=max(math.radians(degrees) * radius - 2 * _MARGIN, 0),
        breadth=max(wall.height - 2 * (_BEVEL + _MARGIN), 0),
        tallest=_TALLEST,
        largest_logo=math.radians(_LOGO_DEGREES) * radius,
        taper=wall.taper,
    )


def with_plaque(body: cq.Shape, face: WrappedFace, lettered: Extent) -> cq.Shape:
    """Join a plaque for the lettering to a patterned wall.

    The union may fail silently where it grazes a corner of the pattern, so smaller plaques are tried too.
    """
    for margin in _MARGINS:
        with contextlib.suppress(GeometryError):
            united = unite(body, _plaque(face, lettered, margin))
            front = (0, -face.radius - face.taper * lettered.middle[1], face.centre[2] + lettered.middle[1])
            has_plaque = cq.Vertex.makeVertex(*front).distance(united.Shells()[0]) < _LEAST_PROUD / 2
            if has_plaque and united.isValid():
                return united
    raise GeometryError("no plaque could be joined to the wall")


def _plaque(face: WrappedFace, lettered: Extent, margin: float) -> cq.Shape:
    """Make a plaque with a margin round the lettering. Its upper and lower edges slope into the wall."""
    lean, depth = math.atan(face.taper), RoundWall.FULL + _LEAST_PROUD - _ROOT

    def corner(up: float, deeper: float) -> Point:
        return face.radius + up * math.sin(lean) - deeper, face.centre[2] + up * math.cos(lean)

    bottom, top = lettered.bottom - margin, lettered.top + margin
    section = [corner(bottom - _BEVEL, depth), corner(bottom, 0), corner(top, 0), corner(top + _BEVEL, depth)]
    half = math.degrees((max(-lettered.left, lettered.right) + margin) / face.radius)
    sector = func.revolve(enclosed(section, "xz"), frames.ORIGIN, frames.Z, 2 * half)
    return placed(sector, frames.turn(_FRONT_DEGREES - half))


def wrapped_zones(face: WrappedFace, extent: Extent, depth: float) -> Iterator[Zone]:
    """Yield the zones of lettering on a round wall, as narrow upright strips that lie flat against it."""
    count = math.ceil(extent.width / math.sqrt(8 * face.radius * _ZONE_SAG))
    width = extent.width / count
    widest = width * (1 + face.taper * max(extent.top, 0) / face.radius)
    strip = sunk_zone(Extent(-widest / 2, extent.bottom, widest / 2, extent.top), depth)
    leaning = face.matrix @ frames.turn(math.degrees(math.atan(face.taper)), frames.X)
    for index in range(count):
        along = extent.left + (index + 0.5) * width
        yield strip.moved(frames.turn(math.degrees(along / face.radius)) @ leaning)
