"""`check`: a kit's folder in, findings out."""

from collections.abc import Iterator
from pathlib import Path

from stammtisch.checks.disk.companions import Companions
from stammtisch.checks.disk.meshes import read_meshes
from stammtisch.checks.measuring import effort
from stammtisch.checks.remix import Remix
from stammtisch.checks.report import Report, fails
from stammtisch.checks.suite import each_finding
from stammtisch.kit.findings import Finding
from stammtisch.kit.folder.reading import read_manifest


def check_folder(folder: Path) -> tuple[Finding, ...]:
    findings: list[Finding] = []
    try:
        with effort.bounded():
            for finding in _findings(folder):
                findings.append(finding)
    except effort.ExhaustedError:
        too_much = fails("too_much_work", count=len(findings))
        findings.append(Report("effort", folder.resolve().name).fault("unfinished", too_much))
    return tuple(findings)


def _findings(folder: Path) -> Iterator[Finding]:
    manifest = read_manifest(folder)
    saved, edited = read_meshes(folder, manifest)
    remix = Remix(manifest, dict(saved), edited)
    yield from remix.put_right()
    has_failed = False
    companions = Companions(folder, manifest, saved, remix.meshes, edited)
    of_the_companions = list(companions.check())
    for finding in each_finding(remix.manifest, remix.variants, remix.meshes, companions.inlays, edited):
        if finding.status == "fail" and not has_failed:
            has_failed = True
            yield from remix.likely_causes()
        yield finding
    yield from of_the_companions
