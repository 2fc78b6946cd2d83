"""Follow a guessed helix over a mesh, decide whether it is a thread, and measure that."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.joints.screw.finding.surroundings import surroundings_of
from stammtisch.joints.screw.finding.thread import Helix, Thread
from stammtisch.joints.screw.finding.waves import CENTRAL_TURNS, LEAST_DEPTH, Mask, Waves
from stammtisch.measuring.meshes import Mesh

_COARSE_STEPS, _FINE_STEPS = 24, 256
_MOST_ROUNDS = 10
# The search goes this far to each side of where it began.
_MOST_TURNS = 600
# The search grows by this factor while the thread comes within so many turns of its end.
_GROWTH, _TURNS_FROM_THE_END = 3, 3
_PROFILES_PER_PITCH = 16
# The search ends when a correction moves the helix by less than this share of its pitch.
_SETTLED = 0.004
# A pitch matches while its wave differs from the typical one by less than this share of its height.
_FIRST_TOLERANCE, _TOLERANCE = 0.7, 0.3
_STEEPEST_LEAD = math.tan(math.radians(35))
_LEAST_TURNS = 0.85
# A thread may be cut away on some sides, but it must explain most of the ridges that remain.
_LEAST_ANGLES, _LEAST_EXPLAINED = 0.3, 0.7
# These are in pitches. A knurl strays from a helix by about 0.02, and grooves beside a flat by 0.005.
_MOST_STRAY_ALL_ROUND, _MOST_STRAY_IN_PART = 0.01, 0.003
_ALL_ROUND = 0.9
_HIGH_RIDGE = 0.8
# These are shares of the thread's depth.
_MOST_ROUGHNESS, _SAME_SHAPE = 0.12, 0.05
# These are percentiles. A faceted circle has its true radius at the corners.
_FACET_MIDDLES_AND_CORNERS = (3, 98)
_PEAKS = 85


class _Shape(NamedTuple):
    major: float
    minor: float
    facet_depth: float
    profile: Array


def trace_thread(mesh: Mesh, guess: Helix) -> Thread | None:
    """Return the thread that roughly follows a helix, or None if the surface there is no thread."""
    helix, turns = guess, CENTRAL_TURNS + 0.5
    for index in range(_MOST_ROUNDS):
        if not abs(helix.order) * helix.pitch < _STEEPEST_LEAD * 2 * math.pi * helix.radius:
            return None
        waves = Waves(mesh, helix, turns, _COARSE_STEPS)
        pitches = waves.matching(_TOLERANCE if index else _FIRST_TOLERANCE)
        if pitches.any(axis=1).mean() < _LEAST_ANGLES:
            return None
        helix = waves.corrected(waves.of_full_height(pitches) if index > 1 else pitches)
        furthest = np.abs(waves.middles[pitches.any(axis=0)]).max()
        if index and furthest > (turns - _TURNS_FROM_THE_END) * helix.pitch:
            turns = min(_GROWTH * turns, _MOST_TURNS)
        elif index and _is_settled(waves.helix, helix):
            break
    helix = _pointing_forwards(helix)
    whole, fine = Waves(mesh, helix, turns, _COARSE_STEPS), Waves(mesh, helix, CENTRAL_TURNS, _FINE_STEPS)
    pitches, fine_pitches = whole.matching(_TOLERANCE), fine.matching(_TOLERANCE)
    if not (_explains_the_ridges(whole, pitches) and _keeps_to_the_helix(fine, fine_pitches)):
        return None
    shape = _shape_of(_from_phase_0(fine, fine.of_full_height(fine_pitches)), helix.facing)
    return _measure(mesh, whole, pitches, shape) if shape else None


def _is_settled(before: Helix, after: Helix) -> bool:
    x, y, _ = frames.apply(frames.inverse(before.frame), after.frame[:3, 3])
    lean = float(np.linalg.norm(after.frame[:3, 2] - before.frame[:3, 2])) * before.radius
    return max(math.hypot(x, y), lean, abs(after.pitch - before.pitch)) < _SETTLED * before.pitch


def _pointing_forwards(helix: Helix) -> Helix:
    """Return the same helix, with its axis pointing along the nearest of x, y and z, and not against it."""
    axis = helix.frame[:3, 2]
    is_backwards = axis[np.abs(axis).argmax()] < 0
    return replace(helix, frame=helix.frame @ frames.turn(180, frames.X)) if is_backwards else helix


def _explains_the_ridges(waves: Waves, pitches: Mask) -> bool:
    """Say whether the helix accounts for most ridges, and goes round. Slanted rings match it in places."""
    is_crest = (waves.phases + (waves.helix.facing < 0) / 2) % 1 < 1 / waves.steps
    crests = waves.heights[np.nonzero(is_crest & waves.cells_of(pitches))[1]]
    if not len(crests) or np.ptp(crests) < _LEAST_TURNS * waves.helix.pitch:
        return False
    heights = np.abs(waves.waves)
    is_high = heights[:, pitches.any(axis=0)] > _HIGH_RIDGE * np.median(heights[pitches])
    has_ridges = is_high.mean(axis=1) > 0.5
    return bool((pitches.any(axis=1) & has_ridges).sum() >= _LEAST_EXPLAINED * has_ridges.sum())


def _keeps_to_the_helix(waves: Waves, pitches: Mask) -> bool:
    """Say whether the ridge climbs evenly, which a row of a knurl's peaks does not."""
    covered = pitches.any(axis=1).mean()
    most_stray = _MOST_STRAY_ALL_ROUND if covered > _ALL_ROUND else _MOST_STRAY_IN_PART
    return bool(covered >= _LEAST_ANGLES and np.median(np.abs(waves.phase_errors(pitches))) < most_stray)


