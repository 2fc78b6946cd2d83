"""Check and describe a joint's fit window: the printer errors at which it both moves and holds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from stammtisch.base.messages import Message
from stammtisch.kit.findings import Finding, Limit, Report, warns
from stammtisch.kit.joint import Joint
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.fit_window import DESIGN_WINDOW, FitWindow

Verdict = Literal["binds", "good", "doubtful", "loose"]


def check_window(joint: Joint, window: FitWindow) -> Iterator[Finding]:
    """Check that an automatic clearance suits every printer. Any other is for one, and has no limit."""
    report, setting = Report("fit window", joint.moving), joint.clearance_setting
    if joint.automatic:
        may_bind, lets_go = warns("may_bind", setting=setting), warns("lets_go", setting=setting)
        yield report.at_least("tight", window.tight, DESIGN_WINDOW.tight, "mm", may_bind)
        yield report.at_most("loose", window.loose, DESIGN_WINDOW.loose, "mm", lets_go)
    else:
        yield report.finding("tight", window.tight, Limit("none", DESIGN_WINDOW.tight), "mm", None)
        yield report.finding("loose", window.loose, Limit("none", DESIGN_WINDOW.loose), "mm", None)


class MeasuredFit(NamedTuple):
    """The findings on one joint's fit, where they were measured.

    `play` is that of the printed beads, and `gap` that of the ideal shapes. A lid `may_skip` if it holds on
    one side only, or by few turns.
    """

    play: Finding | None
    gap: Finding | None
    window: FitWindow | None
    may_skip: bool


def measured_fit(manifest: Manifest, joint: Joint) -> MeasuredFit:
    part = joint.moving
    loose, tight = (manifest.finding(part, "fit window", end) for end in ("loose", "tight"))
    retention = (each for each in manifest.checks if (each.subject, each.name) == (part, joint.holding_check))
    return MeasuredFit(
        manifest.finding(part, "printed play", joint.play_aspect),
        manifest.finding(part, *joint.gap_finding),
        FitWindow(loose.measured, tight.measured) if loose and tight else None,
        may_skip=any(each.status != "pass" for each in retention),
    )


class JointWindow(NamedTuple):
    """The fit window that a kit's similar joints share. `kind` names their table in the catalogues."""

    kind: str
    title: Message
    description: Message
    window: FitWindow
    verdict: Verdict


def joint_windows(manifest: Manifest) -> list[JointWindow]:
    """Return a window for each kind of joint that was measured, leaving out calibration samples."""
    kinds = defaultdict(list)
    for joint in manifest.joints:
        if not joint.sample and (window := measured_fit(manifest, joint).window):
            kinds[joint.window_name(manifest)].append((joint, window))
    shared = []
    for measured in kinds.values():
        joints, windows = zip(*measured, strict=True)
        shared.append(
            described_window(joints[0], FitWindow.common_to(windows), verdict_on(manifest, joints), manifest)
        )
    return shared


def described_window(joint: Joint, window: FitWindow, verdict: Verdict, manifest: Manifest) -> JointWindow:
    kind = joint.window_name(manifest)
    title = Message(f"windows.{kind}.title", clearance=joint.clearance)
    if window.loose > window.tight:
        return JointWindow(kind, title, Message("windows.none", joint=title), window, verdict)
    return JointWindow(kind, title, joint.describe_window(window, manifest), window, verdict)


def verdict_on(manifest: Manifest, joints: Sequence[Joint]) -> Verdict:
    """Judge the joints' fit from the findings. It is "good" only if every check of their parts passes."""
    fits = [measured_fit(manifest, joint) for joint in joints]
    if any(fit.play and fit.play.status != "pass" for fit in fits):
        return "binds"
    if any(fit.may_skip for fit in fits):
        return "loose"
    halves = {half for joint in joints for half in (joint.moving, joint.fixed)}
    subjects = {*halves, *manifest.parts_of(halves)}
    has_a_fault = any(each.status != "pass" and each.subject in subjects for each in manifest.checks)
    return "doubtful" if has_a_fault else "good"
