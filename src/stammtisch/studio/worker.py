"""Builds run in a process of their own: the CAD kernel holds Python's lock, and may crash."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from stammtisch.core.errors import GeometryError, StammtischError

Result = TypeVar("Result")
_PATIENCE_SECONDS = 180


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class Worker:
    """One job at a time, in one process that stays warm, and is replaced if it dies or hangs."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], Result]) -> Result:
        async with self._turn:
            try:
                return await asyncio.wait_for(self._submit(job), _PATIENCE_SECONDS)
            except (BrokenProcessPool, TimeoutError):
                self.stop()
                raise GeometryError("The build crashed. Change a setting to try again.") from None
            except StammtischError:
                raise
            except Exception as error:
                raise GeometryError(
                    f"The build crashed with {error!r}. Change a setting to try again."
                ) from None

    def _submit(self, job: Callable[[], Result]) -> "asyncio.Future[Result]":
        # A process that died while idle is nobody's failure.
        with contextlib.suppress(BrokenProcessPool):
            if self._pool:
                return asyncio.wrap_future(self._pool.submit(job))
        self.stop()
        # A forked CAD kernel hangs.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        return asyncio.wrap_future(self._pool.submit(job))

    def stop(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
