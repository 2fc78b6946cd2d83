"""Meshes and kit.json in, findings out. The checks know joints and contents, but no game and no CAD."""

from collections.abc import Iterator, Mapping

from stammtisch.checks.contents import check_contents
from stammtisch.checks.hinge import check_hinges
from stammtisch.checks.overlap import check_overlap
from stammtisch.checks.printability import check_printability
from stammtisch.checks.report import Report
from stammtisch.checks.scene import Scene
from stammtisch.checks.screw import check_screw
from stammtisch.checks.slide import check_slide
from stammtisch.checks.soundness import check_balance, check_soundness, is_solid
from stammtisch.core.assembly import HingeJoint, ScrewJoint, SlideJoint
from stammtisch.core.manifest import Finding, Manifest
from stammtisch.core.mesh import Mesh


def run_checks(manifest: Manifest, meshes: Mapping[str, Mesh]) -> tuple[Finding, ...]:
    """Every check of a kit whose parts have these meshes, by name."""
    findings = [finding for name, mesh in meshes.items() for finding in check_soundness(name, mesh)]
    # Booleans mean nothing on a mesh with holes, and the kit has failed already.
    if all(map(is_solid, meshes.values())):
        findings += _check_solids(Scene(manifest, meshes))
    return tuple(findings)


def _check_solids(scene: Scene) -> Iterator[Finding]:
    manifest = scene.manifest
    yield from check_overlap(scene)
    for joint in manifest.joints:
        if isinstance(joint, ScrewJoint):
            yield from check_screw(scene, joint)
        elif isinstance(joint, SlideJoint):
            yield from check_slide(scene, joint)
        elif not isinstance(joint, HingeJoint):
            message = f"This release cannot check a joint of the kind {joint.kind!r}. Update Stammtisch."
            yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", message, "warn")
    yield from check_hinges(scene, [joint for joint in manifest.joints if isinstance(joint, HingeJoint)])
    yield from check_contents(scene)
    for part in manifest.parts:
        yield from check_printability(part, scene.meshes[part.name], manifest.printer)
        if part.balanced:
            yield check_balance(part.name, scene.meshes[part.name])
