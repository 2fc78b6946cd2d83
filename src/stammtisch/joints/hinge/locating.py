"""Find where an edited flap or board belongs, from the hole for its axle."""

import numpy as np
from manifold3d import Manifold

from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.kit.locator import Locator
from stammtisch.kit.scene import Scene
from stammtisch.measuring.features import Shifts, through_holes

# The axle's hole is between so many axle diameters wide. Any other hole is something that the user added.
_AXLE_HOLE_WIDTHS = (0.5, 2.75)


class AxleHoleLocator(Locator):
    def __init__(self, scene: Scene, joint: HingeJoint, copy_id: str) -> None:
        super().__init__(scene, joint, copy_id)
        self._axle = joint.axle
        self.obstacles = [item.id for item in scene.manifest.bought if not item.is_stuck_on]

    def shifts_onto_hole(self, solid: Manifold) -> Shifts:
        along = int(np.abs(self.frame[:3, 2]).argmax())
        narrowest, widest = (share * self._axle for share in _AXLE_HOLE_WIDTHS)
        holes = [hole for hole in through_holes(solid, along) if narrowest < hole.width < widest]
        return holes[0].shifts_to(self.frame[:3, 3]) if len(holes) == 1 else {}
