"""Summarise findings as the rows of a table, and as a count."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from stammtisch.base.messages import Message, Translatable, is_in_catalogue

if TYPE_CHECKING:
    from stammtisch.kit.findings import Finding, Status

_MAX_NAMES = 2


@dataclass(frozen=True)
class Row:
    findings: tuple[Finding, ...]
    name: str
    aspect: str
    subject: Translatable
    measured: Translatable
    limit: Message
    status: Status

    @property
    def check(self) -> str:
        return f"{self.name}: {self.aspect}"


def grouped(findings: Iterable[Finding]) -> list[Row]:
    """Group findings into rows. Passes of one kind share a row, and others have one for each subject."""
    groups = defaultdict(list)
    for finding in findings:
        apart = "" if finding.status == "pass" else finding.subject
        groups[finding.name, finding.aspect, finding.bound, finding.status, apart].append(finding)
    return [_make_row(group) for group in groups.values()]


def tally(findings: Iterable[Finding]) -> Message:
    """Return a message that counts the passes, warnings and failures."""
    counts = Counter(finding.status for finding in findings)
    parts = [Message("summary.one_passed" if counts["pass"] == 1 else "summary.passed", count=counts["pass"])]
    if counts["warn"]:
        parts.append(Message("summary.warned", count=counts["warn"]))
    if counts["fail"]:
        parts.append(Message("summary.failed", count=counts["fail"]))
    return Message("summary.tally", counts=parts)


def _make_row(group: Sequence[Finding]) -> Row:
    first = group[0]
    subjects = [finding.subject for finding in group]
    is_many = len(subjects) > _MAX_NAMES
    return Row(
        findings=tuple(group),
        name=first.name,
        aspect=first.aspect,
        subject=Message("summary.many_subjects", count=len(subjects)) if is_many else ", ".join(subjects),
        measured=_format_range([finding.measured for finding in group], first.unit),
        limit=Message(
            f"bound.{first.bound}", limit=_format_range([finding.limit for finding in group], first.unit)
        ),
        status=first.status,
    )


def _format_range(figures: Sequence[float], unit: str) -> Message:
    least, most = (_round_for_display(each) for each in (min(figures), max(figures)))
    if is_in_catalogue(f"units.{unit}"):
        with_unit = Message(f"units.{unit}", figure=most)
    else:
        with_unit = Message("units.other", figure=most, unit=unit)
    return with_unit if least == most else Message("listing.range", first=least, last=with_unit)


def _round_for_display(value: float) -> float:
    return round(value) if value >= 100 else float(f"{value:.3g}")
