"""Build the kits of one command in turn. An error in one kit does not stop the others."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, WriteError, refuse
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.cli.outcome import Outcome, distinct_kit_names
from stammtisch.cli.terminal import progress, say, tell
from stammtisch.games import all_games
from stammtisch.pipeline.request import Request, is_for_other_games, request_for
from stammtisch.pipeline.targets import standard_set, unknown_targets

if TYPE_CHECKING:
    from stammtisch.cli import summary
    from stammtisch.engine import workers
    from stammtisch.folder import writing
    from stammtisch.kit.manifest import Manifest
    from stammtisch.pipeline import exporting, making, parts
else:
    summary = LazyModule("stammtisch.cli.summary")
    workers = LazyModule("stammtisch.engine.workers")
    writing = LazyModule("stammtisch.folder.writing")
    exporting = LazyModule("stammtisch.pipeline.exporting")
    making = LazyModule("stammtisch.pipeline.making")
    parts = LazyModule("stammtisch.pipeline.parts")


def build_all(
    targets: Sequence[str],
    flags: Mapping[str, object],
    output: Path | None,
    formats: set[str],
    force: bool,
    outcome: Outcome,
) -> None:
    requests = _drop_clashing(_read_requests(targets, flags, outcome), output, outcome)
    requests = [request for request in requests if _is_writable(request.folder(output), outcome)]
    kits = distinct_kit_names({request.folder(output): request.name for request in requests})
    written, is_batch = [], len(requests) > 1
    for index, request in enumerate(requests):
        if index and not outcome.as_json:
            say("")
        try:
            with workers.stopping_workers_on_ctrl_c():
                # While one kit is checked and written, the parts of the next are made.
                _start(requests[index : index + 2])
                name = kits[request.folder(output)]
                manifest = _build(request, name, output, formats, force, outcome, is_batch)
            written.append((manifest, request.plan.dice))
        except Exception as error:
            outcome.add_error(error, Message("command.not_made", kit=request.name))
    if is_batch and written and not outcome.as_json:
        summary.show_totals(written)
    if requests:
        workers.stop_workers()  # Or Python would wait for them to unload CadQuery.


def _read_requests(targets: Sequence[str], flags: Mapping[str, object], outcome: Outcome) -> list[Request]:
    if stray := list(unknown_targets(targets)):
        if game := names.find("".join(targets), [*all_games(), *standard_set()]):
            raise InputError(Message("command.one_word", game=game))
        # A stray word may be the rest of a flag's value, and then every kit would be wrong.
        raise InputError(*stray, Message("command.nothing_built"))
    requests = []
    for target in targets:
        try:
            requests.append(request_for(target, flags, lenient=len(targets) > 1))
        except Exception as error:
            outcome.add_error(error, Message("command.not_made", kit=target))
    if len(requests) == len(targets):
        refuse(
            _unused_flag_problem(name, value, requests)
            for name, value in flags.items()
            if all(is_for_other_games(request.game, name, value) for request in requests)
        )
    return requests


def _unused_flag_problem(name: str, value: object, requests: Sequence[Request]) -> Problem:
    """Report a flag, or a value of it, that applies to none of the requested kits."""
    if any(name in request.settings.declarations() for request in requests):
        return Problem(Message("command.unused_choice", name=name, value=names.quote(value)), name)
    return Problem(Message("command.unused_flag", name=name), name)


def _drop_clashing(requests: Sequence[Request], output: Path | None, outcome: Outcome) -> list[Request]:
    """Report and drop requests that share a folder. Case is ignored, as on some file systems."""
    by_folder = defaultdict(list)
    for request in requests:
        by_folder[os.path.realpath(request.folder(output)).casefold()].append(request)
    for rivals in by_folder.values():
        if len(rivals) > 1:
            sources = [rival.recipe.path if rival.recipe else rival.name for rival in rivals]
            folder = rivals[0].folder(output)
            outcome.add_error(InputError(Message("command.same_folder", sources=sources, folder=folder)))
    return [rivals[0] for rivals in by_folder.values() if len(rivals) == 1]


def _is_writable(folder: Path, outcome: Outcome) -> bool:
    """Say whether a folder is writable, and report an error if it is not."""
    try:
        writing.refuse_if_unwritable(folder)
    except WriteError as error:
        outcome.add_error(error)
        return False
    return True


def _start(requests: Sequence[Request]) -> None:
    """Start making the parts of these kits in the background."""
    for request in requests:
        with contextlib.suppress(Exception):  # The error recurs, and is reported, when that kit is built.
            parts.start_parts(request.plan.parts, request.settings.inlay)


def _build(
    request: Request,
    name: str,
    output: Path | None,
    formats: set[str],
    force: bool,
    outcome: Outcome,
    is_batch: bool,
) -> "Manifest":
    """Make, check and write one kit, report on it, and return its manifest."""
    for notice in request.notices:
        tell("warning", f"{request.name}: {notice}")
    with progress(request.name, outcome.verbose) as step:
        kit = making.make(request, step, with_step="step" in formats)
    if not outcome.as_json:
        summary.show_kit(kit, outcome.verbose, is_batch)
    for notice in kit.plate_notices:
        tell("warning", f"{request.name}: {notice}")
    outcome.add_findings(name, kit.manifest.checks)
    with progress(request.name, outcome.verbose) as step:
        kit, written = exporting.write(kit, output, formats, force, step)
    outcome.add_folder(name, written.folder)
    for notice in written.notices():
        tell("note", notice)
    if not outcome.as_json:
        summary.show_written(kit, written)
    return kit.manifest
