"""Every check, in the order in which its findings are listed."""

from collections.abc import Iterator, Mapping, Set

from stammtisch.base.mesh import Bodies, Mesh, without_inlays
from stammtisch.checks.contents.containers import check_contents
from stammtisch.checks.joints.hinge import check_hinges
from stammtisch.checks.joints.screw import check_screw
from stammtisch.checks.joints.seams import check_seams
from stammtisch.checks.joints.slide import check_slide
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.overlap import check_overlap
from stammtisch.checks.parts.dice import check_die
from stammtisch.checks.parts.printability import check_printability
from stammtisch.checks.parts.soundness import check_soundness, is_solid
from stammtisch.checks.report import Report, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint, ScrewJoint, SlideJoint
from stammtisch.kit.manifest import Manifest


def run_checks(manifest: Manifest, bodies: Bodies) -> tuple[Finding, ...]:
    """Every check of a kit whose parts have these meshes, by name."""
    inlays = {name: inlay for name, (_, *inlays) in bodies.items() for inlay in inlays}
    return tuple(each_finding(manifest, without_inlays(bodies), inlays, edited=frozenset()))


def each_finding(
    manifest: Manifest, meshes: Mapping[str, Mesh], inlays: Mapping[str, Mesh], edited: Set[str]
) -> Iterator[Finding]:
    """Parts that were `edited` are judged by whether they work, not by what kit.json declares of them."""
    for name, mesh in meshes.items():
        yield from check_soundness(name, mesh, name in edited)
    # Booleans mean nothing on a mesh with holes, and the kit has failed already.
    if all(map(is_solid, meshes.values())):
        yield from _check_solids(Scene(manifest, meshes), inlays, edited)


def _check_solids(scene: Scene, inlays: Mapping[str, Mesh], edited: Set[str]) -> Iterator[Finding]:
    manifest = scene.manifest
    yield from check_overlap(scene, edited)
    for joint in manifest.joints:
        if isinstance(joint, ScrewJoint):
            yield from check_screw(scene, joint)
        elif isinstance(joint, SlideJoint) and not joint.seam:
            yield from check_slide(scene, joint)
        elif not isinstance(joint, HingeJoint | SlideJoint):
            unknown = warns("unknown_joint", kind=repr(joint.kind))
            yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", unknown)
    yield from check_seams(scene)
    yield from check_hinges(scene, [joint for joint in manifest.joints if isinstance(joint, HingeJoint)])
    yield from check_contents(scene)
    for part in manifest.parts:
        yield from check_printability(
            part, scene.meshes[part.name], inlays.get(part.name), manifest, part.name in edited
        )
        if part.balanced:
            yield from check_die(part.name, scene.meshes[part.name], manifest.process)
