"""Where the lines and the logo go on a face, and how large. It needs no CAD, so sizes are cheap to try."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from stammtisch.artwork.faces import Face, RingFace, RoundFace
from stammtisch.artwork.outlines import Extent, Outline
from stammtisch.artwork.regions import covered_by, region_of, subdivided
from stammtisch.artwork.typesetting import Line, Paragraph
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point

# These gaps are in capital heights.
_LOGO_GAP = 0.5
_ARC_GAP = 0.3
# Beside a logo, the text takes these shares of the face, if it can print that small.
_SHARE_BELOW = 0.35
_SHARE_BESIDE = 0.6
_HEIGHT_PER_RADIUS = 0.17
# The logo stands above the text, unless it would be so much larger beside it.
_BETTER_BESIDE = 1.25
_LONGEST_ARC = math.radians(260)
_LONGEST_ARC_PAIR = math.radians(335)
# A letter may reach this far past a ring, into the margin that every ring has.
PAST_THE_RING = 0.5
# An outline is bent round an arc in steps of this length.
_BENT_STEP = 0.5
_HEIGHT_STEP = 0.1
_SIZE_STEP = 0.25
_HULL_POINTS = 120
# A logo must gain this much in size for each millimetre that it moves off a round face's centre.
_GAIN_PER_SHIFT = 0.5
# A logo moves up or down by at most this share of the face's radius.
_MOST_SHIFT = 0.25
_SHIFTS_TRIED = 13


class Patch(NamedTuple):
    """Outlines that lie flat together. `matrix` takes them to their place on a face."""

    outlines: tuple[Outline, ...]
    matrix: Array

    @property
    def placed(self) -> list[Outline]:
        """The outlines, moved to their place on the face."""
        (xx, xy, _, x), (yx, yy, _, y) = self.matrix[:2].tolist()
        return [
            each.mapped(lambda at: (xx * at[0] + xy * at[1] + x, yx * at[0] + yy * at[1] + y))
            for each in self.outlines
        ]


class Straight(NamedTuple):
    """A straight row of text, whose baseline has its middle at (x, y)."""

    x: float
    y: float

    def patches(self, letters: tuple[Outline, ...]) -> list[Patch]:
        return [Patch(letters, frames.move(self.x, self.y))]

    def region(self, letters: tuple[Outline, ...]) -> CrossSection:
        """Return the area that the letters cover in their places. They may overlap."""
        return covered_by(letters).translate((self.x, self.y))


class Arc(NamedTuple):
    """A curved row of text outside `radius`, which reads upright below the centre or above it."""

    radius: float
    is_above: bool = False

    def patches(self, letters: tuple[Outline, ...]) -> list[Patch]:
        """Place each letter on the arc. They are spaced at their inner ends, so that none can touch."""
        extent = Extent.of(letters)
        outwards = self.radius - extent.bottom if self.is_above else -self.radius - extent.top
        way = -1 if self.is_above else 1
        patches = []
        for letter in letters:
            along, _ = letter.bounds.middle
            round_the_arc = frames.turn(way * math.degrees(along / self.radius))
            patches.append(Patch((letter.shifted(-along),), round_the_arc @ frames.move(y=outwards)))
        return patches

    def region(self, letters: tuple[Outline, ...]) -> CrossSection:
        """Return the area that the letters cover in their places. Joined letters are bent, to stay joined."""
        straight = covered_by(letters)
        if len(straight.decompose()) == sum(len(region_of(letter).decompose()) for letter in letters):
            return covered_by([each for patch in self.patches(letters) for each in patch.placed])
        extent, way = Extent.of(letters), 1 if self.is_above else -1
        bent = []
        for polygon in straight.to_polygons():
            x, y = subdivided(polygon, _BENT_STEP).T
            radii = self.radius + (y - extent.bottom if self.is_above else extent.top - y)
            bent.append(
                radii[:, None] * np.column_stack([np.sin(x / self.radius), way * np.cos(x / self.radius)])
            )
        return CrossSection.non_zero(bent)


@dataclass(frozen=True)
class Layout:
    """The places and sizes of text and logo: the capitals' `height`, and the logo's longer side."""

    height: float = 0
    rows: Sequence[Straight | Arc] = ()
    logo_size: float = 0
    logo_centre: Point = (0, 0)


def fit_text(text: Paragraph, face: Face) -> Layout:
    """Lay out text alone, in the face's middle and as large as the face allows."""
    height = min(face.tallest, face.largest_scale(text.width, text.height))
    if isinstance(face, RingFace):
        return _text_on_ring(text.lines[0], height, face) if len(text.lines) == 1 else Layout()
    return Layout(height, _straight_rows(text, height, 0, 0))


def _text_on_ring(line: Line, height: float, face: RingFace) -> Layout:
    """Lay out a line on a ring. Letters stay straight, so shrink it until no letter's corners stick out."""
    while True:
        radius = face.inner_radius + (face.breadth - height * line.extent.height) / 2
        boxes, top = (glyph.outline.bounds for glyph in line.glyphs), line.extent.top
        reach = max(math.hypot(height * box.width / 2, radius + height * (top - box.bottom)) for box in boxes)
        if height <= 0 or reach <= face.inner_radius + face.breadth + PAST_THE_RING:
            return Layout(height, [Arc(radius)])
        height -= _HEIGHT_STEP


