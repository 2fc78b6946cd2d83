"""The one table of output formats, which `build`, `share` and the studio all read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Protocol

from stammtisch.base import names
from stammtisch.base.errors import Problem, refuse
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message

if TYPE_CHECKING:
    from stammtisch.formats.export import Export

# Files by their paths, or a function that waits for a worker's share of them.
Files = Mapping[str, bytes] | Callable[[], Mapping[str, bytes]]


class Writer(Protocol):
    """The functions that the module of a format provides."""

    def kit_files(self, export: Export) -> Files:
        """Write the files for a kit's folder."""

    def shared_files(self, export: Export) -> Files:
        """Write the files for the ZIP that goes to a model site."""


FORMATS: Mapping[str, Writer] = {
    "stl": LazyModule("stammtisch.formats.stl"),
    "step": LazyModule("stammtisch.formats.step"),
    "3mf": LazyModule("stammtisch.formats.threemf"),
    "png": LazyModule("stammtisch.formats.png"),
    "pdf": LazyModule("stammtisch.formats.guide.document"),
}
# The checks measure these files, so every kit has them.
REQUIRED_FORMAT = "stl"


def read_formats(formats: Iterable[str]) -> set[str]:
    """Return the normalised names of the formats that the user typed. Refuse any that is unknown."""
    typed = [formats] if isinstance(formats, str) else list(formats)
    unknown = [names.quote(name) for name in typed if not names.find(name, FORMATS)]
    refuse(Problem(Message("format.not_an_output", name=name, formats=list(FORMATS))) for name in unknown)
    return set(map(names.normalise_name, typed))


def collect_files(written: Iterable[Files]) -> dict[str, bytes]:
    """Run all writers, and only then wait for the workers that some of them have started."""
    files: dict[str, bytes] = {}
    for each in list(written):
        files |= each if isinstance(each, Mapping) else each()
    return files
