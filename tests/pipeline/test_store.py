"""The part store, and the processes that work for it."""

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
from pyparsing import ParserElement
from scipy.spatial import KDTree

from stammtisch.base.memo import Memo
from stammtisch.cad import meshing
from stammtisch.measuring.meshes import Mesh
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.store import parts as store
from stammtisch.pipeline.store import solids
from support import CREST, EVERY_FORMAT, PROJECT, children_of, command, contents, differences, long, output_of

with_helpers = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="needs two cores, and /proc to find helpers",
)

PRELUDE = f"""
import os, signal, sys, threading, time
sys.path.append({str(PROJECT / "tests")!r})
from support import children_of
import stammtisch
print("started")
"""

BUILD = """
os.sched_setaffinity(0, list(os.sched_getaffinity(0))[: int(sys.argv[1])])
stammtisch.build(sys.argv[2]).write(".")
print(len(children_of(os.getpid())), "helpers;", "CadQuery here:", "cadquery" in sys.modules)
"""

MISHAPS = """
from functools import partial
from stammtisch.pipeline.store.pool import POOL

def when_a_helper_runs(then):
    def watch():
        while not children_of(os.getpid()):
            time.sleep(0.01)
        time.sleep(0.5)
        then()
    threading.Thread(target=watch).start()

def build(clearance):
    return stammtisch.build("schocken", discs=1, marked=0, clearance=clearance).passed

signal.signal(signal.SIGINT, signal.default_int_handler)
when_a_helper_runs(partial(os.kill, os.getpid(), signal.SIGINT))
try:
    build(0.3)
except KeyboardInterrupt:
    print("after Ctrl-C:", children_of(os.getpid()), build(0.3))

try:
    POOL.wait_for(POOL.submit(os.abort))
except stammtisch.StammtischError as error:
    print(error)
print("after a crash:", build(0.2))

try:
    POOL.wait_for(POOL.submit(partial(divmod, 1, 0)))
except ZeroDivisionError:
    print("a bug is itself", flush=True)

if os.fork() == 0:
    print("in a fork:", POOL.wait_for(POOL.submit(os.getppid)) == os.getpid())
    sys.exit()
os.wait()
print("after the fork:", len(children_of(os.getpid())), build(0.25))
"""


@pytest.mark.long
@with_helpers
@pytest.mark.parametrize(
    ("cores", "said"), [(1, "0 helpers; CadQuery here: True"), (2, "2 helpers; CadQuery here: False")]
)
def test_a_script_without_a_guard_gives_the_same_bytes_on_one_core_and_on_two(shipped, tmp_path, cores, said):
    built = shipped("covered", *EVERY_FORMAT).folder
    recipe = shutil.copy(built / "recipe.toml", tmp_path / "covered.toml")
    assert output_of(PRELUDE + BUILD, tmp_path, str(cores), recipe) == ["started", said]
    assert differences(contents(built), contents(tmp_path / "covered")) == []


