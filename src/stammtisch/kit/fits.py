"""What the checks have measured of a screw or a hinge."""

from typing import NamedTuple

from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.kit.manifest import Manifest


class MeasuredFit(NamedTuple):
    """`play` is that of the printed beads and `gap` that of the ideal shapes, where they were measured.

    A lid `may_skip` if it holds on one side only, or by few turns.
    """

    play: Finding | None
    gap: Finding | None
    may_skip: bool


def measured_fit(manifest: Manifest, joint: ScrewJoint | HingeJoint) -> MeasuredFit:
    part = joint.moving
    if isinstance(joint, HingeJoint):
        play = manifest.finding(part, "printed play", "axle hole")
        return MeasuredFit(play, manifest.finding(part, "hinge", "axle play"), may_skip=False)
    retention = (each for each in manifest.checks if (each.subject, each.name) == (part, "retention"))
    return MeasuredFit(
        manifest.finding(part, "printed play", "thread"),
        manifest.finding(part, "thread gap", "flanks"),
        may_skip=any(each.status != "pass" for each in retention),
    )
