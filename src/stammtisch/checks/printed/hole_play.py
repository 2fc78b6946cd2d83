"""The printed play of an axle: the largest circle inside the beads of its hole, less the axle."""

import numpy as np
from manifold3d import Manifold

from stammtisch.artwork.regions import as_slab
from stammtisch.base import frames
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.base.mesh import Mesh
from stammtisch.base.sizes import Size, rounded_up
from stammtisch.base.terms import Change
from stammtisch.checks.measuring import effort, probes
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.report import Remark, Report, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint
from stammtisch.printing.beads import largest_circle, layer_middles
from stammtisch.printing.play import CLEARANCE_STEP, GOOD_PRINTED_PLAY, MIN_PRINTED_PLAY
from stammtisch.printing.rules import MAX_CLEARANCE

# More than the roof of the widest hole stands off its axle.
_ROUND_THE_AXLE = 2.5


def check_hole_play(scene: Scene, half: str, joint: HingeJoint) -> Finding:
    play = hole_play(scene, half, joint)
    binds = _remedy(joint, half, play)
    return Report("printed play", half).at_least("axle hole", play, MIN_PRINTED_PLAY, "mm", binds)


def hole_play(scene: Scene, half: str, joint: HingeJoint) -> float:
    to_part = frames.inverse(scene.matrix(half, joint.pose))
    as_printed = joint.moved(to_part)
    layer_height = scene.manifest.process.layer_height
    radius = _radius(scene.mesh(half), as_printed.origin, as_printed.axis, joint.axle, layer_height)
    return radius - joint.axle / 2


@kept_with_mesh
def _radius(mesh: Mesh, origin: Size, axis: Size, axle: float, layer_height: float) -> float:
    """Of the hole as it is seen from end to end, so that a flaw anywhere along it counts."""
    reach = axle / 2 + _ROUND_THE_AXLE
    along_z = probes.moved(mesh.solid, frames.inverse(frames.level_frame(origin, axis)))
    low, high = probes.bounds(along_z)[:, 2]
    end_view = probes.crop(along_z, (-reach, -reach, low), (reach, reach, high)).project()
    slab = as_slab(end_view)
    heights = layer_middles(mesh.bounds[0, 2] - origin[2], -reach, reach, layer_height)
    effort.spend(rays=3 * len(heights), steps=10)
    left, right = (np.array([_open_to(slab, side * reach, z) for z in heights.tolist()]) for side in (-1, 1))
    return largest_circle(heights, left, right, layer_height)


def _open_to(slab: Manifold, end: float, height: float) -> float:
    """How far a layer is open from the hole's middle towards x = `end`."""
    if slab.winding_number([(0, height, 0)])[0]:
        return 0
    hits = slab.ray_cast((0, height, 0), (end, height, 0))
    return float(abs(hits[0].position[0] if hits else end))


def _remedy(joint: HingeJoint, half: str, play: float) -> Remark:
    if joint.sample and half == joint.moving:
        return warns("sample", play=play)
    clearance = rounded_up(joint.clearance + GOOD_PRINTED_PLAY - play, CLEARANCE_STEP)
    if joint.has_a_fixed_hole(half) or clearance > MAX_CLEARANCE:
        return warns("drill", play=play, drill=round(joint.axle + 2 * joint.clearance_in(half), 1))
    return warns("wider_hole", play=play, more_clearance=Change(joint.clearance_setting, clearance))
