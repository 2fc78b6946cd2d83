"""Check that what stands loose in a carrier stays in it when the carrier is tilted.

Friction is not counted on. A linear programme lets all stacked items settle at once, as far as the gaps
between them allow. Where nothing holds an item, it moves without end.
"""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.engine.cache import cached
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Report, fails
from stammtisch.kit.scene import Scene
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, Placed
from stammtisch.measuring.queries import boxes_meet
from stammtisch.measuring.rays import first_hit, first_hits
from stammtisch.measuring.sampling import surface_samples

if TYPE_CHECKING:
    from scipy import optimize
else:
    optimize = LazyModule("scipy.optimize")

# The programme takes surfaces for endless planes, which holds only while an item stays deep in its seat.
MAX_SLIP_PERCENT = 25.0

_DIRECTIONS = [frames.turn(degrees)[:3, 0] for degrees in range(0, 360, 45)]
_SAMPLE_SPACING = 4.0
_RAY_START = 0.05
_WIDEST_GAP = 2.0
_OPPOSED = -0.95
# Of the contacts in a cell of this size that face the same way, only the closest counts.
_CELL = (10.0, 10.0, 2.0)
# An item may shift along x, y and z, and tip about x and y. Spinning about z does not lower it.
_BOUNDS = [(-MAX_LENGTH, MAX_LENGTH)] * 3 + [(-1, 1)] * 2
_FALLEN = 100.0


class _Contacts(NamedTuple):
    """The points at which one body faces another, its outward normals there, and the gaps between them."""

    points: Array
    normals: Array
    gaps: Array


class _Constraints(NamedTuple):
    """The contacts of all items. For each, `motions` has a matrix from the items' freedoms to its slip.

    A contact belongs to the upper of its two bodies, whose index is in `owners`.
    """

    motions: Array
    normals: Array
    gaps: Array
    points: Array
    owners: Array


def check_tilt(scene: Scene, contents: Contents, dice: Set[str]) -> Finding:
    """Check how far any item slips when its container is tilted, as a share of how deep it is seated."""
    stacked = [name for name in contents.items if name not in dice]
    holders = [*stacked, *contents.container]
    lying = [name for name in contents.items if name in dice]
    slips = [(_FALLEN, die) for die in lying if not _is_in_a_well(scene, die, holders, contents.pose)]
    slip, item = max([*slips, *_slips(scene, contents, stacked)], default=(0, ""))
    remark = fails("falls_off", item=item, degrees=contents.tilt, container=contents.container[0])
    return Report("contents", contents.name).at_most("tilted", slip, MAX_SLIP_PERCENT, "%", remark)


def _is_in_a_well(scene: Scene, die: str, holders: Sequence[str], pose: str | None) -> bool:
    """Say whether one holder has a floor under a die, and walls round it that reach above its middle."""
    box = scene.bounds(die, pose)
    middle, edge = box.mean(axis=0), np.ptp(box[:, 2])
    ends = [middle - np.multiply(frames.Z, edge), *(middle + MAX_LENGTH * way for way in _DIRECTIONS)]
    solids = (scene.solid(name, pose) for name in holders if boxes_meet(box, scene.bounds(name, pose)))
    return any(all(first_hit(solid, middle.tolist(), end.tolist()) for end in ends) for solid in solids)


def _slips(scene: Scene, contents: Contents, items: Sequence[str]) -> Iterator[tuple[float, str]]:
    """Yield the worst slip in percent for each direction of tilt, and the first item that slips too far."""
    rows = list(_constraints(scene, contents, items))
    held = {owner for row in rows for owner in row.owners.tolist()}
    if len(held) < len(items) or not items:
        yield from ((_FALLEN, name) for index, name in enumerate(items) if index not in held)
        return
    motions, normals, gaps, points, owners = map(np.concatenate, zip(*rows, strict=True))
    of_each = [owners == index for index in range(len(items))]
    depths = np.array([_seat_depth(points[own]) for own in of_each])
    closing = np.einsum("ij,ijk->ik", normals, motions)
    weights = np.array([scene.mesh(name).volume for name in items])
    tilt = math.radians(contents.tilt)
    for downhill in _DIRECTIONS:
        budget.spend(points=10 * closing.size)
        upwards = [*(np.multiply(frames.Z, math.cos(tilt)) - downhill * math.sin(tilt)), 0, 0]
        mean_height = np.outer(weights / weights.sum(), upwards).ravel()
        settled = optimize.linprog(mean_height, closing, gaps, bounds=_BOUNDS * len(items)).x
        lengths = np.linalg.norm(motions @ settled, axis=1)
        percent = 100 * np.array([lengths[own].max() for own in of_each]) / depths
        yield min(float(percent.max()), _FALLEN), items[int(np.argmax(percent > MAX_SLIP_PERCENT))]


