"""Every check, in the order in which its findings are listed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

import numpy as np

from stammtisch.base.messages import named
from stammtisch.checks.containers import check_contents
from stammtisch.checks.dice import check_die
from stammtisch.checks.printability import check_printability, check_soundness
from stammtisch.kit.assembly import APART
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.joint import by_kind_of_joint
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Bodies, Mesh, is_solid, without_inlays
from stammtisch.measuring.queries import TOUCH, boxes_meet

# Parts that were built further apart than this only lie beside each other on the table.
_TOGETHER = 3.0


def run_checks(manifest: Manifest, bodies: Bodies) -> tuple[Finding, ...]:
    """Every check of a kit whose parts have these meshes, by name."""
    meshes = without_inlays(bodies)
    inlays = {name: inlay for name, (_, *inlays) in bodies.items() for inlay in inlays}
    return tuple(each_finding(manifest, manifest.variants(), meshes, inlays, frozenset()))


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
    for part in manifest.parts:
        mesh = meshes[part.name]
        yield from check_printability(part, mesh, inlays.get(part.name), manifest, part.name in edited)
        if part.balanced:
            yield from check_die(part.name, mesh, manifest.process)
    of_the_kit = []
    for finding in _check_together(Scene(manifest, meshes), edited):
        of_the_kit.append(finding)
        yield finding
    for name, variant in variants.items():
        with_the_spare = _check_together(Scene(variant, meshes), edited)
        yield from _check_spare(name, with_the_spare, of_the_kit)


def _check_together(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    """Check the parts in their places: their overlap, every joint, and what the containers hold."""
    yield from check_overlap(scene, edited)
    for kind, joints in by_kind_of_joint(scene.manifest.joints).items():
        yield from kind.check_all(scene, joints)
    for joint in scene.manifest.unknown_joints:
        unknown = warns("unknown_joint", kind=repr(joint.kind))
        yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", unknown)
    yield from check_contents(scene)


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
