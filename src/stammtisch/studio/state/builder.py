"""Keep a tab's kit up to date with its form, and hand out files only of what the form shows."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.messages import Message
from stammtisch.pipeline.request import Request
from stammtisch.settings.common import GameSettings
from stammtisch.studio.state.design import Entries
from stammtisch.studio.work import jobs
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

KIT_ZIP, SHARED_ZIP = "kit.zip", "share.zip"


@dataclass(frozen=True, eq=False)
class ShownKit:
    request: Request
    snapshot: jobs.Snapshot


@dataclass(frozen=True)
class Validation:
    """Of the form's entries. In `settings`, a default stands in for each value that is refused."""

    game: str
    settings: GameSettings
    request: Request | None = None
    problems: tuple[Problem, ...] = ()

    @cached_property
    def in_effect(self) -> Mapping[str, object]:
        return dict(self.settings) | (self.settings.automatic_settings() if self.request else {})


class Builder:
    """`shown` is the last kit that was built, and stays while the form has moved on."""

    def __init__(self, worker: Worker, on_change: Callable[[], None]) -> None:
        self.validation: Validation | None = None
        self.shown: ShownKit | None = None
        self.trouble: StammtischError | None = None
        self.is_busy = self.is_validating = False
        self._worker, self._on_change = worker, on_change
        self._task: asyncio.Task[None] | None = None

    @property
    def current(self) -> ShownKit | None:
        """The kit that is shown, if it is what the form says at this moment."""
        wanted = self.validation and self.validation.request
        is_settled = not (self.is_busy or self.trouble)
        return self.shown if is_settled and self.shown and self.shown.request == wanted else None

    def shown_of(self, game: str) -> Request | None:
        """What is shown, unless it is still of another game."""
        return self.shown.request if self.shown and self.shown.request.game.name == game else None

    def follow(self, entries: Entries, pause: float) -> None:
        """Whatever was under way for earlier entries is given up."""
        self.stop()
        self.is_busy = self.is_validating = True
        self.trouble = None
        self._task = asyncio.create_task(self._catch_up(entries, pause))
        self._on_change()

    async def settled(self) -> ShownKit | None:
        """The current kit, once the form's last change has been judged and built."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])
        return self.current

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _catch_up(self, entries: Entries, pause: float) -> None:
        await asyncio.sleep(pause)
        try:
            self.validation = await self._worker.in_thread(partial(_validated, entries))
            self.is_validating = False
            self._on_change()
            request = self.validation.request or await self._stand_in(entries, self.validation)
            if request and not (self.shown and self.shown.request == request):
                self.shown = ShownKit(request, await self._worker.run(partial(jobs.snapshot, request)))
        except StammtischError as error:
            self.trouble = error
        self.is_busy = self.is_validating = False
        self._on_change()

    async def _stand_in(self, entries: Entries, validation: Validation) -> Request | None:
        """Where there is nothing of this game to look at yet: the kit without what was refused."""
        if self.shown_of(entries.game):
            return None
        blamed = {
            name for problem in validation.problems for name in (*problem.depends_on, field_of(problem))
        }
        return (await self._worker.in_thread(partial(_validated, entries.without(blamed)))).request


def _validated(entries: Entries) -> Validation:
    try:
        request = entries.request()
    except InputError as error:
        return Validation(entries.game, entries.resolution().settings, problems=error.problems)
    return Validation(entries.game, request.settings, request)


def field_of(problem: Problem) -> str:
    """Where it is mended. The only files behind a form are a profile, or a recipe's stored printer."""
    return "printer" if problem.source else problem.key


@dataclass
class ShareOptions:
    licence: str | None = None
    with_font: bool = False


class Downloads:
    def __init__(self, builder: Builder, worker: Worker) -> None:
        self.share_options = ShareOptions()
        self._builder, self._worker = builder, worker
        self._packed: tuple[object, Download] | None = None

    async def fetch(self, path: str) -> Download:
        """Waits for the build, and starts again if the form changes meanwhile. Or raises StammtischError."""
        while True:
            kit = await self._builder.settled()
            if kit is None:
                raise StammtischError(Message("studio.nothing_to_download"))
            if not kit.snapshot.manifest.passed:
                raise StammtischError(Message("studio.failed_no_download"))
            if path not in (KIT_ZIP, SHARED_ZIP):
                return _part_of(kit, path)
            key = self._cache_key(path, kit)
            if self._packed and self._packed[0] == key:
                return self._packed[1]
            self._packed = key, await self._worker.run(self._job(path, kit))

    def _cache_key(self, path: str, kit: ShownKit) -> tuple[object, ...]:
        return path, kit.request, self.share_options.licence, self.share_options.with_font

    def _job(self, path: str, kit: ShownKit) -> Callable[[], Download]:
        if path == KIT_ZIP:
            return partial(jobs.archive, kit.request)
        options = self.share_options
        with_font = options.with_font and kit.request.settings.font is not None
        return partial(jobs.shared_archive, kit.request, options.licence, with_font)


def _part_of(kit: ShownKit, path: str) -> Download:
    if path not in kit.snapshot.parts:
        raise StammtischError(Message("studio.file_gone"))
    return kit.snapshot.parts[path]
