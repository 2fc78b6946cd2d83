"""Rectangles on a bed, and what they leave free."""

from collections.abc import Iterable
from typing import NamedTuple

from stammtisch.base.sizes import Point, exact

# [x0, y0, x1, y1], as files store an area.
Rectangle = tuple[float, float, float, float]


class Area(NamedTuple):
    left: float
    front: float
    right: float
    back: float

    @classmethod
    def between(cls, corners: Rectangle) -> "Area":
        x0, y0, x1, y1 = corners
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @classmethod
    def round_the_middle(cls, middle: Point, width: float, depth: float) -> "Area":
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
    """The largest rectangles that stay free. They overlap, so whatever has room lies wholly in one."""
    pieces = []
    for area in free:
        pieces += _around(taken, area) if area.overlaps(taken) else [area]
    distinct = list(dict.fromkeys(pieces))
    return [piece for piece in distinct if not any(each != piece and each.holds(piece) for each in distinct)]


def _around(taken: Area, area: Area) -> list[Area]:
    strips = (
        area._replace(right=taken.left),
        area._replace(left=taken.right),
        area._replace(front=taken.back),
        area._replace(back=taken.front),
    )
    return [strip for strip in strips if exact(min(strip.width, strip.depth)) > 0]
