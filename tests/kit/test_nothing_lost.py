"""Rebuilds, failed writes and races cost the user no file, and leave no mixed kit that passes for whole."""

import errno
import hashlib
import itertools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import stammtisch
from stammtisch.folder.writing import write_kit
from stammtisch.kit.files import with_checksum
from stammtisch.settings.profiles import save_profile
from support import (
    CREST,
    EVERY_FORMAT,
    Shipped,
    command,
    contents,
    differences,
    not_on_windows,
    released,
    run,
    run_here,
)


def small_kit(recipe=None, inputs=(), **parts):
    files = {f"stl/{name}.stl": data for name, data in parts.items()}
    files |= {"recipe.toml": recipe} if recipe else {}
    listed = {name: sha256(data) for name, data in files.items()}
    return files | {
        "kit.json": with_checksum({"generator": "stammtisch", "files": listed, "inputs": list(inputs)})
    }


def sha256(data):
    return hashlib.sha256(data).hexdigest()


OLD, NEW = small_kit(a=b"old", b=b"old", gone=b"old"), small_kit(a=b"new", b=b"new", added=b"new")


@pytest.mark.long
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


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace('"quantity": 3', '"quantity": 4'),
        lambda text: text.replace("{", '{"note": "for Uwe",', 1),
        lambda text: re.sub(r',\s*"seal": "\w+"', "", text).replace('"quantity": 3', '"quantity": 4'),
        lambda text: text[:-9],
    ],
    ids=["a value", "a key", "a value, without the seal", "damaged"],
)
def test_an_edited_kit_json_is_kept_and_named(copy_of, edit):
    folder = copy_of("spindle").folder
    text = (folder / "kit.json").read_text("utf-8")
    assert edit(text) != text
    (folder / "kit.json").write_text(edit(text), "utf-8")
    written = write_kit(folder, NEW, {})
    (kept,) = folder.glob("kit.*.json")
    assert kept.read_text("utf-8") == edit(text)
    assert kept.name in " ".join(map(str, written.notices())) or kept.name == written.saved_manifest


@pytest.mark.long
def test_a_released_kit_json_is_kept_since_it_has_no_seal(tmp_path):
    folder = released("spindle", tmp_path).folder
    edited = (folder / "kit.json").read_bytes().replace(b'"quantity": 13', b'"quantity": 12')
    (folder / "kit.json").write_bytes(edited)
    assert "is kept as kit.earlier.json" in run("build", folder, "--format", "stl").stdout
    assert (folder / "kit.earlier.json").read_bytes() == edited


def test_a_released_kit_json_that_shows_its_edit_is_named_as_edited(tmp_path):
    kit = released("spindle", tmp_path)
    kit.json["note"] = "for Uwe"
    kit.save_json()
    assert write_kit(kit.folder, NEW, {}).set_aside == (("kit.json", "kit.edited.json"),)


