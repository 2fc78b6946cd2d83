"""Printer profiles, and the order of precedence."""

import subprocess
import tomllib

import pytest

from stammtisch import InputError, WriteError
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, save_profile
from support import command, run


@pytest.fixture
def recipe(tmp_path):
    """The recipe that a build for the calibrated printer "mine" stores."""
    save_profile("mine", {"like": "bambu-p1s", "clearance": 0.25})
    path = tmp_path / "shared.toml"
    path.write_text(request_for("schocken", {"printer": "mine", "discs": 10}).recipe_text, "utf-8")
    return path


def test_a_profile_is_saved_listed_and_applied():
    saved = run(
        "printer", "save", "Küche", "--like", "prusa-mk4", "--clearance", "0,25", "--hinge-clearance", 0.2
    )
    assert saved.returncode == 0
    stored = tomllib.loads((profile_folder() / "Küche.toml").read_text("utf-8"))
    assert stored.pop("calibrated_at") == {"nozzle": 0.4, "layer_height": 0.2, "material": "pla"}
    assert stored == {"format": 1, "like": "prusa-mk4", "clearance": 0.25, "hinge_clearance": 0.2}
    assert "Küche" in run("list").stdout
    assert request_for("schocken", {"printer": "küche"}).settings.clearance == 0.25
    board = request_for("shut-the-box", {"printer": "Küche"}).settings
    assert (board.hinge_clearance, board.machine.bed) == (0.2, (250, 210, 220))


def test_saving_again_keeps_other_values_and_comments():
    path = save_profile("mine", {"bed": "235x235x250", "clearance": 0.25})
    path.write_text(path.read_text() + "# with PETG\n")
    save_profile("mine", {"hinge_clearance": 0.2})
    assert "# with PETG" in path.read_text()
    assert request_for("schocken", {"printer": "mine"}).settings.machine.bed == (235, 235, 250)


def test_saves_at_the_same_time_lose_no_value():
    # Each dawdles between reading the profile and writing it.
    slow_disk = "import os, time; os.fsync = lambda _: time.sleep(0.5)"
    values = {"like": "prusa-mini", "bed": "200x200x200", "clearance": 0.25, "hinge_clearance": 0.2}
    saves = [
        subprocess.Popen(command("printer", "save", name, f"--{key}", value, prelude=slow_disk))
        for name, (key, value) in zip(["mine", "Mine"] * 2, values.items(), strict=True)
    ]
    assert [save.wait() for save in saves] == [0] * 4
    (path,) = profile_folder().iterdir()
    assert tomllib.loads(path.read_text("utf-8")).items() >= values.items()


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_profile_that_is_a_link_stays_one(tmp_path, link):
    shared = tmp_path / "dotfiles.toml"
    shared.write_text("format = 1\nclearance = 0.25\n")
    shared.chmod(0o600)
    profile_folder().mkdir(parents=True)
    getattr(profile_folder() / "mine.toml", link)(shared)
    assert save_profile("mine", {"hinge_clearance": 0.2}).samefile(shared)
    assert shared.read_text() == "format = 1\nclearance = 0.25\nhinge_clearance = 0.2\n"
    assert shared.stat().st_mode & 0o777 == 0o600


def test_a_link_that_leads_nowhere_is_named_and_stays(tmp_path):
    profile_folder().mkdir(parents=True)
    (profile_folder() / "mine.toml").symlink_to(tmp_path / "unplugged" / "mine.toml")
    with pytest.raises(WriteError, match="unplugged"):
        save_profile("mine", {"clearance": 0.2})
    assert (profile_folder() / "mine.toml").is_symlink()


@pytest.mark.parametrize(
    ("name", "values"), [("../up", {}), ("prusa-mk4", {}), ("x", {"like": "prusa"}), ("x", {"clearance": 2})]
)
def test_a_bad_profile_is_refused_and_not_stored(name, values):
    with pytest.raises(InputError):
        save_profile(name, values)
    assert not profile_folder().exists()


def test_flag_beats_key_beats_profile_beats_resolved(recipe):
    def clearance(**flags):
        return request_for(recipe, flags).settings.clearance

    save_profile("mine", {"clearance": 0.2})
    assert clearance() == 0.2
    assert "clearance = 0.25 under [resolved] gives way to the 0.2 of mine" in str(
        request_for(recipe, {}).notices[0]
    )
    recipe.write_text("clearance = 0.35\n" + recipe.read_text("utf-8"), "utf-8")
    assert clearance() == 0.35
    assert clearance(clearance=0.15) == 0.15


def test_a_friend_without_the_profile_gets_the_same_kit_and_a_notice(recipe):
    mine = request_for(recipe, {})
    (profile_folder() / "mine.toml").unlink()
    theirs = request_for(recipe, {})
    assert theirs.settings == mine.settings
    assert "not installed here" in str(theirs.notices[0])


def test_a_friend_who_names_a_printer_gets_its_calibration(recipe):
    (profile_folder() / "mine.toml").unlink()
    save_profile("theirs", {"like": "prusa-mini", "clearance": 0.4})
    settings = request_for(recipe, {"printer": "theirs"}).settings
    assert (settings.clearance, settings.discs) == (0.4, 10)
    assert (settings.machine.bed, settings.machine.excluded) == ((180, 180, 180), ())


def test_automatic_sizes_are_not_stored(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text(request_for("shut-the-box", {"flaps": 12}).recipe_text, "utf-8")
    assert "flap_width" not in path.read_text("utf-8")
    assert request_for(path, {"flaps": 9}).settings.board.flap.width == 18