@with_helpers
@pytest.mark.long
def test_a_script_goes_on_after_ctrl_c_a_crash_a_bug_and_a_fork(tmp_path):
    assert output_of(PRELUDE + MISHAPS, tmp_path) == [
        "started",
        "after Ctrl-C: [] True",
        "the process of the CAD kernel crashed",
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
@with_helpers
@pytest.mark.parametrize(("how", "status", "patience"), [("SIGINT", 130, 0), ("SIGKILL", -9, 60)])
def test_the_command_leaves_no_process_behind(tmp_path, how, status, patience):
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen(command("build", prelude=prelude), cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.readline()  # The first kit is made, and the helpers are busy with the next.
        helpers = children_of(process.pid)
        process.send_signal(getattr(signal, how))
    assert (process.returncode, len(helpers) > 1) == (status, True)
    deadline = time.monotonic() + patience
    while any(map(is_running, helpers)):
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
        return solids.make_part(name, next(part.spec for part in parts if part.name == name), True)

    counts, mesh_these = [], meshing._meshed
    monkeypatch.setattr(meshing, "_meshed", lambda faces: counts.append(len(faces)) or mesh_these(faces))
    solids.forget_blanks()
    anew = made(0.27)
    solids.forget_blanks()
    made(0.41)
    counts.clear()
    tuned = made(0.27)
    assert [mesh.stl for mesh in tuned.meshes] == [mesh.stl for mesh in anew.meshes]
    # The thread alone has over forty faces, and most of those repeat.
    assert sum(counts) < 25
    assert pickle.loads(tuned.pickled_solid).isValid()


@pytest.mark.long
def test_a_lid_with_a_crest_is_tuned_without_tracing_or_bridging_it_again(monkeypatch):
    def lid_findings(clearance):
        kit = make(request_for("five-dice", {"logo": CREST, "clearance": clearance}))
        return [each for each in kit.manifest.checks if each.aspect in ("bridge", "overhang")]

    first = lid_findings(0.31)
    monkeypatch.setattr("stammtisch.artwork.logo.motif.motif_of", None)
    monkeypatch.setattr("stammtisch.checks.overhangs._with_bridges_over", None)
    assert lid_findings(0.32) == first
    assert max(each.measured for each in first if each.aspect == "bridge" and each.subject == "lid") > 1


def test_a_thread_meshed_from_one_half_turn_is_as_true_as_one_meshed_whole():
    lid = next(part for part in request_for("schocken", {}).plan.parts if part.name == "lid")
    stored = solids.make_part("lid", lid.spec, False)
    (repeated,), whole = stored.meshes, meshing.mesh_of(pickle.loads(stored.pickled_solid))
    assert KDTree(whole.vertices).query(repeated.vertices)[0].max() < 1e-3
    assert repeated.solid.volume() == pytest.approx(whole.solid.volume(), abs=0.05)


@pytest.mark.long
@with_helpers
def test_a_job_that_needs_a_library_which_helpers_leave_out_is_done_by_the_caller(tmp_path):
    script = """
from functools import partial
from stammtisch.pipeline.store.pool import POOL
for code in ("1", "__import__('ezdxf').new()"):
    job = POOL.submit(partial(eval, f"({code}, __import__('os').getpid())[1]"))
    print("here" if POOL.wait_for(job) == os.getpid() else "in a helper")
"""
    assert output_of(PRELUDE + script, tmp_path) == ["started", "in a helper", "here"]


def collect_garbage():
    # Once matplotlib is loaded, pyparsing keeps the stack of CadQuery's last selector, and with it a kit.
    ParserElement.reset_cache()
    gc.collect()


@pytest.mark.long
def test_nothing_but_the_store_keeps_a_mesh_or_what_was_measured_on_it(monkeypatch):
    """Whatever form a cache has, it would keep one of these alive."""

    def alive():
        collect_garbage()
        return {id(each): each for each in gc.get_objects() if isinstance(each, Mesh | Memo)}

    monkeypatch.setattr("stammtisch.pipeline.making.STORE", own_store := store.PartStore())
    before = alive()
    for game, settings in [("schocken", {"discs": 2}), ("shut-the-box", {"flaps": 6})]:
        files_of(make(request_for(game, settings)), set(EVERY_FORMAT))
    assert len(alive()) > len(before) + 20
    own_store.clear()
    alive()  # A mesh's finalizer lets go of its measurements only now.
    assert [each for key, each in alive().items() if key not in before] == []


@pytest.mark.long
def test_the_store_lets_go_of_old_parts(monkeypatch):
    monkeypatch.setattr("stammtisch.pipeline.making.STORE", store.PartStore())

    def lid_of(clearance):
        kit = make(request_for("schocken", {"discs": 2, "clearance": clearance}))
        monkeypatch.setattr(
            store, "MOST_TRIANGLES", 1.5 * sum(len(each.faces) for (each,) in kit.meshes.values())
        )
        return weakref.ref(kit.meshes["lid"][0])

    lids = [lid_of(clearance) for clearance in (0.21, 0.22, 0.23, 0.24)]
    collect_garbage()
    assert (lids[0](), lids[-1]() is not None) == (None, True)
