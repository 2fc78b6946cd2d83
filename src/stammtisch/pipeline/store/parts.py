"""Parts by their specs: each is made once, and kept with its meshes and all that was measured on them."""

from collections.abc import Iterable, Sequence
from functools import partial

from stammtisch.kit.plan import Part, Spec
from stammtisch.pipeline.store.pool import POOL, Job
from stammtisch.pipeline.store.solids import StoredPart, forget_blanks, make_part

# About ten Schocken kits. Measurements take far more memory than the meshes, and grow with them.
MOST_TRIANGLES = 200_000

_Key = tuple[Spec, bool]


class PartStore:
    def __init__(self) -> None:
        self._started: dict[_Key, Job[StoredPart]] = {}
        self._kept: dict[_Key, StoredPart] = {}

    def start(self, parts: Iterable[Part], with_inlay: bool) -> None:
        """Start on those that are not in store, and return at once."""
        for part in parts:
            key = part.spec, with_inlay
            is_coming = key in self._started and POOL.owns(self._started[key])
            if key not in self._kept and not is_coming:
                self._started[key] = POOL.submit(partial(make_part, part.name, part.spec, with_inlay))

    def fetch(self, parts: Sequence[Part], with_inlay: bool) -> dict[str, StoredPart]:
        """The parts by name, once all are made."""
        self.start(parts, with_inlay)
        try:
            return {part.name: self._take((part.spec, with_inlay)) for part in parts}
        finally:
            # After a failure, the next try starts anew.
            for part in parts:
                self._started.pop((part.spec, with_inlay), None)
            self._make_room()

    def clear(self) -> None:
        """Forget every part, and end the helpers."""
        POOL.stop()
        self._started.clear()
        self._kept.clear()
        forget_blanks()

    def _take(self, key: _Key) -> StoredPart:
        """What was taken last is kept longest."""
        part = self._kept.pop(key, None) or POOL.wait_for(self._started.pop(key))
        self._kept[key] = part
        return part

    def _make_room(self) -> None:
        while sum(len(mesh.faces) for part in self._kept.values() for mesh in part.meshes) > MOST_TRIANGLES:
            del self._kept[next(iter(self._kept))]


STORE = PartStore()
