"""How two placed parts move against each other."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Discriminator, Field, Tag

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.records import MAX_ENTRIES, Coordinate, Direction, Ids, Length, Play, Position, Record
from stammtisch.printing.rules import MOVING_GAP


class Joint(Record):
    """Two placed parts that move against each other. This base stands for kinds that are not known."""

    kind: str
    moving: str = ""
    fixed: str = ""
    pose: str | None = None


class Motion(Joint):
    """Its frame has z along `axis`, through `origin`. Checks work in that frame alone."""

    origin: Position = frames.ORIGIN
    axis: Direction

    @property
    def frame(self) -> Array:
        return frames.frame(self.origin, self.axis)

    def moved(self, matrix: Array) -> Self:
        origin, axis = frames.apply(matrix, self.origin), matrix[:3, :3] @ self.axis
        return self.changed(origin=frames.triple(origin), axis=frames.triple(axis))

    def motion(self, fraction: float) -> Array:
        """What happens to the moving part, from its place (0) to the end of its way (1)."""
        raise NotImplementedError


class Fit(Motion):
    """A motion with play, which `clearance_setting` changes. A `sample` is one of a row of clearances.

    An `automatic` clearance was neither set nor calibrated, so it has to suit every printer.
    """

    clearance: Play
    clearance_setting: str
    sample: bool = False
    automatic: bool = False


class ScrewJoint(Fit):
    """The moving part is the nut. Its thread starts at `origin`.

    A nut that is sunk into the floor of a cup has `nut_floor`: how far along the axis that floor lies.
    """

    kind: Literal["screw"] = "screw"
    pitch: Annotated[float, Field(ge=0.1, le=100)]
    turns: Annotated[float, Field(gt=0, le=50)]
    diameter: Length
    clearance_setting: str = "clearance"
    retains: bool = True
    nut_floor: Coordinate | None = None

    @property
    def radii_round_the_thread(self) -> tuple[float, float]:
        """One inside both threads, and one outside them."""
        return max(self.diameter / 2 - 2 * self.pitch, 0), self.diameter / 2 + self.pitch

    def motion(self, fraction: float) -> Array:
        turns = fraction * self.turns
        advance = np.multiply(self.axis, turns * self.pitch)
        return frames.move(*advance) @ frames.turn(360 * turns, self.axis, self.origin)


class HingeJoint(Fit):
    """`size_settings` are those that both halves must be built with, for advice to name.

    Without a `fixed_clearance`, the holes of the fixed half are those of the moving one. `lean` is the least
    angle past upright at which an open flap passes the check. Flaps are made to lean further.
    """

    kind: Literal["hinge"] = "hinge"
    degrees: Annotated[float, Field(gt=0, le=360)]
    axle: Length
    fixed_clearance: Play | None = None
    clearance_setting: str = "hinge_clearance"
    size_settings: Ids = ()
    lean: Annotated[float, Field(ge=0, le=90)] = 18

    @property
    def frame(self) -> Array:
        """A flap lies in it alike on whichever side of a board it is."""
        return frames.level_frame(self.origin, self.axis)

    def has_a_fixed_hole(self, half: str) -> bool:
        """Is this half's hole the same whatever the setting?"""
        return half == self.fixed and self.fixed_clearance is not None

    def clearance_in(self, half: str) -> float:
        return self.clearance if half != self.fixed or self.fixed_clearance is None else self.fixed_clearance

    def motion(self, fraction: float) -> Array:
        return frames.turn(fraction * self.degrees, self.axis, self.origin)


class Seam(Record):
    """Between two pieces of one board. All seams of a `step` are closed in one motion, lowest step first.

    The moving piece is laid against the other from the side that `across` points to, and then slid home.
    """

    step: Annotated[int, Field(ge=1, le=MAX_ENTRIES)]
    across: Direction


class SlideJoint(Fit):
    """The detent acts in the first `detent` millimetres, where the moving part's springs may yield."""

    kind: Literal["slide"] = "slide"
    travel: Length
    detent: Play = 5
    clearance: Play = MOVING_GAP
    clearance_setting: str = "slide_clearance"

    def motion(self, fraction: float) -> Array:
        return frames.move(*np.multiply(self.axis, fraction * self.travel))

    def reversed(self) -> Self:
        """As the fixed half sees it."""
        return self.changed(moving=self.fixed, fixed=self.moving, axis=frames.triple(np.negative(self.axis)))


class SeamJoint(SlideJoint):
    """Its `kind` is that of any slide. In kit.json, only its `seam` tells it apart."""

    seam: Seam


def _joint_kind(joint: object) -> str:
    fields = joint if isinstance(joint, Mapping) else getattr(joint, "__dict__", {})
    kind = fields.get("kind")
    if kind == "slide" and fields.get("seam") is not None:
        return "seam"
    return str(kind) if kind in ("screw", "hinge", "slide") else "other"


AnyJoint = Annotated[
    Annotated[ScrewJoint, Tag("screw")]
    | Annotated[HingeJoint, Tag("hinge")]
    | Annotated[SlideJoint, Tag("slide")]
    | Annotated[SeamJoint, Tag("seam")]
    | Annotated[Joint, Tag("other")],
    Discriminator(_joint_kind),
]
