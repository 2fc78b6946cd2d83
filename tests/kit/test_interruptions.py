"""Every point at which a build can be cut short, against every kind of build that can come next."""

import itertools
import json
import shutil
import signal
import subprocess
import sys

import pytest
from test_nothing_lost import sha256, small_kit

import stammtisch
from stammtisch.folder.writing import write_kit
from support import contents, long, long_but, not_on_windows, run

MY_RECIPE = b"# fits the blue PETG"
MY_FILES = {"notes.txt": b"my notes", "stl/b.stl": b"my edited part", "stl/gone.stl": b"my other part"}

# One interpreter forks a writer for each point, which is quicker than starting one for each.
INTERRUPTER = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from stammtisch.folder.writing import write_kit

start, (files, replaceable), how = Path(sys.argv[1]), eval(sys.argv[2]), getattr(signal, sys.argv[3])
signal.signal(signal.SIGINT, signal.default_int_handler)
write_kit(Path(shutil.copytree(start, start.with_name("uninterrupted"))), files, replaceable)
for point in itertools.count():
    folder = Path(shutil.copytree(start, start.with_name(f"cut-{point}")))
    if os.fork() == 0:
        changes = itertools.count()
        def interrupt(event, _):
            if event in ("os.rename", "os.remove", "os.rmdir", "shutil.copyfile") and next(changes) == point:
                signal.raise_signal(how)
        sys.addaudithook(interrupt)
        try:
            write_kit(folder, files, replaceable)
        except KeyboardInterrupt:
            os._exit(1)
        os._exit(0)
    if os.wait()[1] == 0:
        break
"""


def standard(folder):
    return small_kit(b"standard", a=b"old", b=b"old", gone=b"old"), {}


def other_settings(folder):
    return small_kit(b"other", a=b"other", b=b"other", added=b"other"), {}


def in_place(folder, flags=b""):
    recipe = (folder / "recipe.toml").read_bytes()
    files = small_kit(recipe + flags, ["recipe.toml"], a=b"mine", b=b"mine", added=b"mine")
    return files, {"recipe.toml": sha256(recipe)}


def in_place_with_flags(folder):
    return in_place(folder, b"\nclearance = 0.4")


BUILDS = [standard, other_settings, in_place, in_place_with_flags]


def interrupted(start, build, how):
    """A copy of the folder for each point at which the build is cut short."""
    subprocess.run([sys.executable, "-c", INTERRUPTER, start, repr(build(start)), how.name], check=True)
    folders = sorted(start.parent.glob("cut-*"))
    assert len(folders) > 10
    return folders


def visible(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".stammtisch-")}


@pytest.fixture(params=[long("edited"), "edited and built"])
def start(request, tmp_path):
    """A kit with a recipe, a kit.json and parts that its owner has edited."""
    folder = tmp_path / "kit"
    write_kit(folder, *standard(folder))
    (folder / "recipe.toml").write_bytes(MY_RECIPE)
    if request.param == "edited and built":
        write_kit(folder, *in_place(folder))
    for name, data in MY_FILES.items():
        (folder / name).write_bytes(data)
    (folder / "kit.json").write_bytes((folder / "kit.json").read_bytes().replace(b"{", b'{"mine": 1,', 1))
    return folder


@pytest.mark.parametrize("first", long_but(BUILDS, in_place))
@not_on_windows
def test_no_build_after_a_kill_loses_anything(start, first, tmp_path):
    before, marked = contents(start), 0
    mine = [*MY_FILES.values(), before["kit.json"]]
    for folder, second in itertools.product(interrupted(start, first, signal.SIGKILL), BUILDS):
        was_marked = (folder / ".unfinished.json").exists()
        if was_marked:
            marked += 1
            with pytest.raises(stammtisch.InputError, match="cut short"):
                stammtisch.check(folder)
        else:
            assert visible(folder) in (before, contents(tmp_path / "uninterrupted")), "whole, or marked"
        if not (folder / "recipe.toml").exists():
            assert first in (standard, other_settings), "a recipe that is built in place is never missing"
            if second in (in_place, in_place_with_flags):
                continue

        again = shutil.copytree(folder, tmp_path / f"then-{second.__name__}-{folder.name}")
        files, replaceable = second(again)
        told = " ".join(map(str, write_kit(again, files, replaceable).notices()))
        after = contents(again)
        assert {name: after[name] for name in files} == files
        assert [data for data in mine if data not in after.values()] == []
        assert any(data.startswith(MY_RECIPE) for data in after.values())
        extras = {name: after[name] for name in after.keys() - files.keys() - {"notes.txt"}}
        leftovers = [name for name, data in extras.items() if data not in mine and MY_RECIPE not in data]
        assert leftovers == []
        if was_marked:
            assert [name for name in extras if ".edited" in name and name not in told] == []
    assert marked > 20


@pytest.mark.parametrize("build", long_but(BUILDS, standard))
@not_on_windows
def test_ctrl_c_leaves_the_earlier_kit_or_the_new_one(start, build, tmp_path):
    before = contents(start)
    states = [visible(folder) for folder in interrupted(start, build, signal.SIGINT)]
    assert [state for state in states if state not in (before, contents(tmp_path / "uninterrupted"))] == []
    assert states.count(before) > 5


def test_a_journal_of_the_release_does_not_cost_the_recipe(tmp_path):
    write_kit(tmp_path, *standard(tmp_path))
    (tmp_path / "recipe.toml").write_bytes(MY_RECIPE)
    (tmp_path / "kit.json").unlink()
    listed = [[name, sha256(data)] for name, data in contents(tmp_path).items()]
    (tmp_path / ".unfinished.json").write_text(json.dumps(listed))
    files, replaceable = other_settings(tmp_path)
    write_kit(tmp_path, files, replaceable)
    assert contents(tmp_path) == files | {"recipe.edited.toml": MY_RECIPE}


@pytest.mark.long
@not_on_windows
def test_the_standard_build_keeps_a_recipe_whose_rebuild_was_killed(copy_of):
    folder = copy_of("schocken").folder
    recipe = folder / "recipe.toml"
    recipe.write_bytes(MY_RECIPE + b"\nclearance = 0.35\n" + recipe.read_bytes())
    kill_at_the_lid = (
        "import os, signal, sys\n"
        "def hook(event, paths):\n"
        "    if event == 'os.rename' and str(paths[1]).endswith('lid.stl'): os.kill(os.getpid(), 9)\n"
        "sys.addaudithook(hook)"
    )
    assert run("build", recipe, "--format", "stl", prelude=kill_at_the_lid).returncode == -signal.SIGKILL
    with pytest.warns(UserWarning, match="recipe.edited.toml"):
        stammtisch.build("schocken").write(folder.parent, formats=["stl"])
    assert recipe.with_stem("recipe.edited").read_bytes().startswith(MY_RECIPE + b"\nclearance = 0.35")
    assert sorted(path.name for path in folder.iterdir()) == [
        "kit.json",
        "recipe.edited.toml",
        "recipe.toml",
        "stl",
    ]
