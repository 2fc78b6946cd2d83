"""What the checks have measured of a joint."""

from typing import NamedTuple

from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import Fit
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.windows import FitWindow

# By the joint's kind: the aspect of its printed play, and the check of its ideal gap.
_PLAYS = {"screw": "thread", "hinge": "axle hole", "slide": "guides"}
_GAPS = {"screw": ("thread gap", "flanks"), "hinge": ("hinge", "axle play"), "slide": ("slide", "side play")}


class MeasuredFit(NamedTuple):
    """`play` is that of the printed beads and `gap` that of the ideal shapes, where they were measured.

    A lid `may_skip` if it holds on one side only, or by few turns.
    """

    play: Finding | None
    gap: Finding | None
    window: FitWindow | None
    may_skip: bool


def measured_fit(manifest: Manifest, joint: Fit) -> MeasuredFit:
    part = joint.moving
    loose, tight = (manifest.finding(part, "fit window", end) for end in ("loose", "tight"))
    retention = (each for each in manifest.checks if (each.subject, each.name) == (part, "retention"))
    return MeasuredFit(
        manifest.finding(part, "printed play", _PLAYS[joint.kind]),
        manifest.finding(part, *_GAPS[joint.kind]),
        FitWindow(loose.measured, tight.measured) if loose and tight else None,
        may_skip=any(each.status != "pass" for each in retention),
    )
