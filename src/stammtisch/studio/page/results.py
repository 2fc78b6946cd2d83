"""The panels that show the section through a joint, the fit windows and every check."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from nicegui import ui

from stammtisch.base.messages import Message, Translatable, is_in_catalogue, named
from stammtisch.checks.summary import Row, grouped, tally
from stammtisch.joints.fit_window import JointWindow, Verdict, joint_windows
from stammtisch.kit.findings import Status
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.fit_window import DESIGN_WINDOW, FitWindow
from stammtisch.studio.page.elements import box, message, status_icon, text
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.section import Section

_SCALE = FitWindow(loose=-0.4, tight=0.5)


_WORST_FIRST = ("fail", "warn", "pass")


def notes_on(kit: ShownKit) -> Sequence[Translatable]:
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
        message(say.render(finding.detail), tab, "problem" if finding.status == "fail" else "caution")
    for note in notes:
        message(say.render(note), tab, "caution")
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


def show_windows(manifest: Manifest, tab: Tab) -> None:
    if not (windows := joint_windows(manifest)):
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
        with box("scale", aria_hidden="true"):
            box("usual").style(_spanning(DESIGN_WINDOW))
            box("works").style(_spanning(joint.window))
            box("perfect").style(f"left: {_percent(0):.1f}%")
        with box("ends", aria_hidden="true"):
            text(say("windows.loose"))
            text(say("windows.perfect"), "middle").style(f"left: {_percent(0):.1f}%")
            text(say("windows.tight"))
        text(say.of(joint.description), "quiet")


def _spanning(window: FitWindow) -> str:
    left, right = map(_percent, window)
    return f"left: {left:.1f}%; width: {max(right - left, 0):.1f}%"


def _percent(error: float) -> float:
    return 100 * min(max((error - _SCALE.loose) / (_SCALE.tight - _SCALE.loose), 0), 1)


def show_checks(kit: ShownKit, say: Wording) -> None:
    text(say("checks.heading"), tag="h2")
    rows = grouped(kit.snapshot.manifest.checks)
    # The joints are what people came for, so the mesh's own figures go last.
    for row in sorted(
        rows, key=lambda each: (_WORST_FIRST.index(each.status), each.name in ("mesh", "overlap"))
    ):
        entry = f"checks.{row.name}.{row.aspect}"
        with box("check", data_check=row.check):
            status_icon(row.status)
            with box():
                text(say.of(Message(f"{entry}.title")) if is_in_catalogue(f"{entry}.title") else row.check)
                text(_subjects(row, kit, say), "quiet")
            with box("measured"):
                _show_figures(row, entry, say)
    text(say("checks.not_printed"), "quiet")


def _show_figures(row: Row, entry: str, say: Wording) -> None:
    """Where the limit differs from part to part, they are of the part that comes nearest to its own."""
    if (
        row.status == "pass"
        and is_in_catalogue(f"{entry}.zero")
        and not any(each.measured for each in row.findings)
    ):
        text(say.of(Message(f"{entry}.zero")), "title")
        return
    if len({each.limit for each in row.findings}) > 1:
        (row,) = grouped([min(row.findings, key=lambda each: abs(each.measured - each.limit))])
    text(say.of(row.measured), "title")
    text(say.of(row.limit), "quiet")


def _subjects(row: Row, kit: ShownKit, say: Wording) -> str:
    """A row that did not pass is of one copy, and names it too."""
    subjects = [finding.subject for finding in row.findings]
    if set(subjects) >= {part.name for part in kit.snapshot.manifest.parts} and subjects[1:]:
        return say("checks.every_part")
    counts = Counter(say.of(_title_of(subject, kit, say)) for subject in subjects)
    if row.status != "pass":
        return f"{next(iter(counts))} ({subjects[0]})"
    whole = say("checks.whole_kit")
    return ", ".join(
        title if count == 1 or title == whole else f"{count} × {title}" for title, count in counts.items()
    )


def _title_of(subject: str, kit: ShownKit, say: Wording) -> Translatable:
    manifest = kit.snapshot.manifest
    parts = {part.name: part for part in manifest.parts}
    parts |= {copy.id: parts[copy.part] for copy in manifest.assembly}
    if subject in parts:
        return kit.snapshot.titles[say.language][parts[subject].kind]
    if subject in {axle.id for axle in manifest.axles}:
        return Message("contents.axle")
    if subject in {contents.name for contents in manifest.contents} or is_in_catalogue(f"contents.{subject}"):
        return named("contents", subject)
    return Message("studio.checks.whole_kit")
