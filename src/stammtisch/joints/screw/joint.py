"""The screw joint: its entry in kit.json and its implementation of the `Joint` hooks."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import Field

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.base.sizes import MAX_LENGTH, Point
from stammtisch.joints.screw.sizes import ThreadSize, holding_clearance
from stammtisch.kit.joint import Cutaway, FitEstimate, Joint, SectionView
from stammtisch.kit.records import Coordinate, Length
from stammtisch.printing.fit_window import FitWindow, diameter_error
from stammtisch.printing.process import Process

if TYPE_CHECKING:
    from stammtisch.joints.screw import checks, estimating, locating
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.locator import Locator
    from stammtisch.kit.manifest import Manifest
    from stammtisch.kit.scene import Scene
else:
    checks = LazyModule("stammtisch.joints.screw.checks")
    estimating = LazyModule("stammtisch.joints.screw.estimating")
    locating = LazyModule("stammtisch.joints.screw.locating")

_MOTION_STEPS_IN_A_TURN = 8
_SECTION_IN_PITCHES = (2.7, 1.8)
_CUTAWAY_IN_PITCHES = (3.6, 5.4)
_CUTAWAY_DEPTH = 0.02
# The section passes just beside the axis, where no seam of the mesh lies.
_OFF_AXIS = 0.003
# The flanks meet this many pitches inside the post's crest.
_FLANK_DEPTH = 0.2


class ScrewJoint(Joint):
    """A nut (the moving part) on a threaded post. The nut's thread starts at `origin`.

    A nut that is sunk into the floor of a cup has `nut_floor`: how far along the axis that floor lies.
    """

    kind: Literal["screw"] = "screw"
    pitch: Annotated[float, Field(ge=0.1, le=100)]
    turns: Annotated[float, Field(gt=0, le=50)]
    diameter: Length
    clearance_setting: str = "clearance"
    retains: bool = True
    nut_floor: Coordinate | None = None

    play_aspect = "thread"
    gap_finding = ("thread gap", "flanks")
    holding_check = "retention"
    takes_spares = turns_round = True

    @property
    def radii_round_the_thread(self) -> tuple[float, float]:
        """Two radii that enclose both threads: one inside them, and one outside."""
        return max(self.diameter / 2 - 2 * self.pitch, 0), self.diameter / 2 + self.pitch

    def motion(self, fraction: float) -> Array:
        turns = fraction * self.turns
        advance = np.multiply(self.axis, turns * self.pitch)
        return frames.move(*advance) @ frames.turn(360 * turns, self.axis, self.origin)

    @property
    def motion_steps(self) -> int:
        return math.ceil(self.turns * _MOTION_STEPS_IN_A_TURN)

    def check(self, scene: Scene) -> Iterator[Finding]:
        return checks.check_screw(scene, self)

    def locator(self, scene: Scene, copy_id: str) -> Locator | None:
        locator = locating.ThreadLocator(scene, self, copy_id)
        return locator if locator.stands_upright else None

    def realignment(self, scene: Scene) -> Array:
        return locating.aligning_turn(scene, self)

    def clearance_range(self, process: Process) -> tuple[float, float]:
        return 0, holding_clearance(self.pitch, process.layer_height)

    def figures(self, manifest: Manifest) -> Mapping[str, object]:
        gap = manifest.finding(self.moving, *self.gap_finding)
        return {"gap": round(gap.measured, 2) if gap else 0}

    @property
    def calibration_flags(self) -> str:
        return "--joints thread"

    def describe_window(self, window: FitWindow, manifest: Manifest) -> Message:
        moves = "moves_even_if" if window.tight > 0 else "moves_only_if"
        holds = "holds_even_if" if window.loose < 0 else "holds_only_if"
        return Message(
            "windows.both_ends",
            moves=Message(f"windows.screw.{moves}", by=diameter_error(window.tight)),
            holds=Message(f"windows.screw.{holds}", by=diameter_error(-window.loose)),
        )

    def section_view(self, manifest: Manifest) -> SectionView:
        """Cut where the threads come closest: at the flanks, with the nut's layers between the post's."""
        radius, height = self._middle_of_the_flanks
        at_the_flanks = self.frame @ frames.move(radius, _OFF_AXIS, height)
        to_window = frames.inverse(at_the_flanks @ frames.turn(90, frames.X))
        step = manifest.process.layer_height
        post, nut = (manifest.matrices(self.pose)[name] for name in (self.fixed, self.moving))
        posts_bed, nuts_bed = (float((to_window @ matrix)[1, 3]) for matrix in (post, nut))
        lift = (posts_bed - nuts_bed + step / 2) % step
        nut = self.motion(lift / (self.pitch * self.turns)) @ nut
        width, height = (pitches * self.pitch for pitches in _SECTION_IN_PITCHES)
        close_width, close_height = (pitches * self.pitch for pitches in _CUTAWAY_IN_PITCHES)
        return SectionView(
            "thread",
            {self.fixed: to_window @ post, self.moving: to_window @ nut},
            (width, height),
            Cutaway(frames.inverse(at_the_flanks), (close_width, _CUTAWAY_DEPTH, close_height), MAX_LENGTH),
            caption="beads.caption",
        )

    def estimate(self, clearance: float, process: Process) -> FitEstimate:
        size = ThreadSize(self.diameter, self.pitch)
        return estimating.estimate_fit(size, clearance, process.layer_height, self._middle_of_the_flanks)

    @property
    def _middle_of_the_flanks(self) -> Point:
        """The radius and the height at which the flanks meet, halfway along the thread."""
        return self.diameter / 2 - _FLANK_DEPTH * self.pitch, self.turns * self.pitch / 2
