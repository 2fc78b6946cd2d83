"""Undo what an editor does to a part besides changing it: other units, another place, loose shells.

The files stay as they are. Only what is measured is put right.
"""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.messages import Message
from stammtisch.checks.edits.placing import Placer
from stammtisch.checks.edits.settling import settled
from stammtisch.kit.findings import Finding, Limit, Report, fails, warns
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Mesh, is_solid, make_mesh, unite_shells

_MM_PER_INCH = 25.4
_SCALES = {
    10: "scale.centimetres",
    _MM_PER_INCH: "scale.inches",
    1000: "scale.metres",
    1 / 10: "scale.read_as_centimetres",
    1 / _MM_PER_INCH: "scale.read_as_inches",
}
# No two scales are so close that both could come within this factor of a part's size.
_SAME_SIZE = 1.55
_NO_REMIX_SHRINKS_MORE = 4
_SAME_SCALE = 0.003


class EditedKit:
    """A kit from disk. `edited` names the parts whose files differ from those that were built."""

    def __init__(self, manifest: Manifest, meshes: dict[str, Mesh], edited: frozenset[str]) -> None:
        self.manifest, self.meshes, self.edited = manifest, meshes, edited
        self.variants = manifest.variants()

    def restore(self) -> Iterator[Finding]:
        """Bring the edited parts to where the assembly expects them, and say what that took."""
        if not self.edited:
            return
        parts = [part for part in self.manifest.parts if part.name in self.edited]
        for part in parts:
            mesh = self.meshes[part.name]
            scale, finding = scale_of(part, mesh)
            if finding:
                yield finding
            self.meshes[part.name] = unite_shells(
                make_mesh(scale * mesh.vertices, mesh.faces) if finding else mesh
            )
        if not all(map(is_solid, self.meshes.values())):
            return
        unplaced = set(self.edited)
        for part in parts:
            unplaced.remove(part.name)
            its_kit = self.variants.get(part.name, self.manifest)
            mesh, findings = Placer(its_kit, self.meshes, part, unplaced).put_back()
            self.meshes[part.name] = mesh
            yield from findings
        self.manifest = self._arranged(self.manifest)
        self.variants = {name: self._arranged(variant) for name, variant in self.variants.items()}

    def _arranged(self, manifest: Manifest) -> Manifest:
        """Return the kit with its joints realigned, and with loose things where gravity puts them."""
        edited = manifest.copies_of(self.edited)
        for joint in (each for each in manifest.joints if edited & {each.moving, each.fixed}):
            scene = Scene(manifest, self.meshes)
            if (motion := joint.realignment(scene)) is not None:
                manifest = manifest.moved(
                    {joint.moving: motion @ scene.matrix(joint.moving, joint.pose)}, joint.pose
                )
        return settled(manifest, self.meshes, self.edited)

    def likely_causes(self) -> Iterator[Finding]:
        """What would explain a failure, but is no fault by itself."""
        for part in self.manifest.parts:
            if part.name in self.edited:
                yield from scaling_of(part, self.meshes[part.name])


def scale_of(part: PartEntry, mesh: Mesh) -> tuple[float, Finding | None]:
    """What takes the mesh to millimetres, with a finding unless it is in them."""
    report, size = Report("mesh", part.name), np.ptp(mesh.bounds, axis=0)
    shrunk = float(np.linalg.norm(part.size) / np.linalg.norm(size))
    for scale, cause in _SCALES.items():
        if 1 / _SAME_SIZE < shrunk / scale < _SAME_SIZE:
            remark = warns("other_unit", file=part.stl, cause=Message(cause), percent=100.0 * scale)
            return scale, report.finding("units", scale, Limit("about", 1), "×", remark)
    if shrunk > _NO_REMIX_SHRINKS_MORE:
        remark = fails("no_unit", file=part.stl, size=tuple(size), built=part.size)
        return 1, report.finding("units", shrunk, Limit("at most", _NO_REMIX_SHRINKS_MORE), "×", remark)
    return 1, None


def scaling_of(part: PartEntry, mesh: Mesh) -> Iterator[Finding]:
    """Width and depth that have changed by the same factor show that a part was scaled."""
    x_scale, y_scale, _ = np.ptp(mesh.bounds, axis=0) / part.size
    if abs(x_scale - y_scale) < _SAME_SCALE < abs(x_scale - 1):
        remark = warns("scaled", file=part.stl, percent=100 * x_scale)
        yield Report("mesh", part.name).finding("scale", 100 * x_scale, Limit("about", 100), "%", remark)
