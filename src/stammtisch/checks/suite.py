"""Run every check, in the order in which the findings are listed."""

from collections.abc import Iterator, Mapping, Set

import numpy as np

from stammtisch.base.messages import named
from stammtisch.checks.containers import check_contents
from stammtisch.checks.dice import check_die_balance
from stammtisch.checks.printability import check_printability, check_soundness
from stammtisch.kit.assembly import APART
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.joint import group_joints_by_kind
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Bodies, Mesh, is_solid, without_inlays
from stammtisch.measuring.queries import TOUCH, boxes_meet

# Parts that were built further apart than this only lie beside each other on the table.
_TOGETHER = 3.0


def run_checks(manifest: Manifest, bodies: Bodies) -> tuple[Finding, ...]:
    """Run every check on a freshly built kit whose parts have these meshes, by name."""
    meshes = without_inlays(bodies)
    inlays = {name: inlay for name, (_, *inlays) in bodies.items() for inlay in inlays}
    return tuple(iter_findings(manifest, manifest.variants(), meshes, inlays, frozenset()))


def iter_findings(
    manifest: Manifest,
    variants: Mapping[str, Manifest],
    meshes: Mapping[str, Mesh],
    inlays: Mapping[str, Mesh],
    edited: Set[str],
) -> Iterator[Finding]:
    """Yield the findings of every check. `variants` has the kit with each spare in place, by its name.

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
            yield from check_die_balance(part.name, mesh, manifest.process)
    verdicts = set()
    for finding in _check_assembly(Scene(manifest, meshes), edited):
        verdicts.add(_verdict(finding))
        yield finding
    # With a spare, a finding on another part is listed only if the spare changes its verdict.
    for name, variant in variants.items():
        for finding in _check_assembly(Scene(variant, meshes), edited):
            if finding.subject == name:
                yield finding
            elif _verdict(finding) not in verdicts:
                yield finding.for_spare(name)


def _verdict(finding: Finding) -> tuple[str, ...]:
    return finding.name, finding.aspect, finding.subject, finding.status


def _check_assembly(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    """Check the parts in their places: their overlap, every joint, and what the containers hold."""
    yield from _check_overlap(scene, edited)
    for kind, joints in group_joints_by_kind(scene.manifest.joints).items():
        yield from kind.check_all(scene, joints)
    for joint in scene.manifest.unknown_joints:
        unknown = warns("unknown_joint", kind=repr(joint.kind))
        yield Report("joint", joint.moving).at_most("unchecked", 1, 0, "joints", unknown)
    yield from check_contents(scene)


def _check_overlap(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    edited_ids = scene.manifest.copies_of(edited)
    following_an_edit = {item.id for item in scene.manifest.bought if edited and item.is_stuck_on}
    ids = [name for name in scene.ids if name not in following_an_edit]
    for pose in (None, *scene.manifest.poses):
        near = scene.near_pairs(ids, ids, pose)
        pairs = (pair for pair in near if edited_ids.isdisjoint(pair) or _belong_together(scene, pair, pose))
        found, first, second = scene.worst_overlap(pairs, pose)
        where = {"pose": named("poses", pose or ""), "place": place(found.centre)}
        remark = fails("overlap_in_pose" if pose else "overlap", first=first, second=second, **where)
        yield Report("overlap", pose or "assembly").at_most("between parts", found.depth, TOUCH, "mm", remark)


def _belong_together(scene: Scene, pair: tuple[str, str], pose: str | None) -> bool:
    """Say whether two bodies were built to meet. A part that grew may reach one that only lies beside it."""
    first, second = (scene.stored_bounds(name, pose) for name in pair)
    return pose != APART and boxes_meet(first + np.array([[-_TOGETHER], [_TOGETHER]]), second)
