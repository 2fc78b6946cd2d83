"""Find the hole that goes right through a part: a hinge's for its axle, or a disc's for its post."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.artwork.regions import signed_area
from stammtisch.base.frames import Array, Vector
from stammtisch.kit.joints import HingeJoint
from stammtisch.measuring import budget, queries

# In axle diameters. Any other hole is something that the user added.
_AXLE_HOLE_WIDTHS = (0.5, 2.75)
_BOOLEANS_PER_SILHOUETTE = 10

# By axis, how far a part must move.
Shifts = dict[int, float]


class _Hole(NamedTuple):
    width: float
    centre: dict[int, float]

    def shifts_to(self, target: Vector) -> Shifts:
        return {axis: float(target[axis] - at) for axis, at in self.centre.items()}


def onto_axle(solid: Manifold, hinge: HingeJoint, frame: Array) -> Shifts:
    """Nothing, unless exactly one hole could be the axle's. `frame` is the hinge's."""
    along = int(np.abs(frame[:3, 2]).argmax())
    narrowest, widest = (share * hinge.axle for share in _AXLE_HOLE_WIDTHS)
    holes = [hole for hole in _through_holes(solid, along) if narrowest < hole.width < widest]
    return holes[0].shifts_to(frame[:3, 3]) if len(holes) == 1 else {}


def onto_post(solid: Manifold, post: Vector) -> Shifts:
    holes = list(_through_holes(solid, along=2))
    return max(holes, key=lambda hole: hole.width).shifts_to(post) if holes else {}


def _through_holes(solid: Manifold, along: int) -> Iterator[_Hole]:
    """The holes in the silhouette. Each is taken as a circle on its floor, so a pointed roof is no matter."""
    across = [axis for axis in range(3) if axis != along]
    first, second = np.eye(3)[across]
    view = np.eye(4)
    view[:3, :3] = first, second, np.cross(first, second)
    budget.spend(triangles=_BOOLEANS_PER_SILHOUETTE * solid.num_tri())
    for outline in queries.moved(solid, view).project().to_polygons():
        if signed_area(outline) < 0:
            width = float(np.ptp(outline[:, 0]))
            yield _Hole(width, dict(zip(across, outline.min(axis=0) + width / 2, strict=True)))
