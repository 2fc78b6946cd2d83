"""Saving the samples that fit as a printer."""

import pytest

from browsing import BrowserTab
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import find_profile, profile_folder, save_profile
from stammtisch.studio.state.calibrating import Calibration, samples_of


def calibrating(printer="bambu-p1s", **typed):
    tab = BrowserTab(game="calibration")
    tab.workspace.choose_printer(printer)
    tab.type(**typed)
    return tab, Calibration(tab.workspace)


def saved(name):
    return find_profile(name)[1]


def test_the_samples_are_offered_with_the_numbers_that_they_carry():
    nuts = samples_of(request_for("calibration", {}).settings)["clearance"]
    assert list(nuts.values()) == ["0.30", "0.40", "0.50", "0.60", "0.70!"]


def test_it_is_saved_with_its_printer_and_process_and_beats_a_typed_clearance():
    tab = BrowserTab(clearance="0.2")
    tab.workspace.switch_game("calibration")
    tab.workspace.choose_printer("bambu-p1s")
    tab.type(layer_height="0.16", filaments="4")
    calibration = Calibration(tab.workspace)
    calibration.pick("clearance", 0.37)
    calibration.type_name(" Keller ")
    calibration.save()
    profile = saved("Keller")
    assert (profile.like, profile.bed, profile.clearance, profile.filaments) == ("bambu-p1s", None, 0.37, 4)
    assert profile.layer_height == profile.calibrated_at.layer_height == 0.16
    tab.workspace.switch_game(tab.workspace.last_kit)
    assert tab.changes["clearance"] == (0.2, 0.37)


@pytest.mark.parametrize("game", ["schocken", "calibration"])
def test_the_filaments_that_one_kit_needs_are_not_saved(game):
    tab = BrowserTab()
    tab.open_recipe(f"game = '{game}'\ninlay = true\nfilaments = 2")
    tab.workspace.switch_game("calibration")
    calibration = Calibration(tab.workspace)
    calibration.pick("clearance", 0.4)
    calibration.save()
    assert saved("My printer").filaments is None


def test_saved_is_said_only_of_what_was_saved_and_a_deselected_sample_goes():
    _, calibration = calibrating()
    calibration.pick("clearance", 0.4)
    calibration.pick("slide_clearance", 0.2)
    calibration.save()
    assert calibration.answer.kind == "saved"
    calibration.pick("slide_clearance", None)
    assert calibration.answer is None
    calibration.save()
    assert (saved("My Bambu Lab P1S").clearance, saved("My Bambu Lab P1S").slide_clearance) == (0.4, None)


def test_a_round_for_one_joint_keeps_the_others():
    save_profile("Keller", {"like": "prusa-xl", "clearance": 0.2, "hinge_clearance": 0.33})
    _, calibration = calibrating("Keller", joints="thread")
    calibration.pick("clearance", 0.4)
    calibration.save()
    assert (saved("Keller").like, saved("Keller").clearance, saved("Keller").hinge_clearance) == (
        "prusa-xl",
        0.4,
        0.33,
    )


def test_another_material_gets_a_printer_of_its_own():
    stored = save_profile(
        "Keller", {"like": "prusa-xl", "clearance": 0.3, "hinge_clearance": 0.33}
    ).read_bytes()
    _, calibration = calibrating("Keller", material="petg")
    calibration.pick("clearance", 0.6)
    calibration.save()
    petg = saved("Keller PETG")
    assert (petg.like, petg.material, petg.clearance, petg.hinge_clearance) == ("prusa-xl", "petg", 0.6, None)
    assert (profile_folder() / "Keller.toml").read_bytes() == stored


@pytest.mark.parametrize(("printer", "material"), [("Keller", "petg"), ("generic", "pla")])
def test_other_results_are_replaced_only_with_consent_to_exactly_that(printer, material):
    save_profile("Keller", {"like": "prusa-xl", "clearance": 0.3})
    _, calibration = calibrating(printer, material=material)
    calibration.type_name("keller")
    calibration.pick("clearance", 0.6)
    calibration.save()
    asked = calibration.answer
    assert asked.kind == "asks"
    calibration.pick("clearance", 0.5)
    calibration.save(agreed_to=asked.saving)
    assert saved("Keller").clearance == 0.3
    calibration.save(agreed_to=calibration.answer.saving)
    assert (saved("Keller").clearance, saved("Keller").calibrated_at.material) == (0.5, material)


def test_samples_are_picked_for_one_printer_and_material():
    tab, calibration = calibrating()
    calibration.pick("clearance", 0.6)
    for material, found in (("petg", None), ("pla", 0.6)):
        tab.type(material=material)
        assert calibration.found["clearance"] == found


@pytest.mark.parametrize(("printed_on", "like"), [("prusa-mk4", "prusa-mk4"), ("generic", "bambu-p1s")])
@pytest.mark.parametrize("by_bookmark", [False, True])
def test_the_results_of_an_earlier_print_go_to_its_printer_and_material(printed_on, like, by_bookmark):
    tab, _ = calibrating(printed_on, material="petg")
    recipe, bookmark = tab.workspace.form.request().recipe_text, tab.address
    tab.workspace.choose_printer("bambu-p1s")
    tab.type(material="pla")
    tab.load(bookmark) if by_bookmark else tab.open_recipe(recipe)
    calibration = Calibration(tab.workspace)
    calibration.pick("clearance", 0.4)
    calibration.type_name("Keller")
    calibration.save()
    assert (saved("Keller").like, saved("Keller").calibrated_at.material) == (like, "petg")
