"""The public Python API. docs/reference/api.md describes it."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from stammtisch.base.lazy_import import LazyModule
from stammtisch.checks.folder import check_folder
from stammtisch.engine.embedding import public_call
from stammtisch.formats.step import cadquery_assembly
from stammtisch.formats.table import FORMATS, read_formats
from stammtisch.kit.findings import Finding
from stammtisch.pipeline.exporting import write
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.sharing.share import share_kit

if TYPE_CHECKING:
    import cadquery

    from stammtisch.joints.screw.finding.thread import Thread
    from stammtisch.pipeline.threads import fitting
    from stammtisch.pipeline.threads import reading as thread_reading
    from stammtisch.pipeline.threads import writing as thread_writing
else:
    fitting = LazyModule("stammtisch.pipeline.threads.fitting")
    thread_reading = LazyModule("stammtisch.pipeline.threads.reading")
    thread_writing = LazyModule("stammtisch.pipeline.threads.writing")

__all__ = ["Build", "Finding", "build", "check", "measure_threads", "share", "widen_thread"]


def build(game_or_recipe: str | PathLike[str], /, **settings: object) -> "Build":
    """Make and check a kit in memory. Raises InputError, before any geometry, if a setting is refused."""
    target = game_or_recipe if isinstance(game_or_recipe, str) else Path(game_or_recipe)
    # Our matrices are small, and idle BLAS threads would spin on the core that a worker needs.
    with public_call(), threadpool_limits(1, "blas"):
        return Build(make(request_for(target, settings)))


def check(folder: str | PathLike[str], /) -> tuple[Finding, ...]:
    """Measure a kit's STL files again. Raises InputError if they cannot be read."""
    with public_call():
        return check_folder(Path(folder))


def share(
    kit_or_recipe: str | PathLike[str],
    /,
    parent: str | PathLike[str] | None = None,
    *,
    licence: str | None = None,
    with_font: bool = False,
) -> Path:
    """Write one ZIP for a model site into `parent`, and return its path. Notices are issued as warnings."""
    target = kit_or_recipe if isinstance(kit_or_recipe, str) else Path(kit_or_recipe)
    with public_call():
        shared = share_kit(target, None if parent is None else Path(parent), licence, with_font)
    for notice in (*shared.notices, *(each.detail for each in shared.findings if each.message)):
        warnings.warn(str(notice), stacklevel=2)
    return shared.path


def measure_threads(file: str | PathLike[str], /) -> "tuple[Thread, ...]":
    """Measure the threads in an STL or a 3MF file. Raises InputError if it cannot be read or has none."""
    with public_call(), threadpool_limits(1, "blas"):
        return thread_reading.read_threads(thread_reading.open_file(Path(file))).threads


def widen_thread(
    file: str | PathLike[str],
    /,
    amount: float,
    output: str | PathLike[str] | None = None,
    *,
    thread: int | None = None,
    force: bool = False,
) -> Path:
    """Write a copy of a file in which the thread has `amount` mm more radial clearance. Return its path."""
    source = Path(file)
    with public_call(), threadpool_limits(1, "blas"):
        attachment = thread_reading.open_file(source)
        target = thread_writing.default_output(source) if output is None else Path(output)
        thread_writing.check_output(target, [source], force)
        listed = fitting.list_threads([thread_reading.read_threads(attachment)])
        targets = fitting.threads_to_change(listed, None, thread)
        thread_writing.write_mesh(fitting.widened_file(targets, amount).mesh, target)
    return target


class Build:
    """A kit that has been made and checked, but not yet written. `build` returns it."""

    def __init__(self, built: BuiltKit) -> None:
        self._built = built

    @property
    def name(self) -> str:
        return self._built.request.name

    @property
    def notices(self) -> tuple[str, ...]:
        """Remarks on settings that were accepted but are unusual, and on the plates."""
        return tuple(map(str, (*self._built.request.notices, *self._built.plate_notices)))

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._built.manifest.checks

    @property
    def passed(self) -> bool:
        return self._built.manifest.passed

    @property
    def minutes(self) -> int:
        """The estimated print time of all plates. If the printer's speed is unknown, this is the slow end."""
        return self._built.manifest.minutes

    @property
    def cost(self) -> float | None:
        """The cost of the filament, if `filament_price` is set."""
        return self._built.manifest.cost

    @property
    def quantities(self) -> dict[str, int]:
        return {part.name: part.quantity for part in self._built.manifest.parts}

    @property
    def shapes(self) -> "dict[str, cadquery.Shape]":
        """A copy of each part's solid, lying as it prints."""
        with public_call():
            return {part.name: part.shape() for part in self._built.solids}

    def assembly(self) -> "cadquery.Assembly":
        """Return a CadQuery assembly with every printed copy in its place, named and coloured."""
        with public_call():
            return cadquery_assembly(self._built.solids, self._built.manifest.assembly, self.name)

    def write(
        self,
        parent: str | PathLike[str] | None = None,
        *,
        formats: Iterable[str] = FORMATS,
        force: bool = False,
    ) -> Path:
        """Write the kit into a folder of its name under `parent`, and return that folder."""
        with public_call():
            folder = None if parent is None else Path(parent)
            _, written = write(self._built, folder, read_formats(formats), force)
        for notice in written.notices():
            warnings.warn(str(notice), stacklevel=2)
        return written.folder
