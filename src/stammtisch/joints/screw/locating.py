"""Find where an edited post or nut belongs, and how far it must be turned to meet its mate."""

import math

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.engine.cache import cached
from stammtisch.joints.screw.finding.search import find_threads
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.kit.locator import Locator, UprightAxis
from stammtisch.kit.scene import Scene
from stammtisch.measuring.features import SAME_LEVEL, Level
from stammtisch.measuring.meshes import Mesh

_SAME_DIAMETER, _SAME_PITCH = 0.3, 0.1
_SAME_PHASE_DEGREES = 1.0
_UPRIGHT = 0.999
_THREAD_VOTES = 3


class ThreadLocator(Locator):
    """Finds where an edited post or nut belongs, from its thread and its seat."""

    def __init__(self, scene: Scene, joint: ScrewJoint, copy_id: str) -> None:
        super().__init__(scene, joint, copy_id)
        self._joint, self._is_nut = joint, copy_id == joint.moving
        self.stands_upright = abs(self.frame[2, 2]) > _UPRIGHT
        self.turns_freely = self.rests_on_its_seat = self._is_nut
        self.yielding = {joint.moving, joint.fixed}
        self.seat = self._find_seat() if self.stands_upright else None

    def find_upright_axis(self, mesh: Mesh, rotation: Array) -> UprightAxis | None:
        thread = _find_thread(mesh, self._joint.pitch, self._joint.diameter, self._is_nut)
        if thread is None or abs(rotation[2, :3] @ thread.axis) < _UPRIGHT:
            return None
        middle = frames.apply(rotation @ thread.helix.frame, (0, 0, thread.length / 2))
        return UprightAxis(frames.triple(middle), is_mirrored=thread.hand == "left")

    def votes_for_height(self, axis: UprightAxis, lift: float) -> int:
        built = (zone.matrix[2, 3] for zone in self._scene.part(self._copy).zones if zone.is_thread)
        is_in_place = any(abs(axis.middle[2] + lift - height) < self._joint.pitch / 2 for height in built)
        return _THREAD_VOTES if is_in_place else 0

    def _find_seat(self) -> Level:
        """Return the face that stops the screw: the post's end for a cap, or else the nut's own end."""
        joint, opening = self._joint, round(self.frame[2, 2])
        if joint.nut_floor is not None and self._is_nut:
            # A cup stops on its narrow rim, so its wide floor stands in for that.
            return Level(float(self.frame[2, 3]) + opening * joint.nut_floor, -opening)
        seen_from = self._scene.matrix(self._copy, joint.pose)
        (nut_start, nut_end), (_, post_end) = (
            self._scene.stored_bounds(name, joint.pose, seen_from)[::opening, 2].tolist()
            for name in (joint.moving, joint.fixed)
        )
        is_a_cap = opening * (nut_end - post_end) > SAME_LEVEL
        return Level(post_end if is_a_cap else nut_start, -opening if self._is_nut else opening)


@cached()
def _find_thread(mesh: Mesh, pitch: float, diameter: float, is_nut: bool) -> Thread | None:
    """Return the thread of a mesh that is like a joint's, or None if it has none."""

    def is_alike(thread: Thread) -> bool:
        is_of_the_size = math.isclose(thread.major, diameter, rel_tol=_SAME_DIAMETER)
        return (
            thread.internal == is_nut
            and is_of_the_size
            and math.isclose(thread.pitch, pitch, rel_tol=_SAME_PITCH)
        )

    return next(filter(is_alike, find_threads(mesh)), None)


def aligning_turn(scene: Scene, joint: ScrewJoint) -> Array:
    """Return the rotation that puts a nut's ridge into the middle of its post's groove."""
    nut, post = (_widest_direction(scene, joint, half) for half in (joint.moving, joint.fixed))
    degrees = 0 if nut is None or post is None else math.remainder(post - nut, 360)
    return frames.turn(degrees if abs(degrees) > _SAME_PHASE_DEGREES else 0, joint.axis, joint.origin)


def _widest_direction(scene: Scene, joint: ScrewJoint, half: str) -> float | None:
    """Return the angle at which a half's thread is widest at the joint's origin, or None without a thread."""
    placed = scene.placed(half, joint.pose, joint.frame)
    if not (thread := _find_thread(placed.mesh, joint.pitch, joint.diameter, half == joint.moving)):
        return None
    frame = placed.matrix @ thread.helix.frame
    return math.degrees(math.atan2(frame[1, 0], frame[0, 0])) - 360 * float(frame[2, 3]) / joint.pitch
