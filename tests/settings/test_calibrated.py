"""A profile has the process that it prints with, and the one that it was calibrated at."""

import tomllib

import pytest

from stammtisch import InputError
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, save_profile
from support import SMALL, built, measured, run

COARSE = {"nozzle": 0.6, "layer_height": 0.3, "material": "petg"}


def stored(name="mine"):
    return tomllib.loads((profile_folder() / f"{name}.toml").read_text("utf-8"))


def notices(target, **flags):
    return " ".join(map(str, request_for(target, flags).notices))


def test_a_profile_holds_a_process_and_its_clearance_stays_automatic():
    flags = "--like prusa-mk4 --nozzle 0.6 --layer-height 0.3 --material PETG"
    assert run("printer", "save", "mine", *flags.split()).returncode == 0
    assert stored() == {"format": 1, "like": "prusa-mk4"} | COARSE
    request = request_for("schocken", {"printer": "mine"})
    assert (request.settings.process.model_dump(), request.settings.lid_clearance) == (COARSE, 0.57)
    assert request.notices == ()
    assert "PETG" in run("list").stdout


def clearance(target, **flags):
    return request_for(target, flags).settings.lid_clearance


def test_the_calibration_keeps_its_process_when_the_profile_gets_another():
    save_profile("mine", COARSE | {"clearance": 0.35, "slide_clearance": 0.2})
    save_profile("mine", {"layer_height": 0.2})
    assert stored()["calibrated_at"] == COARSE
    assert (clearance("schocken", printer="mine"), notices("schocken", printer="mine")) == (0.35, "")
    save_profile("mine", {"clearance": 0.26})
    assert stored()["calibrated_at"] == COARSE | {"layer_height": 0.2}


@pytest.mark.long
def test_a_calibration_in_thin_layers_gives_a_lid_that_turns_in_thick_ones(tmp_path):
    save_profile("mine", {"nozzle": 0.6, "layer_height": 0.12, "clearance": 0.24})
    then, now = (
        built("schocken", tmp_path / str(layer), printer="mine", layer_height=layer, **SMALL["schocken"])
        for layer in (0.12, 0.3)
    )
    assert (then.joint("lid")["clearance"], now.joint("lid")["clearance"]) == (0.24, 0.39)
    assert measured(now, "printed play", "lid") >= measured(then, "printed play", "lid") - 0.01
    assert [each["message"] for each in now.json["checks"] if each["status"] != "pass"] == []
    assert notices("schocken", printer="mine", layer_height=0.3) == ""
    assert clearance(now.folder / "recipe.toml") == 0.39, "a rebuild does not correct it twice"
    assert clearance("schocken", printer="mine", layer_height=0.3, clearance=0.24) == 0.24


def test_a_profile_without_the_table_was_calibrated_at_the_usual_process():
    save_profile("mine", {}).write_text("format = 1\nclearance = 0.25\nhinge_clearance = 0.2\n")
    by_layer = [clearance("five-dice", printer="mine", layer_height=each) for each in (0.1, 0.2, 0.3)]
    assert by_layer == [0.25, 0.25, 0.33]
    assert request_for("shut-the-box", {"printer": "mine", "layer_height": 0.32}).settings.axle_gap == 0.23


def test_a_shared_recipe_remembers_the_process_of_its_clearance(tmp_path):
    profile, recipe = save_profile("mine", COARSE | {"clearance": 0.35}), tmp_path / "box.toml"
    recipe.write_text(request_for("schocken", {"printer": "mine"}).recipe_text)
    profile.unlink()
    for _ in range(2):
        assert "calibration" not in notices(recipe)
        assert (clearance(recipe), clearance(recipe, layer_height=0.4)) == (0.35, 0.43)
        recipe.write_text(request_for(recipe, {}).recipe_text)


def test_a_correction_stops_at_the_range_and_another_nozzle_is_named():
    save_profile("mine", {"clearance": 0.7})
    flags = {"printer": "mine", "nozzle": 0.8, "layer_height": 0.4}
    assert clearance("five-dice", **flags) == 0.8
    assert "not for another nozzle or material" in notices("five-dice", **flags)


def test_a_profile_whose_nozzle_cannot_lay_its_layers_is_refused_and_unchanged():
    save_profile("mine", COARSE)
    with pytest.raises(InputError, match=r"layer_height = 0.3 is too thick for a 0.25 mm nozzle"):
        save_profile("mine", {"nozzle": 0.25})
    assert stored()["nozzle"] == 0.6


@pytest.mark.parametrize(
    "text", ["calibrated_at = 0.2", "[calibrated_at]\nnozzle = 4", "[calibrated_at]\nnozle = 0.4"]
)
def test_a_damaged_table_is_named(text):
    save_profile("mine", {}).write_text(f"format = 1\n{text}\n")
    with pytest.raises(InputError, match=r"mine\.toml.*calibrated_at"):
        request_for("schocken", {"printer": "mine"})
