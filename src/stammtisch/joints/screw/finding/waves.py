"""Compare the surface of a mesh with a helix.

Along the axis, one pitch of a thread is one wave of the radius. The wave's phase and its mean radius are the
same everywhere if the helix is right, and how they vary shows how to correct it.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stammtisch.base import frames
from stammtisch.joints.screw.finding.thread import Helix
from stammtisch.measuring.axial_sections import AxialSections
from stammtisch.measuring.meshes import Mesh

# This is a prime that is far from the usual numbers of facets in a circle, so the cuts do not beat with them.
ANGLE_COUNT = 53
LEAST_DEPTH = 0.1
# The pitches within this many turns of the helix's origin show what a typical one is like.
CENTRAL_TURNS = 2
_SAME_PHASE = math.pi / 6
# Ridges that are cut or fade are lower, so the typical height is a percentile above the median.
_TYPICAL = 60
_FULL_HEIGHT = 0.04
_LONGEST_GAP_IN_PITCHES = 2
# The facets of a coarse mesh lie up to this share of the radius inside its circles.
_DEEPEST_FACET = 0.005
_ROUNDS_OF_WEIGHTING = 4
_REACH_IN_PITCHES = 1.2
_MOST_STRETCH = 0.3

Mask = NDArray[np.bool_]


class Waves:
    """The `radii` of the surface by angle and height, for `turns` to each side of a helix's origin.

    A pitch starts at every height. `means` has its mean radius, and `waves` its height and phase.
    """

    def __init__(self, mesh: Mesh, helix: Helix, turns: float, steps: int) -> None:
        self.helix, self.steps = helix, steps
        reach = min(_REACH_IN_PITCHES * helix.pitch, helix.radius / 2)
        span = -turns * helix.pitch, turns * helix.pitch
        sections = AxialSections.cut(mesh, helix.frame, ANGLE_COUNT, helix.radius + reach, span)
        self.angles, self.heights = sections.angles, np.arange(*span, helix.pitch / steps)
        crossings = sections.crossings(self.heights)
        nearest = crossings.nearest(helix.radius, reach, helix.facing)
        self.radii, self.faces = crossings.radii_at(nearest), np.append(crossings.faces, -1)[nearest]
        self.phases = helix.phases(self.angles, self.heights)
        self.means = self.by_pitch(self.radii).mean(axis=2)
        self.waves = 2 * self.by_pitch(self.radii * np.exp(-2j * np.pi * self.phases)).mean(axis=2)
        self.middles = self.by_pitch(self.heights).mean(axis=1)

    def by_pitch(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return the values of the pitch that starts at each height, along a new last axis."""
        return sliding_window_view(values, self.steps, axis=-1)

    def cells_of(self, pitches: Mask) -> Mask:
        """Say which radii belong to one of these pitches."""
        return np.asarray(self.by_pitch(np.pad(pitches, ((0, 0), (self.steps - 1,) * 2))).any(axis=2))

    def matching(self, tolerance: float) -> Mask:
        """Say which pitches differ from the typical one by less than this share of its wave's height."""
        heights = np.abs(self.waves)
        typical = (heights > LEAST_DEPTH / 4) & (np.abs(self.middles) < CENTRAL_TURNS * self.helix.pitch)
        phase = np.exp(1j * np.angle(np.sign(self.waves[typical]).sum()))
        typical &= np.abs(np.angle(self.waves / phase)) < _SAME_PHASE
        if not typical.any():
            return np.asarray(typical)
        height = np.percentile(heights[typical], _TYPICAL)
        is_alike = np.abs(self.waves - height * phase) < tolerance * height
        leeway = 2 * tolerance * height + _DEEPEST_FACET * self.helix.radius
        is_alike &= np.abs(self.means - np.median(self.means[typical])) < leeway
        # A second thread may follow on the same axis.
        rows = np.flatnonzero(is_alike.any(axis=0))
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > _LONGEST_GAP_IN_PITCHES * self.steps) + 1)
        run = min(runs, key=lambda each: np.abs(self.middles[each]).min(initial=np.inf))
        return np.asarray(is_alike & np.isin(np.arange(len(self.middles)), run))

    def of_full_height(self, pitches: Mask) -> Mask:
        """Leave out the pitches in which the ridge fades out, or is cut flat."""
        heights = np.abs(self.waves)
        full = np.percentile(heights[pitches], _TYPICAL, method="nearest") if pitches.any() else 0
        return np.asarray(pitches & (np.abs(heights - full) < _FULL_HEIGHT * full))

    def phase_errors(self, pitches: Mask) -> frames.Array:
        """Return how far the ridge of each of these pitches lies above their mean, in pitches."""
        return np.asarray(-np.angle(self.waves[pitches] / self.waves[pitches].mean()) / (2 * np.pi))

    def corrected(self, pitches: Mask) -> Helix:
        """Return the helix that fits these pitches best. Its origin is in their middle, at phase 0."""
        helix, (at_angle, at_height) = self.helix, np.nonzero(pitches)
        middle, r = float(self.middles[at_height].mean()), helix.radius
        angles, z = self.angles[at_angle], self.middles[at_height] - middle
        cos, sin, one, none = np.cos(angles), np.sin(angles), np.ones(len(z)), np.zeros(len(z))
        # A lone ridge has the same phase in every pitch that holds it, so its own height counts.
        to_crest = (
            (helix.facing < 0) / 2
            - np.angle(self.waves[pitches]) / (2 * np.pi)
            - self.phases[at_angle, at_height]
        )
        crests = self.heights[at_height] + to_crest % 1 * helix.pitch - middle
        # A shift aside also changes the angle, and with it the height of the ridge.
        slope = helix.order * helix.pitch / (2 * np.pi * r)
        on_radii = np.column_stack([cos, sin, z * cos, z * sin, one, none, none])
        on_ridges = np.column_stack([slope * sin, -slope * cos, -r * cos, -r * sin, none, one, crests])
        # An oval would pull the axis aside. On a part of a circle, the two cannot be told apart.
        ovals = np.column_stack([cos * sin, cos**2 - sin**2]) * pitches.any(axis=1).all()
        effects = np.block([[on_radii, ovals], [on_ridges, 0 * ovals]])
        errors = np.concatenate([self.means[pitches] - r, self.phase_errors(pitches) * helix.pitch])
        x, y, lean_x, lean_y, wider, lift, stretch, *_ = _robust_fit(effects, errors)

        axis = frames.unit((lean_x, lean_y, 1))
        across, step = frames.unit(np.cross(frames.Y, axis)), frames.move(x, y, middle)
        step[:3, :3] = np.column_stack([across, np.cross(axis, across), axis])
        phase = (middle - lift) / helix.pitch + np.angle(self.waves[pitches].mean()) / (2 * np.pi)
        to_phase_0 = frames.turn(360 * math.remainder(phase, 1) / helix.order)
        pitch = helix.pitch * (1 + float(np.clip(stretch, -_MOST_STRETCH, _MOST_STRETCH)))
        return replace(helix, frame=helix.frame @ step @ to_phase_0, radius=r + wider, pitch=pitch)


def _robust_fit(effects: frames.Array, errors: frames.Array) -> list[float]:
    """Solve by least squares, with less weight on the rows that fit badly."""
    weights = np.ones(len(errors))
    for _ in range(_ROUNDS_OF_WEIGHTING):
        solution = np.linalg.lstsq(effects * weights[:, None], errors * weights)[0]
        misses = np.abs(effects @ solution - errors)
        weights = 1 / np.hypot(1, misses / (2 * np.median(misses) + 1e-4))
    return list(map(float, solution))
