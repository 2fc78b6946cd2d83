"""The faces of a part that carry lettering, in the part's coordinates."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from stammtisch.artwork.outlines import Extent, Outline
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size


class Patch(NamedTuple):
    """Outlines that lie flat together. `matrix` takes them to their place on a face."""

    outlines: tuple[Outline, ...]
    matrix: Array


@dataclass(frozen=True, kw_only=True)
class Face:
    """Room for one line: its length, its breadth from descender to accent, and the largest capitals."""

    centre: Size
    length: float
    breadth: float
    tallest: float

    is_upright: ClassVar[bool] = False

    @property
    def matrix(self) -> Array:
        """From the face to the part. On the face, text reads along x, and z points out of the part."""
        return frames.move(*self.centre)

    def patches(self, outlines: tuple[Outline, ...]) -> list[Patch]:
        """Outlines that are centred on x = 0, laid midway in the face's breadth."""
        _, middle = Extent.of(outlines).middle
        return [Patch(outlines, frames.move(y=-middle))]


@dataclass(frozen=True, kw_only=True)
class FlatFace(Face):
    """A level face. Text on an `underside` reads once the part is turned over about x."""

    underside: bool = False

    @classmethod
    def across_an_underside(cls, radius: float, tallest: float) -> Self:
        """A band through the middle of a round face that lies on the bed."""
        breadth = 2 * tallest
        chord = 2 * math.sqrt(radius**2 - (breadth / 2) ** 2)
        return cls(centre=(0, 0, 0), underside=True, length=chord, breadth=breadth, tallest=tallest)

    @property
    def matrix(self) -> Array:
        return super().matrix @ frames.turn(180 if self.underside else 0, frames.X)


@dataclass(frozen=True, kw_only=True)
class WallFace(Face):
    """An upright face that looks towards −y."""

    is_upright = True

    @property
    def matrix(self) -> Array:
        return super().matrix @ frames.turn(90, frames.X)


@dataclass(frozen=True, kw_only=True)
class RingFace(Face):
    """A level band outside `inner_radius`. Its text is centred towards −y, where it reads upright."""

    inner_radius: float

    def patches(self, outlines: tuple[Outline, ...]) -> list[Patch]:
        extent = Extent.of(outlines)
        # Letters are spaced along their tops, where they crowd, so that none can touch the next.
        top_radius = self.inner_radius + (self.breadth - extent.height) / 2
        onto_the_ring = frames.move(y=-top_radius - extent.top)
        patches = []
        for outline in outlines:
            along, _ = outline.bounds.middle
            round_the_ring = frames.turn(math.degrees(along / top_radius))
            patches.append(Patch((outline.shifted(-along),), round_the_ring @ onto_the_ring))
        return patches
