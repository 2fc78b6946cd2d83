"""The panels beside the form: what to print and buy, the section through a joint, and the checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import get_args

from nicegui import ui

from stammtisch.base.messages import Message, Translatable, is_in_catalogue, named
from stammtisch.checks.summary import Row, grouped, tally
from stammtisch.formats.part_lists import by_kind, engraved_texts
from stammtisch.joints.fit_window import JointWindow, Verdict, joint_windows
from stammtisch.kit.colours import colour_name
from stammtisch.kit.findings import Finding, Status
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.plates.descriptions import kit_totals, plate_advice, plate_line
from stammtisch.plates.durations import print_time
from stammtisch.printing.fit_window import DESIGN_WINDOW, FitWindow
from stammtisch.studio.page.elements import box, message, status_icon, swatch, text
from stammtisch.studio.page.files import file_link
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.jobs import file_name, part_address
from stammtisch.studio.work.section import Section

_SCALE = FitWindow(loose=-0.4, tight=0.5)
_WORST_FIRST = ("fail", "warn", "pass")
_MESH_CHECKS = ("mesh", "overlap")


def notes_on(kit: ShownKit) -> Sequence[Translatable]:
    """Return the notices on a kit and its plates, other than the findings of its checks."""
    return (*kit.request.notices, *kit.snapshot.plate_notices)


def overall_status(kit: ShownKit) -> Status:
    """Return the worst status of a kit's checks. A notice counts as a warning."""
    statuses = {finding.status for finding in kit.snapshot.manifest.checks}
    has_cautions = "warn" in statuses or notes_on(kit)
    return "fail" if "fail" in statuses else "warn" if has_cautions else "pass"


def show_joint(kit: ShownKit, tab: Tab) -> None:
    """Draw the panel with the joint's section, the summary of the checks, and the fit windows."""
    if kit.snapshot.section:
        _show_section(kit, kit.snapshot.section, tab)
    say, checks, notes = tab.say, kit.snapshot.manifest.checks, notes_on(kit)
    with box("summary", data_testid="summary"):
        status_icon(overall_status(kit))
        counted = say("one_note" if len(notes) == 1 else "notes", count=len(notes)) + "." if notes else ""
        text(f"{say.of(tally(checks))} {counted}")
    show_remarks(checks, tab)
    for note in notes:
        message(say.render(note), tab, "caution")
    _show_windows(kit.snapshot.manifest, tab)


def _show_section(kit: ShownKit, section: Section, tab: Tab) -> None:
    say, joint = tab.say, section.joint
    words = f"section.{joint.kind}"
    text(say(f"{words}.sample" if joint.sample else f"{words}.title", clearance=joint.clearance), tag="h2")
    with box("cut"):
        show_cut(section.svg, say(f"{words}.title"))
        with box("reading"):
            show_verdict(section.verdict, say)
            with box():
                text(say("millimetres", length=section.play), "figure", data_testid="play")
                text(say(f"{words}.play", layer=kit.snapshot.manifest.process.layer_height), "quiet")
            text(say(f"{words}.{section.verdict}"))
            text(say(f"{words}.gap", gap=section.gap, clearance=joint.clearance), "quiet", data_testid="gap")


def show_cut(svg: str, title: str) -> None:
    # The SVG holds only numbers and colours, so it needs no sanitising.
    ui.html(svg, sanitize=False).classes("section").props.update({"role": "img", "aria-label": title})


def show_remarks(findings: Sequence[Finding], tab: Tab) -> None:
    """Draw the message of each finding that did not pass."""
    for finding in (each for each in findings if each.message):
        message(tab.say.render(finding.detail), tab, "problem" if finding.status == "fail" else "caution")


def show_verdict(verdict: Verdict, say: Wording) -> None:
    """Draw the row of all verdicts, in which this one is lit."""
    with box("verdicts"):
        for each in get_args(Verdict):
            attributes = {"data_testid": "verdict"} if each == verdict else {"aria_hidden": "true"}
            text(say(f"verdicts.{each}"), each, "span", **attributes)


def _show_windows(manifest: Manifest, tab: Tab) -> None:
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


def show_checks(kit: ShownKit, say: Wording) -> None:
    text(say("checks.heading"), tag="h2")
    rows = grouped(kit.snapshot.manifest.checks)
    # The joints are what people came for, so the mesh's own figures go last.
    for row in sorted(rows, key=lambda each: (_WORST_FIRST.index(each.status), each.name in _MESH_CHECKS)):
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
    """Draw a check's measurement and limit. If the limits differ, take the part nearest to its own."""
    is_zero = not any(each.measured for each in row.findings)
    if row.status == "pass" and is_zero and is_in_catalogue(f"{entry}.zero"):
        text(say.of(Message(f"{entry}.zero")), "title")
        return
    if len({each.limit for each in row.findings}) > 1:
        (row,) = grouped([min(row.findings, key=lambda each: abs(each.measured - each.limit))])
    text(say.of(row.measured), "title")
    text(say.of(row.limit), "quiet")


