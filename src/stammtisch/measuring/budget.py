"""A bound on the measuring that one kit from disk can ask for.

Work is counted, not timed, so a kit gets the same verdict on every machine.
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

# A unit takes up to half a microsecond on the machine of docs/performance.md.
MAX_EFFORT = 40_000_000

# A kit whose distinct STL files have so many bytes may ask for as much again.
_LARGE_KIT_BYTES = 16 * 1024 * 1024
_PER_TRIANGLE = 0.5
_PER_RAY = 5
_PER_POINT = 0.1
_PER_STEP = 100

_left: ContextVar[float] = ContextVar("effort", default=float("inf"))


class ExhaustedError(Exception):
    """The kit asks for more than it is allowed."""


@contextlib.contextmanager
def bounded() -> Iterator[None]:
    token = _left.set(MAX_EFFORT)
    try:
        yield
    finally:
        _left.reset(token)


def allow_for(stl_bytes: int) -> None:
    """A dozen cups with a crest on each are honest work, unlike a kit.json that repeats a small part."""
    _left.set(_left.get() + MAX_EFFORT * min(1, stl_bytes / _LARGE_KIT_BYTES))


def spend(*, triangles: float = 0, rays: float = 0, points: float = 0, steps: float = 1) -> None:
    """Count work before it is done: triangles in booleans, rays, points in arrays, and steps in Python."""
    cost = triangles * _PER_TRIANGLE + rays * _PER_RAY + points * _PER_POINT + steps * _PER_STEP
    _left.set(_left.get() - cost)
    if _left.get() < 0:
        raise ExhaustedError
