"""Sink the user's words and logo into a face of a finished body.

The hollows are built face by face, and take the place of the body's own face. A boolean with a crest's
hundreds of curves takes many times as long, and on a round wall it may fail.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from manifold3d import CrossSection, OpType

from stammtisch.artwork.faces import RoundFace, WrappedFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.lettering import Lettering
from stammtisch.artwork.outlines import Contour, Extent, Outline, reversed_contour
from stammtisch.artwork.regions import extent_of, region_of
from stammtisch.base import frames
from stammtisch.base.sizes import exact
from stammtisch.cad.kernel import OCP, cq
from stammtisch.cad.plaque import with_plaque, wrapped_zones
from stammtisch.cad.shapes import face_at, sewn, solid_of
from stammtisch.cad.surfaces import Ground, ground_of
from stammtisch.cad.workpiece import Relief, Workpiece, sunk_zone
from stammtisch.kit.records import MAX_LENGTH, Zone
from stammtisch.printing.process import Process

# In an upright face, letters are sunk at a slant. Each layer of their ceilings steps out by so many nozzles.
_CEILING_STEP = 5 / 6
_TALLEST_BOX = 14.0
_BAND = 3.0
_FAR_CORNERS = [(x * MAX_LENGTH, y * MAX_LENGTH) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
_ALL_ROUND: Contour = tuple(zip(_FAR_CORNERS, [*_FAR_CORNERS[1:], _FAR_CORNERS[0]], strict=True))


class _Hollow(NamedTuple):
    """One piece of ink. Its floor and its sides look out of the body."""

    opening: cq.Face
    floor_and_sides: list[cq.Face]

    @property
    def filling(self) -> cq.Shape:
        return solid_of([self.opening, *(cq.Face(each.wrapped.Reversed()) for each in self.floor_and_sides)])


def inscribed(body: cq.Shape, inscription: Inscription) -> Workpiece:
    """Its face must lie within one face of the body. A wrapped one gets a plaque."""
    if inscription.is_blank:
        return Workpiece(body)
    if isinstance(inscription.face, WrappedFace):
        body = with_plaque(body, inscription.face, inscription.lettering.extent)
    return lettered(body, inscription.lettering, inscription.process)


def lettered(body: cq.Shape, lettering: Lettering, process: Process) -> Workpiece:
    """Its face must be there already, and hold all of the lettering."""
    face = lettering.face
    is_wrapped = isinstance(face, WrappedFace)
    depth = process.letter_depth
    slant = exact(depth / process.run_per_rise(_CEILING_STEP)) if face.is_upright else 0
    top, floor, ink = ground_of(face), ground_of(face, depth, slant), lettering.ink

    rims = {contour: top.wire(contour) for contour in ink.contours}
    hollows = [_hollow([outer, *holes], rims, top, floor) for outer, holes in ink.pieces()]
    faces = body.Faces()
    on_the_face = frames.triple(top.in_space(np.array(ink.contours[0][0][0])))
    host = face_at(faces, on_the_face)
    faces.remove(host)
    faces += _left_standing(host, rims, top)
    faces += [each for hollow in hollows for each in hollow.floor_and_sides]
    fillings = tuple(hollow.filling for hollow in hollows)
    # A plaque's border is drawn anew, so it must be sewn to its neighbours.
    solid = sewn(faces) if is_wrapped else solid_of(faces)
    return Workpiece(solid, Relief(fillings, tuple(_zones(lettering, depth, slant))))


def _hollow(contours: list[Contour], rims: Mapping[Contour, Any], top: Ground, floor: Ground) -> _Hollow:
    upper, lower = [rims[each] for each in contours], list(map(floor.wire, contours))
    sides = (cq.Shell(OCP.BRepFill.BRepFill.Shell_s(*pair)) for pair in zip(upper, lower, strict=True))
    return _Hollow(top.face(upper), [floor.face(lower), *(face for each in sides for face in each.Faces())])


def _left_standing(host: cq.Face, rims: Mapping[Contour, Any], top: Ground) -> Iterator[cq.Face]:
    """The body's face with its holes, and the islands in them."""
    wires = {reversed_contour(contour): [wire.Reversed()] for contour, wire in rims.items()}
    wires[_ALL_ROUND] = top.border_of(host)
    for outer, holes in Outline(tuple(wires)).pieces():
        yield top.face([wire for contour in (outer, *holes) for wire in wires[contour]])


def _zones(lettering: Lettering, depth: float, slant: float) -> Iterator[Zone]:
    def with_its_floor(extent: Extent) -> Extent:
        return extent._replace(bottom=extent.bottom - slant)

    face = lettering.face
    if isinstance(face, WrappedFace):
        yield from wrapped_zones(face, with_its_floor(lettering.extent), depth)
        return
    for outlines, matrix in lettering.patches:
        for extent in _bands(outlines) if isinstance(face, RoundFace) else [Extent.of(outlines)]:
            yield sunk_zone(with_its_floor(extent), depth).moved(face.matrix @ matrix)


def _bands(outlines: tuple[Outline, ...]) -> Iterator[Extent]:
    """One box round a large logo would reach over the edge of a round face."""
    extent = Extent.of(outlines)
    if extent.height <= _TALLEST_BOX:
        yield extent
        return
    ink = CrossSection.batch_boolean(list(map(region_of, outlines)), OpType.Add)
    for bottom in np.arange(extent.bottom, extent.top, _BAND).tolist():
        band = ink ^ CrossSection.square((extent.width, _BAND)).translate((extent.left, bottom))
        if not band.is_empty():
            yield extent_of(band)
