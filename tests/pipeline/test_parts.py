"""Parts are made once, in workers, and a tuned one is meshed only where it has changed."""

import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
import weakref
from pathlib import Path

import pytest
import trimesh
from pyparsing import ParserElement
from scipy.spatial import KDTree

from stammtisch.cad import meshing
from stammtisch.cad.parts import make_part
from stammtisch.engine.cache import CACHE, MEGABYTE
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import make_mesh
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for
from support import CREST, EVERY_FORMAT, PROJECT, children_of, command, contents, differences, long, output_of

with_workers = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="needs two cores, and /proc to find workers",
)

PRELUDE = f"""
import os, signal, sys, threading, time
sys.path.append({str(PROJECT / "tests")!r})
from support import workers_of
import stammtisch
print("started")
"""

BUILD = """
os.sched_setaffinity(0, list(os.sched_getaffinity(0))[: int(sys.argv[1])])
stammtisch.build(sys.argv[2]).write(".")
print(len(workers_of(os.getpid())), "workers;", "CadQuery here:", "cadquery" in sys.modules)
"""

MISHAPS = """
from functools import partial
from stammtisch.cad.jobs import CAD_WORKERS

def when_a_worker_runs(then):
    def watch():
        while not workers_of(os.getpid()):
            time.sleep(0.01)
        time.sleep(0.5)
        then()
    threading.Thread(target=watch).start()

def build(clearance):
    return stammtisch.build("schocken", discs=1, marked=0, clearance=clearance).passed

signal.signal(signal.SIGINT, signal.default_int_handler)
when_a_worker_runs(partial(os.kill, os.getpid(), signal.SIGINT))
try:
    build(0.3)
except KeyboardInterrupt:
    print("after Ctrl-C:", workers_of(os.getpid()), build(0.3))

try:
    CAD_WORKERS.submit(os.abort).result()
except stammtisch.StammtischError as error:
    print(error)
print("after a crash:", build(0.2))

try:
    CAD_WORKERS.submit(partial(divmod, 1, 0)).result()
except ZeroDivisionError:
    print("a bug is itself", flush=True)

if os.fork() == 0:
    print("in a fork:", CAD_WORKERS.submit(os.getppid).result() == os.getpid(), flush=True)
    CAD_WORKERS.stop()
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(10)  # The queue's thread holds semaphores, which os._exit would leak.
    os._exit(0)
os.wait()
print("after the fork:", len(workers_of(os.getpid())), build(0.25))
"""


@pytest.mark.long
@with_workers
@pytest.mark.parametrize(
    ("cores", "said"), [(1, "0 workers; CadQuery here: True"), (2, "2 workers; CadQuery here: False")]
)
def test_a_script_without_a_guard_gives_the_same_bytes_on_one_core_and_on_two(shipped, tmp_path, cores, said):
    built = shipped("covered", *EVERY_FORMAT).folder
    recipe = shutil.copy(built / "recipe.toml", tmp_path / "covered.toml")
    assert output_of(PRELUDE + BUILD, tmp_path, str(cores), recipe) == ["started", said]
    assert differences(contents(built), contents(tmp_path / "covered")) == []


