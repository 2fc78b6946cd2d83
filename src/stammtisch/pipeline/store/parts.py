"""Parts by their specs: each is made once, and kept with its meshes and all that was measured on them."""

from collections.abc import Iterable, Sequence
from functools import partial

from stammtisch.kit.plan import Part, Spec
from stammtisch.pipeline.store.finishing import FinishedPart, finish, forget_blanks
from stammtisch.pipeline.store.workshop import Job, Workshop

# About ten Schocken kits. Measurements take far more memory than the meshes, and grow with them.
MOST_TRIANGLES = 200_000

_Key = tuple[Spec, bool]


class PartStore:
    def __init__(self) -> None:
        self.workshop = Workshop()
        self._ordered: dict[_Key, Job[FinishedPart]] = {}
        self._kept: dict[_Key, FinishedPart] = {}

    def order(self, parts: Iterable[Part], with_inlay: bool) -> None:
        """Start on those that are not in store, and return at once."""
        for part in parts:
            key = part.spec, with_inlay
            is_coming = key in self._ordered and self.workshop.owns(self._ordered[key])
            if key not in self._kept and not is_coming:
                self._ordered[key] = self.workshop.submit(partial(finish, part.name, part.spec, with_inlay))

    def fetch(self, parts: Sequence[Part], with_inlay: bool) -> dict[str, FinishedPart]:
        """The parts by name, once all are made."""
        self.order(parts, with_inlay)
        finished = {part.name: self._take((part.spec, with_inlay)) for part in parts}
        self._make_room()
        return finished

    def clear(self) -> None:
        """Forget every part, and end the helpers."""
        self.workshop.stop()
        self._ordered.clear()
        self._kept.clear()
        forget_blanks()

    def _take(self, key: _Key) -> FinishedPart:
        """What was taken last is kept longest."""
        part = self._kept.pop(key, None) or self.workshop.wait_for(self._ordered.pop(key))
        self._kept[key] = part
        return part

    def _make_room(self) -> None:
        while sum(len(mesh.faces) for part in self._kept.values() for mesh in part.meshes) > MOST_TRIANGLES:
            del self._kept[next(iter(self._kept))]


STORE = PartStore()
