"""How a joint helps to find where an edited part belongs."""

from typing import NamedTuple

from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.sizes import Size
from stammtisch.kit.joint import Joint
from stammtisch.kit.scene import Scene
from stammtisch.measuring.features import Level, Shifts


class UprightAxis(NamedTuple):
    """The axis of a feature that stands upright in a mesh, such as a thread, by that feature's middle."""

    middle: Size
    is_mirrored: bool


class Locator:
    """Finds the features of one joint in the mesh of one of its halves. This base finds none.

    Everything is in the coordinates in which that half was built.
    """

    def __init__(self, scene: Scene, joint: Joint, copy_id: str) -> None:
        self._scene, self._copy = scene, copy_id
        self.frame = frames.inverse(scene.matrix(copy_id, joint.pose)) @ joint.frame
        self.pose = joint.pose
        # The part has no way round, as it is turned to suit afterwards.
        self.turns_freely = False
        # Its face that stops the joint, and whether the part is lowered until that meets the other half.
        self.seat: Level | None = None
        self.rests_on_its_seat = False
        # The ids of further things that it must leave room for, and of those that give way to it.
        self.obstacles: list[str] = []
        self.yielding: set[str] = set()

    def find_upright_axis(self, solid: Manifold) -> UprightAxis | None:
        """Look for a feature that shows which way up the solid belongs."""
        return None

    def votes_for_height(self, axis: UprightAxis, lift: float) -> int:
        """Say how strongly that feature speaks for raising the part by `lift`. A flat face has one vote."""
        return 0

    def shifts_onto_hole(self, solid: Manifold) -> Shifts | None:
        """Return the shifts that put the joint's hole into its place. They are empty if it is not found.

        Return None if the joint has no hole.
        """
        return None
