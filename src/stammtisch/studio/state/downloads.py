"""Hand out a tab's files, and only those of the kit that its form shows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stammtisch.base.errors import StammtischError
from stammtisch.base.files import Attachment
from stammtisch.base.messages import Message
from stammtisch.pipeline.request import Request
from stammtisch.studio.state.builder import Builder
from stammtisch.studio.work import jobs
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

KIT_ZIP, SHARED_ZIP = "kit.zip", "share.zip"


class _Order(NamedTuple):
    """All that decides the contents of a ZIP."""

    path: str
    request: Request
    licence: str | None = None
    with_font: bool = False

    @property
    def job(self) -> Callable[[], Download]:
        if self.path == KIT_ZIP:
            return partial(jobs.archive, self.request)
        return partial(jobs.shared_archive, self.request, self.licence, self.with_font)


class Downloads:
    """Provides the files of a tab's current kit, and caches the last ZIP.

    `licence` is that of a shared kit. `publishable_font` is the one font that the user has agreed to share.
    """

    def __init__(self, builder: Builder, worker: Worker) -> None:
        self.licence: str | None = None
        self.publishable_font: Attachment | None = None
        self._builder, self._worker = builder, worker
        self._packed: tuple[_Order, Download] | None = None

    def packed(self, path: str) -> Download | None:
        """Return a ZIP if it has been made of what the page shows now."""
        kit = self._builder.current
        return (
            self._packed[1]
            if kit and self._packed and self._packed[0] == self._order(path, kit.request)
            else None
        )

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
            if download := self.packed(path):
                return download
            order = self._order(path, kit.request)
            self._packed = order, await self._worker.run(order.job)

    def close(self) -> None:
        self._packed = None

    def _order(self, path: str, request: Request) -> _Order:
        if path == KIT_ZIP:
            return _Order(path, request)
        font = request.settings.font
        return _Order(path, request, self.licence, font is not None and font == self.publishable_font)
