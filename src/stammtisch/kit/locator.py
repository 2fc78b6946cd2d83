"""The interface by which a joint helps to find where an edited part belongs."""

from typing import NamedTuple

from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Size
from stammtisch.kit.joint import Joint
from stammtisch.kit.scene import Scene
from stammtisch.measuring.features import Level, Shifts
from stammtisch.measuring.meshes import Mesh


class UprightAxis(NamedTuple):
    """The axis of an upright feature of a mesh, such as a thread, given by that feature's middle."""

    middle: Size
    is_mirrored: bool


class Locator:
    """A finder of one joint's features in the mesh of one of its halves. This base class finds none.

    Everything is in the coordinates in which that half was built.
    """

    def __init__(self, scene: Scene, joint: Joint, copy_id: str) -> None:
        self._scene, self._copy = scene, copy_id
        self.frame = frames.inverse(scene.matrix(copy_id, joint.pose)) @ joint.frame
        self.pose = joint.pose
        # Whether the part's turn about z does not matter, because the joint is realigned afterwards.
        self.turns_freely = False
        # The face that stops the joint, and whether the part is lowered until it meets the other half.
        self.seat: Level | None = None
        self.rests_on_its_seat = False
        # The ids of further bodies that the part must not collide with, and of those that it may.
        self.obstacles: list[str] = []
        self.yielding: set[str] = set()

    def find_upright_axis(self, mesh: Mesh, rotation: Array) -> UprightAxis | None:
        """Look for a feature that shows which way up a mesh belongs, and is upright after the rotation."""
        return None

    def votes_for_height(self, axis: UprightAxis, lift: float) -> int:
        """Return that feature's votes for raising the part by `lift`. A flat face has one vote."""
        return 0

    def shifts_onto_hole(self, solid: Manifold) -> Shifts | None:
        """Return the shifts that put the joint's hole in place: empty if not found, None if it has none."""
        return None
