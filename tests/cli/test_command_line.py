"""The command as a user meets it."""

import json
import os
import re
import subprocess
from types import SimpleNamespace

import pytest

from stammtisch.games import all_games
from support import AWKWARD_LABEL, EVERY_FORMAT, Shipped, command, long, run, run_here

NO_GEOMETRY = "import sys; sys.modules.update(cadquery=None, trimesh=None)"
NO_NUMPY = f"{NO_GEOMETRY}; sys.modules.update(numpy=None)"


@pytest.mark.parametrize("kits", [["schocken"], []], ids=["one game", "the standard set"])
def test_a_lone_bad_value_is_refused_without_cad_or_trimesh(kits):
    result = run("build", *kits, "--nozzle", "9", prelude=NO_GEOMETRY)
    assert (result.returncode, "out of range" in result.stderr) == (2, True)


@pytest.mark.parametrize("game", all_games())
def test_help_shows_every_setting_with_its_range_and_default(game):
    text = " ".join(run("build", game, "--help", prelude=NO_NUMPY).stdout.split())
    for declared in all_games()[game].settings.declarations().values():
        assert declared.flag in text
        assert not declared.is_numeric or f"[{declared.allowed}; default: {declared.shown_default}]" in text


def test_list_shows_games_and_printers():
    text = run("list", prelude=NO_NUMPY).stdout
    assert [each for each in (*all_games(), "prusa-core-one", "250 × 220 × 270") if each not in text] == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["schocken", "--clearance", "0.9"], "0 to 0.8 mm"),
        (["schocken", "--clearence", "0.2"], "--clearance"),
        (["schocken", "--flaps", "9"], "flaps"),
        (["schocken", "--discs", "9", "--discs", "10"], "given twice"),
        (["schocken", "--format", "obj"], "not a format"),
        (["schocken", "--label", "Zum", "Löwen"], "put text with spaces in quotes"),
        (["schocken", "clearance=0.4"], "--name value"),
        (["schocken", "--label", "--inlay"], "write --label=--inlay"),
        (["schocken", "--label", "--inlai"], "--label needs a value"),
        (["schocken", "--label", "-o", "kits"], "--label needs a value"),
        (["schocken", "-o", "--format=stl"], "-o needs a value"),
        (["shut", "the", "box"], "Write shut-the-box."),
        (["schocken", "--printer", "prusa"], "prusa-mini or prusa-mk3s or "),
        (
            ["schocken", "--house-rules", "jule", "--house-rules", "julia"],
            '["jule", "julia"] has the unknown "julia"',
        ),
        (["shut-the-box", "--style", "spindle"], "Give tray or case"),
        (["shut-the-box-9", "shut-the-box-10", "--style", "spindle"], "a choice of none of these kits"),
        (["schocken", "shut-the-box", "--style", "crate"], "Give tray or case"),
        (["missing.toml"], "missing.toml is missing"),
    ],
)
def test_bad_input_is_refused_before_any_geometry(tmp_path, monkeypatch, arguments, said):
    monkeypatch.delattr("stammtisch.pipeline.making.get_parts")
    result = run_here("build", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert said in result.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("arguments", "folder", "label"),
    [
        (["-o=kits", "--label=--inlay"], "kits", "--inlay"),
        (["--output=~/kits", "--label", "-- Uwe --"], "home/kits", "-- Uwe --"),
    ],
)
def test_options_are_read_as_they_were_meant(tmp_path, monkeypatch, arguments, folder, label):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert run_here("build", "schocken", *arguments, "--format=stl", cwd=tmp_path).returncode == 0
    assert Shipped(tmp_path / folder / "schocken").json["settings"]["label"] == label


@pytest.mark.long
@pytest.mark.parametrize(("style", "styles"), [("spindle", ["spindle", "tray"]), ("case", ["box", "case"])])
def test_in_a_batch_a_choice_goes_to_the_games_that_have_it(tmp_path, style, styles):
    flags = ("--style", style, "--flaps", 6, "--house-rules", "Jule", "--house-rules", "last throw covered")
    assert (
        run_here("build", "schocken", "shut-the-box", *flags, "--format=stl", "-o", tmp_path).returncode == 0
    )
    box, board = (Shipped(tmp_path / name).json["settings"] for name in ("schocken", "shut-the-box-6"))
    assert [box["style"], board["style"]] == styles
    assert box["house_rules"] == ["jule", "last-throw-covered"]


def test_wildcards_are_expanded_in_names_of_files_and_nowhere_else(tmp_path, monkeypatch):
    # click expands every argument if it finds itself on Windows.
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("PUB", "expanded")
    for name in ("a", "b"):
        (tmp_path / f"{name}.toml").write_text('game = "schocken"\nstyle = "spindle"\ndiscs = 2')
    flags = ("--mark", "*", "--label", "$PUB", "--format=stl")
    assert run_here("build", "*.toml", *flags, cwd=tmp_path).returncode == 0
    settings = Shipped(tmp_path / "output" / "b").json["settings"]
    assert (settings["mark"], settings["label"]) == ("*", "$PUB")
    assert list(json.loads(run_here("check", "output/*", "--json", cwd=tmp_path).stdout)["folders"]) == [
        "a",
        "b",
    ]


