"""The seam's entry in kit.json, and the steps in which a board's seams are closed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

from pydantic import Field

from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import Size
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.records import MAX_ENTRIES, Direction, Record

if TYPE_CHECKING:
    from stammtisch.joints.seam import checks
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.manifest import Manifest
    from stammtisch.kit.scene import Scene
else:
    checks = LazyModule("stammtisch.joints.seam.checks")


class Seam(Record):
    """The seam between two pieces of a board. All seams of a `step` close in one motion, lowest step first.

    The moving piece is laid against the other from the side that `across` points to, and then slid home.
    """

    step: Annotated[int, Field(ge=1, le=MAX_ENTRIES)]
    across: Direction


class SeamJoint(SlideJoint):
    """A slide that joins two pieces of a board. In kit.json, only its `seam` tells it from other slides."""

    seam: Seam

    @classmethod
    def reads(cls, entry: Mapping[str, Any]) -> bool:
        return entry.get("kind") == "slide" and entry.get("seam") is not None

    @property
    def name(self) -> str:
        return "seam"

    @property
    def joining_step(self) -> int:
        return self.seam.step

    @classmethod
    def check_all(cls, scene: Scene, joints: Sequence[Self]) -> Iterator[Finding]:
        return checks.check_seams(scene)

    def window_name(self, manifest: Manifest) -> str:
        return self.name


class JoiningStep(NamedTuple):
    """One motion, which closes these `joints` between two groups of pieces."""

    number: int
    joints: tuple[SeamJoint, ...]
    across: Size
    moving: tuple[str, ...]
    fixed: tuple[str, ...]


def seams_of(kit: Assembly) -> list[SeamJoint]:
    return [joint for joint in kit.joints if isinstance(joint, SeamJoint)]


def joining_steps(kit: Assembly) -> Iterator[JoiningStep]:
    """Yield the steps that join a board's pieces, in the order that the guide shows and the checks prove."""
    for number in sorted({joint.seam.step for joint in seams_of(kit)}):
        joints = tuple(joint for joint in seams_of(kit) if joint.seam.step == number)
        moving = {piece for joint in joints for piece in kit.joined_to(joint.moving, number)}
        fixed = {piece for joint in joints for piece in kit.joined_to(joint.fixed, number)}
        yield JoiningStep(number, joints, joints[0].seam.across, tuple(sorted(moving)), tuple(sorted(fixed)))
