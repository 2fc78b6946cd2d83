"""Printer profiles, and the order of precedence."""

import subprocess
import tomllib

import pytest

from stammtisch import InputError, WriteError
from stammtisch.pipeline.request import request_for
from stammtisch.printing.models import find_model, known_models
from stammtisch.settings.profiles import profile_folder, save_profile
from support import command, not_on_windows, run, run_here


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


@pytest.mark.long
def test_saves_at_the_same_time_lose_no_value():
    # Each dawdles between reading the profile and writing it.
    slow_disk = "import os, time; os.fsync = lambda _: time.sleep(0.5)"
    values = {"material": "petg", "bed": "200x200x200", "clearance": 0.25, "hinge_clearance": 0.2}
    saves = [
        subprocess.Popen(command("printer", "save", name, f"--{key}", value, prelude=slow_disk))
        for name, (key, value) in zip(["mine", "Mine"] * 2, values.items(), strict=True)
    ]
    assert [save.wait() for save in saves] == [0] * 4
    (path,) = profile_folder().iterdir()
    assert tomllib.loads(path.read_text("utf-8")).items() >= values.items()


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@not_on_windows
def test_a_profile_that_is_a_link_stays_one(tmp_path, link):
    shared = tmp_path / "dotfiles.toml"
    shared.write_text("format = 1\nclearance = 0.25\n")
    shared.chmod(0o600)
    profile_folder().mkdir(parents=True)
    getattr(profile_folder() / "mine.toml", link)(shared)
    assert save_profile("mine", {"hinge_clearance": 0.2}).samefile(shared)
    assert shared.read_text() == "format = 1\nclearance = 0.25\nhinge_clearance = 0.2\n"
    assert shared.stat().st_mode & 0o777 == 0o600


@not_on_windows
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
    assert request_for(path, {"flaps": 8}).settings.board.flap.width == 18


@pytest.mark.parametrize(
    ("typed", "model", "bed"),
    [
        ("Ender 3 V2", "ender-3-v2", (220, 220, 250)),
        ("Creality Ender-3", "ender-3", (220, 220, 250)),
        ("MK4S", "prusa-mk4s", (250, 210, 220)),
        ("Original Prusa i3 MK3S+", "prusa-mk3s", (250, 210, 210)),
        ("X1 Carbon", "bambu-x1c", (256, 256, 250)),
        ("Bambu Lab A1 mini", "bambu-a1-mini", (180, 180, 180)),
        ("v400", "flsun-v400", (300, 300, 410)),
        ("K2 Pro", "creality-k2-pro", (300, 300, 300)),
        ("Prusa CORE One L", "prusa-core-one-l", (300, 300, 330)),
        ("Snapmaker U1", "snapmaker-u1", (270, 270, 270)),
        ("Bambu Lab A1 Combo", "bambu-a1", (256, 256, 256)),
    ],
)
def test_a_model_is_found_by_the_name_that_people_type(typed, model, bed):
    machine = request_for("schocken", {"printer": typed}).settings.machine
    assert (machine.name, machine.bed) == (model, bed)


def test_no_name_means_two_models():
    for model in known_models().values():
        assert {find_model(each).id for each in model.spellings} == {model.id}


@pytest.mark.parametrize(
    ("typed", "said"), [("Neptune", "elegoo-neptune-4 or"), ("Prussa MK4", "prusa-mk4\\?")]
)
def test_a_family_or_a_typo_gets_a_suggestion(typed, said):
    with pytest.raises(InputError, match=said):
        request_for("schocken", {"printer": typed})


@pytest.mark.parametrize(
    "typed", ["K3 Pro", "Kobra 4", "Ender 7", "Mega Pro", "Elegoo Giga", "Prusa MK5", "§"]
)
def test_an_unknown_model_is_offered_no_other_but_the_flag_for_its_bed(typed):
    for refused in (
        lambda: request_for("schocken", {"printer": typed}),
        lambda: save_profile("x", {"like": typed}),
    ):
        with pytest.raises(InputError, match="--bed 220x220x250") as caught:
            refused()
        assert "Did you mean" not in str(caught.value)


