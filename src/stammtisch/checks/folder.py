"""The `check` command's work: read a kit's folder, within the limits on its size, and check its files."""

from collections.abc import Iterator
from pathlib import Path

from stammtisch.checks.edits.restoring import EditedKit
from stammtisch.checks.related_files import RelatedFiles
from stammtisch.checks.suite import each_finding
from stammtisch.engine.cache import CACHE
from stammtisch.folder.reading import read_manifest, read_meshes
from stammtisch.kit.findings import Finding, Report, fails
from stammtisch.measuring import budget


@CACHE.pinned()
def check_folder(folder: Path) -> tuple[Finding, ...]:
    findings: list[Finding] = []
    try:
        with budget.bounded():
            for finding in _findings(folder):
                findings.append(finding)
    except budget.ExhaustedError:
        too_much = fails("too_much_work", count=len(findings))
        findings.append(Report("effort", folder.resolve().name).fault("unfinished", too_much))
    return tuple(findings)


def _findings(folder: Path) -> Iterator[Finding]:
    manifest = read_manifest(folder)
    saved, edited = read_meshes(folder, manifest)
    remix = EditedKit(manifest, dict(saved), edited)
    yield from remix.restore()
    has_failed = False
    companions = RelatedFiles(folder, manifest, saved, remix.meshes, edited)
    of_the_companions = list(companions.check())
    for finding in each_finding(remix.manifest, remix.variants, remix.meshes, companions.inlays, edited):
        if finding.status == "fail" and not has_failed:
            has_failed = True
            yield from remix.likely_causes()
        yield finding
    yield from of_the_companions
