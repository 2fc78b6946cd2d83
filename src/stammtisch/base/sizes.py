"""Lengths in two and three dimensions, in millimetres."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[float, float, float]

# This limit is far above any real kit. It keeps a damaged file from asking for endless work.
MAX_LENGTH = 10_000


def show_size(size: tuple[float, ...], separator: str = " × ", decimals: int = 2) -> str:
    return separator.join(f"{round(side, decimals):g}" for side in size)


def exact(length: float) -> float:
    """Round away the noise that arithmetic leaves in the last digits."""
    return round(length, 6)


def rounded_up(length: float, step: float) -> float:
    return exact(math.ceil(exact(length / step)) * step)


def rounded_down(length: float, step: float) -> float:
    return exact(math.floor(exact(length / step)) * step)


class Box(NamedTuple):
    """A bounding box, given by two opposite corners."""

    low: Size
    high: Size

    @classmethod
    def centred(cls, width: float, depth: float, height: float) -> "Box":
        """Return a box that stands on z = 0 and is centred on the z axis."""
        return cls((-width / 2, -depth / 2, 0), (width / 2, depth / 2, height))

    @classmethod
    def round_a_cylinder(cls, radius: float, height: float) -> "Box":
        return _BoxOfACylinder.centred(2 * radius, 2 * radius, height)

    @property
    def size(self) -> Size:
        width, depth, height = (high - low for low, high in zip(self.low, self.high, strict=True))
        return width, depth, height

    @property
    def radius(self) -> float:
        """How far the contents may reach from the box's middle, seen from above."""
        return math.hypot(*self.size[:2]) / 2


class _BoxOfACylinder(Box):
    @property
    def radius(self) -> float:
        return self.size[0] / 2