@pytest.mark.parametrize(
    "name", [".staging", ".staging/draft.stl.part", ".lock", ".lock/key", ".stammtisch-notes/to-do.txt"]
)
def test_the_users_hidden_files_stay(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    for kit in (OLD, NEW):
        write_kit(tmp_path, kit, {})
    assert contents(tmp_path) == NEW | {name: b"mine"}


def test_a_file_of_the_users_with_the_journals_name_is_kept(tmp_path):
    (tmp_path / ".unfinished.json").write_bytes(b'{"to do": "sand the lid"}')
    write_kit(tmp_path, NEW, {})
    assert contents(tmp_path) == NEW | {".unfinished.edited.json": b'{"to do": "sand the lid"}'}


@pytest.mark.parametrize("name", ["guide.pdf", "preview.png", "stl/lid.stl", "recipe.toml", "kit.json"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_file_that_is_open_on_windows_is_named_and_the_kit_stays_whole(
    copy_of, monkeypatch, name, is_edited
):
    folder = copy_of("spindle", *EVERY_FORMAT).folder
    for edited in ["stl/base.stl", *([name] if is_edited else [])]:
        (folder / edited).write_bytes(b"edited")
    before = contents(folder)
    monkeypatch.setattr("stammtisch.base.safe_writing._SECONDS_TO_WAIT_FOR_A_FILE", 0.1)

    def as_on_windows(change):
        def guarded(*paths, **options):
            if folder / name in map(Path, paths):
                cause = "The process cannot access the file because it is being used by another process"
                raise PermissionError(errno.EACCES, cause, paths[0])
            change(*paths, **options)

        return guarded

    for change in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, change, as_on_windows(getattr(os, change)))
    files = small_kit(b"new", base=b"new", lid=b"new") | {"guide.pdf": b"new", "new/file": b"new"}
    with pytest.raises(stammtisch.WriteError) as caught:
        write_kit(folder, files, {})
    assert str(caught.value).startswith(f"{folder / name} cannot be replaced")
    assert str(caught.value).endswith("Close it, and build again. The kit is as it was.")
    assert contents(folder) == before
    assert not (folder / "new").exists()


def test_a_rename_that_a_virus_scanner_blocks_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    write_kit(tmp_path, OLD, {})
    tries, replace = itertools.count(1), os.replace

    def at_every_third_try(source, target):
        if next(tries) % 3:
            raise PermissionError(errno.EACCES, "Access is denied", source)
        replace(source, target)

    monkeypatch.setattr(os, "replace", at_every_third_try)
    write_kit(tmp_path, NEW, {})
    assert contents(tmp_path) == NEW
    assert "clearance = 0.4" in save_profile("mine", {"clearance": 0.4}).read_text()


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


@pytest.mark.long
@not_on_windows
def test_a_write_that_the_system_cuts_short_leaves_the_earlier_kit(copy_of):
    folder = copy_of("spindle").folder
    before = contents(folder)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    result = run("build", folder, "--clearance", 0.2, "--format", "stl", prelude=limit)
    assert result.returncode == 1
    assert "could not be written" in result.stderr
    assert contents(folder) == before


@not_on_windows
def test_a_read_only_folder_is_reported(tmp_path):
    write_kit(tmp_path, OLD, {})
    tmp_path.chmod(0o555)
    # Root may write anywhere, so the writer becomes somebody else, who may be unable to read the package.
    script = (
        "import filelock, os, pathlib; from stammtisch.folder.writing import write_kit\n"
        "from stammtisch.base.messages import catalogue; catalogue('en')\n"
        "if os.geteuid() == 0: os.setuid(65534)\n"
        f"write_kit(pathlib.Path('.'), {NEW!r}, {{}})"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    tmp_path.chmod(0o755)
    assert "WriteError: . could not be written: Permission denied" in result.stderr
    assert contents(tmp_path) == OLD


@pytest.mark.long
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


@pytest.mark.long
def test_writers_that_race_leave_one_whole_kit(tmp_path):
    script = (
        "import sys, pathlib; from stammtisch.folder.writing import write_kit\n"
        "for _ in range(60): write_kit(pathlib.Path('.'), eval(sys.argv[1]), {})"
    )
    writers = [
        subprocess.Popen([sys.executable, "-c", script, repr(kit)], cwd=tmp_path) for kit in (OLD, NEW) * 2
    ]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert contents(tmp_path) in (OLD, NEW)


@pytest.mark.long
@pytest.mark.parametrize(
    "names",
    [["capped", "cupped"], ["covered", "inlaid", "calibration"], ["table", "latched"]],
    ids=str,
)
def test_the_same_recipe_gives_the_same_bytes_in_another_process_and_order(shipped, tmp_path, names):
    recipes = [
        shutil.copy(shipped(name, *EVERY_FORMAT).folder / "recipe.toml", tmp_path / f"{name}.toml")
        for name in names
    ]
    arguments = command("build", *recipes, "-o", tmp_path)
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    for name in names:
        first, second = contents(shipped(name, *EVERY_FORMAT).folder), contents(tmp_path / name)
        assert differences(first, second) == []


def test_the_comparison_of_two_builds_sees_any_change_of_kit_json(shipped):
    files = contents(shipped("spindle", *EVERY_FORMAT).folder)
    lid, step = (sha256(files[name]).encode() for name in ("stl/lid.stl", "step/lid.step"))
    for old, new in [(b'"turns": 7.0', b'"turns": 7.1'), (lid, step), (b"\n ", b"\n")]:
        assert differences(files, files | {"kit.json": files["kit.json"].replace(old, new)}) == ["kit.json"]


@pytest.mark.long
@not_on_windows
@pytest.mark.parametrize("looping", ["out", "out/schocken/stl", "out/schocken/artwork"])
def test_a_loop_of_links_is_reported_as_a_folder_that_cannot_be_written(tmp_path, looping):
    link = tmp_path / looping
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(link)
    logo = ["--logo", CREST] if link.name == "artwork" else []
    result = run_here("build", "schocken", *logo, "--format", "stl", "-o", "out", cwd=tmp_path)
    assert result.returncode == 1
    assert "out" in result.stderr
    assert "bug" not in result.stderr
    assert link.is_symlink()
