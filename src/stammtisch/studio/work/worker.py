"""Builds run in a process of their own: booleans hold Python's lock, and may crash or hang."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from stammtisch.base.children import was_killed
from stammtisch.base.errors import StammtischError, describe, is_a_bug
from stammtisch.base.messages import Message

Result = TypeVar("Result")
_PATIENCE_SECONDS = 180


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """Whatever goes wrong becomes an error that the page can show."""
    try:
        yield
    except Exception as error:
        if is_a_bug(error):
            traceback.print_exception(error)
            raise StammtischError(Message("studio.report_bug", bug=describe(error))) from None
        if isinstance(error, StammtischError):
            raise
        raise StammtischError(describe(error)) from None


class Worker:
    """One job at a time, in one process that stays warm, and is replaced if it dies or hangs."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._process: BaseProcess | None = None
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1)

    async def run(self, job: Callable[[], Result]) -> Result:
        """Cancelled before its turn, a job never starts. One that has started keeps its turn to the end."""
        await self._turn.acquire()
        running = asyncio.ensure_future(self._finish(job))
        running.add_done_callback(lambda done: done.cancelled() or done.exception())  # Nobody may be waiting.
        return await asyncio.shield(running)

    async def in_thread(self, job: Callable[[], Result]) -> Result:
        """For what needs no CAD but may take seconds, as tracing a logo does. It waits for no build."""
        with _explained():
            return await asyncio.wrap_future(self._thread.submit(job))

    async def _finish(self, job: Callable[[], Result]) -> Result:
        try:
            with _explained():
                try:
                    return await asyncio.wait_for(self._submit(job), _PATIENCE_SECONDS)
                except (BrokenProcessPool, TimeoutError):
                    is_killed = self._was_killed()
                    self.stop()
                    raise StammtischError(
                        Message("studio.killed" if is_killed else "studio.crashed")
                    ) from None
        finally:
            self._turn.release()

    def _submit(self, job: Callable[[], Result]) -> "asyncio.Future[Result]":
        # A process that died while idle is nobody's failure.
        with contextlib.suppress(BrokenProcessPool):
            if self._pool:
                return asyncio.wrap_future(self._pool.submit(job))
        self.stop()
        # A fork would inherit the locks of the server's threads.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        running = self._pool.submit(job)
        self._process = next(iter(multiprocessing.active_children()), None)
        return asyncio.wrap_future(running)

    def _was_killed(self) -> bool:
        if self._pool is None or self._process is None or not wait([self._process.sentinel], timeout=0):
            return False
        self._pool.shutdown()  # The pool's own thread collects the exit status.
        return was_killed(self._process.exitcode)

    def stop(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
