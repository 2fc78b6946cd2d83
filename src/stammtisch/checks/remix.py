"""Undo what an editor does to a part besides changing it: moving it, and turning a lid about its axis."""

from collections.abc import Mapping

import numpy as np

from stammtisch.checks.scene import Scene
from stammtisch.checks.screw import free_phase
from stammtisch.checks.soundness import is_solid
from stammtisch.core import frames
from stammtisch.core.assembly import ScrewJoint
from stammtisch.core.frames import Array
from stammtisch.core.manifest import Manifest
from stammtisch.core.mesh import Mesh

_SAME_PLACE = 0.002
_SAME_SCALE = 0.001


def put_back(manifest: Manifest, meshes: Mapping[str, Mesh], edited: set[str]) -> dict[str, Mesh]:
    """The meshes, with the `edited` ones where the assembly expects them."""
    restored = dict(meshes)
    for name in edited:
        offset = _offset(meshes[name].bounds, np.array(manifest.part(name).bounds))
        restored[name] = Mesh(meshes[name].vertices + offset, meshes[name].faces)
    if not edited or not all(map(is_solid, restored.values())):
        return restored
    for joint in manifest.joints:
        if isinstance(joint, ScrewJoint):
            scene = Scene(manifest, restored)
            nut = scene.part(joint.moving).name
            if edited & {nut, scene.part(joint.fixed).name}:
                placed = scene.matrix(joint.moving, joint.pose)
                turn = (
                    frames.inverse(placed)
                    @ frames.turn(free_phase(scene, joint), joint.axis, joint.origin)
                    @ placed
                )
                restored[nut] = Mesh(frames.apply(turn, restored[nut].vertices), restored[nut].faces)
    return restored


def _offset(found: Array, stored: Array) -> Array:
    """Centre the part over its old place and stand it on the bed, unless it shows that it never moved."""
    offset = np.array([*(stored.mean(axis=0) - found.mean(axis=0))[:2], stored[0, 2] - found[0, 2]])
    x_scale, y_scale, _ = np.ptp(found, axis=0) / np.ptp(stored, axis=0).clip(_SAME_PLACE)
    if abs(x_scale - y_scale) > _SAME_SCALE:
        # Something was added or cut at one side. A side that is still in place tells that nothing moved.
        kept_a_side = (np.abs(found - stored)[:, :2] < _SAME_PLACE).any(axis=0)
        offset[:2] = np.where(kept_a_side, 0, offset[:2])
    return offset
