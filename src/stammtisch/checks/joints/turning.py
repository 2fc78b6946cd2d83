"""How hinges and screws turn. These checks can run beside the others, in another process."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from stammtisch.joints.hinge.axle_checks import check_holes
from stammtisch.joints.hinge.checks import check_hinges
from stammtisch.joints.screw.checks import check_screw
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.kit.scene import Scene


def check_turning_joints(scene: Scene) -> Iterator[Finding]:
    joints = scene.manifest.joints
    yield from check_holes(scene)
    yield from check_hinges(scene, [joint for joint in joints if isinstance(joint, HingeJoint)])
    for joint in joints:
        if isinstance(joint, ScrewJoint):
            yield from check_screw(scene, joint)


def check_when_asked(scene: Scene) -> Callable[[], Iterable[Finding]]:
    """In this process, once the function that it returns is called."""
    return partial(check_turning_joints, scene)
