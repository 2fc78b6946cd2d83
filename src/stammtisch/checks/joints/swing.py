"""How a flap moves in its board, in its joint's frame, where it shuts by turning about z."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from stammtisch.base.frames import Array
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import TOUCH, Overlap
from stammtisch.checks.measuring.scene import Placed
from stammtisch.printing.rules import MOVING_GAP

STOP_SEARCH_DEGREES = 45.0

_STEP_DEGREES = 6.0
_STOP_RESOLUTION = 0.5
_SURROUNDINGS = 5.0
# So much of a flap's middle stands for its profile.
_SLICE = 1.0


class Hit(NamedTuple):
    """`obstacle` counts those that were given."""

    overlap: Overlap
    obstacle: int
    degrees: float


class Swing(NamedTuple):
    """`rest` is where the open flap really stands. `drags` says of each slide if nothing stops it."""

    worst_hit: Hit
    side_gap: float
    past_open: float
    past_shut: float
    rest: float
    drags: tuple[bool, ...]


def steps_of(degrees: float) -> Array:
    """From open to shut."""
    return np.linspace(0, degrees, math.ceil(degrees / _STEP_DEGREES) + 1)


def reach_of(flap: Placed) -> Array:
    """A box round all that it comes near."""
    box = flap.bounds
    radius = float(np.linalg.norm(np.abs(box[:, :2]).max(axis=0))) + _SURROUNDINGS
    low, high = box[:, 2]
    return np.array([(-radius, -radius, low - _SURROUNDINGS), (radius, radius, high + _SURROUNDINGS)])


@kept_with_mesh
def room_to_sag(flap: Placed, board: Placed, degrees: float) -> float:
    """Return how far a flap, turned by `degrees`, can shift across its axle before it meets the board."""
    box = reach_of(flap)
    box[:, 2] = box[:, 2].mean() + np.array([-_SLICE, _SLICE]) / 2
    turned, beside_it = (
        probes.crop(each, *box) for each in (flap.solid.rotate((0, 0, degrees)), board.solid)
    )
    return probes.gap(turned, beside_it, _SURROUNDINGS)


def worst_hit(flap: Manifold, degrees: float, obstacles: Sequence[Manifold]) -> Hit:
    hits = [Hit(Overlap(), 0, 0)]
    for step in steps_of(degrees).tolist():
        swung = flap.rotate((0, 0, step))
        hits += [Hit(probes.overlap(swung, each), index, step) for index, each in enumerate(obstacles)]
    return max(hits)


@kept_with_mesh
def measure_swing(
    flap: Placed, board: tuple[Placed, ...], degrees: float, slides: tuple[float, ...]
) -> Swing:
    """`slides` are ways along the axle to the next flaps. Rows that are alike are measured once."""
    solid = flap.solid
    pieces = [probes.crop(piece.solid, *reach_of(flap)) for piece in board]
    surroundings = probes.union(pieces)

    def is_blocked(turn: float) -> bool:
        return probes.collides(solid.rotate((0, 0, turn)), surroundings)

    past_open = probes.free_way(lambda more: is_blocked(-more), STOP_SEARCH_DEGREES, _STOP_RESOLUTION)
    past_shut = probes.free_way(
        lambda more: is_blocked(degrees + more), STOP_SEARCH_DEGREES, _STOP_RESOLUTION
    )
    # It rests further back if the stop is low, and further forward if something is in the way.
    rest = -past_open
    if is_blocked(0):
        rest = probes.free_way(lambda turn: not is_blocked(turn), degrees, _STOP_RESOLUTION)

    halfway = solid.rotate((0, 0, degrees / 2))
    side_gap = probes.gap(halfway, surroundings, 2 * MOVING_GAP)
    slid = (probes.shifted(halfway, (0, 0, way)) for way in np.clip(slides, -_SURROUNDINGS, _SURROUNDINGS))
    drags = tuple(
        abs(way) < TOUCH or not probes.collides(each, surroundings)
        for way, each in zip(slides, slid, strict=True)
    )
    return Swing(worst_hit(solid, degrees, pieces), side_gap, past_open, past_shut, rest, drags)