def fit_logo(hull: Array, face: Face) -> Layout:
    """Lay out a logo alone, as large as the face allows. `hull` is its convex hull at size 1."""
    if isinstance(face, RoundFace):
        return Layout(logo_size=min(face.largest_logo, face.radius / float(np.hypot(*hull.T).max())))
    return Layout(logo_size=min(face.largest_logo, face.largest_scale(*np.ptp(hull, axis=0).tolist())))


def fit_text_and_logo(text: Paragraph, least_height: float, hull: Array, face: Face) -> Layout:
    """Lay out text with a logo. The text shrinks to make room, down to `least_height`."""
    if isinstance(face, RoundFace):
        return _text_round_logo(text, least_height, hull, face)
    below, beside = (way(text, least_height, hull, face) for way in (_text_below, _text_beside))
    return beside if beside.logo_size > _BETTER_BESIDE * below.logo_size else below


def _straight_rows(text: Paragraph, height: float, x: float, y: float) -> list[Straight]:
    return [Straight(x, y + height * baseline) for baseline in text.baselines]


def _text_below(text: Paragraph, least_height: float, hull: Array, face: Face) -> Layout:
    logo_width, logo_height = np.ptp(hull, axis=0).tolist()
    taken = text.height + _LOGO_GAP
    height = min(max(least_height, _SHARE_BELOW * face.breadth / taken), fit_text(text, face).height)
    size = min(face.largest_logo, face.length / logo_width, (face.breadth - height * taken) / logo_height)
    top = (size * logo_height + height * taken) / 2
    rows = _straight_rows(text, height, 0, height * text.height / 2 - top)
    return Layout(height, rows, size, (0, top - size * logo_height / 2))


def _text_beside(text: Paragraph, least_height: float, hull: Array, face: Face) -> Layout:
    logo_width, _ = np.ptp(hull, axis=0).tolist()
    taken, full_size = text.width + _LOGO_GAP, fit_logo(hull, face).logo_size
    room = max(_SHARE_BESIDE * face.length, face.length - full_size * logo_width)
    height = min(max(least_height, room / taken), fit_text(text, face).height)
    size = min(full_size, (face.length - height * taken) / logo_width)
    right = (size * logo_width + height * taken) / 2
    rows = _straight_rows(text, height, right - height * text.width / 2, 0)
    return Layout(height, rows, size, (size * logo_width / 2 - right, 0))


def _text_round_logo(text: Paragraph, least_height: float, hull: Array, face: RoundFace) -> Layout:
    """Lay out the lines round the rim: the first of several above the logo, and the others below it."""
    tallest = min(face.tallest, max(least_height, _HEIGHT_PER_RADIUS * face.radius))
    for height in [*np.arange(tallest, least_height, -_HEIGHT_STEP).tolist(), min(least_height, tallest)]:
        arcs = _arc_rows(text, height, face.radius)
        if min(arc.radius for arc in arcs) <= 0:
            continue
        spans = [height * line.extent.width / arc.radius for line, arc in zip(text.lines, arcs, strict=True)]
        if max(spans) <= _LONGEST_ARC and spans[0] + max(spans[1:], default=0) <= _LONGEST_ARC_PAIR:
            span_by_arc = dict(zip(arcs, spans, strict=True))
            size, y = _logo_in_arcs(hull, face, span_by_arc, _LOGO_GAP * height)
            return Layout(height, arcs, size, (0, y))
    return Layout()


def _arc_rows(text: Paragraph, height: float, rim: float) -> list[Arc]:
    """Return an arc inside the radius `rim` for each line. Only the first of several is above the centre."""
    first, *others = (height * line.extent.height for line in text.lines)
    below: list[Arc] = []
    outside = rim
    for breadth in reversed(others or [first]):
        below.insert(0, Arc(outside - breadth))
        outside -= breadth + _ARC_GAP * height
    return [Arc(rim - first, is_above=True), *below] if others else below


def _logo_in_arcs(hull: Array, face: RoundFace, spans: dict[Arc, float], gap: float) -> tuple[float, float]:
    """Return the largest logo size that stays `gap` clear of the arcs, and the logo's y at that size."""
    corners = hull @ np.array([1, 1j])
    steps = np.linspace(0, 1, math.ceil(_HULL_POINTS / len(corners)), endpoint=False)[:, None]
    edge = (corners + steps * (np.roll(corners, -1) - corners)).ravel()
    sizes = np.arange(0, fit_logo(hull, face).logo_size, _SIZE_STEP)
    found = []
    furthest = _MOST_SHIFT * face.radius
    for y in np.linspace(-furthest, furthest, _SHIFTS_TRIED).tolist():
        points = sizes[:, None] * edge + 1j * y
        reach = np.full(points.shape, face.radius)
        for arc, span in spans.items():
            from_its_middle = np.abs(np.angle(points * (-1j if arc.is_above else 1j)))
            is_near = from_its_middle < span / 2 + gap / arc.radius
            reach[is_near] = np.minimum(reach[is_near], arc.radius - gap)
        fits = np.logical_and.accumulate((np.abs(points) <= reach).all(axis=1))
        found.append((float(sizes[fits].max(initial=0)), y))
    return max(found, key=lambda each: each[0] - _GAIN_PER_SHIFT * abs(each[1]))
