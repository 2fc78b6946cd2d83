"""The panel on the fit: the section through a joint, what the checks have found, and the fit windows."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from nicegui import ui

from stammtisch.base.messages import Message, Translatable
from stammtisch.checks.summary import distinct_faults, tally
from stammtisch.joints.fit_window import JointWindow, Verdict, joint_windows
from stammtisch.kit.findings import Status
from stammtisch.printing.fit_window import DESIGN_WINDOW, FitWindow
from stammtisch.studio.page.elements import advice_button, box, message, status_icon, text
from stammtisch.studio.state.advice import advised
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.design import CALIBRATION
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.section import Section

_SCALE = FitWindow(loose=-0.4, tight=0.5)


def notes_on(kit: ShownKit) -> Sequence[Translatable]:
    """Return the notices on a kit and its plates, other than the findings of its checks."""
    return (*kit.request.notices, *kit.snapshot.plate_notices)


def overall_status(kit: ShownKit) -> Status:
    """Return the worst status of a kit's checks. A notice counts as a warning."""
    statuses = {finding.status for finding in kit.snapshot.manifest.checks}
    has_cautions = "warn" in statuses or notes_on(kit)
    return "fail" if "fail" in statuses else "warn" if has_cautions else "pass"


def show_joint(kit: ShownKit, estimate: Section | None, tab: Tab) -> None:
    """Draw the joint's section, the summary of the checks and the fit windows, or an estimate."""
    if section := estimate or kit.snapshot.section:
        _show_section(section, tab.say)
    if estimate and estimate.window:
        text(tab.say("estimate.checking"), "summary")
        _show_windows([estimate.window], tab)
    else:
        _show_summary(kit, tab)
        _show_windows(joint_windows(kit.snapshot.manifest), tab)


def _show_summary(kit: ShownKit, tab: Tab) -> None:
    say, manifest, notes = tab.say, kit.snapshot.manifest, notes_on(kit)
    with box("summary", data_testid="summary"):
        status_icon(overall_status(kit))
        counted = say("one_note" if len(notes) == 1 else "notes", count=len(notes)) + "." if notes else ""
        text(f"{say.of(tally(manifest.checks))} {counted}")
    for fault in distinct_faults(manifest.checks):
        show_fault(advised(fault, manifest, kit.request), fault.finding.status, tab)
    for note in notes:
        message(say.render(note), tab, "caution")
        if isinstance(note, Message) and note.id == "printer.other_process":
            with box("message"):
                advice_button(say("calibration.start"), partial(tab.workspace.switch_game, CALIBRATION))


def _show_section(section: Section, say: Wording) -> None:
    joint = section.joint
    words = f"section.{joint.kind}"
    text(say(f"{words}.sample" if joint.sample else f"{words}.title", clearance=joint.clearance), tag="h2")
    with box("cut"):
        show_cut(section.svg, say(f"{words}.title"))
        with box("reading"):
            show_verdict(section.verdict, say)
            with box():
                figure = "estimate.millimetres" if section.gap is None else "millimetres"
                text(say(figure, length=section.play), "figure", data_testid="play")
                text(say(f"{words}.play", layer=section.process.layer_height), "quiet")
            text(say(f"{words}.{section.verdict}"))
            if section.gap is None:
                text(say("estimate.from_the_profile"), "quiet", data_testid="estimate")
            else:
                text(
                    say(f"{words}.gap", gap=section.gap, clearance=joint.clearance),
                    "quiet",
                    data_testid="gap",
                )


def show_cut(svg: str, title: str) -> None:
    # The SVG holds only numbers and colours, so it needs no sanitising.
    ui.html(svg, sanitize=False).classes("section").props.update({"role": "img", "aria-label": title})


def show_fault(words: Translatable, status: Status, tab: Tab) -> None:
    message(tab.say.render(words), tab, "problem" if status == "fail" else "caution")


def show_verdict(verdict: Verdict, say: Wording) -> None:
    """Draw the row of all verdicts, in which this one is lit."""
    with box("verdicts"):
        for each in get_args(Verdict):
            attributes = {"data_testid": "verdict"} if each == verdict else {"aria_hidden": "true"}
            text(say(f"verdicts.{each}"), each, "span", **attributes)


def _show_windows(windows: Sequence[JointWindow], tab: Tab) -> None:
    if not windows:
        return
    with box("windows"):
        text(tab.say("windows.heading"), tag="h2")
        for window in windows:
            _show_window(window, tab)
        text(tab.say("windows.legend"), "quiet")


def _show_window(joint: JointWindow, tab: Tab) -> None:
    say = tab.say
    with box("window", data_testid="window", data_kind=joint.kind, data_verdict=joint.verdict):
        text(say.of(joint.title), "title")
        show_scale(joint.window, say)
        text(say.of(joint.description), "quiet")


def show_scale(window: FitWindow, say: Wording) -> None:
    """Draw a fit window over the range of printers that we design for."""
    with box("scale", aria_hidden="true"):
        box("usual").style(_span_style(DESIGN_WINDOW))
        box("works").style(_span_style(window))
        box("perfect").style(f"left: {_scale_percent(0):.1f}%")
    with box("ends", aria_hidden="true"):
        text(say("windows.loose"))
        text(say("windows.perfect"), "middle").style(f"left: {_scale_percent(0):.1f}%")
        text(say("windows.tight"))


def _span_style(window: FitWindow) -> str:
    left, right = map(_scale_percent, window)
    return f"left: {left:.1f}%; width: {max(right - left, 0):.1f}%"


def _scale_percent(error: float) -> float:
    return 100 * min(max((error - _SCALE.loose) / (_SCALE.tight - _SCALE.loose), 0), 1)
