"""Undo what an editor does to a part besides changing it: other units, another place, loose shells.

The files stay as they are. Only what is measured is put right.
"""

from collections.abc import Iterator

from stammtisch.base.mesh import Mesh
from stammtisch.checks.parts.soundness import is_solid
from stammtisch.checks.remix.placing import Placer
from stammtisch.checks.remix.settling import settled
from stammtisch.checks.remix.shells import united
from stammtisch.checks.remix.threads import with_threads_in_step
from stammtisch.checks.remix.units import scale_of, scaling_of
from stammtisch.kit.findings import Finding
from stammtisch.kit.manifest import Manifest


class Remix:
    """A kit from disk. `edited` names the parts whose files differ from those that were built."""

    def __init__(self, manifest: Manifest, meshes: dict[str, Mesh], edited: frozenset[str]) -> None:
        self.manifest, self.meshes, self.edited = manifest, meshes, edited
        self.variants = manifest.variants()

    def put_right(self) -> Iterator[Finding]:
        """Bring the edited parts to where the assembly expects them, and say what that took."""
        if not self.edited:
            return
        parts = [part for part in self.manifest.parts if part.name in self.edited]
        for part in parts:
            mesh = self.meshes[part.name]
            scale, finding = scale_of(part, mesh)
            if finding:
                yield finding
            self.meshes[part.name] = united(Mesh(scale * mesh.vertices, mesh.faces) if finding else mesh)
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
        return settled(with_threads_in_step(manifest, self.meshes, self.edited), self.meshes, self.edited)

    def likely_causes(self) -> Iterator[Finding]:
        """What would explain a failure, but is no fault by itself."""
        for part in self.manifest.parts:
            if part.name in self.edited:
                yield from scaling_of(part, self.meshes[part.name])
