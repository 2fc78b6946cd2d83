"""Find places for points in a rectangle, so that no two are closer than a given distance."""

import numpy as np

from stammtisch.base.sizes import Point
from stammtisch.engine.cache import cached

_STARTS, _STEPS = 48, 300
_MOST_POINTS = 30
_MOMENTUM, _PUSH = 0.85, 0.3
# The points aim for a little more than the distance, so that they reach it in few steps.
_SLACK = 0.1


@cached()
def points_apart(count: int, sides: Point, distance: float) -> tuple[Point, ...] | None:
    """Let the points push each other apart, from many seeded starts. Return None if none ends well."""
    if count > _MOST_POINTS:
        return None
    points = np.random.default_rng(0).random((_STARTS, count, 2)) * sides
    velocity, itself = np.zeros_like(points), np.eye(count) * 2 * distance
    for _ in range(_STEPS):
        places = points[..., 0] + 1j * points[..., 1]
        offsets = places[:, :, None] - places[:, None, :]
        gaps = np.abs(offsets) + itself
        nearest = gaps.min(axis=(1, 2))
        if nearest.max() >= distance + _SLACK / 2:
            return tuple((x, y) for x, y in points[nearest.argmax()].tolist())
        push = (offsets / gaps.clip(_SLACK) * (distance + _SLACK - gaps).clip(0)).sum(axis=2)
        velocity = _MOMENTUM * velocity + _PUSH * np.stack([push.real, push.imag], axis=-1)
        points = (points + velocity).clip(0, sides)
    return None
