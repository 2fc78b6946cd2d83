"""Every check, in the order in which its findings are listed."""

from collections.abc import Iterator, Mapping, Sequence, Set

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
    return tuple(each_finding(manifest, manifest.variants(), without_inlays(bodies), inlays, frozenset()))


def each_finding(
    manifest: Manifest,
    variants: Mapping[str, Manifest],
    meshes: Mapping[str, Mesh],
    inlays: Mapping[str, Mesh],
    edited: Set[str],
) -> Iterator[Finding]:
    """`variants` has the kit with each spare in its place, by the spare's name.

    Parts that were `edited` are judged by whether they work, not by what kit.json declares of them.
    """
    for name, mesh in meshes.items():
        yield from check_soundness(name, mesh, name in edited)
    # Booleans mean nothing on a mesh with holes, and the kit has failed already.
    if not all(map(is_solid, meshes.values())):
        return
    of_the_kit = []
    for finding in _check_together(Scene(manifest, meshes), edited):
        of_the_kit.append(finding)
        yield finding
    for name, variant in variants.items():
        yield from _check_spare(name, Scene(variant, meshes), edited, of_the_kit)
    for part in manifest.parts:
        mesh = meshes[part.name]
        yield from check_printability(part, mesh, inlays.get(part.name), manifest, part.name in edited)
        if part.balanced:
            yield from check_die(part.name, mesh, manifest.process)


def _check_together(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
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


def _check_spare(
    name: str, scene: Scene, edited: Set[str], of_the_kit: Sequence[Finding]
) -> Iterator[Finding]:
    """Every check runs again. What concerns other parts is listed only if the spare changes its verdict."""
    verdicts = {(each.name, each.aspect, each.subject, each.status) for each in of_the_kit}
    for finding in _check_together(scene, edited):
        if finding.subject == name:
            yield finding
        elif (finding.name, finding.aspect, finding.subject, finding.status) not in verdicts:
            yield finding.about(name)
