"""Remember what was worked out from a part or a mesh, without keeping it alive."""

import atexit
import functools
import weakref
from collections.abc import Callable, Hashable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_ENTRIES = 256


class Unique:
    """Something large and immutable that equals only itself."""


def kept_with_mesh(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Like `functools.cache`, but a result goes as soon as any `Unique` among its arguments does."""
    results: dict[Hashable, Result] = {}
    atexit.register(results.clear)  # manifold3d reports a solid that outlives it as a leak.

    def weakened(value: object, on_death: Callable[[object], object]) -> Hashable:
        if isinstance(value, tuple):
            return tuple(weakened(each, on_death) for each in value)
        return weakref.ref(value, on_death) if isinstance(value, Unique) else value

    @functools.wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key: Hashable = weakened((args, tuple(kwargs.items())), lambda _: results.pop(key, None))
        if key not in results:
            if len(results) >= _MOST_ENTRIES:
                del results[next(iter(results))]
            results[key] = function(*args, **kwargs)
        return results[key]

    return remembering
