"""Collect a command's findings and errors, and show them as they come or as JSON at the end."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from stammtisch.base.messages import Message, Translatable
from stammtisch.base.names import printable
from stammtisch.checks.summary import distinct_faults, grouped, tally
from stammtisch.cli.terminal import FAILED, console, messages_of, report_error, say, show, table, tell

if TYPE_CHECKING:
    from stammtisch.kit.findings import Finding

_STYLES = {"pass": "green", "warn": "bold yellow", "fail": "bold red"}


def distinct_kit_names(kits: Mapping[Path, str]) -> dict[Path, str]:
    """Return a label for each folder: its kit's name, or its path if several kits have that name."""
    counts = Counter(kits.values())
    return {folder: name if counts[name] == 1 else str(folder) for folder, name in kits.items()}


class Outcome:
    """What a command has found. `report` holds the entries of its JSON besides `checks` and `errors`."""

    def __init__(self, as_json: bool, verbose: bool, report: dict[str, object] | None = None) -> None:
        self.as_json, self.verbose = as_json, verbose
        self._status = 0
        self._folders: dict[str, str] = {}
        self._checks: list[dict[str, object]] = []
        self._errors: list[str] = []
        self.report = report or {"passed": True, "folders": self._folders}

    def add_error(self, error: Exception, task: Translatable = "") -> None:
        messages = messages_of(error, task)
        # A bad flag is the same mistake for every kit of a batch.
        if not set(messages) <= set(self._errors):
            self._status = max(self._status, report_error(error, task))
            self._errors += messages

    def add_folder(self, kit: str, folder: Path) -> None:
        self._folders[kit] = str(folder)

    def add_findings(self, kit: str, findings: Sequence["Finding"]) -> None:
        if self.verbose and not self.as_json:
            _show_findings(findings)
        self._checks += [{"kit": kit, **finding.model_dump()} for finding in findings]
        for fault in distinct_faults(findings):
            finding = fault.finding
            kind = "error" if finding.status == "fail" else "warning"
            tell(kind, f"{kit}: {finding.name}: {fault.described_as(finding.detail)}")
            if finding.status == "fail":
                self._status = max(self._status, FAILED)
        if not self.as_json:
            say(tally(findings))

    def finish(self) -> int:
        """Print the JSON report if it was asked for, and return the exit status."""
        if self.as_json:
            report = self.report | ({"passed": not self._status} if "passed" in self.report else {})
            report |= {"checks": self._checks, "errors": self._errors}
            console().out(json.dumps(report, indent=1))
        return self._status


def _show_findings(findings: Sequence["Finding"]) -> None:
    rows = table(Message("summary.check_columns"), figures=(2, 3))
    for row in grouped(findings):
        cells = (printable(str(each)) for each in (row.check, row.subject, row.measured, row.limit))
        rows.add_row(*cells, Text(row.status, _STYLES[row.status]))
    show(rows)
