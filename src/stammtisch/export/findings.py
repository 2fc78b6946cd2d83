"""Findings as the rows of a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stammtisch.kit.findings import Finding, Status

_MOST_NAMES = 2


@dataclass(frozen=True)
class Row:
    check: str
    subject: str
    measured: str
    limit: str
    status: Status
    message: str


def grouped(findings: Iterable[Finding]) -> list[Row]:
    """Passes of one kind share a row, which gives their range. Anything else has a row of its own."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.name, finding.aspect, "" if finding.status == "pass" else finding.subject].append(
            finding
        )
    return [_row(group) for group in groups.values()]


def _row(group: Sequence[Finding]) -> Row:
    first = group[0]
    subjects = [finding.subject for finding in group]
    return Row(
        check=f"{first.name}: {first.aspect}",
        subject=", ".join(subjects) if len(subjects) <= _MOST_NAMES else f"{len(subjects)} of them",
        measured=_span([finding.measured for finding in group], first.unit),
        limit=_span([finding.limit for finding in group], first.unit),
        status=first.status,
        message=first.message,
    )


def _span(figures: Sequence[float], unit: str) -> str:
    ends = dict.fromkeys(
        f"{figure:.0f}" if figure >= 100 else f"{figure:.3g}" for figure in (min(figures), max(figures))
    )
    return " to ".join(ends) + {"°": "°", "count": ""}.get(unit, f" {unit}")
