"""Check a kit's folder: its STL files, edited or not, and the inlays, plates and STEP files beside them."""

import re
from collections.abc import Iterator, Mapping, Set
from pathlib import Path

from stammtisch.checks.edits.restoring import EditedKit
from stammtisch.checks.suite import iter_findings
from stammtisch.engine.cache import CACHE
from stammtisch.folder.reading import read_manifest, read_meshes, read_optional
from stammtisch.kit.files import PLATE_FAMILIES, digest, plate_file
from stammtisch.kit.findings import Finding, Report, fails, warns
from stammtisch.kit.manifest import PartEntry
from stammtisch.measuring import budget
from stammtisch.measuring.mesh_files import MAX_STL_BYTES, Fingerprint, fingerprints_in_3mf, parse_stl
from stammtisch.measuring.meshes import Mesh, as_solid, is_solid
from stammtisch.measuring.rays import contains
from stammtisch.measuring.sampling import sample_by_area

# Lettering that is sunk touches its part with half of its surface. Lettering on top of it does with less.
MIN_INLAY_CONTACT_PERCENT = 15.0
MAX_INLAY_BURIED_PERCENT = 10.0

_COPY_MARK = re.compile(r"[ _-]*(\(\d+\)|copy|kopie|fixed|v\d+)$", re.IGNORECASE)
_SAMPLES = 2000
_BESIDE_SURFACE = 0.05


@CACHE.pinned()
def check_folder(folder: Path) -> tuple[Finding, ...]:
    """Return the findings on a kit's folder. If the work budget runs out, the last one says so."""
    findings: list[Finding] = []
    try:
        with budget.bounded():
            for finding in _folder_findings(folder):
                findings.append(finding)
    except budget.ExhaustedError:
        too_much = fails("too_much_work", count=len(findings))
        findings.append(Report("effort", folder.resolve().name).fault("unfinished", too_much))
    return tuple(findings)


def _folder_findings(folder: Path) -> Iterator[Finding]:
    manifest = read_manifest(folder)
    saved, edited = read_meshes(folder, manifest)
    kit = EditedKit(manifest, dict(saved), edited)
    yield from kit.restore()
    related = _RelatedFiles(folder, kit, saved)
    related_findings = list(related.check())
    has_failed = False
    for finding in iter_findings(kit.manifest, kit.variants, kit.meshes, related.inlays, edited):
        if finding.status == "fail" and not has_failed:
            has_failed = True
            yield from kit.scaling_warnings()
        yield finding
    yield from related_findings


