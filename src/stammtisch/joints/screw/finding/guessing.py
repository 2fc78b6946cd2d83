"""Guess where a mesh has threads, from the normals of points on its surface.

A thread slides along itself when it is screwed, so all its normals are square to the velocity of that motion.
That is a linear condition on the motion, so least squares give an axis for any patch of the surface.
"""

from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.joints.screw.finding.thread import Helix
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh

if TYPE_CHECKING:
    from scipy import spatial
else:
    spatial = LazyModule("scipy.spatial")

_MOST_STARTS = 8
_FINEST_PITCH = 0.3
_POINTS = 64_000
# Most points go where the surface bends, so that a small thread is not lost on a large or finely meshed part.
_SHARES_BY_BENDING_AREA_AND_COUNT = (0.7, 0.15, 0.15)
_SEEDS = 400
_PATCH_POINTS = 48
# Patches of each size take their points from a thinner cloud.
_CLOUD_SIZES = (_POINTS, _POINTS // 4, _POINTS // 16, _POINTS // 64, _POINTS // 256)
_RING_POINTS, _NEAR_POINTS = 800, 8000
# These are sines of the angle by which a normal may miss, in each round of a fit. Facets miss by about 0.1.
_TOLERANCES = (0.5, 0.3, 0.2, 0.12, 0.12)
# A patch must be this large, as a share of its distance from the axis, or it is as good as straight.
_LEAST_PATCH = 0.2
_LARGEST_PATCH = 4
# A flank's normal has a component along the axis between these two.
_SLOPED, _LEVEL = 0.15, 0.99995
# A patch scores by its share of flanks, up to this one, and by how well its points agree on one axis.
_ENOUGH_FLANKS, _AGREEMENT_EXPONENT, _LEAST_SCORE = 0.15, 3, 0.005
# A triangle is a sliver if its area is below this share of its edge squared.
_SLIVER = 1e-3
# This keeps the Cholesky factorisation possible for points on one line.
_REGULARISATION = 1e-6
_TINY = 1e-9
_RING_DEPTH = 0.35
_LEAST_COHERENCE = 0.3
_LEAST_FUNDAMENTAL = 0.3
_FREQUENCIES_PER_CYCLE = 6
_FEWEST_CYCLES, _MOST_CYCLES = 0.7, 60


class Cloud(NamedTuple):
    """Points on a surface with their normals, in random order."""

    points: Array
    normals: Array

    @classmethod
    def on(cls, mesh: Mesh) -> Self:
        budget.spend(triangles=len(mesh.faces), points=10 * _POINTS)
        random, areas = np.random.default_rng(0), mesh.area_faces
        lengths = np.linalg.norm(np.diff(mesh.vertices[mesh.face_adjacency_edges], axis=1)[:, 0], axis=1)
        # A sliver's normal is noise, so the bend beside it does not count.
        smaller = areas[mesh.face_adjacency].min(axis=1)
        bends = mesh.face_adjacency_angles * lengths * (smaller > _SLIVER * lengths**2)
        bending = np.bincount(mesh.face_adjacency.ravel(), np.repeat(bends, 2), len(areas))
        measures = np.array([bending, areas, areas > 0]) + 1e-30
        weights = np.dot(_SHARES_BY_BENDING_AREA_AND_COUNT, measures / measures.sum(axis=1, keepdims=True))
        faces = random.choice(len(areas), _POINTS, p=weights)
        places = random.dirichlet((1, 1, 1), _POINTS)
        points = np.einsum("pc,pcx->px", places, mesh.vertices[mesh.faces[faces]])
        return cls(points, np.array(mesh.face_normals[faces]))

    def only(self, which: NDArray[np.bool_] | NDArray[np.int64] | slice) -> "Cloud":
        return Cloud(self.points[which], self.normals[which])


class SurfacePatch(NamedTuple):
    """The surface within `size` of a seed point, and a guess at its axis: a point on it, and a direction."""

    seed: Array
    normal: Array
    size: float
    centre: Array
    direction: Array


def likely_patches(cloud: Cloud) -> list[SurfacePatch]:
    """Return patches of many sizes that may be pieces of a thread, the likeliest first."""
    seeds, scored = cloud.only(slice(_SEEDS)), []
    for count in _CLOUD_SIZES:
        budget.spend(points=30 * _SEEDS * _PATCH_POINTS)
        distances, indices = spatial.KDTree(cloud.points[:count]).query(seeds.points, _PATCH_POINTS)
        near, sizes = cloud.only(indices), distances[:, -1]
        # Every other patch leaves out what faces away from its seed, which may be the back of a thin wall.
        alike = np.einsum("spx,sx->sp", near.normals, seeds.normals)
        counted = (alike > 0) | (np.arange(_SEEDS) % 2 == 0)[:, None]
        centres, directions, weights = _fit_axes(near, counted.astype(float))
        slopes = np.einsum("spx,sx->sp", near.normals, directions)
        is_flank = (np.abs(slopes) > _SLOPED) & (np.abs(slopes) < _LEVEL)
        flanks = np.minimum(*((weights * is_flank * (slopes * sign > 0)).mean(axis=1) for sign in (1, -1)))
        agreement = weights.sum(axis=1) / counted.sum(axis=1).clip(1)
        scores = np.minimum(flanks, _ENOUGH_FLANKS) * agreement**_AGREEMENT_EXPONENT
        radii = np.linalg.norm(np.cross(seeds.points - centres, directions), axis=1)
        is_of_a_size = (sizes > _LEAST_PATCH * radii) & (sizes < _LARGEST_PATCH * radii)
        for at in np.flatnonzero((scores > _LEAST_SCORE) & is_of_a_size):
            patch = SurfacePatch(seeds.points[at], seeds.normals[at], sizes[at], centres[at], directions[at])
            scored.append((scores[at], patch))
    return [patch for _, patch in sorted(scored, key=lambda each: -each[0])]


def _fit_axes(patches: Cloud, counted: Array) -> tuple[Array, Array, Array]:
    """Fit a screw motion to each row of points. Return its axis, and how well each point agrees with it."""
    middles = patches.points.mean(axis=1, keepdims=True)
    scales = (patches.points - middles).std(axis=(1, 2), keepdims=True) + _TINY
    points = (patches.points - middles) / scales
    lines = np.concatenate([np.cross(points, patches.normals), patches.normals], axis=2)
    # The motion is scaled so that the points move at unit speed on average.
    spread = points.transpose(0, 2, 1) @ points / points.shape[1]
    speeds = np.tile(np.eye(6), (len(points), 1, 1))
    speeds[:, :3, :3] = (np.trace(spread, axis1=1, axis2=2)[:, None, None] + _REGULARISATION) * np.eye(
        3
    ) - spread
    whitening, weights = np.linalg.inv(np.linalg.cholesky(speeds)), counted
    whitened = lines @ whitening.transpose(0, 2, 1)
    for tolerance in _TOLERANCES:
        _, vectors = np.linalg.eigh(whitened.transpose(0, 2, 1) @ (whitened * weights[..., None]))
        motions = vectors[:, None, :, 0] @ whitening
        spins, drifts = motions[..., :3], motions[..., 3:]
        velocities = np.linalg.norm(np.cross(spins, points) + drifts, axis=2)
        misses = (lines * motions).sum(axis=2) / (velocities + _TINY)
        weights = counted / (1 + (misses / tolerance) ** 2) ** 2
    rates = np.linalg.norm(spins, axis=2, keepdims=True) + _TINY
    centres = middles + scales * np.cross(spins, drifts) / rates**2
    return centres[:, 0], (spins / rates)[:, 0], weights


def guess_helix(cloud: Cloud, patch: SurfacePatch) -> Helix | None:
    """Follow a patch round its axis, and return the helix on that ring, or None if it has none."""
    budget.spend(points=3 * len(cloud.points))
    centre, direction, reach, is_whole = patch.centre, patch.direction, patch.size, False
    distances = np.linalg.norm(cloud.points - patch.seed, axis=1)
    near = cloud.only(distances < reach)
    while direction.any():
        centre = centre + direction * ((patch.seed - centre) @ direction)
        radius = float(np.linalg.norm(patch.seed - centre))
        if not _LEAST_PATCH / 2 * radius < patch.size < 2 * _LARGEST_PATCH * radius:
            return None
        facing = 1 if (patch.seed - centre) @ patch.normal > 0 else -1
        frame = frames.frame(centre, direction)
        ring = near.only(_on_ring(near, frame, radius, patch.size, facing)).only(slice(_RING_POINTS))
        if len(ring.points) < _PATCH_POINTS / 2:
            return None
        if is_whole:
            return _strongest_helix(ring, frame, facing)
        (centre,), (direction,), _ = _fit_axes(
            Cloud(ring.points[None], ring.normals[None]), np.ones((1, len(ring.points)))
        )
        is_whole = reach > 2 * radius + patch.size
        reach *= 2
        near = cloud.only(np.flatnonzero(distances < reach)[:_NEAR_POINTS])
    return None


def _on_ring(cloud: Cloud, frame: Array, radius: float, size: float, facing: int) -> NDArray[np.bool_]:
    points, normals = (cloud.points - frame[:3, 3]) @ frame[:3, :3], cloud.normals @ frame[:3, :3]
    radii = np.hypot(points[:, 0], points[:, 1])
    faces_the_same_way = facing * (points * normals)[:, :2].sum(axis=1) > -_SLOPED * radii
    is_near = (np.abs(radii - radius) < min(size, _RING_DEPTH * radius)) & (np.abs(points[:, 2]) < size)
    return np.asarray(faces_the_same_way & is_near)


def _strongest_helix(ring: Cloud, frame: Array, facing: int) -> Helix | None:
    """Find the helical wave that best explains the ring's slopes, or else its radii.

    The slopes ignore any cylinder on the ring. The radii ignore the steps that a twisted extrusion has.
    """
    points, slopes = frames.apply(frames.inverse(frame), ring.points), ring.normals @ frame[:3, 2]
    radii, angles, heights = (
        np.hypot(points[:, 0], points[:, 1]),
        np.arctan2(points[:, 1], points[:, 0]),
        points[:, 2],
    )
    off_centre = np.column_stack([np.ones(len(radii)), np.cos(angles), np.sin(angles)])
    bulges = radii - off_centre @ np.linalg.lstsq(off_centre, radii)[0]
    found = _strongest_wave(slopes, angles, heights) or _strongest_wave(bulges, angles, heights)
    if found is None:
        return None
    order, pitch, agreement = found
    radius, height = (
        float(np.quantile(each, 0.5, weights=agreement, method="inverted_cdf")) for each in (radii, heights)
    )
    return Helix(frame @ frames.move(z=height), radius, pitch, order, facing)


def _strongest_wave(values: Array, angles: Array, heights: Array) -> tuple[int, float, Array] | None:
    """Return the order and the pitch of the values' helical wave, and how well each agrees with it."""
    span = float(np.ptp(heights)) + _TINY
    cycles = np.arange(_FEWEST_CYCLES, min(span / _FINEST_PITCH, _MOST_CYCLES), 1 / _FREQUENCIES_PER_CYCLE)
    if not len(cycles):
        return None
    budget.spend(points=len(cycles) * len(heights))
    orders = np.array([each for each in range(-_MOST_STARTS, _MOST_STARTS + 1) if each])
    # This is the slowest step of a guess, and single precision makes it much faster.
    round_about, along = (
        np.cos(each) + 1j * np.sin(each)
        for each in (
            np.outer(orders, angles).astype(np.float32),
            np.outer(-2 * np.pi * heights / span, cycles).astype(np.float32),
        )
    )
    strengths = np.abs((round_about * values.astype(np.float32)) @ along)
    row, column = np.unravel_index(strengths.argmax(), strengths.shape)
    if (strongest := strengths[row, column]) <= _LEAST_COHERENCE * np.abs(values).sum():
        return None
    order, frequency = int(orders[row]), float(cycles[column]) / span
    # A narrow ridge is stronger in an overtone, which would look like more starts of a finer pitch.
    for divisor in range(abs(order), 0, -1):
        wave = values * np.exp(1j * (order * angles - 2 * np.pi * frequency * heights) / divisor)
        if order % divisor == 0 and abs(wave.sum()) > _LEAST_FUNDAMENTAL * strongest:
            break
    return order // divisor, divisor / frequency, (wave / wave.sum()).real.clip(0)
