"""The faces of a part that carry lettering, in the part's coordinates."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size


@dataclass(frozen=True, kw_only=True)
class Face:
    """An area of a part that can carry text and a logo.

    `length` runs along the text and `breadth` across it. `tallest` is the largest capital height that suits
    it. Letters are sunk by `depth`, if that is more than the process asks for.
    """

    centre: Size
    length: float
    breadth: float
    tallest: float
    largest_logo: float = math.inf
    depth: float = 0

    is_upright: ClassVar[bool] = False

    @property
    def matrix(self) -> Array:
        """The transform from face to part. On the face, text reads along x, and z points out of the part."""
        return frames.move(*self.centre)

    @property
    def lies_on_the_bed(self) -> bool:
        return False

    @property
    def reading_turn(self) -> Array:
        """The turn within the face from lettering that reads upright to the lettering as it is cut."""
        return frames.move()

    @property
    def endless(self) -> "Face":
        """A plain face of the same breadth that is long enough for any text."""
        return Face(centre=self.centre, length=math.inf, breadth=self.breadth, tallest=self.tallest)

    def largest_scale(self, width: float, height: float) -> float:
        """Return the largest factor by which a rectangle in the face's middle can be scaled and still fit."""
        return min(self.length / width, self.breadth / height)


@dataclass(frozen=True, kw_only=True)
class FlatFace(Face):
    """A level face. Text on an `underside` reads once the part is turned over about x, and then by `turn`."""

    underside: bool = False
    turn: float = 0

    @property
    def matrix(self) -> Array:
        return super().matrix @ frames.turn(180 if self.underside else 0, frames.X) @ frames.turn(self.turn)

    @property
    def lies_on_the_bed(self) -> bool:
        return self.underside


@dataclass(frozen=True, kw_only=True)
class RoundFace(FlatFace):
    """A level face within a circle. The circle's centre lies `off_centre` above or below the face's."""

    radius: float
    off_centre: float = 0

    @classmethod
    def whole_underside(cls, radius: float, tallest: float) -> Self:
        across = 2 * radius
        return cls(
            centre=(0, 0, 0), underside=True, length=across, breadth=across, radius=radius, tallest=tallest
        )

    def largest_scale(self, width: float, height: float) -> float:
        # Solve the quadratic equation for the scale at which the far corners reach the circle.
        square, linear = (width**2 + height**2) / 4, self.off_centre * height
        room = max(self.radius**2 - self.off_centre**2, 0)
        in_the_circle = (math.sqrt(linear**2 + 4 * square * room) - linear) / (2 * square)
        return min(in_the_circle, super().largest_scale(width, height))


@dataclass(frozen=True, kw_only=True)
class RingFace(Face):
    """A level band outside `inner_radius`, for one line, which reads upright towards −y."""

    inner_radius: float


@dataclass(frozen=True, kw_only=True)
class WallFace(Face):
    """An upright face that looks towards −y."""

    is_upright = True

    @property
    def matrix(self) -> Array:
        return super().matrix @ frames.turn(90, frames.X)


@dataclass(frozen=True, kw_only=True)
class WrappedFace(WallFace):
    """The outside of a wall round the z axis. Its radius grows by `taper` for each millimetre of height.

    If it `is_inverted`, its lettering reads once the part is turned upside down.
    """

    taper: float = 0
    is_inverted: bool = False

    @property
    def reading_turn(self) -> Array:
        return frames.turn(180 if self.is_inverted else 0)

    @property
    def radius(self) -> float:
        return -self.centre[1]
