"""Keep a tab's kit up to date with its form, and hand out files only of what the form shows."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from stammtisch.artwork.logo.source import Logo
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.messages import Message
from stammtisch.pipeline.request import Request
from stammtisch.settings.common import GameSettings
from stammtisch.settings.inscriptions import logo_of
from stammtisch.studio.state.design import Entries
from stammtisch.studio.work import jobs
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.readings import reading_pictures
from stammtisch.studio.work.worker import Worker

KIT_ZIP, SHARED_ZIP = "kit.zip", "share.zip"


@dataclass(frozen=True, eq=False)
class ShownKit:
    request: Request
    snapshot: jobs.Snapshot


@dataclass(frozen=True)
class Validation:
    """The result of validating the form. In `settings`, a default stands in for each invalid value."""

    game: str
    settings: GameSettings
    request: Request | None = None
    problems: tuple[Problem, ...] = ()

    @cached_property
    def in_effect(self) -> Mapping[str, object]:
        return dict(self.settings) | (self.settings.automatic_settings() if self.request else {})


class Builder:
    """Validates the form and builds its kit in the background.

    `shown` is the last kit that was built. `readings` has a picture for each reading of the form's logo.
    """

    def __init__(self, worker: Worker, on_change: Callable[[], None]) -> None:
        self.validation: Validation | None = None
        self.shown: ShownKit | None = None
        self.error: StammtischError | None = None
        self.readings: Mapping[str, str] = {}
        self._logo: Logo | None = None
        self.is_busy = self.is_validating = False
        self._worker, self._on_change = worker, on_change
        self._task: asyncio.Task[None] | None = None

    @property
    def current(self) -> ShownKit | None:
        """The kit that is shown, if it matches the form at this moment."""
        wanted = self.validation and self.validation.request
        is_settled = not (self.is_busy or self.error)
        return self.shown if is_settled and self.shown and self.shown.request == wanted else None

    def shown_request(self, game: str) -> Request | None:
        """Return the request of the kit that is shown, if that is of this game."""
        return self.shown.request if self.shown and self.shown.request.game.name == game else None

    def rebuild(self, entries: Entries, pause: float) -> None:
        """Start to validate and build these entries after a pause, and cancel the work on earlier ones."""
        self.stop()
        self.is_busy = self.is_validating = True
        self.error = None
        self._task = asyncio.create_task(self._validate_and_build(entries, pause))
        self._on_change()

    async def settled(self) -> ShownKit | None:
        """Wait until the form's last change is validated and built, and return the current kit."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])
        return self.current

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _validate_and_build(self, entries: Entries, pause: float) -> None:
        await asyncio.sleep(pause)
        try:
            self.validation = await self._worker.in_thread(partial(_validate, entries))
            self.is_validating = False
            self._on_change()
            await asyncio.gather(self._build(entries, self.validation), self._read(self.validation.settings))
        except StammtischError as error:
            self.error = error
        self.is_busy = self.is_validating = False
        self._on_change()

    async def _build(self, entries: Entries, validation: Validation) -> None:
        request = validation.request or await self._fallback_request(entries, validation)
        if request and not (self.shown and self.shown.request == request):
            self.shown = ShownKit(request, await self._worker.run(partial(jobs.snapshot, request)))

    async def _read(self, settings: GameSettings) -> None:
        """Draw the readings of the logo, unless they are those of the last validation."""
        logo = logo_of(settings.changed(logo_ink="auto"))
        if logo != self._logo:
            self._logo, self.readings = None, {}
            if logo:
                self.readings = await self._worker.in_thread(partial(reading_pictures, logo))
            self._logo = logo
            self._on_change()

    async def _fallback_request(self, entries: Entries, validation: Validation) -> Request | None:
        """Return a request without the invalid entries, if no kit of this game is shown yet."""
        if self.shown_request(entries.game):
            return None
        blamed = {name for each in validation.problems for name in (*each.depends_on, field_of(each))}
        return (await self._worker.in_thread(partial(_validate, entries.without(blamed)))).request


def _validate(entries: Entries) -> Validation:
    try:
        request = entries.request()
    except InputError as error:
        return Validation(entries.game, entries.resolution().settings, problems=error.problems)
    return Validation(entries.game, request.settings, request)


def field_of(problem: Problem) -> str:
    """Return the field in which a problem is corrected. One in a profile or recipe belongs to the printer."""
    return "printer" if problem.source else problem.key


@dataclass
class ShareOptions:
    licence: str | None = None
    with_font: bool = False


class Downloads:
    """Provides the files of a tab's current kit, and caches the last ZIP."""

    def __init__(self, builder: Builder, worker: Worker) -> None:
        self.share_options = ShareOptions()
        self._builder, self._worker = builder, worker
        self._packed: tuple[object, Download] | None = None

    async def fetch(self, path: str) -> Download:
        """Return a file once it is built, or raise StammtischError. Start again if the form changes."""
        while True:
            kit = await self._builder.settled()
            if kit is None:
                raise StammtischError(Message("studio.nothing_to_download"))
            if not kit.snapshot.manifest.passed:
                raise StammtischError(Message("studio.failed_no_download"))
            if path not in (KIT_ZIP, SHARED_ZIP):
                if path not in kit.snapshot.parts:
                    raise StammtischError(Message("studio.file_gone"))
                return kit.snapshot.parts[path]
            key = path, kit.request, self.share_options.licence, self.share_options.with_font
            if self._packed and self._packed[0] == key:
                return self._packed[1]
            self._packed = key, await self._worker.run(self._packing_job(path, kit))

    def _packing_job(self, path: str, kit: ShownKit) -> Callable[[], Download]:
        if path == KIT_ZIP:
            return partial(jobs.archive, kit.request)
        options = self.share_options
        with_font = options.with_font and kit.request.settings.font is not None
        return partial(jobs.shared_archive, kit.request, options.licence, with_font)
