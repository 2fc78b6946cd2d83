"""A joint's fit window: the printers on which it both moves and holds, as a check and in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from stammtisch.base.messages import Message
from stammtisch.base.sizes import rounded_down
from stammtisch.kit.colours import Role
from stammtisch.kit.findings import Finding, Limit, Report, warns
from stammtisch.kit.joints import Fit, SeamJoint, SlideJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.rules import DESIGN_WINDOW, FitWindow

# By the joint's kind: the aspect of its printed play, and the check of its ideal gap.
_PLAYS = {"screw": "thread", "hinge": "axle hole", "slide": "guides"}
_GAPS = {"screw": ("thread gap", "flanks"), "hinge": ("hinge", "axle play"), "slide": ("slide", "side play")}


Verdict = Literal["binds", "good", "doubtful", "loose"]

_SHOWN_STEP = 0.01


def check_window(joint: Fit, window: FitWindow) -> Iterator[Finding]:
    """A clearance that was set or calibrated is meant for one printer, so its window has no limit."""
    report, setting = Report("fit window", joint.moving), joint.clearance_setting
    if joint.automatic:
        yield report.at_least(
            "tight", window.tight, DESIGN_WINDOW.tight, "mm", warns("may_bind", setting=setting)
        )
        yield report.at_most(
            "loose", window.loose, DESIGN_WINDOW.loose, "mm", warns("lets_go", setting=setting)
        )
    else:
        yield report.finding("tight", window.tight, Limit("none", DESIGN_WINDOW.tight), "mm", None)
        yield report.finding("loose", window.loose, Limit("none", DESIGN_WINDOW.loose), "mm", None)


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


class JointWindow(NamedTuple):
    """The window that all joints of one kind share. `kind` names their table in the catalogues."""

    kind: str
    clearance: float
    window: FitWindow
    verdict: Verdict

    @property
    def title(self) -> Message:
        return Message(f"windows.{self.kind}.title", clearance=self.clearance)

    @property
    def said(self) -> Message:
        loose, tight = self.window
        if loose > tight:
            return Message("windows.none", joint=self.title)
        if self.kind != "screw":
            works_in = as_a_range(self.window, "holes" if self.kind == "hinge" else "gaps")
            return Message(f"windows.{self.kind}.works", range=works_in)
        moves = "moves_even_if" if tight > 0 else "moves_only_if"
        holds = "holds_even_if" if loose < 0 else "holds_only_if"
        return Message(
            "windows.both_ends",
            moves=Message(f"windows.screw.{moves}", by=_across_a_hole(tight)),
            holds=Message(f"windows.screw.{holds}", by=_across_a_hole(-loose)),
        )


def as_a_range(window: FitWindow, openings: Literal["holes", "gaps"]) -> Message:
    """Say from how much too small to how much too large these openings may print."""
    tight = "too_small" if window.tight > 0 else "too_large"
    loose = "too_large" if window.loose < 0 else "too_small"
    return Message(
        "windows.between",
        tight=Message(f"windows.{openings}.{tight}", by=_across_a_hole(window.tight)),
        loose=Message(f"windows.{openings}.{loose}", by=_across_a_hole(-window.loose)),
    )


def _across_a_hole(margin: float) -> float:
    """Turn printer error into what calipers show across a hole, rounded so that it promises no more."""
    return abs(rounded_down(2 * margin, _SHOWN_STEP))


def joint_windows(manifest: Manifest) -> list[JointWindow]:
    """Return one for each kind of joint that was measured. Samples are meant to be tight or loose."""
    kinds = defaultdict(list)
    for joint in manifest.joints:
        if isinstance(joint, Fit) and not joint.sample and (window := measured_fit(manifest, joint).window):
            kinds[_kind(manifest, joint)].append((joint, window))
    shared = []
    for kind, measured in kinds.items():
        joints, windows = zip(*measured, strict=True)
        shared.append(
            JointWindow(kind, joints[0].clearance, FitWindow.common_to(windows), verdict_on(manifest, joints))
        )
    return shared


def verdict_on(manifest: Manifest, joints: Sequence[Fit]) -> Verdict:
    """Judge by the findings alone: the verdict is "good" only if none finds fault with these parts."""
    fits = [measured_fit(manifest, joint) for joint in joints]
    if any(fit.play and fit.play.status != "pass" for fit in fits):
        return "binds"
    if any(fit.may_skip for fit in fits):
        return "loose"
    halves = {half for joint in joints for half in (joint.moving, joint.fixed)}
    subjects = {*halves, *manifest.parts_of(halves)}
    has_a_fault = any(each.status != "pass" and each.subject in subjects for each in manifest.checks)
    return "doubtful" if has_a_fault else "good"


def _kind(manifest: Manifest, joint: Fit) -> str:
    if isinstance(joint, SeamJoint):
        return "seam"
    if isinstance(joint, SlideJoint):
        (part,) = manifest.parts_of([joint.moving])
        return "keeper" if manifest.part(part).role == Role.KEEPER else "cover"
    return joint.kind
