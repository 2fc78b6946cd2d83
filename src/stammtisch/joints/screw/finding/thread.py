"""A thread that was found in a mesh, and the helix that it follows."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size

# A thread's surface is taken to reach this far beyond its measured crest and root.
SURFACE_MARGIN = 0.06

# A thread's points lie within so many depths of its helix, and they face away by at most this sine.
_COVERED_DEPTHS, _FACING_AWAY = 0.75, 0.1


class Surroundings(NamedTuple):
    """What lies round a thread. Its end at the origin is -1, and the other one is 1.

    A mate can come from the `open_ends`. At the `plain_ends` the surface goes on as a wall or a shank, which
    stays when the thread is widened. `wall` is the least thickness behind all that moves.
    """

    wall: float
    open_ends: tuple[int, ...]
    plain_ends: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Helix:
    """The course of a thread round the z axis of `frame`, at about `radius`.

    `order` is the number of starts, and negative for a left hand. `facing` is 1 for a post, and -1 for a nut.
    """

    frame: Array
    radius: float
    pitch: float
    order: int
    facing: int

    def phases(self, angles: Array, heights: Array) -> Array:
        """Return each place's position within the profile, in pitches, with a row for each angle."""
        return np.asarray(heights / self.pitch - self.order * angles[:, None] / (2 * np.pi))


@dataclass(frozen=True, eq=False)
class Thread:
    """A measured thread, in millimetres and in the coordinates of its mesh.

    It runs from `origin` along `axis` for its `length`.

    `profile` has the radii over one pitch, at the corners of the facets, whose middles lie `facet_depth`
    further in. The helix's frame lies at `origin`, and is turned so that the profile is widest at phase 0.
    `faces` has the indices of some of the thread's triangles.
    """

    major: float
    minor: float
    length: float
    facet_depth: float = field(repr=False)
    surroundings: Surroundings = field(repr=False)
    helix: Helix = field(repr=False)
    profile: Array = field(repr=False)
    faces: NDArray[np.int64] = field(repr=False)

    @property
    def internal(self) -> bool:
        return self.helix.facing < 0

    @property
    def pitch(self) -> float:
        """The distance from one ridge to the next. A turn advances by this times the number of starts."""
        return self.helix.pitch

    @property
    def starts(self) -> int:
        return abs(self.helix.order)

    @property
    def hand(self) -> Literal["right", "left"]:
        return "right" if self.helix.order > 0 else "left"

    @property
    def origin(self) -> Size:
        return frames.triple(self.helix.frame[:3, 3])

    @property
    def axis(self) -> Size:
        return frames.triple(self.helix.frame[:3, 2])

    @property
    def wall(self) -> float:
        return self.surroundings.wall

    @property
    def depth(self) -> float:
        return (self.major - self.minor) / 2

    @property
    def root_radius(self) -> float:
        return (self.major if self.internal else self.minor) / 2

    @property
    def helix_from_its_middle(self) -> Helix:
        whole_turns = round(self.length / 2 / self.pitch) * self.pitch
        return replace(self.helix, frame=self.helix.frame @ frames.move(z=whole_turns))

    def is_the_same_as(self, other: "Thread") -> bool:
        """Say whether this is another measurement of the other thread, or of a piece of it."""
        x, y, z = frames.apply(frames.inverse(other.helix.frame) @ self.helix.frame, (0, 0, self.length / 2))
        apart = np.hypot(x, y) + abs(self.helix.radius - other.helix.radius)
        return bool(self.internal == other.internal and apart < other.depth and 0 < z < other.length)

    def covers(self, points: Array, normals: Array) -> NDArray[np.bool_]:
        """Say which points of a surface may belong to the thread, or to the pitch beyond each of its ends."""
        x, y, z = frames.apply(frames.inverse(self.helix.frame), points).T
        towards_x, towards_y, _ = (normals @ self.helix.frame[:3, :3]).T
        is_beside = np.abs(z - self.length / 2) < self.length / 2 + self.pitch
        is_within = (
            np.abs(np.hypot(x, y) - self.helix.radius) < _COVERED_DEPTHS * self.depth + self.facet_depth
        )
        faces_away = self.helix.facing * (x * towards_x + y * towards_y) < -_FACING_AWAY * self.helix.radius
        return np.asarray(is_beside & is_within & ~faces_away)

    def radii_at(self, phases: Array) -> Array:
        """Return the profile's radius at these phases, which are in pitches."""
        known = np.arange(len(self.profile)) / len(self.profile)
        return np.asarray(np.interp(phases, known, self.profile, period=1))

    def widened(self, amount: float) -> "Thread":
        """Return the thread as it would be with this much more radial clearance."""
        outwards = -self.helix.facing * amount
        return replace(
            self,
            major=self.major + 2 * outwards,
            minor=self.minor + 2 * outwards,
            surroundings=self.surroundings._replace(wall=self.wall - amount),
            helix=replace(self.helix, radius=self.helix.radius + outwards),
            profile=self.profile + outwards,
        )
