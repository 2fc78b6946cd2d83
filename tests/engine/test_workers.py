"""Jobs in worker processes: their errors, and what is said when a worker crashes, hangs or is killed."""

import json
import os
import signal
import subprocess
import sys
import time
import traceback
from functools import partial

import pytest

from logos import f_on, file_of
from stammtisch.base.errors import CrashError, HangError, KilledError, is_bug
from stammtisch.base.names import read_count
from stammtisch.engine.workers import WorkerPool
from support import not_on_windows, run_here


@pytest.fixture
def pool():
    pool = WorkerPool(seconds=60)
    yield pool
    pool.stop()


def test_an_error_arrives_with_the_workers_traceback(pool):
    with pytest.raises(ValueError, match="whole number") as caught:
        pool.submit(partial(read_count, "many")).result()
    assert "in read_count" in "".join(traceback.format_exception(caught.value))
    assert pool.submit(os.getpid).result() != os.getpid()


@not_on_windows
@pytest.mark.parametrize(("number", "error"), [(signal.SIGABRT, CrashError), (signal.SIGTERM, KilledError)])
def test_a_crash_is_a_bug_and_a_kill_is_not_and_the_next_job_runs(pool, number, error):
    with pytest.raises(error) as caught:
        pool.submit(partial(signal.raise_signal, number)).result()
    assert is_bug(caught.value) == (error is CrashError)
    assert pool.submit(partial(divmod, 7, 2)).result() == (3, 1)


@not_on_windows
def test_a_crash_is_blamed_on_the_job_that_crashed(pool):
    crashing, harmless = pool.submit(os.abort), pool.submit(partial(divmod, 7, 2))
    assert harmless.result() == (3, 1)
    with pytest.raises(CrashError):
        crashing.result()


def test_a_librarys_error_arrives_under_its_name(pool):
    with pytest.raises(RuntimeError, match="JSONDecodeError: Expecting value"):
        pool.submit(partial(json.loads, "")).result()


def test_a_job_that_hangs_is_stopped(pool):
    pool.seconds = 0.2
    with pytest.raises(HangError):
        pool.submit(partial(time.sleep, 600)).result()


def test_a_job_that_a_stop_dropped_is_started_again(pool):
    pool.submit(partial(time.sleep, 600))
    waiting = pool.submit(partial(divmod, 7, 2))
    pool.stop()
    assert waiting.result() == (3, 1)


def test_no_module_is_imported_from_the_working_directory(tmp_path):
    """The guide has users build inside a kit's folder, which may have come from a stranger."""
    for module in ("loky", "multiprocessing", "signal"):
        (tmp_path / f"{module}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    script = (
        "import os; from stammtisch.engine.workers import WorkerPool\n"
        "assert WorkerPool(60).submit(os.getpid).result() != os.getpid()"
    )
    subprocess.run([sys.executable, "-P", "-c", script], cwd=tmp_path, check=True)
    assert not (tmp_path / "ran").exists()


@not_on_windows
@pytest.mark.parametrize(
    ("number", "status", "said"),
    [(signal.SIGABRT, 2, "made the renderer crash"), (signal.SIGTERM, 1, "was ended from outside")],
)
def test_the_svg_renderer_ends(tmp_path, monkeypatch, number, status, said):
    monkeypatch.setattr(
        "stammtisch.artwork.logo.picture.partial", lambda *_: partial(signal.raise_signal, number)
    )
    logo = file_of(tmp_path, f_on("white", f"#0a0b{number:02x}"))
    result = run_here("build", "five-dice", "--logo", logo, cwd=tmp_path)
    assert (result.returncode, said in result.stderr) == (status, True), result.stderr
    assert "seconds" not in result.stderr
    assert "bug" not in result.stderr


@not_on_windows
def test_workers_end_with_a_killed_caller_that_nobody_has_waited_for():
    """Whoever reads a command's output to its end would otherwise wait until the workers are idle."""
    script = (
        "import os\nfrom stammtisch.engine.workers import WorkerPool\n"
        "print(WorkerPool(60).submit(os.getpid).result() != os.getpid(), flush=True)\nos.kill(os.getpid(), 9)"
    )
    caller = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (caller.returncode, caller.stdout) == (-signal.SIGKILL, "True\n")


def test_a_caller_that_ends_abruptly_leaves_no_warning(monkeypatch):
    monkeypatch.delenv("PYTHONWARNINGS", raising=False)
    script = "import os; from stammtisch.engine.workers import WorkerPool; "
    script += "WorkerPool(60).submit(os.getpid).result(); os._exit(0)"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