def test_the_list_names_each_maker_once_and_then_its_models():
    rows = [line.split() for line in run_here("list").stdout.splitlines()]
    first = rows.index(["FLSUN", "QQ-S", "Pro", "flsun-qq-s-pro", "Ø", "260", "×", "360"])
    assert [row[0] for row in rows[first : first + 4]] == ["FLSUN", "T1", "V400", "Prusa"]


@pytest.mark.parametrize("typed", ["260x330", "Ø 260 × 330 mm", "d260x330", [260, 330]], ids=str)
def test_a_diameter_and_a_height_are_a_round_bed_and_stay_one(tmp_path, typed):
    save_profile("delta", {"bed": typed})
    for flags in ({"bed": typed}, {"printer": "delta"}):
        path = tmp_path / "pub.toml"
        path.write_text(request_for("schocken", flags).recipe_text)
        machine = request_for(path, {}).settings.machine
        assert (machine.shape, machine.origin, machine.bed) == ("round", "centre", (260, 260, 330))


def test_two_lengths_may_have_been_meant_as_width_and_depth():
    (notice,) = request_for("schocken", {"bed": "250x210"}).notices
    assert "250x210x250" in str(notice)
    assert "250x210x250" in run_here("printer", "save", "mine", "--bed", "250x210").stderr


def test_a_friend_gets_the_origin_and_the_start_lines_of_a_profile(tmp_path):
    profile = save_profile("mine", {"like": "Adventurer 5M"})
    path = tmp_path / "pub.toml"
    path.write_text(request_for("schocken", {"printer": "mine"}).recipe_text)
    profile.unlink()
    machine = request_for(path, {}).settings.machine
    assert (machine.origin, machine.start_lines) == ("centre", ((54, 0, 166, 1),))


def test_a_profile_may_have_the_name_of_a_model_that_came_later_and_beats_it():
    save_profile("ender-3-v2", {"bed": "235x235x250"})
    for typed in ("Ender 3 V2", "Creality Ender-3 V2"):
        assert request_for("schocken", {"printer": typed}).settings.bed == (235, 235, 250)


@pytest.mark.parametrize("name", ["ender-3", "MK4S"])
def test_so_does_the_stored_bed_of_a_recipe_from_before_that_model(tmp_path, name):
    path = tmp_path / "old.toml"
    resolved = f'printer = "{name}"\nbed = [235, 235, 250]\nclearance = 0.3\nexcluded = []'
    path.write_text(f'recipe_format = 1\ngame = "schocken"\n[resolved]\n{resolved}')
    for _ in range(3):
        request = request_for(path, {})
        assert (request.settings.bed, request.settings.clearance) == ((235, 235, 250), 0.3)
        path.write_text(request.recipe_text)
    path.write_text(request_for(path, {"printer": name}).recipe_text)
    assert request_for(path, {}).settings.bed[1] in (220, 210), "the model, once it is named"


@pytest.mark.parametrize(
    ("flags", "bed"), [((), "180 × 180 × 180"), (("--like", "MK4S"), "250 × 210 × 220")], ids=str
)
def test_a_profile_that_is_named_after_a_model_has_its_bed_unless_told_otherwise(flags, bed):
    said = run_here("printer", "save", "A1 mini", "--clearance", 0.25, *flags).stdout
    assert f"with a bed of {bed} mm" in said
    assert bed in str(request_for("schocken", {"printer": "A1 mini"}).settings.machine.bed_description)


def test_a_new_model_replaces_a_saved_bed_and_says_so():
    save_profile("kossel", {"bed": "240x300"})
    result = run_here("printer", "save", "kossel", "--like", "MK4S")
    assert "The bed of 240 × 300 mm gives way to that of prusa-mk4s" in result.stderr
    assert request_for("schocken", {"printer": "kossel"}).settings.machine.bed == (250, 210, 220)


def test_a_profile_is_renamed_and_deleted_and_no_other_is_lost():
    mine, other = (save_profile(name, {"clearance": 0.25}) for name in ("mine", "other"))
    stored = mine.read_bytes()
    for arguments, cause in (
        (("rename", "mine", "Other"), "already"),
        (("delete", "mien"), "not a saved printer"),
    ):
        result = run_here("printer", *arguments)
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert run_here("printer", "rename", "MINE", "Keller").returncode == 0
    assert run_here("printer", "delete", other.stem).returncode == 0
    assert {path.name: path.read_bytes() for path in profile_folder().iterdir()} == {"Keller.toml": stored}
