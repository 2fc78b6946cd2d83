"""Run the jobs that need the CAD kernel, in workers where that pays."""

import gc
import os
from collections.abc import Callable

from stammtisch.cad.kernel import is_loaded, load_kernel
from stammtisch.engine.import_stubs import install_import_stubs
from stammtisch.engine.workers import Job, Result, WorkerPool, usable_cores

_MOST_WORKERS = 8
_LONGEST_JOB_SECONDS = 300
# Workers run at a low priority, because the caller needs a core for checking and drawing.
_NICENESS = 5


def start_cad_job(work: Callable[[], Result]) -> Job[Result]:
    """Give `work` to a worker, unless this process has loaded CadQuery already or has only one core."""
    if CAD_WORKERS.is_running or (usable_cores() > 1 and not is_loaded()):
        return CAD_WORKERS.submit(work)
    return Job(work)


def load_kernel_in_worker() -> None:
    install_import_stubs()
    load_kernel()
    gc.freeze()  # Otherwise every full collection would walk CadQuery's million objects.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


CAD_WORKERS = WorkerPool(_LONGEST_JOB_SECONDS, min(usable_cores(), _MOST_WORKERS), load_kernel_in_worker)
