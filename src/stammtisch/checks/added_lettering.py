"""Lettering that somebody added in an editor. No zone declares it, so it is known by being shallow."""

import math

import numpy as np
from manifold3d import CrossSection, Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.measuring import budget

MAX_RELIEF_HEIGHT = 2.0
MAX_RELIEF_LEDGE = 1.2

_DIRECTIONS = 8
# Rays miss the direction in which a letter stands by up to half of their step.
_RAY_LENGTH = MAX_RELIEF_HEIGHT / math.cos(math.pi / _DIRECTIONS)
_BESIDE = 0.05


def is_relief(solid: Manifold, entry: Array, exit_: Array) -> bool:
    """Is the thin wall between two points only a low ridge, with ground on both of its sides?"""
    across = frames.unit(exit_ - entry)
    middle, sides = (entry + exit_) / 2, (entry - _BESIDE * across, exit_ + _BESIDE * across)
    first, second = frames.frame(frames.ORIGIN, across)[:3, :2].T
    for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        upwards = math.cos(angle) * first + math.sin(angle) * second
        to_top = _distance(solid, middle, upwards)
        # Beside the foot of a slanting ridge, a point may lie in the ground, so it is lifted a little.
        to_ground = (_distance(solid, side + _BESIDE * upwards, -upwards) - _BESIDE for side in sides)
        if to_top < _RAY_LENGTH and all(to_top + each <= _RAY_LENGTH for each in to_ground):
            return True
    return False


def _distance(solid: Manifold, start: Array, direction: Array) -> float:
    budget.spend(rays=2, steps=0)
    origin = start.tolist()
    hits = solid.ray_cast(origin, (start + _RAY_LENGTH * direction).tolist())
    return math.dist(origin, hits[0].position) if hits else math.inf


def room_for_ledges(solid: Manifold, z: float, first_layer: float, below: CrossSection) -> CrossSection:
    """Where a layer may jut out of a wall. The wall must reach down, or a flat slope would pass as ledges."""
    further_down = solid.slice(max(z - MAX_RELIEF_HEIGHT, first_layer))
    return (below ^ further_down).offset(MAX_RELIEF_LEDGE)
