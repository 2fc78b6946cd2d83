"""Rebuilds, interruptions and races cost the user no file, and leave no mixed kit that passes for whole."""

import errno
import hashlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import stammtisch
from stammtisch.export.folder import write_kit
from support import Shipped, command, contents, run

KILLED_WRITER = """
import os, signal, sys
from pathlib import Path
from stammtisch.export.folder import write_kit

changes_left = int(sys.argv[2])
def die_at_a_change(event, _):
    global changes_left
    if event in ("os.rename", "os.remove") and (changes_left := changes_left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
files = eval(sys.argv[3])
sys.addaudithook(die_at_a_change)
write_kit(Path(sys.argv[1]), files, {})
"""


def small_kit(**parts):
    files = {f"stl/{name}.stl": data for name, data in parts.items()}
    listed = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return files | {"kit.json": json.dumps({"generator": "stammtisch", "files": listed}).encode()}


OLD, NEW = small_kit(a=b"old", b=b"old", gone=b"old"), small_kit(a=b"new", b=b"new", added=b"new")


def test_a_rebuild_removes_only_its_own_files_and_keeps_edited_ones(copy_of):
    folder = copy_of("shut-the-box-12").folder
    (folder / "stl" / "my-flap.stl").write_text("mine")
    (folder / "stl" / "flap-11.stl").write_text("edited, and no longer needed")
    (folder / "stl" / "board.stl").write_text("edited")
    recipe = folder / "recipe.toml"
    edited = recipe.read_text("utf-8").replace("flaps = 12", "# for the kids\nFlaps = 6  # fewer")
    recipe.write_text(edited, "utf-8")
    with pytest.warns(UserWarning, match="is kept as") as told:
        assert stammtisch.build(recipe).write(formats=["stl"]) == folder
    files = contents(folder)
    assert len(told) == 2
    assert {name: files[name] for name in set(files) - {"kit.json", *Shipped(folder).json["files"]}} == {
        "stl/my-flap.stl": b"mine",
        "stl/flap-11.edited.stl": b"edited, and no longer needed",
        "stl/board.edited.stl": b"edited",
    }
    assert files["recipe.toml"].decode() == edited


def test_a_recipe_that_was_built_in_place_outlives_the_standard_kit(copy_of):
    recipe = copy_of("schocken").folder / "recipe.toml"
    mine = "# fits the blue PETG\nclearance = 0.35\n" + recipe.read_text("utf-8")
    recipe.write_text(mine, "utf-8")
    stammtisch.build(recipe).write(formats=["stl"])
    with pytest.warns(UserWarning, match="recipe.edited.toml"):
        stammtisch.build("schocken").write(recipe.parent.parent, formats=["stl"])
    assert recipe.with_stem("recipe.edited").read_text("utf-8").startswith("# fits the blue PETG")


def test_a_file_of_the_users_that_is_in_the_way_is_kept_each_time(tmp_path):
    (tmp_path / "stl").mkdir()
    for mine in (b"first", b"second"):
        (tmp_path / "stl" / "a.stl").write_bytes(mine)
        write_kit(tmp_path, NEW, {})
    assert contents(tmp_path) == NEW | {"stl/a.edited.stl": b"first", "stl/a.edited-2.stl": b"second"}


def test_an_old_kit_json_cannot_have_files_outside_removed(tmp_path):
    (tmp_path / "precious.stl").write_bytes(b"old")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "kit.json").write_bytes(small_kit(**{"../../precious": b"old"})["kit.json"])
    write_kit(tmp_path / "kit", NEW, {})
    assert (tmp_path / "precious.stl").read_bytes() == b"old"


def test_a_process_killed_at_any_step_leaves_a_whole_kit_or_a_marked_one(tmp_path):
    marked = 0
    for step in itertools.count():
        folder = tmp_path / str(step)
        write_kit(folder, OLD, {})
        (folder / "notes.txt").write_bytes(b"mine")
        status = subprocess.run(
            [sys.executable, "-c", KILLED_WRITER, folder, str(step), repr(NEW)]
        ).returncode
        visible = {
            name: data for name, data in contents(folder).items() if name[0] != "." and name != "notes.txt"
        }
        assert all(data in (OLD.get(name), NEW.get(name)) for name, data in visible.items())
        if visible not in (OLD, NEW):
            marked += 1
            with pytest.raises(stammtisch.InputError, match="cut short"):
                stammtisch.check(folder)
        write_kit(folder, OLD, {})
        assert contents(folder) == OLD | {"notes.txt": b"mine"}
        if status != -signal.SIGKILL:
            break
    assert (status, marked > 3) == (0, True)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_no_more_leaves_the_earlier_kit(tmp_path, monkeypatch, code):
    write_kit(tmp_path, OLD, {})
    calls = itertools.count()

    def fsync(_):
        if next(calls) == 2:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(stammtisch.WriteError, match=os.strerror(code)):
        write_kit(tmp_path, NEW, {})
    assert contents(tmp_path) == OLD


def test_a_write_that_the_system_cuts_short_leaves_the_earlier_kit(copy_of):
    folder = copy_of("spindle").folder
    before = contents(folder)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    result = run("build", folder, "--clearance", 0.2, "--format", "stl", prelude=limit)
    assert result.returncode == 1
    assert "could not be written" in result.stderr
    assert contents(folder) == before


def test_a_read_only_folder_is_reported(tmp_path):
    write_kit(tmp_path, OLD, {})
    tmp_path.chmod(0o555)
    # Root may write anywhere, so the writer becomes somebody else.
    script = (
        "import os, pathlib; from stammtisch.export.folder import write_kit\n"
        "if os.geteuid() == 0: os.setuid(65534)\n"
        f"write_kit(pathlib.Path('.'), {NEW!r}, {{}})"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    tmp_path.chmod(0o755)
    assert "WriteError: . could not be written: Permission denied" in result.stderr
    assert contents(tmp_path) == OLD


def test_ctrl_c_while_writing_leaves_the_earlier_kit(copy_of):
    folder = copy_of("spindle").folder
    before = contents(folder)
    ctrl_c = (
        "import os, signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGINT)"
    )
    result = run("build", folder, "--clearance", 0.2, "--format", "stl", prelude=ctrl_c)
    assert result.returncode == 130
    assert contents(folder) == before


def test_writers_that_race_leave_one_whole_kit(tmp_path):
    script = (
        "import sys, pathlib; from stammtisch.export.folder import write_kit\n"
        "for _ in range(60): write_kit(pathlib.Path('.'), eval(sys.argv[1]), {})"
    )
    writers = [
        subprocess.Popen([sys.executable, "-c", script, repr(kit)], cwd=tmp_path) for kit in (OLD, NEW) * 2
    ]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert contents(tmp_path) in (OLD, NEW)


def test_the_same_recipe_gives_the_same_bytes_in_another_process_and_order(shipped, tmp_path):
    names = ["covered", "inlaid", "calibration"]
    recipes = [shutil.copy(shipped(name).folder / "recipe.toml", tmp_path / f"{name}.toml") for name in names]
    arguments = command("build", *recipes, "-o", tmp_path)
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    for name in names:
        first, second = contents(shipped(name).folder), contents(tmp_path / name)
        assert set(first) == set(second)
        assert {Path(path).suffix for path in first if first[path] != second[path]} <= {".step", ".json"}