class _RelatedFiles:
    """The checks of the files that are printed with an STL or in its place: inlays, plates and STEP.

    An unedited file of unedited parts gets no finding. `saved` has the parts as their files hold them, and
    `kit` has them restored. After `check`, `inlays` has the inlays that are valid solids.
    """

    def __init__(self, folder: Path, kit: EditedKit, saved: Mapping[str, Mesh]) -> None:
        self._folder, self._manifest = folder, kit.manifest
        self._saved, self._measured, self._edited = saved, kit.meshes, kit.edited
        self._parts_by_file = {part.stl: part for part in kit.manifest.parts}
        self.inlays: dict[str, Mesh] = {}
        self._edited_inlays: set[str] = set()

    def check(self) -> Iterator[Finding]:
        for part in self._manifest.parts:
            if part.inlay:
                yield from self._check_inlay(part, part.inlay)
            if part.step and part.name not in self._edited:
                yield from self._check_step(part, part.step)
        yield from self._check_plates()
        yield from self._check_stray_copies()

    def _is_edited(self, name: str, data: bytes) -> bool:
        return digest(data) != self._manifest.files.get(name)

    def _check_inlay(self, part: PartEntry, name: str) -> Iterator[Finding]:
        report, data = Report("inlay", part.name), read_optional(self._folder, name)
        if data is None:
            yield report.fault("file", warns("no_inlay", inlay=name))
            return
        inlay = parse_stl(data)
        if inlay is None or not is_solid(inlay):
            cause = "inlay_is_no_stl" if inlay is None else "inlay_leaks"
            yield report.fault("file", fails(cause, inlay=name))
            return
        self.inlays[part.name] = inlay
        if self._is_edited(name, data):
            self._edited_inlays.add(part.name)
        if part.name not in self._edited | self._edited_inlays or not is_solid(self._saved[part.name]):
            return

        touching, buried = _inlay_contact(inlay, self._saved[part.name])
        judge = fails if part.name in self._edited_inlays else warns
        misplaced = judge("misplaced", inlay=name, file=part.stl)
        if buried > MAX_INLAY_BURIED_PERCENT:
            yield report.at_most("fit", buried, MAX_INLAY_BURIED_PERCENT, "%", misplaced)
        else:
            yield report.at_least("fit", touching, MIN_INLAY_CONTACT_PERCENT, "%", misplaced)

    def _check_step(self, part: PartEntry, name: str) -> Iterator[Finding]:
        data = read_optional(self._folder, name)
        if data is not None and self._is_edited(name, data):
            remark = warns("step_edited", step=name, file=part.stl)
            yield Report("step", part.name).fault("unmeasured", remark)

    def _check_stray_copies(self) -> Iterator[Finding]:
        """Warn of files such as "lid (1).stl". Browsers and editors save edits so, and they go unmeasured."""
        for path in sorted(self._folder.glob("stl/*.[sS][tT][lL]")):
            name = path.relative_to(self._folder).as_posix()
            part = self._parts_by_file.get(f"stl/{_COPY_MARK.sub('', path.stem)}.stl")
            if part and name not in self._parts_by_file:
                remark = warns("stray_copy", copy=name, file=part.stl)
                yield Report("mesh", part.name).fault("unmeasured", remark)

    def _check_plates(self) -> Iterator[Finding]:
        changed = self._edited | self._edited_inlays
        for number, plate in enumerate(self._manifest.plates, start=1):
            on_plate = {spot.part for spot in plate.spots} & set(self._measured)
            for name in (plate_file(family, number) for family in PLATE_FAMILIES):
                # A missing plate is no fault: users delete those for slicers that they do not have.
                data = read_optional(self._folder, name) if name in self._manifest.files else None
                if data is not None and (self._is_edited(name, data) or on_plate & changed):
                    yield self._check_plate(name, data, on_plate)

    def _check_plate(self, name: str, data: bytes, parts: Set[str]) -> Finding:
        report, shapes = Report("plates", name), fingerprints_in_3mf(data)
        if not shapes:
            return report.fault("file", fails("no_3mf", mib=MAX_STL_BYTES >> 20))
        absent = sorted(part for part in parts if not self._is_on_plate(part, shapes))
        if len(absent) == len(parts) and parts - self._edited - self._edited_inlays:
            return report.at_most("file", len(absent), 0, "parts", fails("foreign_plate"))
        files = [self._manifest.part(part).stl for part in absent]
        cause = "lacks_part" if self._is_edited(name, data) else "stale_plate"
        return report.at_most("up to date", len(absent), 0, "parts", warns(cause, parts=absent, files=files))

    def _is_on_plate(self, part: str, shapes: list[Fingerprint]) -> bool:
        """Say whether a part is among a plate's shapes. With its inlay, it may be two meshes or one."""
        body = Fingerprint.of(self._measured[part])
        if part not in self.inlays:
            return body.is_among(shapes)
        inlay = Fingerprint.of(self.inlays[part])
        return (body.is_among(shapes) and inlay.is_among(shapes)) or (body + inlay).is_among(shapes)


def _inlay_contact(inlay: Mesh, part: Mesh) -> tuple[float, float]:
    """Return the percentages of an inlay's surface that lie against the part, and inside it."""
    points, normals = sample_by_area(inlay, _SAMPLES)
    outside = contains(as_solid(part), points + _BESIDE_SURFACE * normals)
    inside = contains(as_solid(part), points - _BESIDE_SURFACE * normals)
    return 100 * float((outside & ~inside).mean()), 100 * float(inside.mean())
