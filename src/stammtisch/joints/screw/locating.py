"""Find a thread in a mesh.

Every level cut through a thread is the same cam, turned further the higher it lies. So the cut's centroid
circles the axis once a pitch, and that circle gives the axis, the hand and the phase.
"""

import cmath
import math
from collections.abc import Mapping, Set
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from stammtisch.artwork.regions import first_moment, signed_area
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.joints import ScrewJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.scene import Scene
from stammtisch.measuring import budget, queries
from stammtisch.measuring.meshes import Mesh

_CUTS_PER_PITCH = 4
# In pitches. The centroid of an ISO thread's cut lies 0.3 from the axis.
_LEAST_ORBIT = 0.15
_ORBIT_ROUNDNESS = 0.1
_RADIUS_RANGE = (0.7, 1.3)
_SAME_PHASE_DEGREES = 1.0
_SHARE_IN_A_CUT = 0.05


@dataclass(frozen=True)
class Thread:
    """A thread along z. `middle` is its middle height, and `phase` where its cam would point at z = 0."""

    centre: complex
    middle: float
    phase: float
    is_right_handed: bool


def find_thread(solid: Manifold, joint: ScrewJoint, is_nut: bool) -> Thread | None:
    bottom, top = queries.bounds(solid)[:, 2]
    step = joint.pitch / _CUTS_PER_PITCH
    heights = np.arange(bottom + step / 2, top, step)
    if len(heights) < 2 * _CUTS_PER_PITCH:
        return None
    budget.spend(triangles=_SHARE_IN_A_CUT * solid.num_tri() * len(heights), steps=3 * len(heights))
    centroids = np.array([_centroid_of_cut(solid, z, joint.diameter / 2, is_nut) for z in heights])

    # Each window is one pitch, over which the centroid should go round once.
    windows = np.lib.stride_tricks.sliding_window_view(centroids, _CUTS_PER_PITCH)
    levels = np.lib.stride_tricks.sliding_window_view(heights, _CUTS_PER_PITCH)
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
    """Of the outline that is most like the thread's: a hole for a nut, an outer one for a post."""
    found = [(math.inf, complex(math.nan))]
    outlines = solid.slice(z).to_polygons()
    budget.spend(rays=4 * len(outlines))
    for outline in outlines:
        area = signed_area(outline)
        share = math.sqrt(abs(area) / math.pi) / radius
        if (area < 0) == is_nut and _RADIUS_RANGE[0] < share < _RADIUS_RANGE[1]:
            found.append((abs(share - 1), complex(*first_moment(outline)) / area))
    return min(found, key=lambda each: each[0])[1]


def with_threads_in_step(manifest: Manifest, meshes: Mapping[str, Mesh], edited: Set[str]) -> Manifest:
    """The kit with each nut turned as far as it takes to lie midway in the thread of its post."""
    remixed = manifest.copies_of(edited)
    for joint in manifest.joints:
        if isinstance(joint, ScrewJoint) and remixed & {joint.moving, joint.fixed}:
            scene = Scene(manifest, meshes)
            matrix = _turn_into_step(scene, joint) @ scene.matrix(joint.moving, joint.pose)
            manifest = manifest.moved({joint.moving: matrix}, joint.pose)
    return manifest


def _turn_into_step(scene: Scene, joint: ScrewJoint) -> Array:
    nut = find_thread(scene.solid(joint.moving, joint.pose, joint.frame), joint, is_nut=True)
    post = find_thread(scene.solid(joint.fixed, joint.pose, joint.frame), joint, is_nut=False)
    degrees = math.remainder(post.phase - nut.phase, 360) if nut and post else 0
    return frames.turn(degrees if abs(degrees) > _SAME_PHASE_DEGREES else 0, joint.axis, joint.origin)