def _seat_depth(contacts: Array) -> float:
    """Return the height over which an item has contacts on most sides. A handle beside it does not count."""
    x, y, z = (contacts - frames.bounds_of_points(contacts).mean(axis=0)).T
    sides = np.round(np.arctan2(y, x) / math.tau * len(_DIRECTIONS)) % len(_DIRECTIONS)
    return max(float(np.median([np.ptp(z[sides == side]) for side in np.unique(sides)])), _RAY_START)


def _constraints(scene: Scene, contents: Contents, items: Sequence[str]) -> Iterator[_Constraints]:
    """Yield the contacts of each body with each other, of which at least one is an item."""
    pose = contents.pose
    centres = [frames.apply(scene.matrix(name, pose), scene.mesh(name).center_mass) for name in items]
    for first, second in permutations([*items, *contents.container], 2):
        signs = {items.index(name): sign for name, sign in ((first, 1), (second, -1)) if name in items}
        if not (signs and boxes_meet(scene.bounds(first, pose), scene.bounds(second, pose))):
            continue
        matrix = scene.matrix(first, pose)
        found = _contacts(scene.mesh(first), scene.placed(second, pose, seen_from=matrix))
        points = frames.apply(matrix, found.points)
        budget.spend(points=len(_BOUNDS) * points.size * len(items))
        motions = [signs.get(index, 0) * _motion(points - centre) for index, centre in enumerate(centres)]
        owners = np.full(len(points), max(signs, key=lambda index: centres[index][2]))
        normals = found.normals @ matrix[:3, :3].T
        yield _Constraints(np.concatenate(motions, axis=2), normals, found.gaps, points, owners)


def _motion(arms: Array) -> Array:
    """Return how points at these offsets from a body's centre move with each of its freedoms."""
    shifts = [np.broadcast_to(axis, arms.shape) for axis in np.eye(3)]
    return np.stack([*shifts, np.cross(frames.X, arms), np.cross(frames.Y, arms)], axis=2)


@cached()
def _contacts(mesh: Mesh, other: Placed) -> _Contacts:
    """Cast short rays from a mesh's surface, and keep those that meet the other body face to face."""
    points, faces = surface_samples(mesh.triangles, _SAMPLE_SPACING)
    low, high = other.bounds
    is_near = ((points > low - _WIDEST_GAP) & (points < high + _WIDEST_GAP)).all(axis=1)
    points, normals = points[is_near], mesh.face_normals[faces[is_near]]
    to_other = frames.inverse(other.matrix)
    starts, ends = (frames.apply(to_other, points + way * normals) for way in (-_RAY_START, _WIDEST_GAP))
    hits = first_hits(other.mesh, starts, ends)
    gaps = (np.linalg.norm(hits.points - starts[hits.rays], axis=1) - _RAY_START).clip(0)
    points, normals = points[hits.rays], normals[hits.rays]
    is_opposed = (normals @ to_other[:3, :3].T * hits.normals).sum(axis=1) < _OPPOSED
    closest_first = np.flatnonzero(is_opposed)[gaps[is_opposed].argsort(kind="stable")]
    cells = np.hstack([np.floor(points / _CELL), normals.round()])[closest_first]
    kept = closest_first[np.unique(cells, axis=0, return_index=True)[1]]
    return _Contacts(points[kept], normals[kept], gaps[kept])
