"""Find a thread in a mesh.

Every horizontal section of a thread is the same cam, turned further the higher it lies. So the section's
centroid circles the axis once per pitch, and that circle gives the axis, the handedness and the phase.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from numpy.lib.stride_tricks import sliding_window_view

from stammtisch.artwork.regions import first_moment, signed_area
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.kit.locator import Locator, UprightAxis
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.features import SAME_LEVEL, Level

_CUTS_PER_PITCH = 4
# This is in pitches. The centroid of an ISO thread's section lies 0.3 pitches from the axis.
_LEAST_ORBIT = 0.15
_ORBIT_ROUNDNESS = 0.1
_RADIUS_RANGE = (0.7, 1.3)
_SAME_PHASE_DEGREES = 1.0
_UPRIGHT = 0.999
_THREAD_VOTES = 3


class Thread(NamedTuple):
    """A thread along z. `middle` is its middle height, and `phase` where its cam would point at z = 0."""

    centre: complex
    middle: float
    phase: float
    is_right_handed: bool


class ThreadLocator(Locator):
    """Finds where an edited post or nut belongs, from its thread and its seat."""

    def __init__(self, scene: Scene, joint: ScrewJoint, copy_id: str) -> None:
        super().__init__(scene, joint, copy_id)
        self._joint, self._is_nut = joint, copy_id == joint.moving
        self.stands_upright = abs(self.frame[2, 2]) > _UPRIGHT
        self.turns_freely = self.rests_on_its_seat = self._is_nut
        self.yielding = {joint.moving, joint.fixed}
        self.seat = self._find_seat() if self.stands_upright else None

    def find_upright_axis(self, solid: Manifold) -> UprightAxis | None:
        thread = find_thread(solid, self._joint, self._is_nut)
        if thread is None:
            return None
        middle = thread.centre.real, thread.centre.imag, thread.middle
        return UprightAxis(middle, is_mirrored=not thread.is_right_handed)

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


def find_thread(solid: Manifold, joint: ScrewJoint, is_nut: bool) -> Thread | None:
    """Return the joint's thread in a solid, or None if the solid has no such thread along z."""
    bottom, top = queries.bounds(solid)[:, 2]
    step = joint.pitch / _CUTS_PER_PITCH
    heights = np.arange(bottom + step / 2, top, step)
    if len(heights) < 2 * _CUTS_PER_PITCH:
        return None
    centroids = np.array([_centroid_of_cut(solid, z, joint.diameter / 2, is_nut) for z in heights])

    # Each window is one pitch, over which the centroid should go round once.
    windows, levels = (sliding_window_view(each, _CUTS_PER_PITCH) for each in (centroids, heights))
    centres = windows.mean(axis=1)
    for hand in (1, -1):
        cams = (windows - centres[:, None]) * np.exp(-2j * np.pi * hand * levels / joint.pitch)
        orbits = cams.mean(axis=1)
        is_round = np.abs(cams - orbits[:, None]).max(axis=1) < _ORBIT_ROUNDNESS * np.abs(orbits)
        threaded = is_round & (np.abs(orbits) > _LEAST_ORBIT * joint.pitch)
        if threaded.sum() >= _CUTS_PER_PITCH:
            centre = complex(np.median(centres[threaded].real), np.median(centres[threaded].imag))
            middle = float(levels[threaded].min() + levels[threaded].max()) / 2
            return Thread(centre, middle, math.degrees(cmath.phase(orbits[threaded].mean())), hand > 0)
    return None


def _centroid_of_cut(solid: Manifold, z: float, radius: float, is_nut: bool) -> complex:
    """Return the centroid of the outline at `z` that is most like the thread's (for a nut, a hole)."""
    found = [(math.inf, complex(math.nan))]
    for outline in queries.section(solid, z).to_polygons():
        area = signed_area(outline)
        share = math.sqrt(abs(area) / math.pi) / radius
        if (area < 0) == is_nut and _RADIUS_RANGE[0] < share < _RADIUS_RANGE[1]:
            found.append((abs(share - 1), complex(*first_moment(outline)) / area))
    return min(found, key=lambda each: each[0])[1]


def aligning_turn(scene: Scene, joint: ScrewJoint) -> Array:
    """Return the rotation that puts a nut's ridge into the middle of its post's groove."""
    nut = find_thread(scene.solid(joint.moving, joint.pose, joint.frame), joint, is_nut=True)
    post = find_thread(scene.solid(joint.fixed, joint.pose, joint.frame), joint, is_nut=False)
    degrees = math.remainder(post.phase - nut.phase, 360) if nut and post else 0
    return frames.turn(degrees if abs(degrees) > _SAME_PHASE_DEGREES else 0, joint.axis, joint.origin)
