"""Background work of which only the latest matters."""

import asyncio
from collections.abc import Awaitable, Callable


class LatestTask:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    def restart(self, work: Callable[[], Awaitable[None]], pause: float) -> None:
        """Cancel the earlier work, and start this one after a pause in which it may be replaced too."""

        async def run() -> None:
            await asyncio.sleep(pause)
            await work()

        self.stop()
        self._task = asyncio.create_task(run())

    async def settled(self) -> None:
        """Wait until the latest work is done, even if it is restarted meanwhile."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
