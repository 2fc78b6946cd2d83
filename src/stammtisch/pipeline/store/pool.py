"""Jobs that need the CAD kernel, shared out over the cores.

Helpers load CadQuery while the caller goes on with other work. The caller takes jobs too if it has CadQuery
already, or has no helper. It also repeats any job that fails in a helper, so an error has its true traceback.
"""

import atexit
import contextlib
import math
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from stammtisch.base.children import can_start_python
from stammtisch.base.host import take_over
from stammtisch.cad.kernel import is_loaded
from stammtisch.pipeline.store.helper import Helper, HelperEndedError

Result = TypeVar("Result")

# Each helper costs an import of CadQuery and some 450 MB, which a few jobs do not repay.
_JOBS_PER_PROCESS = 4
_MOST_PROCESSES = 8
_IDLE_SECONDS = 300
# On Windows, only a wait that ends can be interrupted.
_WAKE_SECONDS = 0.2


@dataclass(eq=False)
class Job(Generic[Result]):
    """`outcome` is set when it is over, and gives its result or raises its error."""

    work: Callable[[], Result]
    dispatcher: object
    outcome: Callable[[], Result] | None = None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class HelperPool:
    """Lives as long as the program. After a stop, or in a fork, the next job gets a new dispatcher."""

    def __init__(self) -> None:
        self._dispatcher: _Dispatcher | None = None
        atexit.register(self.stop)
        take_over(self.stop)

    def submit(self, work: Callable[[], Result], urgent: bool = False) -> Job[Result]:
        """`work` must be a module's function with plain arguments, which another process can run."""
        dispatcher = self._current_dispatcher()
        job = Job(work, dispatcher)
        dispatcher.add(job, urgent)
        return job

    def offer(self, work: Callable[[], Result], here: Callable[[], Result]) -> Callable[[], Result]:
        """Give `work` to a helper that is idle, and a function that waits for it. If none is, give `here`."""
        dispatcher = self._current_dispatcher()
        job = Job(work, dispatcher)
        return partial(dispatcher.wait_for, job) if dispatcher.add_if_idle(job) else here

    def warm_up(self) -> None:
        """Have a helper load the kernel, while the caller still works out what to make."""
        if not is_loaded():
            self.submit(is_loaded)

    def owns(self, job: Job[Result]) -> bool:
        return job.dispatcher is self._current_dispatcher()

    def wait_for(self, job: Job[Result]) -> Result:
        return self._current_dispatcher().wait_for(job)

    def stop(self) -> None:
        """End every helper, and drop the jobs that are left."""
        dispatcher, self._dispatcher = self._dispatcher, None
        if dispatcher and dispatcher.process_id == os.getpid():
            dispatcher.end()

    @contextlib.contextmanager
    def stopped_by_ctrl_c(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            raise
        except BaseException:  # SystemExit too, which a host may catch.
            self.stop()
            raise

    def _current_dispatcher(self) -> "_Dispatcher":
        if self._dispatcher is None or self._dispatcher.process_id != os.getpid():
            self._dispatcher = _Dispatcher()
        return self._dispatcher


class _Dispatcher:
    """A queue of jobs, and a thread for each helper that feeds it from there."""

    def __init__(self) -> None:
        self.process_id = os.getpid()
        self._changed = threading.Condition()
        self._queue: deque[Job[Any]] = deque()
        self._helpers: dict[Helper, threading.Thread] = {}
        self._helpers_at_rest: set[Helper] = set()
        self._can_start = usable_cores() > 1 and can_start_python()
        self._is_over = False

    def add(self, job: Job[Any], urgent: bool) -> None:
        with self._changed:
            self._queue.insert(0 if urgent else len(self._queue), job)
            self._start_helpers()
            self._changed.notify_all()

    def add_if_idle(self, job: Job[Any]) -> bool:
        with self._changed:
            is_idle = len(self._helpers_at_rest) > len(self._queue)
            if is_idle:
                self.add(job, urgent=True)
            return is_idle

    def wait_for(self, job: Job[Result]) -> Result:
        while job.outcome is None:
            taken = self._take_for_the_caller(job)
            if taken is job:
                return job.work()
            if taken:
                taken.outcome = _outcome_here(taken.work)
        return job.outcome()

    def end(self) -> None:
        with self._changed:
            self._is_over = True
            helpers = dict(self._helpers)
            self._changed.notify_all()
        for helper in helpers:
            helper.kill()
        for thread in helpers.values():
            thread.join()

    def _caller_works(self) -> bool:
        return is_loaded() or not (self._can_start or self._helpers)

    def _start_helpers(self) -> None:
        useful = math.ceil(len(self._queue) / _JOBS_PER_PROCESS)
        wanted = min(useful, usable_cores(), _MOST_PROCESSES)
        while self._can_start and len(self._helpers) + self._caller_works() < wanted:
            try:
                self._start_helper()
            except (OSError, RuntimeError):  # The system gives no more processes, or no more threads.
                self._can_start = False

    def _start_helper(self) -> None:
        with contextlib.ExitStack() as undo:
            helper = Helper()
            undo.callback(helper.close)
            feeder = threading.Thread(target=self._feed, args=(helper,), daemon=True)
            feeder.start()
            self._helpers[helper] = feeder
            undo.pop_all()

    def _take_for_the_caller(self, awaited: Job[Any]) -> Job[Any] | None:
        """The awaited job or another. None, after a while in which there was nothing to do."""
        with self._changed:
            self._start_helpers()
            if awaited.outcome:
                return None
            if self._queue and self._caller_works():
                job = awaited if awaited in self._queue else self._queue[0]
                self._queue.remove(job)
                return job
            self._changed.wait(_WAKE_SECONDS)
            return None

    def _feed(self, helper: Helper) -> None:
        try:
            if not helper.gets_ready():
                self._can_start = False
                return
            while job := self._take_for(helper):
                # The kernel's own threads repay their cost only on cores that would be idle.
                threads = max(1, usable_cores() // (len(self._helpers) + self._caller_works()))
                job.outcome = _outcome_in(helper, job.work, threads)
        finally:
            helper.close()
            with self._changed:
                self._helpers.pop(helper, None)
                self._changed.notify_all()

    def _take_for(self, helper: Helper) -> Job[Any] | None:
        """None, if the helper is no longer needed."""
        with self._changed:
            self._helpers_at_rest.add(helper)
            self._changed.notify_all()  # Of its last job. So whoever waits for that finds the helper free.
            self._changed.wait_for(lambda: self._queue or self._is_over, _IDLE_SECONDS)
            self._helpers_at_rest.remove(helper)
            return self._queue.popleft() if self._queue and not self._is_over and helper.is_alive() else None


def _outcome_here(work: Callable[[], Result]) -> Callable[[], Result]:
    try:
        return partial(_itself, work())
    except Exception:
        return work  # It fails again for whoever waits for it.


def _outcome_in(helper: Helper, work: Callable[[], Result], threads: int) -> Callable[[], Result]:
    try:
        result = helper.run(pickle.dumps(work), threads)
    except HelperEndedError as ended:
        helper.kill()
        return partial(_raise, ended.cause)
    except Exception:
        return work  # It cannot be pickled.
    return work if result is None else partial(pickle.loads, result)


def _itself(result: Result) -> Result:
    return result


def _raise(error: Exception) -> Any:
    raise error


POOL = HelperPool()
