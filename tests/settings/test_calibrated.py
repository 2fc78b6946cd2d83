"""A profile has the process that it prints with, and the one that it was calibrated at."""

import tomllib

import pytest

from stammtisch import InputError
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, save_profile
from support import run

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
    assert (request.settings.process.model_dump(), request.settings.lid_clearance) == (COARSE, 0.38)
    assert request.notices == ()
    assert "PETG" in run("list").stdout


def test_the_calibration_keeps_its_process_when_the_profile_gets_another():
    save_profile("mine", COARSE | {"clearance": 0.35, "slide_clearance": 0.2})
    assert notices("schocken", printer="mine") == ""
    save_profile("mine", {"layer_height": 0.2})
    assert stored()["calibrated_at"] == COARSE
    assert "Try clearance = 0.27" in notices("schocken", printer="mine")
    assert request_for("schocken", {"printer": "mine"}).settings.lid_clearance == 0.35
    assert "try slide_clearance = 0.2 first" in notices("shut-the-box", printer="mine")
    assert notices("schocken", printer="mine", clearance=0.27) == ""
    save_profile("mine", {"clearance": 0.26})
    assert stored()["calibrated_at"] == COARSE | {"layer_height": 0.2}
    assert notices("schocken", printer="mine") == ""


def test_a_profile_without_the_table_was_calibrated_at_the_usual_process():
    save_profile("mine", {}).write_text("format = 1\nclearance = 0.25\nhinge_clearance = 0.2\n")
    assert notices("schocken", printer="mine") == ""
    assert "Try clearance = 0.33" in notices("five-dice", printer="mine", layer_height=0.3)
    assert "Try hinge_clearance = 0.23" in notices("shut-the-box", printer="mine", layer_height=0.32)


def test_a_shared_recipe_remembers_the_process_of_its_clearance(tmp_path):
    profile, recipe = save_profile("mine", COARSE | {"clearance": 0.35}), tmp_path / "box.toml"
    recipe.write_text(request_for("schocken", {"printer": "mine"}).recipe_text)
    profile.unlink()
    for _ in range(2):
        assert "calibration" not in notices(recipe)
        assert "Try clearance = 0.27" in notices(recipe, layer_height=0.2)
        recipe.write_text(request_for(recipe, {}).recipe_text)


def test_a_correction_past_the_range_is_not_passed_off_as_enough():
    save_profile("mine", {"clearance": 0.55})
    said = notices("five-dice", printer="mine", nozzle=0.8, layer_height=0.4)
    assert "would take clearance = 0.71, which is out of range" in said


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
