"""Every file that a tab hands out. Each is of the settings that the form shows when it leaves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from stammtisch.base.errors import StammtischError
from stammtisch.base.messages import Message
from stammtisch.studio.state.builder import Builder, ShownKit
from stammtisch.studio.work import jobs
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

KIT_ZIP, SHARED_ZIP = "kit.zip", "share.zip"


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
