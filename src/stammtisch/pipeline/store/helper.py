"""A process that has the CAD kernel and does one job at a time. Both ends of its pipes are here.

multiprocessing would not do: a forked kernel hangs, and a spawned process runs the user's script again.
"""

import contextlib
import faulthandler
import gc
import os
import pickle
import subprocess
import sys
import time
from typing import IO

from stammtisch.base.children import start_python, was_killed
from stammtisch.base.errors import GeometryError, KilledError, StammtischError
from stammtisch.base.own_process import keep_freed_memory
from stammtisch.cad.kernel import limit_threads, load_kernel
from stammtisch.pipeline.store.stand_ins import leave_out_unused_libraries

_LONGEST_JOB_SECONDS = 300
# Checks and pictures are left to the caller alone, so they must not wait for a core.
_BEHIND_THE_CALLER = 5
_SECONDS_TO_EXIT = 5
_READY = b"ready\n"


class HelperEndedError(Exception):
    """The process has ended during a job. Its `cause` is the error to report."""

    def __init__(self, cause: StammtischError) -> None:
        self.cause = cause


class Helper:
    def __init__(self) -> None:
        self._process = start_python(serve)
        assert self._process.stdin
        assert self._process.stdout
        self._jobs, self._results = self._process.stdin, self._process.stdout

    def gets_ready(self) -> bool:
        """Wait until it has loaded the kernel, or has failed to."""
        return any(line.endswith(_READY) for line in self._results)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: bytes, threads: int) -> bytes | None:
        """A pickled function's pickled result. None, if it raised an exception."""
        started = time.monotonic()
        try:
            _send((job, threads), self._jobs)
            result: bytes | None = pickle.load(self._results)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise HelperEndedError(self._why_it_ended(time.monotonic() - started)) from None
        return result

    def _why_it_ended(self, seconds: float) -> StammtischError:
        if seconds >= _LONGEST_JOB_SECONDS:
            return GeometryError("the process of the CAD kernel hung")
        with contextlib.suppress(subprocess.TimeoutExpired):
            if was_killed(self._process.wait(_SECONDS_TO_EXIT)):
                return KilledError()
        return GeometryError("the process of the CAD kernel crashed")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self._jobs, self._results):
            with contextlib.suppress(OSError):
                pipe.close()


def _send(data: object, pipe: IO[bytes]) -> None:
    pickle.dump(data, pipe)
    pipe.flush()


def serve() -> None:
    """The helper's own life. It ends with its pipes, so also when the caller is killed."""
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The kernel prints.
    leave_out_unused_libraries()
    keep_freed_memory()
    gc.disable()
    load_kernel()
    gc.freeze()
    if hasattr(os, "nice"):
        os.nice(_BEHIND_THE_CALLER)
    results.write(_READY)
    results.flush()
    while True:
        job, threads = pickle.load(sys.stdin.buffer)
        limit_threads(threads)
        # A kernel that hangs holds Python's lock, and would never see that its caller has gone.
        faulthandler.dump_traceback_later(_LONGEST_JOB_SECONDS, exit=True)
        try:
            result = pickle.dumps(pickle.loads(job)())
        except Exception:
            result = None
        faulthandler.cancel_dump_traceback_later()
        _send(result, results)
        gc.collect()  # CadQuery leaves reference cycles that hold whole solids.
