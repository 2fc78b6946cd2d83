"""A limit on the work of measuring one kit from disk.

Work is counted, not timed, so a kit gets the same verdict on every machine.
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

# A unit takes up to half a microsecond on the machine of docs/reference/performance.md.
MAX_EFFORT = 40_000_000

# A kit whose distinct STL files have this many bytes gets twice the budget.
_LARGE_KIT_BYTES = 16 * 1024 * 1024
_PER_TRIANGLE = 0.5
_PER_RAY = 5
_PER_POINT = 0.1
_PER_STEP = 100

_remaining: ContextVar[float] = ContextVar("effort", default=float("inf"))


class ExhaustedError(Exception):
    """Measuring the kit takes more work than the budget allows."""


@contextlib.contextmanager
def bounded() -> Iterator[None]:
    """Limit the work inside the block to `MAX_EFFORT`. Outside such a block there is no limit."""
    token = _remaining.set(MAX_EFFORT)
    try:
        yield
    finally:
        _remaining.reset(token)


def extend_for_meshes(stl_bytes: int) -> None:
    """Raise the budget for large meshes, such as a dozen cups with crests. Repeating a part earns nothing."""
    _remaining.set(_remaining.get() + MAX_EFFORT * min(1, stl_bytes / _LARGE_KIT_BYTES))


def spend(*, triangles: float = 0, rays: float = 0, points: float = 0, steps: float = 1) -> None:
    """Count work before it is done: triangles in booleans, rays, points in arrays, and steps in Python."""
    cost = triangles * _PER_TRIANGLE + rays * _PER_RAY + points * _PER_POINT + steps * _PER_STEP
    _remaining.set(_remaining.get() - cost)
    if _remaining.get() < 0:
        raise ExhaustedError
