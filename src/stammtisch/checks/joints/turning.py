"""The checks of hinges and screws. They can run beside the others, in another process."""

from collections.abc import Iterator

from stammtisch.checks.joints.hinge import check_hinges
from stammtisch.checks.joints.screw import check_screw
from stammtisch.checks.measuring.scene import Scene
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint, ScrewJoint


def check_turning_joints(scene: Scene) -> Iterator[Finding]:
    joints = scene.manifest.joints
    yield from check_hinges(scene, [joint for joint in joints if isinstance(joint, HingeJoint)])
    for joint in joints:
        if isinstance(joint, ScrewJoint):
            yield from check_screw(scene, joint)
