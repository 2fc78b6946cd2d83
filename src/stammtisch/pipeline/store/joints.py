"""Screws and hinges take as long to check as all else in a kit, so an idle helper does it meanwhile."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from stammtisch.checks.joints.turning import check_turning_joints, check_when_asked
from stammtisch.kit.findings import Finding
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Mesh
from stammtisch.pipeline.store.pool import POOL

_of_the_latest_kit: dict[bytes, Mesh] = {}


def start_turning_checks(scene: Scene) -> Callable[[], Iterable[Finding]]:
    """Returns at once, with a function that gives the findings."""
    return POOL.offer(partial(_check_in_a_helper, scene.manifest, scene.meshes), check_when_asked(scene))


def _check_in_a_helper(manifest: Manifest, meshes: Mapping[str, Mesh]) -> Iterable[Finding]:
    # Meshes come through the pipe bare. Most are those of last time, which have their measurements.
    known = {name: _of_the_latest_kit.get(mesh.digest, mesh) for name, mesh in meshes.items()}
    _of_the_latest_kit.clear()
    _of_the_latest_kit.update((mesh.digest, mesh) for mesh in known.values())
    return list(check_turning_joints(Scene(manifest, known)))
