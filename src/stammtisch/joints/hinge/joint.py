"""The hinge joint: its entry in kit.json and its implementation of the `Joint` hooks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.joints.hinge.sizes import MIN_HINGE_CLEARANCE
from stammtisch.kit.joint import Cutaway, Joint, SectionView
from stammtisch.kit.records import Ids, Length, Play
from stammtisch.printing.fit_window import FitWindow, describe_range
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE

if TYPE_CHECKING:
    from stammtisch.joints.hinge import axle_checks, checks, locating
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.locator import Locator
    from stammtisch.kit.manifest import Manifest
    from stammtisch.kit.scene import Scene
else:
    axle_checks = LazyModule("stammtisch.joints.hinge.axle_checks")
    checks = LazyModule("stammtisch.joints.hinge.checks")
    locating = LazyModule("stammtisch.joints.hinge.locating")

_MOTION_STEPS = 12
_SECTION_IN_WIDEST_HOLES = (2.4, 1.6)
_CUTAWAY = (20.0, 20.0, 28.0)
_CUTAWAY_ABOVE_THE_AXLE = 7.0
_CUTAWAY_REACH = 60.0


class HingeJoint(Joint):
    """A flap that swings shut by `degrees` on an axle of diameter `axle`.

    `size_settings` are the settings that both halves must be built with, for advice to name. Without a
    `fixed_clearance`, both halves have the same holes. `lean` is the least angle past upright at which an
    open flap passes the check. Flaps are made to lean further.
    """

    kind: Literal["hinge"] = "hinge"
    degrees: Annotated[float, Field(gt=0, le=360)]
    axle: Length
    fixed_clearance: Play | None = None
    clearance_setting: str = "hinge_clearance"
    size_settings: Ids = ()
    lean: Annotated[float, Field(ge=0, le=90)] = 18

    play_aspect = "axle hole"
    gap_finding = ("hinge", "axle play")
    turns_round = True
    comes_off = False
    resting_places = (0, 1)

    @property
    def frame(self) -> Array:
        """A level frame, in which a flap lies the same way on whichever side of a board it is."""
        return frames.level_frame(self.origin, self.axis)

    def has_a_fixed_hole(self, half: str) -> bool:
        """Say whether this half's hole is the same whatever the clearance setting."""
        return half == self.fixed and self.fixed_clearance is not None

    def clearance_in(self, half: str) -> float:
        return self.clearance if half != self.fixed or self.fixed_clearance is None else self.fixed_clearance

    def motion(self, fraction: float) -> Array:
        return frames.turn(fraction * self.degrees, self.axis, self.origin)

    @property
    def motion_steps(self) -> int:
        return _MOTION_STEPS

    def bought_items(self, manifest: Manifest) -> list[str]:
        return [axle.id for axle in manifest.axles]

    @classmethod
    def check_all(cls, scene: Scene, joints: Sequence[Self]) -> Iterator[Finding]:
        yield from axle_checks.check_holes(scene, joints)
        yield from checks.check_hinges(scene, joints)

    def locator(self, scene: Scene, copy_id: str) -> Locator:
        return locating.AxleHoleLocator(scene, self, copy_id)

    def clearance_range(self, process: Process) -> tuple[float, float]:
        return MIN_HINGE_CLEARANCE, MAX_CLEARANCE

    def figures(self, manifest: Manifest) -> Mapping[str, object]:
        return {"hole": self.axle + 2 * self.clearance}

    @property
    def calibration_flags(self) -> str:
        return f"--axle {self.axle:g}"

    def describe_window(self, window: FitWindow, manifest: Manifest) -> Message:
        return Message("windows.hinge.works", range=describe_range(window, "holes"))

    def section_view(self, manifest: Manifest) -> SectionView:
        """Cut across the flap's axle hole, as the flap lies on the bed."""
        as_printed = self.moved(frames.inverse(manifest.matrices(self.pose)[self.moving]))
        width, height = (holes * (self.axle + 2 * MAX_CLEARANCE) for holes in _SECTION_IN_WIDEST_HOLES)
        upright = frames.turn(90, frames.X) @ frames.inverse(self.frame)
        cutaway = Cutaway(frames.move(z=-_CUTAWAY_ABOVE_THE_AXLE) @ upright, _CUTAWAY, _CUTAWAY_REACH)
        to_window = {self.moving: frames.inverse(as_printed.frame)}
        return SectionView("hinge", to_window, (width, height), cutaway, axle=self.axle)
