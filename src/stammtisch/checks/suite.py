"""Every check, in the order in which its findings are listed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set

import numpy as np

from stammtisch.base.messages import named
from stammtisch.checks.contents.containers import check_contents
from stammtisch.checks.dice import check_die
from stammtisch.checks.joints.turning import check_when_asked
from stammtisch.checks.mesh import check_soundness, is_solid
from stammtisch.checks.overhangs import memo_of_layers
from stammtisch.checks.printability import check_printability
from stammtisch.joints.screw.load_path import check_load_path
from stammtisch.joints.seam.checks import check_seams
from stammtisch.joints.slide.checks import check_slide
from stammtisch.kit.assembly import APART
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.joints import HingeJoint, ScrewJoint, SeamJoint, SlideJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.scene import Scene, boxes_meet
from stammtisch.measuring.meshes import Bodies, Mesh, without_inlays
from stammtisch.measuring.queries import TOUCH

# It starts the checks of hinges and screws, perhaps in another process. What it returns gives their findings.
StartTurning = Callable[[Scene], Callable[[], Iterable[Finding]]]


# Parts that were built further apart than this only lie beside each other on the table.
_TOGETHER = 3.0


def run_checks(
    manifest: Manifest, bodies: Bodies, start_turning: StartTurning = check_when_asked
) -> tuple[Finding, ...]:
    """Every check of a kit whose parts have these meshes, by name."""
    meshes = without_inlays(bodies)
    inlays = {name: inlay for name, (_, *inlays) in bodies.items() for inlay in inlays}
    return tuple(each_finding(manifest, manifest.variants(), meshes, inlays, frozenset(), start_turning))


def each_finding(
    manifest: Manifest,
    variants: Mapping[str, Manifest],
    meshes: Mapping[str, Mesh],
    inlays: Mapping[str, Mesh],
    edited: Set[str],
    start_turning: StartTurning = check_when_asked,
) -> Iterator[Finding]:
    """`variants` has the kit with each spare in its place, by the spare's name.

    Parts that were `edited` are judged by whether they work, not by what kit.json declares of them.
    """
    for name, mesh in meshes.items():
        yield from check_soundness(name, mesh, name in edited)
    # Booleans mean nothing on a mesh with holes, and the kit has failed already.
    if not all(map(is_solid, meshes.values())):
        return
    together = _check_together(Scene(manifest, meshes), edited, start_turning)
    # The first part is the one that no clearance changes, so it keeps what tuned parts have in common.
    memo = meshes[manifest.parts[0].name].kept(check_printability, memo_of_layers)
    for part in manifest.parts:
        mesh = meshes[part.name]
        yield from check_printability(part, mesh, inlays.get(part.name), manifest, part.name in edited, memo)
        if part.balanced:
            yield from check_die(part.name, mesh, manifest.process)
    of_the_kit = []
    for finding in together:
        of_the_kit.append(finding)
        yield finding
    for name, variant in variants.items():
        with_the_spare = _check_together(Scene(variant, meshes), edited, start_turning)
        yield from _check_spare(name, with_the_spare, of_the_kit)


def _check_together(scene: Scene, edited: Set[str], start_turning: StartTurning) -> Iterator[Finding]:
    """Hinges and screws are started at once, and listed last."""
    of_turning_joints = start_turning(scene)

    def findings() -> Iterator[Finding]:
        yield from check_overlap(scene, edited)
        for joint in scene.manifest.joints:
            if isinstance(joint, ScrewJoint) and joint.retains:
                yield check_load_path(scene, joint)
            elif isinstance(joint, SlideJoint) and not isinstance(joint, SeamJoint):
                yield from check_slide(scene, joint)
            elif not isinstance(joint, HingeJoint | ScrewJoint | SlideJoint):
                unknown = warns("unknown_joint", kind=repr(joint.kind))
                yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", unknown)
        yield from check_seams(scene)
        yield from check_contents(scene)
        yield from of_turning_joints()

    return findings()


def _check_spare(name: str, findings: Iterable[Finding], of_the_kit: Sequence[Finding]) -> Iterator[Finding]:
    """Every check runs again. What concerns other parts is listed only if the spare changes its verdict."""
    verdicts = {(each.name, each.aspect, each.subject, each.status) for each in of_the_kit}
    for finding in findings:
        if finding.subject == name:
            yield finding
        elif (finding.name, finding.aspect, finding.subject, finding.status) not in verdicts:
            yield finding.about(name)


def check_overlap(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    remixed = scene.manifest.copies_of(edited)
    for pose in (None, *scene.manifest.poses):
        pairs = (
            pair
            for pair in scene.near_pairs(scene.ids, scene.ids, pose)
            if remixed.isdisjoint(pair) or _belong_together(scene, pair, pose)
        )
        found, first, second = scene.worst_overlap(pairs, pose)
        cause = "overlap_in_pose" if pose else "overlap"
        remark = fails(
            cause, first=first, second=second, pose=named("poses", pose or ""), place=place(found.centre)
        )
        yield Report("overlap", pose or "assembly").at_most("between parts", found.depth, TOUCH, "mm", remark)


def _belong_together(scene: Scene, pair: tuple[str, str], pose: str | None) -> bool:
    """A part that has grown may reach whatever was laid beside it for a picture. That is no fault."""
    first, second = (scene.stored_bounds(name, pose) for name in pair)
    return pose != APART and boxes_meet(first + np.array([[-_TOGETHER], [_TOGETHER]]), second)
