"""Results that are kept with the thing that they were worked out from."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Kept = TypeVar("Kept")


class Memo:
    """It holds at `most` so many. What has gone unused for longest makes room."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[[], Kept]) -> Kept:
        result: Kept = self._results.pop(key) if key in self._results else work_out()
        self._results[key] = result
        if len(self._results) > self._most:
            del self._results[next(iter(self._results))]
        return result

    def clear(self) -> None:
        self._results.clear()
