"""The one place where processes are started: pools of workers for parts, studio jobs and the SVG renderer.

Native code can crash, hang, or hold the GIL for seconds, and only a process can be stopped. loky runs the
pools. Unlike `multiprocessing`, it neither forks a CAD kernel, which hangs, nor runs the user's script again.
"""

import contextlib
import faulthandler
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from pathlib import Path
from typing import Any, Generic, TypeVar

import loky
import psutil

from stammtisch.base.errors import CrashError, HangError, KilledError
from stammtisch.engine.embedding import replace_earlier_import

Result = TypeVar("Result")

# Each worker for parts costs an import of CadQuery and some 400 MB, which a few jobs do not repay.
_JOBS_PER_WORKER = 4
_IDLE_SECONDS = 300
# On Windows, Ctrl-C interrupts only a wait that ends.
_POLL_SECONDS = 0.2
_ENVIRONMENT = {
    # The working directory may be a stranger's kit, so no module may be imported from it.
    "PYTHONSAFEPATH": "1",
    # Idle BLAS threads would spin on the cores that the work needs.
    "OPENBLAS_NUM_THREADS": "1",
    # loky restarts a worker that has grown by so many bytes. Its default is less than a full cache.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
    # loky's tracker removes any semaphore that is left at exit, and would alarm the user with a warning.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}
# Task Manager and taskkill give the status 1, PowerShell's Stop-Process gives -1, and os.kill its signal.
_KILLED_ON_WINDOWS = (1, 0xFFFFFFFF, signal.SIGTERM)
_STATUS_OF_A_TIMEOUT = 1

_pools: list["WorkerPool"] = []
_is_a_worker = False


class Job(Generic[Result]):
    """Work whose result can be waited for. This base class runs it in the caller's process, on demand."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work

    def result(self) -> Result:
        """Return the work's result, or raise its error, whose cause is then the worker's traceback."""
        return self._work()


class WorkerPool:
    """Processes that start when there is work, and end when they are idle or their caller has gone.

    Each runs `prepare` once. A job that takes longer than `seconds` is stopped with a HangError.
    """

    def __init__(
        self, seconds: float, max_workers: int = 1, prepare: Callable[[], None] | None = None
    ) -> None:
        self.seconds, self._max_workers, self._prepare = seconds, max_workers, prepare
        self._executor: _Executor | None = None
        _pools.append(self)

    @property
    def is_running(self) -> bool:
        return self._executor is not None

    def submit(self, work: Callable[[], Result]) -> Job[Result]:
        """Start `work`, which must be picklable. If no process can be started, it runs in the caller's."""
        if not _can_start_processes():
            return Job(work)
        if self._executor and self._executor.is_broken:
            self.stop()
        try:
            with _default_environment(_ENVIRONMENT):
                self._executor = self._executor or _Executor(self._prepare)
                future = self._executor.start(pickle.dumps(work), self.seconds, self._max_workers)
        except BrokenExecutor:  # A worker has ended this very moment.
            self.stop()
            return self.submit(work)
        except (OSError, RuntimeError):  # The system gives no more processes, threads or semaphores.
            self.stop()
            return Job(work)
        return _WorkerJob(work, self, self._executor, future)

    def stop(self) -> None:
        """Kill the workers. An unfinished job that nobody waits for yet starts again when it is asked for."""
        executor, self._executor = self._executor, None
        if executor:
            executor.is_stopped = True
            executor.shutdown(kill_workers=True)


class _Executor(loky.ProcessPoolExecutor):  # type: ignore[misc]
    """A loky pool that grows with its backlog, and can tell how a worker ended."""

    def __init__(self, prepare: Callable[[], None] | None) -> None:
        super().__init__(
            1,
            timeout=_IDLE_SECONDS,
            initializer=_set_up_worker,
            initargs=(os.getpid(), prepare),
            env=_ENVIRONMENT,
        )
        self.is_stopped = False
        self._started: list[Any] = []
        self._futures: list[Future[bytes]] = []

    @property
    def is_broken(self) -> bool:
        return self._flags.broken is not None

    def start(self, work: bytes, seconds: float, max_workers: int) -> Future[bytes]:
        """Submit a pickled job, after starting as many workers as the backlog is worth."""
        useful = math.ceil((len(self._pending_work_items) + 1) / _JOBS_PER_WORKER)
        self._max_workers: int = max(len(self._processes), min(useful, max_workers))
        # loky watches a new worker for crashes only from the next job on, so the workers come first.
        self._ensure_executor_running()
        self._started = list(self._processes.values())
        future: Future[bytes] = self.submit(_run_in_worker, work, seconds)
        self._futures = [future, *(each for each in self._futures if not each.done())]
        return future

    @property
    def lost_jobs(self) -> int:
        """How many jobs failed with the pool when it broke."""
        return sum(isinstance(future.exception(), BrokenExecutor) for future in self._futures)

    def failure(self, is_overdue: bool) -> Exception:
        """Return the error that says why the pool broke. Call it once the pool is shut down."""
        statuses = [process.exitcode for process in self._started]
        if is_overdue and _STATUS_OF_A_TIMEOUT in statuses:
            return HangError("a worker process hung")
        # When one worker ends, loky kills the others.
        crashes = [status for status in statuses if status and not _was_killed(status)]
        return CrashError(crashes[0]) if crashes else KilledError()


class _WorkerJob(Job[Result]):
    def __init__(
        self, work: Callable[[], Result], pool: WorkerPool, executor: _Executor, future: Future[bytes]
    ) -> None:
        super().__init__(work)
        self._pool, self._executor, self._future = pool, executor, future
        self._deadline = time.monotonic() + pool.seconds

    def result(self) -> Result:
        if self._executor.is_stopped and self._future.exception():
            return self._pool.submit(self._work).result()
        while not self._future.done():
            wait([self._future], _POLL_SECONDS)
        try:
            result: Result = pickle.loads(self._future.result())
        except (BrokenExecutor, loky.process_executor.ShutdownExecutorError):
            self._pool.stop()
            error = self._executor.failure(time.monotonic() > self._deadline)
            if isinstance(error, KilledError) or self._executor.lost_jobs <= 1:
                raise error from None
            # Another kit's job may have broken the pool, so this one runs again by itself.
            return self._pool.submit(self._work).result()
        return result


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def stop_workers() -> None:
    for pool in _pools:
        pool.stop()


@contextlib.contextmanager
def stopping_workers_on_ctrl_c() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):  # A host program may catch either, and go on.
        stop_workers()
        raise


