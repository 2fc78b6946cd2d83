"""Every check, in the order in which its findings are listed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import partial
from itertools import chain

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

# It starts a screw's check, perhaps in another process, and returns a function that gives the findings.
StartScrewCheck = Callable[[Scene, ScrewJoint], Callable[[], Iterable[Finding]]]


def _when_asked(scene: Scene, joint: ScrewJoint) -> Callable[[], Iterable[Finding]]:
    return partial(check_screw, scene, joint)


def run_checks(
    manifest: Manifest, bodies: Bodies, start_screw: StartScrewCheck = _when_asked
) -> tuple[Finding, ...]:
    """Every check of a kit whose parts have these meshes, by name."""
    meshes = without_inlays(bodies)
    inlays = {name: inlay for name, (_, *inlays) in bodies.items() for inlay in inlays}
    return tuple(each_finding(manifest, manifest.variants(), meshes, inlays, frozenset(), start_screw))


def each_finding(
    manifest: Manifest,
    variants: Mapping[str, Manifest],
    meshes: Mapping[str, Mesh],
    inlays: Mapping[str, Mesh],
    edited: Set[str],
    start_screw: StartScrewCheck = _when_asked,
) -> Iterator[Finding]:
    """`variants` has the kit with each spare in its place, by the spare's name.

    Parts that were `edited` are judged by whether they work, not by what kit.json declares of them.
    """
    for name, mesh in meshes.items():
        yield from check_soundness(name, mesh, name in edited)
    # Booleans mean nothing on a mesh with holes, and the kit has failed already.
    if not all(map(is_solid, meshes.values())):
        return
    together = _check_together(Scene(manifest, meshes), edited, start_screw)
    for part in manifest.parts:
        mesh = meshes[part.name]
        yield from check_printability(part, mesh, inlays.get(part.name), manifest, part.name in edited)
        if part.balanced:
            yield from check_die(part.name, mesh, manifest.process)
    of_the_kit = []
    for finding in together:
        of_the_kit.append(finding)
        yield finding
    for name, variant in variants.items():
        with_the_spare = _check_together(Scene(variant, meshes), edited, start_screw)
        yield from _check_spare(name, with_the_spare, of_the_kit)


def _check_together(scene: Scene, edited: Set[str], start_screw: StartScrewCheck) -> Iterator[Finding]:
    """Screws are started at once, and listed last."""
    screws = [start_screw(scene, joint) for joint in scene.manifest.joints if isinstance(joint, ScrewJoint)]
    of_the_screws = (finding for findings_of in screws for finding in findings_of())
    return chain(_check_all_but_screws(scene, edited), of_the_screws)


def _check_all_but_screws(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    joints = scene.manifest.joints
    yield from check_overlap(scene, edited)
    for joint in joints:
        if isinstance(joint, SlideJoint) and not joint.seam:
            yield from check_slide(scene, joint)
        elif not isinstance(joint, HingeJoint | ScrewJoint | SlideJoint):
            unknown = warns("unknown_joint", kind=repr(joint.kind))
            yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", unknown)
    yield from check_seams(scene)
    yield from check_hinges(scene, [joint for joint in joints if isinstance(joint, HingeJoint)])
    yield from check_contents(scene)


def _check_spare(name: str, findings: Iterable[Finding], of_the_kit: Sequence[Finding]) -> Iterator[Finding]:
    """Every check runs again. What concerns other parts is listed only if the spare changes its verdict."""
    verdicts = {(each.name, each.aspect, each.subject, each.status) for each in of_the_kit}
    for finding in findings:
        if finding.subject == name:
            yield finding
        elif (finding.name, finding.aspect, finding.subject, finding.status) not in verdicts:
            yield finding.about(name)
