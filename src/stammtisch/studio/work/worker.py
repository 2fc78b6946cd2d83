"""Run the studio's builds in a worker process, so that the server stays responsive and survives a crash."""

import asyncio
import contextlib
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from stammtisch.base.errors import CrashError, HangError, KilledError, StammtischError, describe, is_bug
from stammtisch.base.messages import Message
from stammtisch.cad.jobs import load_kernel_in_worker
from stammtisch.engine.workers import Result, WorkerPool, stop_workers

_TIMEOUT_SECONDS = 180


@contextlib.contextmanager
def _errors_for_the_page() -> Iterator[None]:
    """Turn any exception into a StammtischError that the page can show, and print a bug's traceback."""
    try:
        yield
    except Exception as error:
        if is_bug(error):
            traceback.print_exception(error)
            raise StammtischError(Message("studio.report_bug", bug=describe(error))) from None
        if isinstance(error, StammtischError):
            raise
        raise StammtischError(describe(error)) from None


class Worker:
    """Runs the jobs of all tabs, one at a time, in one process that keeps its cache between them."""

    def __init__(self) -> None:
        self._pool = WorkerPool(_TIMEOUT_SECONDS, prepare=load_kernel_in_worker)
        self._waiter, self._thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    async def run(self, job: Callable[[], Result]) -> Result:
        """Run a job in the process. If it is cancelled before its turn, it never starts."""
        with _errors_for_the_page():
            try:
                return await asyncio.wrap_future(self._waiter.submit(self._run_in_process, job))
            except KilledError:
                raise StammtischError(Message("studio.killed")) from None
            except (CrashError, HangError):
                raise StammtischError(Message("studio.crashed")) from None

    async def in_thread(self, job: Callable[[], Result]) -> Result:
        """Run a slow job that needs no CAD, such as tracing a logo, in a thread that waits for no build."""
        with _errors_for_the_page():
            return await asyncio.wrap_future(self._thread.submit(job))

    def _run_in_process(self, job: Callable[[], Result]) -> Result:
        return self._pool.submit(job).result()

    def stop(self) -> None:
        self._waiter.shutdown(wait=False, cancel_futures=True)
        stop_workers()
