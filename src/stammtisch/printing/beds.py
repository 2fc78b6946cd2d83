"""Rectangles on a print bed, parts as seen from above, and the room that a bed has for them.

A coordinate may be a number or an array of numbers, so that a packer can try many places at once.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from stammtisch.base.sizes import Point, exact

# Files store an area as [x0, y0, x1, y1].
Rectangle = tuple[float, float, float, float]
Coordinates = Any

# Footprints are measured on meshes, whose bounds are this inexact.
_SLACK = 0.001


class Area(NamedTuple):
    """A rectangle on the bed, with sides parallel to the axes."""

    left: float
    front: float
    right: float
    back: float

    @classmethod
    def between(cls, corners: Rectangle) -> "Area":
        x0, y0, x1, y1 = corners
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @classmethod
    def centred_on(cls, middle: Point, width: float, depth: float) -> "Area":
        x, y = middle
        return cls(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.back - self.front

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.front + self.back) / 2

    def grown(self, by: float) -> "Area":
        return Area(self.left - by, self.front - by, self.right + by, self.back + by)

    def shifted(self, x: float, y: float) -> "Area":
        return Area(self.left + x, self.front + y, self.right + x, self.back + y)

    def overlaps(self, other: "Area") -> bool:
        width = min(self.right, other.right) - max(self.left, other.left)
        depth = min(self.back, other.back) - max(self.front, other.front)
        return exact(min(width, depth)) > 0

    def holds(self, other: "Area") -> bool:
        holds_across = self.left <= other.left and other.right <= self.right
        return holds_across and self.front <= other.front and other.back <= self.back


def without(free: Iterable[Area], taken: Area) -> list[Area]:
    """Return the largest rectangles left free beside `taken`. They overlap, so whatever fits lies in one."""
    pieces = []
    for area in free:
        pieces += _strips_around(taken, area) if area.overlaps(taken) else [area]
    distinct = list(dict.fromkeys(pieces))
    return [piece for piece in distinct if not any(each != piece and each.holds(piece) for each in distinct)]


def _strips_around(taken: Area, area: Area) -> list[Area]:
    strips = (
        area._replace(right=taken.left),
        area._replace(left=taken.right),
        area._replace(front=taken.back),
        area._replace(back=taken.front),
    )
    return [strip for strip in strips if exact(min(strip.width, strip.depth)) > 0]


class Footprint(NamedTuple):
    """A part seen from above: a rectangle or, if it has a `radius`, a circle about the same middle."""

    width: float
    depth: float
    radius: float = 0

    @classmethod
    def smaller_of(cls, width: float, depth: float, radius: float) -> Self:
        """Return the rectangle or the circle, whichever has less area, for a part that lies within both."""
        return cls(width, depth, radius if math.pi * radius**2 < width * depth else 0)

    @property
    def area(self) -> float:
        return math.pi * self.radius**2 or self.width * self.depth

    @property
    def core(self) -> Point:
        """The half sides of the rectangle that `radius` surrounds. They are 0 for a circle."""
        return (0, 0) if self.radius else (self.width / 2, self.depth / 2)

    @property
    def turned(self) -> "Footprint":
        return Footprint(self.depth, self.width, self.radius)

    def at(self, x: float, y: float) -> Area:
        """Return the area that the footprint covers with its middle at (x, y)."""
        return Area.centred_on((x, y), self.width, self.depth)

    def fits_into(self, area: Area) -> bool:
        return self.width <= area.width + _SLACK and self.depth <= area.depth + _SLACK

    def is_clear_of(self, other: "Footprint", x: Coordinates, y: Coordinates, gap: float) -> Any:
        """Say for each offset (x, y) between their middles whether two footprints are `gap` apart."""
        across = _beyond(x, self.core[0] + other.core[0])
        along = _beyond(y, self.core[1] + other.core[1])
        return across**2 + along**2 >= (self.radius + other.radius + gap - _SLACK) ** 2


def _beyond(distance: Coordinates, reach: float) -> Coordinates:
    """Return the part of a distance that lies outside ±reach."""
    return distance - distance.clip(-reach, reach) if reach else distance


@dataclass(frozen=True)
class Room:
    """A bed on which parts keep `margin` away from the edge, and out of the `obstacles`."""

    bed: Area
    is_round: bool
    margin: float
    obstacles: tuple[Area, ...]

    def free_areas(self) -> list[Area]:
        """Return the largest rectangles without an obstacle. On a round bed, their corners may overhang."""
        free = [self.bed.grown(-self.margin)]
        for obstacle in self.obstacles:
            free = without(free, obstacle)
        return free

    def centred_areas(self) -> list[Area]:
        """Return the free rectangles about the bed's middle, where a slicer centres parts, largest first."""
        x, y = self.bed.middle
        centred = []
        for free in self.free_areas():
            width, depth = 2 * min(x - free.left, free.right - x), 2 * min(y - free.front, free.back - y)
            if min(width, depth) > 0:
                centred.append(Area.centred_on((x, y), width, depth))
        return sorted(set(centred), key=lambda area: (-area.width * area.depth, area))

    def is_within_the_rim(self, footprint: Footprint, x: Coordinates, y: Coordinates) -> Any:
        """Say whether a footprint centred on (x, y) is inside a round bed's rim. Other beds have no rim."""
        (middle_x, middle_y), (core_x, core_y) = self.bed.middle, footprint.core
        across, along = abs(x - middle_x) + core_x, abs(y - middle_y) + core_y
        rim = self.bed.width / 2 - self.margin if self.is_round else math.inf
        return (across**2 + along**2) ** 0.5 + footprint.radius <= rim + _SLACK

    def holds_in_the_middle(self, footprint: Footprint) -> bool:
        """Say whether a footprint fits in the bed's middle, where a slicer puts a part that is alone."""
        ways = (footprint, footprint.turned)
        has_an_area = any(each.fits_into(area) for each in ways for area in self.centred_areas())
        return has_an_area and self.is_within_the_rim(footprint, *self.bed.middle)
