"""Print times, swaps and cost. tests/platforms/test_print_times.py compares the times with the slicers."""

import re

import pytest
from manifold3d import Manifold

import cura_engine
import stammtisch
from slicers import extruders, gcode_of, plated
from stammtisch.measuring.meshes import as_mesh
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.sharing.public import make_public
from stammtisch.plates.layers import layers_of
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.printing.process import Process
from stammtisch.settings.profiles import save_profile
from support import CREST, SMALL, Shipped, built, run_here

BOX = SMALL["schocken"]


def test_the_layers_of_a_block():
    layers = layers_of(as_mesh(Manifold.cube((40, 30, 10))), Process())
    assert layers.loops.tolist() == layers.patches.tolist() == [1] * 50
    assert (layers.skin_strokes > 1).tolist() == [True] * 3 + [False] * 42 + [True] * 5
    solid, two_walls, infill = 40 * 30 / 0.41, 2 * 2 * (40 + 30), 0.15 * 38.3 * 28.3 / 0.41
    assert layers.lines[[0, 25]] == pytest.approx([solid, two_walls + infill], rel=0.02)


def test_every_listed_printer_has_a_speed():
    assert [name for name, model in known_models().items() if not model.printer.speed] == [DEFAULT_PRINTER]


def test_the_generic_printer_gets_the_range_from_fast_to_slow(tmp_path):
    save_profile("mine", {"like": "ender-3"})
    generic, fast, slow = (
        built("schocken", tmp_path / name, **BOX, printer=name).json
        for name in ("generic", "prusa-mk4s", "mine")
    )
    (plate,) = generic["plates"]
    assert (plate["least_minutes"], plate["minutes"]) == (fast["minutes"], slow["minutes"])
    assert generic["minutes"] == slow["minutes"] > 2.5 * fast["minutes"]


@pytest.mark.long
def test_the_time_of_an_ender_3_is_that_of_curaengine(tmp_path):
    kit = built("schocken", tmp_path, **BOX, printer="ender-3")
    sliced = sum(cura_engine.minutes(kit.solid(each["part"])) for each in kit.json["assembly"])
    assert kit.json["minutes"] == pytest.approx(sliced, rel=0.15)


@pytest.mark.long
def test_the_swaps_are_those_of_the_slicer(tmp_path):
    kit = plated("schocken", tmp_path, **BOX | {"discs": 2, "marked": 1}, inlay=True, print_dice=True)
    tools = re.findall(r"^T(\d)", gcode_of(kit, 1, *extruders(2)), re.MULTILINE)
    (plate,) = kit.json["plates"]
    assert plate["swaps"] == pytest.approx(len(tools) - 1, abs=3)
    assert plate["swaps"] > 40
    assert plate["swap_minutes"] > plate["swaps"]
    assert sum(plate["purged_grams"].values()) > 0.3 * plate["swaps"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("part", "printer", "is_costly"),
    [("cup", "bambu-p1s", True), ("lid", "bambu-p1s", False), ("cup", "prusa-xl", False)],
)
def test_an_upright_inlay_that_costs_more_than_its_part_gets_a_notice(part, printer, is_costly):
    kit = stammtisch.build(
        "five-dice", **SMALL["five-dice"], logo=CREST, logo_on=part, inlay=True, printer=printer
    )
    assert any("cheaper to build with inlay = false" in each for each in kit.notices) == is_costly


@pytest.mark.parametrize("typed", [24.99, "24,99", "24,99 €", "$24.99", "CHF 24.99", "24.99eur"])
def test_a_price_is_read_as_on_its_tag(typed):
    assert request_for("schocken", {"filament_price": typed}).settings.filament_price == 24.99


@pytest.mark.parametrize(
    ("typed", "cause"), [("2.500", "thousands"), ("-3", "range"), ("cheap", "not a number")]
)
def test_a_price_that_is_unclear_is_refused(typed, cause):
    with pytest.raises(stammtisch.InputError, match=cause):
        request_for("schocken", {"filament_price": typed})


def test_a_profile_holds_the_price_and_a_shared_kit_has_neither_it_nor_the_speed():
    save_profile("mine", {"like": "ender-3", "filament_price": "31.5"})
    assert request_for("schocken", {"printer": "mine"}).settings.filament_price == 31.5
    assert request_for("schocken", {"filament_price": "none"}).settings.filament_price is None
    for price in ({}, {"filament_price": 31.5}):
        public = make_public(request_for("schocken", {"printer": "mine", **price}), with_font=False)
        assert (public.request.settings.filament_price, public.request.settings.speed) == (None, None)
        assert "31.5" not in public.recipe_text


def test_a_batch_ends_with_its_totals(tmp_path):
    for name, colour in (("one", "navy"), ("two", "navy"), ("three", "red")):
        recipe = f'game = "schocken"\ndiscs = 1\nmarked = 0\npattern = "plain"\ncolour = "base={colour}"'
        (tmp_path / f"{name}.toml").write_text(recipe)
    flags = "--printer", "ender-3", "--filament-price", "20", "--format", "stl"
    said = run_here("build", "one.toml", "two.toml", "three.toml", *flags, cwd=tmp_path).stdout
    kit = Shipped(tmp_path / "output" / "one").json
    grams = sum(part["grams"] * part["quantity"] for part in kit["parts"])
    totals = " ".join(said.partition("In all: 3 kits on 3 plates")[2].split())
    hours, minutes = re.search(r"about (\d+) h(?: (\d+) min)?", totals).groups("0")
    assert 60 * int(hours) + int(minutes) == pytest.approx(3 * kit["minutes"], abs=2.5)
    assert f"{2 * grams:.0f} g of PLA in navy, {grams:.0f} g of PLA in red" in totals
    assert f"costs about {3 * grams * 20 / 1000:.2f}" in totals
    assert totals.count("To buy") == 2
    assert "A dice cup" in totals
    assert "9 dice of 16 mm" in totals
