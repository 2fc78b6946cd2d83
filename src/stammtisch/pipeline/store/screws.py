"""A screw takes as long to check as all else in its kit, so a helper that is free does it meanwhile."""

from collections.abc import Callable, Mapping
from functools import partial

from stammtisch.base.mesh import Mesh
from stammtisch.checks.joints.screw import check_screw
from stammtisch.checks.measuring.scene import Scene
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import ScrewJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.store.pool import POOL

_MESHES_KEPT = 3

_latest_meshes: dict[bytes, Mesh] = {}


def start_screw_check(scene: Scene, joint: ScrewJoint) -> Callable[[], list[Finding]]:
    """Returns at once, with a function that waits for the findings."""
    halves = {scene.part(half).name: scene.mesh(half) for half in (joint.moving, joint.fixed)}
    here = partial(list, check_screw(scene, joint))
    return POOL.offer(partial(_check_in_a_helper, scene.manifest, halves, joint), here)


def _check_in_a_helper(manifest: Manifest, halves: Mapping[str, Mesh], joint: ScrewJoint) -> list[Finding]:
    scene = Scene(manifest, {name: _with_its_measurements(mesh) for name, mesh in halves.items()})
    return list(check_screw(scene, joint))


def _with_its_measurements(mesh: Mesh) -> Mesh:
    """A mesh comes through the pipe bare. The post is mostly the same as last time."""
    known = _latest_meshes.pop(mesh.digest, mesh)
    _latest_meshes[mesh.digest] = known
    if len(_latest_meshes) > _MESHES_KEPT:
        del _latest_meshes[next(iter(_latest_meshes))]
    return known
