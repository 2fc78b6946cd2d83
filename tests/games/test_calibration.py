"""The calibration print tries the real joints, and tells its samples apart by their clearance alone."""

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
import toolpaths
from stammtisch.pipeline.request import request_for
from support import bounds, box, built, moved, radius_at, shared_volume, turned

FLAPS = [0.15, 0.25, 0.35, 0.45, 0.55]
KEEPERS = [0.1, 0.2, 0.3, 0.4, 0.5]


def test_the_calibration_nuts_have_the_clearance_that_they_are_named_for(shipped):
    kit = shipped("calibration")
    nuts = [part["name"] for part in kit.json["parts"] if part["name"].startswith("nut-")]
    assert (len(nuts), len(kit.json["plates"])) == (5, 1)
    for nut in nuts:
        radii = [radius_at(kit.solid(nut), 100, z, 0, 8) for z in np.arange(3, 6, 0.05)]
        assert max(radii) == pytest.approx(6 + float(nut.removeprefix("nut-")), abs=0.012)


def test_each_flap_has_the_knuckle_and_the_balance_of_a_real_one(shipped):
    """Weight drives a flap and brakes it on its axle, so only the centre of mass decides whether it falls."""
    kit, board = shipped("calibration"), shipped("covered")
    real = board.mesh("flap-1")
    knuckle = box((-10, -5, 0), (10, 5, 10))
    for clearance in FLAPS:
        flap = kit.mesh(f"flap-{clearance:.2f}")
        assert flap.center_mass[1] == pytest.approx(real.center_mass[1], rel=0.05)
        assert flap.bounds == pytest.approx(real.bounds, abs=0.001)
    sample, original = kit.solid("flap-0.35") ^ knuckle, board.solid("flap-1") ^ knuckle
    assert (sample - original).volume() + (original - sample).volume() < 0.1


@pytest.mark.long
@pytest.mark.parametrize("clearance", FLAPS)
def test_each_flap_swings_in_the_holder_on_an_axle_that_can_be_held(shipped, clearance):
    kit = shipped("calibration")
    joint, holder = kit.joint(f"flap-{clearance:.2f}"), kit.placed("axle-gauge")
    flap = kit.placed(joint["moving"], joint["pose"])
    diameter, _, length = kit.bought("axle")["size"]
    axle = moved(Manifold.cylinder(length, diameter / 2, diameter / 2, 64, True), kit.matrix("axle"))
    assert (axle.min_gap(flap, 1), axle.min_gap(holder, 1)) == pytest.approx((clearance, 0.5), abs=0.015)
    assert bounds(axle)[1, 0] - bounds(holder)[1, 0] > 15
    for degrees in np.linspace(0, joint["degrees"], 8):
        assert shared_volume(turned(flap, degrees, joint), holder) < 0.01


@pytest.mark.parametrize("clearance", KEEPERS)
def test_each_keeper_has_its_play_in_the_channel_and_fits_a_real_board(shipped, clearance):
    kit, board = shipped("calibration"), shipped("covered")
    joint = kit.joint(f"keeper-{clearance:.2f}")
    keeper = kit.solid(joint["moving"]) ^ box((-20, 3, 0), (20, 15, 5))
    for place, channel in (
        (kit.matrix(joint["moving"], joint["pose"]), kit.placed("slide-gauge")),
        (board.matrix("keeper-1"), board.placed("board")),
    ):
        free, stuck = (moved(keeper.translate((clearance + more, 0, 0)), place) for more in (-0.01, 0.02))
        assert shared_volume(free, channel) < 0.01 < shared_volume(stuck, channel)


@pytest.mark.parametrize(
    ("layer_height", "nuts"),
    [(0.08, (0.2, 0.4, 0.6)), (0.2, (0.3, 0.5, 0.7)), (0.3, (0.37, 0.57, 0.77)), (0.4, (0.44, 0.62, 0.8))],
)
def test_the_nuts_are_centred_on_the_clearance_that_a_box_would_get(layer_height, nuts):
    process = {"nozzle": 0.6, "layer_height": layer_height}
    request = request_for("calibration", process)
    assert request.settings.series("clearance")[::2] == nuts
    assert request_for("schocken", process).settings.lid_clearance == nuts[1]
    assert "clearance_from" not in request.recipe_text


