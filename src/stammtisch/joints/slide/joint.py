"""The slide joint: its entry in kit.json and its implementation of the `Joint` hooks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.joints.slide.sizes import MIN_SLIDE_CLEARANCE
from stammtisch.kit.colours import Role
from stammtisch.kit.joint import Joint
from stammtisch.kit.records import Length, Play
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE, MOVING_GAP

if TYPE_CHECKING:
    from stammtisch.joints.slide import checks
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.manifest import Manifest
    from stammtisch.kit.scene import Scene
else:
    checks = LazyModule("stammtisch.joints.slide.checks")


class SlideJoint(Joint):
    """A part that slides `travel` along the axis. Its springs may yield in the first `detent` mm."""

    kind: Literal["slide"] = "slide"
    travel: Length
    detent: Play = 5
    clearance: Play = MOVING_GAP
    clearance_setting: str = "slide_clearance"

    play_aspect = "guides"
    gap_finding = ("slide", "side play")

    @classmethod
    def reads(cls, entry: Mapping[str, Any]) -> bool:
        return super().reads(entry) and entry.get("seam") is None

    def motion(self, fraction: float) -> Array:
        return frames.move(*np.multiply(self.axis, fraction * self.travel))

    def reversed(self) -> Self:
        """Return the same joint with its moving and fixed halves swapped."""
        return self.changed(moving=self.fixed, fixed=self.moving, axis=frames.triple(np.negative(self.axis)))

    def check(self, scene: Scene) -> Iterator[Finding]:
        return checks.check_slide(scene, self)

    def clearance_range(self, process: Process) -> tuple[float, float]:
        return MIN_SLIDE_CLEARANCE, MAX_CLEARANCE

    def figures(self, manifest: Manifest) -> Mapping[str, object]:
        has_a_cover = any(part.role == Role.LID for part in manifest.parts)
        return {"part": Message(f"guide.fit.slide.{'keeper_or_cover' if has_a_cover else 'keeper'}")}

    def window_name(self, manifest: Manifest) -> str:
        (part,) = manifest.parts_of([self.moving])
        return "keeper" if manifest.part(part).role == Role.KEEPER else "cover"
