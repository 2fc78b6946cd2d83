"""What a command has found so far: shown as it comes, or as JSON at the end."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stammtisch.base.messages import Words
from stammtisch.cli.terminal import FAILED, console, messages_of, report_error, tell

if TYPE_CHECKING:
    from stammtisch.kit.findings import Finding


class Outcome:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self._status = 0
        self._folders: dict[str, str] = {}
        self._checks: list[dict[str, object]] = []
        self._errors: list[str] = []

    def add_error(self, error: Exception, task: Words = "") -> None:
        messages = messages_of(error, task)
        # A bad flag is the same mistake for every kit of a batch.
        if not set(messages) <= set(self._errors):
            self._status = max(self._status, report_error(error, task))
            self._errors += messages

    def add_folder(self, kit: str, folder: Path) -> None:
        self._folders[kit] = str(folder)

    def add_findings(self, kit: str, findings: Sequence["Finding"]) -> None:
        from stammtisch.cli.summary import show_findings

        if not self.as_json:
            show_findings(findings)
        for finding in findings:
            self._checks.append({"kit": kit, **finding.model_dump()})
            if finding.status != "pass":
                tell(
                    "error" if finding.status == "fail" else "warning",
                    f"{kit}: {finding.name}: {finding.message}",
                )
            if finding.status == "fail":
                self._status = max(self._status, FAILED)

    def finish(self) -> int:
        """The exit status."""
        if self.as_json:
            report = {
                "passed": not self._status,
                "folders": self._folders,
                "checks": self._checks,
                "errors": self._errors,
            }
            console().out(json.dumps(report, indent=1))
        return self._status