def _subjects(row: Row, kit: ShownKit, say: Wording) -> str:
    """Return the titles of what a row has checked. A row that did not pass adds its one copy's id."""
    subjects = [finding.subject for finding in row.findings]
    if set(subjects) >= {part.name for part in kit.snapshot.manifest.parts} and subjects[1:]:
        return say("checks.every_part")
    counts = Counter(say.of(_subject_title(subject, kit, say)) for subject in subjects)
    if row.status != "pass":
        return f"{next(iter(counts))} ({subjects[0]})"
    whole = say("checks.whole_kit")
    return ", ".join(
        title if count == 1 or title == whole else f"{count} × {title}" for title, count in counts.items()
    )


def _subject_title(subject: str, kit: ShownKit, say: Wording) -> Translatable:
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


def amount_to_print(manifest: Manifest, say: Wording) -> str:
    count = len(manifest.plates)
    key = "parts.plates" if count > 1 else "parts.one_plate"
    return say(key, grams=manifest.grams, count=count, time=print_time(manifest.plates))


def show_parts(kit: ShownKit, tab: Tab) -> None:
    say, manifest = tab.say, kit.snapshot.manifest
    text(say("parts.heading", amount=amount_to_print(manifest, say)), tag="h2")
    for parts in by_kind(manifest.parts).values():
        _show_row(parts, kit.snapshot.titles[say.language], manifest, tab)
    if engraved := engraved_texts(kit.request.plan):
        text(say("parts.engraved"), tag="h3")
        for line in engraved:
            text(say.of(line), data_testid="engraved")
    _show_plates(manifest, tab)
    for offer in kit.snapshot.offers:
        message(say.render(offer), tab, "")
    if kit.snapshot.shopping:
        text(say("parts.buy"), tag="h3")
        for line in kit.snapshot.shopping:
            text(say.of(line))


def _show_row(parts: Sequence[PartEntry], titles: Mapping[str, str], manifest: Manifest, tab: Tab) -> None:
    """Draw the row of a part, or of a series with the size and weight of its largest part."""
    say, largest, is_series = tab.say, max(parts, key=lambda part: prod(part.size)), len(parts) > 1
    count, title = sum(part.quantity for part in parts), titles[largest.kind if is_series else largest.name]
    if is_series and {part.quantity for part in parts} == {largest.quantity} != {1}:
        title = say("parts.of_each", title=title, count=largest.quantity)
    size = tuple(round(side, 1) for side in largest.size)
    with box("part", data_part=largest.kind):
        text(f"{count} ×" if count else say("parts.spare"), "count")
        with box():
            text(title, "title")
            with box("facts quiet"):
                text(say("parts.up_to" if is_series else "parts.size", size=size, grams=largest.total_grams))
                if manifest.has_chosen_colours:
                    _show_colours(parts, manifest, say)
        with box("links"):
            _show_links(parts, tab, is_inlay=False)
            _show_links([part for part in parts if part.inlay], tab, is_inlay=True)


def _show_links(parts: Sequence[PartEntry], tab: Tab, is_inlay: bool) -> None:
    """Draw a download link for each part. The links of a series show only the parts' numbers."""
    with box("files"):
        if parts[1:]:
            text(tab.say("parts.inlay") if is_inlay else "STL", "quiet")
        for part in parts:
            name = file_name(part.name, is_inlay)
            title = part.name.removeprefix(f"{part.series}-") if parts[1:] else name
            file_link(tab, title, part_address(part.name, is_inlay), name)


def _show_colours(parts: Sequence[PartEntry], manifest: Manifest, say: Wording) -> None:
    """Draw the parts' colours, as a legend for the 3D view."""
    by_name = {part.name: part for part in parts}
    of_copies = [by_name[copy.part].colours_of(copy) for copy in manifest.assembly if copy.part in by_name]
    colours = of_copies or [part.colours for part in parts]
    titles = {body: say.of(colour_name(body)) for body, *_ in colours}
    titles |= {
        inlay: say("parts.inlay_in", colour=colour_name(inlay)) for _, *inlays in colours for inlay in inlays
    }
    for colour, title in titles.items():
        with box("colour", "span"):
            swatch(colour)
            text(title, tag="span")


def _show_plates(manifest: Manifest, tab: Tab) -> None:
    say = tab.say
    text(say("views.plates"), tag="h3")
    for number, plate in enumerate(manifest.plates, start=1):
        with box("plate", data_testid="plate"):
            with box("spools"):
                for colour in plate.filaments.values() if manifest.has_chosen_colours else ():
                    swatch(colour)
            with box():
                text(say.of(plate_line(number, plate, manifest)))
                for advice in plate_advice(plate, manifest):
                    text(say.of(advice), "quiet")
    for line in kit_totals(manifest):
        text(say.of(line), data_testid="total")
