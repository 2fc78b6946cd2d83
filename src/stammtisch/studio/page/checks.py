"""Every check, with what it measured."""

from collections import Counter

from stammtisch.base.messages import Message, Words, is_listed, named
from stammtisch.export.findings import Row, grouped
from stammtisch.studio.page.elements import box, status_icon, text
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.words import Wording

_WORST_FIRST = ("fail", "warn", "pass")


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
                text(say.of(Message(f"{entry}.title")) if is_listed(f"{entry}.title") else row.check)
                text(_subjects(row, kit, say), "quiet")
            with box("measured"):
                _show_figures(row, entry, say)
    text(say("checks.not_printed"), "quiet")


def _show_figures(row: Row, entry: str, say: Wording) -> None:
    """Where the limit differs from part to part, they are of the part that comes nearest to its own."""
    if (
        row.status == "pass"
        and is_listed(f"{entry}.zero")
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


def _title_of(subject: str, kit: ShownKit, say: Wording) -> Words:
    manifest = kit.snapshot.manifest
    parts = {part.name: part for part in manifest.parts}
    parts |= {copy.id: parts[copy.part] for copy in manifest.assembly}
    if subject in parts:
        return kit.snapshot.titles[say.language][parts[subject].kind]
    if subject in {axle.id for axle in manifest.axles}:
        return Message("contents.axle")
    if subject in {contents.name for contents in manifest.contents} or is_listed(f"contents.{subject}"):
        return named("contents", subject)
    return Message("studio.checks.whole_kit")