@with_workers
@pytest.mark.long
def test_a_script_goes_on_after_ctrl_c_a_crash_a_bug_and_a_fork(tmp_path):
    assert output_of(PRELUDE + MISHAPS, tmp_path) == [
        "started",
        "after Ctrl-C: [] True",
        "a worker process crashed with status -6",
        "after a crash: True",
        "a bug is itself",
        "in a fork: True",
        "after the fork: 1 True",
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.long
@with_workers
@pytest.mark.parametrize(("how", "status", "patience"), [("SIGINT", 130, 5), ("SIGKILL", -9, 60)])
def test_the_command_leaves_no_process_behind(tmp_path, how, status, patience):
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen(command("build", prelude=prelude), cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.readline()  # The first kit is made, and the workers are busy with the next.
        workers = children_of(process.pid)
        process.send_signal(getattr(signal, how))
    assert (process.returncode, len(workers) > 1) == (status, True)
    deadline = time.monotonic() + patience
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_new_clearance_makes_the_lid_alone_again():
    first, second = (make(request_for("schocken", {"clearance": each})).parts for each in (0.31, 0.32))
    assert [name for name in first if first[name] is not second[name]] == ["lid"]


@pytest.mark.parametrize(
    ("game", "name", "settings"),
    [
        ("schocken", "lid", {"label": "Uwe", "inlay": True}),
        long("five-dice", "lid", {"logo": CREST}),
        long("schocken", "lid", {"style": "cup", "label": "Uwe"}),
    ],
)
def test_a_tuned_part_meshes_few_faces_and_has_the_bytes_of_one_made_anew(monkeypatch, game, name, settings):
    def made(clearance):
        parts = request_for(game, settings | {"clearance": clearance}).plan.parts
        return make_part(name, next(part.spec for part in parts if part.name == name), True)

    def stl_files(part):
        return [stl_bytes(make_mesh(*arrays)) for arrays in part.meshes]

    counts, mesh_these = [], meshing._meshed
    monkeypatch.setattr(meshing, "_meshed", lambda faces: counts.append(len(faces)) or mesh_these(faces))
    CACHE.clear()
    anew = made(0.27)
    CACHE.clear()
    made(0.41)
    counts.clear()
    tuned = made(0.27)
    assert stl_files(tuned) == stl_files(anew)
    # The thread alone has over forty faces, and most of those repeat.
    assert sum(counts) < 25
    assert pickle.loads(tuned.pickled_solid).isValid()


@pytest.mark.long
def test_a_crest_is_traced_once(monkeypatch):
    def lid_of(clearance):
        return request_for("five-dice", {"logo": CREST, "clearance": clearance}).plan.parts[1]

    first = lid_of(0.31).inscription.printed_logo
    monkeypatch.setattr("stammtisch.artwork.logo.motif._opened", None)
    assert lid_of(0.32).inscription.printed_logo is first


def test_a_thread_meshed_from_one_half_turn_is_as_true_as_one_meshed_whole():
    lid = next(part for part in request_for("schocken", {}).plan.parts if part.name == "lid")
    stored = make_part("lid", lid.spec, False)
    repeated, whole = (
        make_mesh(*stored.meshes[0]),
        make_mesh(*meshing.mesh_of(pickle.loads(stored.pickled_solid))),
    )
    assert KDTree(whole.vertices).query(repeated.vertices)[0].max() < 1e-3
    assert repeated.volume == pytest.approx(whole.volume, abs=0.05)


@pytest.mark.long
@with_workers
def test_a_job_that_needs_a_library_which_workers_leave_out_says_so(tmp_path):
    script = """
from functools import partial
from stammtisch.cad.jobs import start_cad_job
try:
    start_cad_job(partial(eval, "__import__('ezdxf').new()")).result()
except NotImplementedError as error:
    print(error)
"""
    assert output_of(PRELUDE + script, tmp_path)[1].startswith("new is left out of workers")


def collect_garbage():
    # Once matplotlib is loaded, pyparsing keeps the stack of CadQuery's last selector, and with it a kit.
    ParserElement.reset_cache()
    gc.collect()


@pytest.mark.long
def test_nothing_but_the_cache_keeps_a_mesh():
    def alive():
        collect_garbage()
        return {id(each): each for each in gc.get_objects() if isinstance(each, trimesh.Trimesh)}

    CACHE.clear()
    before = alive()
    for game, settings in [("schocken", {"discs": 2}), ("shut-the-box", {"flaps": 6})]:
        files_of(make(request_for(game, settings)), set(EVERY_FORMAT))
    assert len(alive()) > len(before) + 10
    CACHE.clear()
    assert [each for key, each in alive().items() if key not in before] == []


@pytest.mark.long
def test_the_cache_lets_go_of_old_parts(monkeypatch):
    # A Schocken kit takes about 90 MB of it, and each further lid 13 MB.
    monkeypatch.setattr("stammtisch.engine.cache.MAX_BYTES", 115 * MEGABYTE)

    def lid_of(clearance):
        return weakref.ref(
            make(request_for("schocken", {"discs": 2, "clearance": clearance})).meshes["lid"][0]
        )

    lids = [lid_of(0.21 + step / 100) for step in range(7)]
    collect_garbage()
    assert (lids[0](), lids[-1]() is not None) == (None, True)
