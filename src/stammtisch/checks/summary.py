"""Summarise findings as the rows of a table, and as a count."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from stammtisch.base.message_arguments import PartName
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


def grouped(findings: Iterable[Finding], by_subject: bool = True) -> list[Row]:
    """Group findings of one kind into rows. `by_subject` gives each that did not pass a row of its own."""
    groups = defaultdict(list)
    for finding in findings:
        apart = finding.subject if by_subject and finding.status != "pass" else ""
        groups[finding.name, finding.aspect, finding.bound, finding.status, apart].append(finding)
    return [_make_row(group) for group in groups.values()]


class Fault(NamedTuple):
    """A finding that did not pass, with the other subjects of which the same is said."""

    finding: Finding
    others: tuple[str, ...]

    def described_as(self, words: Translatable) -> Translatable:
        """Return what is said of the finding, followed by the other subjects."""
        if len(self.others) > _MAX_NAMES:
            return Message("summary.many_alike", finding=words, count=len(self.others))
        others = list(map(PartName, self.others))
        return Message("summary.alike", finding=words, others=others) if others else words


def distinct_faults(findings: Iterable[Finding]) -> list[Fault]:
    """Return the findings that did not pass, but only the first of those that differ in their parts alone."""
    groups = defaultdict(list)
    for finding in findings:
        if finding.status != "pass":
            groups[finding.name, str(_without_parts(finding.detail))].append(finding)
    return [
        Fault(first, tuple(dict.fromkeys(each.subject for each in rest if each.subject != first.subject)))
        for first, *rest in groups.values()
    ]


def _without_parts(words: Translatable) -> Translatable:
    if isinstance(words, str):
        return words
    arguments = {name: "" if isinstance(value, PartName) else value for name, value in words.arguments}
    return Message(words.id, **arguments)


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
    subjects = list(dict.fromkeys(finding.subject for finding in group))
    is_many = len(subjects) > _MAX_NAMES
    measured, limits = [each.measured for each in group], [each.limit for each in group]
    # Rounding must not make a figure look like the limit that it misses.
    if first.status == "pass" or set(_rounded(measured)).isdisjoint(_rounded(limits)):
        measured, limits = _rounded(measured), _rounded(limits)
    return Row(
        findings=tuple(group),
        name=first.name,
        aspect=first.aspect,
        subject=Message("summary.many_subjects", count=len(subjects)) if is_many else ", ".join(subjects),
        measured=_format_range(measured, first.unit),
        limit=Message(f"bound.{first.bound}", limit=_format_range(limits, first.unit)),
        status=first.status,
    )


def _format_range(figures: Sequence[float], unit: str) -> Message:
    least, most = min(figures), max(figures)
    if is_in_catalogue(f"units.{unit}"):
        with_unit = Message(f"units.{unit}", figure=most)
    else:
        with_unit = Message("units.other", figure=most, unit=unit)
    return with_unit if least == most else Message("listing.range", first=least, last=with_unit)


def _rounded(figures: Iterable[float]) -> list[float]:
    """Round figures to three significant digits, or to whole numbers if they have more."""
    return [round(each) if each >= 100 else float(f"{each:.3g}") for each in figures]
