"""The commands, flags, outputs and Python names of the manual of release 0.1.0.

The lists are copied from that manual on purpose: they must not follow the code. The studio's addresses are
in test_studio.py.
"""

import inspect
import json
import tomllib

import cadquery as cq
import pytest

import stammtisch
from released.manual import EVERY_GAME, OWN_SETTINGS, PARTS
from stammtisch.settings.profiles import profile_folder
from support import Shipped, released, run, run_here

PRINTERS = """generic bambu-a1 bambu-a1-mini bambu-p1s bambu-x1c creality-k1 ender-3-v3 prusa-core-one
prusa-mini prusa-mk4 prusa-xl sovol-sv06"""
FINDING_KEYS = {"name", "aspect", "subject", "status", "measured", "limit", "unit", "message"}


def as_flags(settings):
    for key, value in settings.items():
        yield "--" + key.replace("_", "-")
        if value is not True:
            yield "x".join(map(str, value)) if isinstance(value, list) else value


def assert_report(result, status):
    report = json.loads(result.stdout)
    assert (result.returncode, report["passed"]) == (status, status == 0)
    assert {"passed", "folders", "errors", "checks"} <= set(report)
    assert all(FINDING_KEYS | {"kit"} <= set(each) for each in report["checks"])
    return report


@pytest.mark.long
@pytest.mark.parametrize("game", OWN_SETTINGS)
def test_every_flag_of_a_game(game, tmp_path):
    settings = EVERY_GAME | OWN_SETTINGS[game]
    if game == "calibration":
        del settings["print_dice"]  # CHANGELOG.md has the upgrade step.
    options = ("--output", tmp_path, "--format", "stl", "--format", "3mf", "--force", "--json")
    report = assert_report(run_here("build", game, *as_flags(settings), *options), 0)
    name = "shut-the-box-6" if game == "shut-the-box" else game
    assert (report["folders"], report["errors"]) == ({name: str(tmp_path / name)}, [])
    kit = Shipped(tmp_path / name)
    assert {key: kit.json["settings"][key] for key in settings} == settings
    assert PARTS[game] <= {part["name"] for part in kit.json["parts"]}
    assert {"3mf/prusa/plate-1.3mf", "3mf/bambu/plate-1.3mf"} <= set(kit.json["files"])


@pytest.mark.long
def test_switches_turn_off_and_kit_json_keeps_its_keys(tmp_path):
    def keys(value, path=""):
        if isinstance(value, list):
            return {key for each in value for key in keys(each, path)}
        if isinstance(value, dict) and path not in ("/files", "/poses"):
            return {key for name, each in value.items() for key in keys(each, f"{path}/{name}")}
        return {path}

    old = released("board", tmp_path)
    recipe = old.folder / "recipe.toml"
    recipe.write_text("inlay = true\nprint_dice = true\n" + recipe.read_text("utf-8"), "utf-8")
    switches = ("--no-lid", "--no-inlay", "--no-print-dice")
    assert run_here("build", recipe, *switches, "--format", "step", "-o", tmp_path).returncode == 0
    new = Shipped(old.folder).json
    assert [new["settings"][key] for key in ("lid", "inlay", "print_dice")] == [False] * 3
    assert keys(old.json) - keys(new) <= {
        "/joints/pose",
        "/contents/lids",
        "/contents/setting",
        "/plates/filament_change",
    }


@pytest.mark.long
def test_the_exit_statuses_of_check(tmp_path):
    kit = released("spindle", tmp_path)
    assert assert_report(run("check", kit.folder, "--json"), 0)["folders"] == {"schocken": str(kit.folder)}
    kit.replace("disc", kit.solid("disc").scale((1, 1, 2)))
    assert_report(run("check", kit.folder, "--json"), 1)
    assert assert_report(run("check", tmp_path / "nowhere", "--json"), 2)["errors"]


@pytest.mark.long
def test_the_exit_statuses_of_build(tmp_path):
    assert assert_report(run("build", "schocken", "--discs", 99, "--json", cwd=tmp_path), 2)["errors"]
    (tmp_path / "output").write_text("a file where the folder should go")
    assert_report(run("build", "schocken", "--format", "stl", "--json", cwd=tmp_path), 1)
    (tmp_path / "output").unlink()
    interrupt = (
        "import stammtisch.pipeline.making as p\ndef make(*_, **__): raise KeyboardInterrupt\np.make = make"
    )
    assert run("build", cwd=tmp_path, prelude=interrupt).returncode == 130


def test_the_small_commands():
    listed = run("list").stdout.split()
    assert [each for each in (*OWN_SETTINGS, *PRINTERS.split()) if each not in listed] == []
    assert stammtisch.__version__ in run("--version").stdout
    assert all(each in run("-h").stdout for each in ("build", "check", "list", "printer", "studio"))
    assert all(each in run("studio", "--help").stdout for each in ("--port", "--no-browser"))
    values = {"like": "prusa-mk4", "bed": "235x235x250", "clearance": 0.25, "hinge_clearance": 0.2}
    assert run("printer", "save", "mine", *as_flags(values)).returncode == 0
    stored = tomllib.loads((profile_folder() / "mine.toml").read_text("utf-8"))
    assert stored.items() >= ({"format": 1} | values).items()


@pytest.mark.long
def test_the_python_names(tmp_path):
    errors = {"CheckError", "InputError", "StammtischError", "WriteError"}
    assert errors | {"Build", "Finding", "__version__", "build", "check"} <= set(stammtisch.__all__)
    assert all(issubclass(getattr(stammtisch, name), stammtisch.StammtischError) for name in errors)

    kit = stammtisch.build("schocken", discs=3, clearance=0.45, style="spindle", dice=2)
    assert isinstance(kit, stammtisch.Build)
    assert (kit.name, kit.passed, kit.quantities["disc"]) == ("schocken", True, 2)
    assert "dice = 2" in kit.notices[0]
    assert isinstance(kit.shapes["lid"], cq.Shape)
    assert isinstance(kit.assembly(), cq.Assembly)
    assert {"parent", "formats", "force"} <= set(inspect.signature(kit.write).parameters)
    folder = kit.write(parent=str(tmp_path), formats=["stl"], force=False)
    assert folder == tmp_path / "schocken"
    for finding in (kit.findings[0], stammtisch.check(str(folder))[0]):
        assert isinstance(finding, stammtisch.Finding)
        assert all(hasattr(finding, key) for key in FINDING_KEYS)

    with pytest.raises(ValueError, match="discs") as caught:
        stammtisch.build(folder / "recipe.toml", discs=99)
    (problem,) = caught.value.problems
    assert (problem.key, problem.source, "1 to 30" in problem.message) == ("discs", "", True)
    assert stammtisch.Finding(**{key: getattr(finding, key) for key in FINDING_KEYS}).status == "pass"
