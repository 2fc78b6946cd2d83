"""Keep a tab's kit up to date with its form."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from stammtisch.artwork.logo.source import Logo
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.pipeline.request import Request
from stammtisch.settings.common import GameSettings
from stammtisch.settings.inscriptions import logo_of
from stammtisch.studio.state.design import Design, field_of
from stammtisch.studio.state.latest import LatestTask
from stammtisch.studio.work import jobs
from stammtisch.studio.work.readings import reading_pictures
from stammtisch.studio.work.worker import Worker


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
        self._task = LatestTask()

    @property
    def current(self) -> ShownKit | None:
        """The kit that is shown, if it matches the form at this moment."""
        wanted = self.validation and self.validation.request
        is_settled = not (self.is_busy or self.error)
        return self.shown if is_settled and self.shown and self.shown.request == wanted else None

    def shown_of(self, game: str) -> ShownKit | None:
        """Return the kit that is shown, if it is of this game."""
        return self.shown if self.shown and self.shown.request.game.name == game else None

    def rebuild(self, form: Design, pause: float) -> None:
        """Start to validate and build the form after a pause, and cancel the work on an earlier one."""
        self.is_busy = self.is_validating = True
        self.error = None
        self._task.restart(partial(self._validate_and_build, form), pause)
        self._on_change()

    async def settled(self) -> ShownKit | None:
        """Wait until the form's last change is validated and built, and return the current kit."""
        await self._task.settled()
        return self.current

    def close(self) -> None:
        self._task.stop()
        self.shown = None

    async def _validate_and_build(self, form: Design) -> None:
        try:
            self.validation = await self._worker.in_thread(partial(_validate, form))
            self.is_validating = False
            self._on_change()
            await asyncio.gather(self._build(form, self.validation), self._read(self.validation.settings))
        except StammtischError as error:
            self.error = error
        self.is_busy = self.is_validating = False
        self._on_change()

    async def _build(self, form: Design, validation: Validation) -> None:
        request = validation.request or await self._fallback_request(form, validation)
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

    async def _fallback_request(self, form: Design, validation: Validation) -> Request | None:
        """Return a request without the invalid values, if no kit of this game is shown yet."""
        if self.shown_of(form.game):
            return None
        blamed = {name for each in validation.problems for name in (*each.depends_on, field_of(each))}
        return (await self._worker.in_thread(partial(_validate, form.without(blamed)))).request


def _validate(form: Design) -> Validation:
    try:
        request = form.request()
    except InputError as error:
        return Validation(form.game, form.resolution().settings, problems=error.problems)
    return Validation(form.game, request.settings, request)