def _shape_of(radii: Array, facing: int) -> _Shape | None:
    """Return the shape that these pitches share, or None if they are too shallow or too unlike."""
    # A facet moves crest and root alike, whereas a ridge that begins to fade moves only one of them.
    ends = np.array([radii.max(axis=1), radii.min(axis=1)])
    scales = np.median([*(ends / np.median(ends, axis=1, keepdims=True)), np.ones(len(radii))], axis=0)
    middles, corners = np.percentile(scales, _FACET_MIDDLES_AND_CORNERS).tolist()
    major, minor = (2 * corners * np.median(ends, axis=1)).tolist()
    depth, profiles = (major - minor) / 2, radii * corners / scales[:, None]
    typical = np.median(profiles, axis=0)
    if depth < LEAST_DEPTH or np.abs(profiles - typical).mean() > _MOST_ROUGHNESS * depth:
        return None
    # On a rough surface, it is the peaks that meet the mate. They show best where the profile is level.
    peaks = np.percentile(facing * (profiles - typical), _PEAKS, axis=0)
    profile = typical + facing * np.percentile(peaks, 100 - _PEAKS)
    return _Shape(major, minor, (corners - middles) * major / 2, profile)


def _measure(mesh: Mesh, waves: Waves, pitches: Mask, shape: _Shape) -> Thread | None:
    """Return the thread of this shape that runs through these pitches."""
    helix, (major, minor, facet_depth, profile) = waves.helix, shape
    depth = (major - minor) / 2
    _, flanks = np.nonzero(_flanks(waves, pitches, profile, depth))
    if not len(flanks):
        return None
    rows = slice(flanks.min(), flanks.max() + 2)
    start, end = waves.heights[rows][[0, -1]].tolist()
    frame = helix.frame @ frames.move(z=start) @ frames.turn(360 * start / (helix.pitch * helix.order))
    helix = replace(helix, frame=frame, radius=(major + minor) / 4)
    surroundings = surroundings_of(mesh, helix, end - start, depth, facet_depth)
    faces = np.unique(waves.faces[:, rows][waves.cells_of(pitches)[:, rows]])
    return Thread(major, minor, end - start, facet_depth, surroundings, helix, profile, faces)


def _flanks(waves: Waves, pitches: Mask, profile: Array, depth: float) -> Mask:
    """Say from which radii the surface rises or falls as the profile does. A collar does so only roughly."""
    expected = profile[np.round(waves.phases * len(profile)).astype(int) % len(profile)]
    misses = waves.by_pitch(waves.radii - expected).std(axis=2)
    cells = waves.cells_of(pitches & (misses < _SAME_SHAPE * depth + 2 * np.median(misses[pitches])))
    is_sloped = np.diff(waves.radii) * np.diff(expected) > (depth / waves.steps) ** 2
    return np.asarray(cells[:, 1:] & cells[:, :-1] & is_sloped)


def _from_phase_0(waves: Waves, pitches: Mask) -> Array:
    """Return a row of radii for some of these pitches, each from phase 0 on."""
    at_angle, at_height = (each[:: waves.steps // _PROFILES_PER_PITCH] for each in np.nonzero(pitches))
    steps = np.round(np.arange(waves.steps) - waves.steps * waves.phases[at_angle, at_height, None])
    radii = waves.by_pitch(waves.radii)[at_angle, at_height]
    return np.take_along_axis(radii, steps.astype(int) % waves.steps, axis=1)