@pytest.mark.parametrize(
    ("given", "name", "row"),
    [
        ({"clearance_from": 0.1}, "clearance", (0.1, 0.2, 0.3, 0.4, 0.5)),
        ({"clearance_from": 0.6}, "clearance", (0.6, 0.7, 0.8)),
        ({"hinge_to": 0.6}, "hinge", (0.2, 0.3, 0.4, 0.5, 0.6)),
        ({"hinge_to": 0.3, "hinge_step": 0.2}, "hinge", (0.1, 0.3)),
    ],
)
def test_a_row_that_is_given_by_one_end_finds_its_other(given, name, row):
    assert request_for("calibration", given).settings.series(name) == row


@pytest.mark.long
def test_the_threads_samples_alone_take_at_most_ten_grams(tmp_path):
    kit = built("calibration", tmp_path, joints="thread")
    names = [part["name"] for part in kit.json["parts"]]
    assert names == ["post", "nut-0.30", "nut-0.40", "nut-0.50", "nut-0.60", "nut-0.70"]
    assert kit.json["bought"] == []
    grams = sum(toolpaths.sliced(kit.solid(name), 0.4, 0.2, "--perimeters=3").grams for name in names)
    assert grams <= 10


def test_a_row_that_is_not_printed_is_named_and_no_row_is_refused():
    (notice,) = request_for("calibration", {"joints": "thread", "hinge_to": 0.4}).notices
    assert "hinge_to changes nothing" in str(notice)
    with pytest.raises(stammtisch.InputError, match="No joint is chosen"):
        request_for("calibration", {"joints": "none"})


def engraved_signs(kit, part):
    """How many separate marks are sunk into a nut's wing or a flap's blade."""
    solid = kit.solid(part)
    (zone,) = (each for each in kit.entry(part)["zones"] if each["kind"] == "lettering")
    floor = zone["matrix"][2][3]
    window = moved(Manifold.cube(zone["size"], True), zone["matrix"]).project()
    return sum(each.area() > 0.1 for each in (window - solid.slice(floor)).decompose())


@pytest.mark.long
def test_samples_that_would_bring_a_warning_are_marked(tmp_path):
    holes = {"hinge_from": 0.05, "hinge_to": 0.25, "hinge_step": 0.1}
    nuts = {"clearance_from": 0.2, "clearance_to": 0.8, "clearance_step": 0.2}
    kit = built("calibration", tmp_path, nozzle=0.6, layer_height=0.3, slide_step=0.4, **holes, **nuts)
    samples = [each["name"] for each in kit.json["parts"] if each.get("series") in ("nut", "flap")]
    # Three digits and a point, and then the bar and the dot of a "!".
    marked = {name for name in samples if {4: False, 6: True}[engraved_signs(kit, name)]}
    warned = {each["subject"] for each in kit.json["checks"] if each["status"] == "warn"}
    assert warned == {"nut-0.20", "flap-0.05"}
    assert marked == warned | {"nut-0.80"}
    too_loose = stammtisch.build("schocken", discs=2, nozzle=0.6, layer_height=0.3, clearance=0.8)
    assert [each.aspect for each in too_loose.findings if each.status == "warn"] == ["far side"]


@pytest.mark.long
def test_a_finer_round_has_three_decimals_and_room_for_a_label():
    finer = {"clearance_from": 0.2, "clearance_to": 0.325, "clearance_step": 0.025}
    kit = stammtisch.build("calibration", **finer, hinge_to=0.6, axle=3, label="Mein Drucker")
    assert kit.passed
    assert {"nut-0.20", "nut-0.225", "nut-0.325", "flap-0.60"} <= set(kit.quantities)
