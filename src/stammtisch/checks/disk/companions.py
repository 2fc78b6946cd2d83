"""The files that are printed in an STL's place or with it: inlays, plates and STEP.

One that is as it was built, beside parts that are too, needs no second look and gets no finding.
"""

import re
from collections.abc import Iterator, Mapping, Set
from pathlib import Path

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.checks.disk.meshes import MAX_STL_BYTES, read_optional
from stammtisch.checks.disk.stl import parse_stl
from stammtisch.checks.disk.threemf import Fingerprint, fingerprints_in
from stammtisch.checks.measuring import effort, probes
from stammtisch.checks.parts.soundness import is_solid
from stammtisch.checks.report import Report
from stammtisch.kit.folder.files import PLATE_FAMILIES, digest, plate_file
from stammtisch.kit.manifest import Finding, Manifest, PartEntry, Status

# Lettering that is sunk touches its part with half of its surface. Lettering on top of it does with less.
MIN_INLAY_CONTACT_PERCENT = 15.0
MAX_INLAY_BURIED_PERCENT = 10.0

_COPY_MARK = re.compile(r"[ _-]*(\(\d+\)|copy|kopie|fixed|v\d+)$", re.IGNORECASE)
_SAMPLES = 2000
_BESIDE_SURFACE = 0.05


class Companions:
    """`saved` has the parts as their files hold them, and `measured` has them in millimetres."""

    def __init__(
        self,
        folder: Path,
        manifest: Manifest,
        saved: Mapping[str, Mesh],
        measured: Mapping[str, Mesh],
        edited: Set[str],
    ) -> None:
        self._folder, self._manifest = folder, manifest
        self._saved, self._measured, self._edited = saved, measured, edited
        self._parts_by_file = {part.stl: part for part in manifest.parts}
        self._inlays: dict[str, Mesh] = {}
        self._edited_inlays: set[str] = set()

    def check(self) -> Iterator[Finding]:
        for part in self._manifest.parts:
            if part.inlay:
                yield from self._check_inlay(part, part.inlay)
            if part.step and part.name not in self._edited:
                yield from self._check_step(part, part.step)
        yield from self._check_plates()
        yield from self._check_copies()

    def _is_edited(self, name: str, data: bytes) -> bool:
        return digest(data) != self._manifest.files.get(name)

    def _check_inlay(self, part: PartEntry, name: str) -> Iterator[Finding]:
        report, data = Report("inlay", part.name), read_optional(self._folder, name)
        if data is None:
            message = f"{name} is missing, so {part.name} has no second colour. Build the kit again."
            yield report.fault("file", "warn", message)
            return
        inlay = parse_stl(data)
        if inlay is None or not is_solid(inlay):
            cause = "is not an STL file" if inlay is None else "is not a closed solid"
            message = f"{name} {cause}. Export it again, or build the kit again."
            yield report.fault("file", "fail", message)
            return
        self._inlays[part.name] = inlay
        if self._is_edited(name, data):
            self._edited_inlays.add(part.name)
        if part.name not in self._edited | self._edited_inlays or not is_solid(self._saved[part.name]):
            return

        touching, buried = _contact(inlay, self._saved[part.name])
        status: Status = "fail" if part.name in self._edited_inlays else "warn"
        message = (
            f"{name} does not fill the lettering of {part.stl} as that file has it. "
            "Export both from the same place, or print the part without its inlay."
        )
        if buried > MAX_INLAY_BURIED_PERCENT:
            yield report.at_most("fit", buried, MAX_INLAY_BURIED_PERCENT, "%", message, status)
        else:
            yield report.at_least("fit", touching, MIN_INLAY_CONTACT_PERCENT, "%", message, status)

    def _check_step(self, part: PartEntry, name: str) -> Iterator[Finding]:
        data = read_optional(self._folder, name)
        if data is not None and self._is_edited(name, data):
            message = f"{name} was changed, but only {part.stl} is measured. Export your edit over that file."
            yield Report("step", part.name).fault("unmeasured", "warn", message)

    def _check_copies(self) -> Iterator[Finding]:
        """Browsers and editors save an edit under a name of their own, where it would go unmeasured."""
        for path in sorted(self._folder.glob("stl/*.[sS][tT][lL]")):
            name = path.relative_to(self._folder).as_posix()
            part = self._parts_by_file.get(f"stl/{_COPY_MARK.sub('', path.stem)}.stl")
            if part and name not in self._parts_by_file:
                message = (
                    f"{name} was not measured. If it is your edit of {part.name}, save it as {part.stl}."
                )
                yield Report("mesh", part.name).fault("unmeasured", "warn", message)

    def _check_plates(self) -> Iterator[Finding]:
        changed = self._edited | self._edited_inlays
        for number, plate in enumerate(self._manifest.plates, start=1):
            on_plate = {spot.part for spot in plate.spots} & set(self._measured)
            for name in (plate_file(family, number) for family in PLATE_FAMILIES):
                # Whoever deletes the plates of a slicer that they lack has broken nothing.
                data = read_optional(self._folder, name) if name in self._manifest.files else None
                if data is not None and (self._is_edited(name, data) or on_plate & changed):
                    yield self._check_plate(name, data, on_plate)

    def _check_plate(self, name: str, data: bytes, parts: Set[str]) -> Finding:
        report, shapes = Report("plates", name), fingerprints_in(data)
        if not shapes:
            message = (
                f"{name} is no 3MF file with meshes of up to {MAX_STL_BYTES >> 20} MiB. "
                "Print the files in stl/, or build the kit again."
            )
            return report.fault("file", "fail", message)
        absent = sorted(part for part in parts if not self._is_among(part, shapes))
        if len(absent) == len(parts) and parts - self._edited - self._edited_inlays:
            message = f"{name} holds none of its parts. Print the files in stl/, or build the kit again."
            return report.finding("file", "fail", len(absent), 0, "parts", message)
        files = ", ".join(self._manifest.part(part).stl for part in absent)
        holds = "does not hold" if self._is_edited(name, data) else "still holds the unedited"
        message = f"{name} {holds} {', '.join(absent)}. Print the STL instead: {files}."
        return report.at_most("up to date", len(absent), 0, "parts", message, "warn")

    def _is_among(self, part: str, shapes: list[Fingerprint]) -> bool:
        """With its inlay, a part is two meshes in one layout, and one in the other."""
        body = Fingerprint.of(self._measured[part])
        if part not in self._inlays:
            return body.is_among(shapes)
        inlay = Fingerprint.of(self._inlays[part])
        return (body.is_among(shapes) and inlay.is_among(shapes)) or (body + inlay).is_among(shapes)


def _contact(inlay: Mesh, part: Mesh) -> tuple[float, float]:
    """The percentages of the inlay's surface that lie against the part, and inside it."""
    effort.spend(rays=2 * _SAMPLES, triangles=len(part.faces))
    points, normals = probes.spread_over(inlay, _SAMPLES)
    outside, inside = (
        np.array(part.solid.winding_number(points + side * _BESIDE_SURFACE * normals)) != 0
        for side in (1, -1)
    )
    return 100 * float((outside & ~inside).mean()), 100 * float(inside.mean())