def _can_start_processes() -> bool:
    # In a program that has Python built in, the executable is that program.
    is_python = not hasattr(sys, "frozen") and Path(sys.executable or "").name.lower().startswith("python")
    return is_python and not _is_a_worker and not multiprocessing.current_process().daemon


def _was_killed(status: int) -> bool:
    """Say whether an exit status shows that a process was ended from outside, and did not crash."""
    if sys.platform == "win32":
        return status in _KILLED_ON_WINDOWS
    return status in (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGHUP)


@contextlib.contextmanager
def _default_environment(variables: dict[str, str]) -> Iterator[None]:
    """Set any missing environment variables for a while, for the tracker processes that loky starts."""
    added = {name: value for name, value in variables.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _set_up_worker(caller: int, prepare: Callable[[], None] | None) -> None:
    global _is_a_worker
    _is_a_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the caller, who stops its workers.
    silence = os.open(os.devnull, os.O_WRONLY)  # The CAD kernel prints.
    for stream in (1, 2):
        os.dup2(silence, stream)
    # Windows cannot delete a folder that is the working directory of a process.
    sys.path[:] = [str(Path(each).absolute()) for each in sys.path]
    os.chdir(Path(__file__).anchor)
    threading.Thread(target=_exit_with_caller, args=(caller,), daemon=True).start()
    if prepare:
        with contextlib.suppress(Exception):  # The first job then fails likewise, and can report it.
            prepare()


def _exit_with_caller(caller: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(caller)
        # On POSIX, a caller that was killed stays a zombie until its own parent waits for it.
        while process.is_running() and not (psutil.POSIX and process.status() == psutil.STATUS_ZOMBIE):
            time.sleep(_POLL_SECONDS)
    os._exit(0)


def _run_in_worker(work: bytes, seconds: float) -> bytes:
    """Run a pickled job and pickle its result, here and not in loky, whose pool breaks if either fails."""
    # This timer does not need the GIL, which native code that hangs would never release.
    faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    try:
        return pickle.dumps(pickle.loads(work)())
    except Exception as error:
        if type(error).__module__.partition(".")[0] in ("builtins", "stammtisch"):
            raise
        # To unpickle a library's error, the caller would have to load that library.
        raise RuntimeError(f"{type(error).__name__}: {error}") from error
    finally:
        faulthandler.cancel_dump_traceback_later()


def _forget_workers() -> None:
    """Drop every pool's workers in a forked child, because they still belong to the parent."""
    for pool in _pools:
        pool._executor = None


replace_earlier_import(stop_workers)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_workers)
