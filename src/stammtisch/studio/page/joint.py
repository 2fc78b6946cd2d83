"""The section through the joint with its verdict, and how the checks went."""

from collections.abc import Sequence
from typing import get_args

from nicegui import ui

from stammtisch.base.messages import Words
from stammtisch.export.findings import tally
from stammtisch.export.windows import Verdict
from stammtisch.kit.findings import Status
from stammtisch.studio.page.elements import box, message, status_icon, text
from stammtisch.studio.page.windows import show_windows
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.work.section import Section


def notes_on(kit: ShownKit) -> Sequence[Words]:
    """What to expect of a kit, besides what its checks have found."""
    return (*kit.request.notices, *kit.snapshot.plate_notices)


def overall_status(kit: ShownKit) -> Status:
    """It is never green beside a caution."""
    statuses = {finding.status for finding in kit.snapshot.manifest.checks}
    has_cautions = "warn" in statuses or notes_on(kit)
    return "fail" if "fail" in statuses else "warn" if has_cautions else "pass"


def show_joint(kit: ShownKit, tab: Tab) -> None:
    if kit.snapshot.section:
        _show_section(kit, kit.snapshot.section, tab)
    say, checks, notes = tab.say, kit.snapshot.manifest.checks, notes_on(kit)
    with box("summary", data_testid="summary"):
        status_icon(overall_status(kit))
        counted = say("one_note" if len(notes) == 1 else "notes", count=len(notes)) + "." if notes else ""
        text(f"{say.of(tally(checks))} {counted}")
    for finding in (each for each in checks if each.message):
        message(say.said(finding.said), tab, "problem" if finding.status == "fail" else "caution")
    for note in notes:
        message(say.said(note), tab, "caution")
    show_windows(kit.snapshot.manifest, tab)


def _show_section(kit: ShownKit, section: Section, tab: Tab) -> None:
    say, joint = tab.say, section.joint
    words = f"section.{joint.kind}"
    text(say(f"{words}.sample" if joint.sample else f"{words}.title", clearance=joint.clearance), tag="h2")
    with box("cut"):
        picture = ui.html(section.svg, sanitize=False).classes(
            "section"
        )  # It holds numbers and colours alone.
        picture.props.update({"role": "img", "aria-label": say(f"{words}.title")})
        with box("reading"):
            with box("verdicts"):
                for verdict in get_args(Verdict):
                    is_it = (
                        {"data_testid": "verdict"} if verdict == section.verdict else {"aria_hidden": "true"}
                    )
                    text(say(f"verdicts.{verdict}"), verdict, "span", **is_it)
            with box():
                text(say("millimetres", length=section.play), "figure", data_testid="play")
                text(say(f"{words}.play", layer=kit.snapshot.manifest.process.layer_height), "quiet")
            text(say(f"{words}.{section.verdict}"))
            text(say(f"{words}.gap", gap=section.gap, clearance=joint.clearance), "quiet", data_testid="gap")
