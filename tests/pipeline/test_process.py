"""The process is one value, which reaches the geometry, kit.json, the checks, the weights and the guide."""

import numpy as np
import pytest
from pypdf import PdfReader

import stammtisch
from stammtisch.pipeline.request import request_for
from support import SMALL, Shipped, built, fit_window, measured, remarks

COARSE = {"nozzle": 0.6, "layer_height": 0.32, "material": "abs"}


def test_a_kit_records_its_process(shipped):
    assert shipped("schocken").json["process"] == {"nozzle": 0.4, "layer_height": 0.2, "material": "pla"}


@pytest.mark.long
def test_another_process_reaches_lettering_limits_weights_and_the_guide(shipped, tmp_path):
    usual = shipped("schocken")
    coarse = Shipped(stammtisch.build("schocken", **COARSE).write(tmp_path, formats=["pdf"]))
    assert coarse.json["process"] == COARSE

    def mark_depth(kit):
        disc = kit.mesh("disc-marked")
        _dish, floor, top = np.unique(disc.triangles_center[disc.face_normals[:, 2] > 0.9999, 2].round(3))
        return top - floor

    assert (mark_depth(usual), mark_depth(coarse)) == pytest.approx((1.2, 1.28), abs=0.001)
    limits = {each.aspect: each.limit for each in stammtisch.check(coarse.folder)}
    assert (limits["wall"], limits["seat"]) == (1.34, 0.32), (
        "two beads less the mesh's tolerance, and a layer"
    )
    # Thicker layers make thicker skins, and ABS weighs 1.04 g a millilitre where PLA weighs 1.24.
    assert usual.entry("lid")["grams"] / 1.24 < coarse.entry("lid")["grams"] / 1.04 - 0.5
    assert coarse.entry("disc")["grams"] < coarse.mesh("disc").volume * 1.04e-3
    assert "ABS, a 0.6 mm nozzle and 0.32 mm layers" in " ".join(
        PdfReader(coarse.folder / "guide.pdf").pages[0].extract_text().split()
    )


def test_the_checks_judge_by_the_process_in_kit_json(copy_of):
    kit = copy_of("schocken")
    kit.json["process"] |= {"layer_height": 0.3}
    kit.save_json()
    assert set(remarks(kit)) == {"warn fit window: tight", "warn printability: thread step"}


@pytest.mark.long
@pytest.mark.parametrize("layer_height", [0.08, 0.15, 0.2, 0.25, 0.35])
@pytest.mark.parametrize("game", ["schocken", "five-dice"])
def test_the_automatic_clearance_leaves_the_same_play_in_any_layers(tmp_path, game, layer_height):
    kit = built(game, tmp_path, nozzle=0.6, layer_height=layer_height, **SMALL[game])
    assert 0.25 < measured(kit, "printed play", "lid") < 0.32
    assert fit_window(kit, "lid")[0] <= -0.1
    assert (kit.joint("lid")["clearance"] == 0.5) == (layer_height == 0.2)


def test_the_automatic_clearance_follows_a_later_change_and_a_given_one_stays(tmp_path):
    recipe = tmp_path / "box.toml"
    for given, after in (({}, 0.57), ({"clearance": 0.3}, 0.3)):
        recipe.write_text(request_for("schocken", given).recipe_text)
        assert request_for(recipe, {"layer_height": 0.3}).settings.lid_clearance == after


@pytest.mark.long
def test_the_smallest_die_that_a_wide_nozzle_is_offered_has_its_wall():
    settings = {"nozzle": 0.8, "layer_height": 0.1, "print_dice": True, "flaps": 6}
    # A pip of the two ends an eighth of the edge from the side, and two beads are 1.8 mm.
    with pytest.raises(stammtisch.InputError, match=r"dice_size = 14\.5"):
        stammtisch.build("shut-the-box", dice_size=14, **settings)
    assert stammtisch.build("shut-the-box", dice_size=14.5, **settings).passed


@pytest.mark.long
@pytest.mark.parametrize(("material", "allowed"), [("pla", 1.2), ("petg", 2.0), ("abs", 1.5)])
def test_springs_leave_over_half_of_their_materials_strain_to_printer_error(tmp_path, material, allowed):
    kit = built("shut-the-box", tmp_path, flaps=6, material=material)
    strains = [each for each in kit.json["checks"] if each["aspect"] == "strain"]
    assert [each["limit"] for each in strains] == [allowed, allowed]
    assert all(0.35 * allowed < each["measured"] < 0.45 * allowed for each in strains)
    kit.json["process"]["material"] = "pla"
    kit.save_json()
    assert ("warn fit window: tight" in remarks(kit)) == (material == "petg")
