"""The one cache. It holds the results of slow functions in memory, and evicts the least recently used."""

import atexit
import contextlib
import functools
import gc
import hashlib
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from manifold3d import CrossSection
from pydantic import BaseModel

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MEGABYTE = 1_000_000
# This holds all of models/gift.toml, the largest ready-made kit, so that only its lid is made again.
MAX_BYTES = 320 * MEGABYTE
# Every entry counts this much for its key and a small result.
_SMALL_ENTRY_BYTES = 5000
_BYTES_BETWEEN_COLLECTIONS = 50 * MEGABYTE


class _Entry(NamedTuple):
    result: Any
    size: int


class _Cache:
    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._size = self._pins = self._uncollected = 0
        self._lock = threading.RLock()

    def look_up(self, key: Hashable) -> _Entry | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def store(self, key: Hashable, entry: _Entry) -> None:
        with self._lock:
            if self._entries.setdefault(key, entry) is entry:
                self._size += entry.size
            self._evict()

    @contextlib.contextmanager
    def pinned(self) -> Iterator[None]:
        """Suspend eviction, or else a kit that is larger than the cache would be measured many times."""
        with self._lock:
            self._pins += 1
        try:
            yield
        finally:
            with self._lock:
                self._pins -= 1
                self._evict()

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._size = 0

    def _evict(self) -> None:
        while self._size > MAX_BYTES and not self._pins:
            freed = self._entries.popitem(last=False)[1].size
            self._size -= freed
            self._uncollected += freed
        # A trimesh mesh refers to itself, so only the garbage collector frees it, which seldom runs unasked.
        if self._uncollected >= _BYTES_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()


CACHE = _Cache()
# At exit, manifold3d reports every solid that is still alive as a leak.
atexit.register(CACHE.clear)


def cached(
    size: Callable[[Any], int] = lambda _: 0,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Return a decorator that caches a function's results, and makes their arrays read-only.

    `size` estimates the bytes that a large result takes up. A mesh among the arguments is compared by
    identity, and all else by value.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @functools.wraps(function)
        def with_cache(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            key = _cache_key((with_cache, args, tuple(kwargs.items())))
            if entry := CACHE.look_up(key):
                result: Result = entry.result
                return result
            result = function(*args, **kwargs)
            _make_read_only(result)
            CACHE.store(key, _Entry(result, _SMALL_ENTRY_BYTES + size(result)))
            return result

        return with_cache

    return decorate


def is_cached(function: Callable[..., object], *args: object) -> bool:
    """Say whether calling a `cached` function with these arguments would find its result in the cache."""
    return CACHE.look_up(_cache_key((function, args, ()))) is not None


@dataclass(frozen=True)
class _Identity:
    """The key of an object that equals only itself. It is quicker than trimesh's hash of a mesh's content."""

    address: int
    kept_alive: object = field(compare=False)


def _cache_key(value: object) -> Hashable:
    if isinstance(value, tuple):
        return tuple(map(_cache_key, value))
    if isinstance(value, BaseModel):  # A record with a matrix in it cannot be hashed.
        return value.model_dump_json()
    if isinstance(value, CrossSection):
        return hashlib.sha256(pickle.dumps(value.to_polygons())).digest()
    return _Identity(id(value), value) if type(value).__eq__ is object.__eq__ else value


def _make_read_only(value: object) -> None:
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple):
        for each in value:
            _make_read_only(each)