def test_a_folder_whose_name_looks_like_a_pattern_is_taken_as_it_is(copy_of, tmp_path):
    copy_of("spindle").folder.rename(tmp_path / "kit[1]")
    (tmp_path / "kit1").mkdir()
    assert run_here("check", "kit[1]", cwd=tmp_path).returncode == 0


def test_a_game_without_the_command_is_shown_with_it():
    assert "Write stammtisch build schocken" in run("schocken").stderr


@pytest.mark.long
def test_a_flag_chooses_among_the_standard_boards(tmp_path):
    result = run_here("build", "--flaps", 12, "--format", "stl", "--json", cwd=tmp_path)
    assert (result.returncode, list(json.loads(result.stdout)["folders"])) == (
        0,
        ["schocken", "shut-the-box-12"],
    )


@pytest.mark.parametrize(
    ("arguments", "broken"),
    [
        (["build", "schocken"], "pipeline.making.make"),
        long(["build", "schocken"], "pipeline.request.resolve"),
        long(["check", "."], "checks.folder.check_folder"),
        long(["list"], "cli.commands.table"),
    ],
)
def test_a_bug_is_called_one_and_its_traceback_is_offered(tmp_path, arguments, broken):
    prelude = (
        f"import stammtisch.{broken.rpartition('.')[0]}\ndef bug(*_, **__): [][0]\nstammtisch.{broken} = bug"
    )
    result = run(*arguments, cwd=tmp_path, prelude=prelude)
    assert result.returncode == 1
    assert "IndexError: list index out of range. This is a bug in Stammtisch" in result.stderr
    offered = re.search(r"the same command with (--\w+)", result.stderr)[1]
    again = subprocess.run(command(*arguments, offered, prelude=prelude), cwd=tmp_path, capture_output=True)
    assert again.returncode == 1
    assert b"line 2, in bug" in again.stderr


def test_a_missing_system_library_is_named_with_its_install_line(tmp_path):
    (tmp_path / "OCP.py").write_text('raise ImportError("libGL.so.1: cannot open shared object file")')
    result = run("build", cwd=tmp_path, prelude=f"import sys; sys.path.insert(0, {str(tmp_path)!r})")
    assert result.returncode == 1
    assert result.stderr.count("libGL.so.1") == 1
    assert "apt-get install libgl1 libx11-6" in result.stderr


@pytest.mark.long
def test_a_rebuild_says_what_to_print_again_and_keeps_labels_as_text(copy_of):
    folder = copy_of("inlaid", *EVERY_FORMAT).folder
    result = run_here(
        "build", folder / "recipe.toml", "--Clearance", "0,35", "--marked", 3, "--format", "stl", "--verbose"
    )
    assert result.returncode == 0
    for said in (
        "only the lid needs printing again",
        AWKWARD_LABEL,
        "New to print: 2 × disc-marked.",
        "clearance from 0.5 to 0.35",
        "leaves them out: 3mf, card.pdf, guide.pdf, preview.png, step.",
        "thread gap",
        "0.17",
    ):
        assert said in result.stdout


@pytest.mark.long
def test_one_bad_recipe_does_not_stop_the_batch(tmp_path):
    (tmp_path / "bad.toml").write_text('game = "schocken"\ndiscs = 0')
    (tmp_path / "gut ü.toml").write_text('game = "schocken"\ndiscs = 2')
    result = run_here(
        "build", "bad.toml", "gut ü.toml", "-o", "für mich", "--format", "stl", "--json", cwd=tmp_path
    )
    assert result.returncode == 2
    assert list(json.loads(result.stdout)["folders"]) == ["gut ü"]
    assert (tmp_path / "für mich" / "gut ü" / "stl" / "lid.stl").is_file()


def test_two_recipes_with_one_name_are_refused(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "pub.toml").write_text('game = "schocken"')
    result = run("build", "a/pub.toml", "b/pub.toml", cwd=tmp_path, prelude=NO_GEOMETRY)
    assert result.returncode == 2
    assert "same folder" in result.stderr


@pytest.mark.long
def test_output_survives_an_ascii_terminal(tmp_path):
    arguments = ("build", "schocken", "--label", "Dvořák", "--discs", 2, "--format", "stl")
    result = run(*arguments, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert "220 x 220 x 250" in result.stdout


@pytest.mark.long
def test_a_closed_pipe_does_not_cost_the_kit(tmp_path):
    arguments = command("build", "schocken", "--discs", 2, "--format", "stl")
    with subprocess.Popen(
        arguments, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert (tmp_path / "output" / "schocken" / "kit.json").is_file()


def test_a_bug_in_one_plan_does_not_stop_the_batch(tmp_path, monkeypatch):
    monkeypatch.setattr("stammtisch.games.five_dice.plan.plan", lambda _: [][0])
    result = run_here("build", "five-dice", "schocken", "--format", "stl", "--json", cwd=tmp_path)
    report = json.loads(result.stdout)
    assert (result.returncode, list(report["folders"])) == (1, ["schocken"])
    assert report["errors"][0].startswith("five-dice could not be made: IndexError")
