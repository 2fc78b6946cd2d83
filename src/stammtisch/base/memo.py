"""Results that are kept with the thing that they were worked out from."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Kept = TypeVar("Kept")
Memo = dict[Hashable, Any]


def recalled(memo: Memo, key: Hashable, work_out: Callable[[], Kept], most: int) -> Kept:
    """What was worked out under this key before. What has gone unused for longest makes room."""
    result: Kept = memo.pop(key) if key in memo else work_out()
    memo[key] = result
    if len(memo) > most:
        del memo[next(iter(memo))]
    return result
