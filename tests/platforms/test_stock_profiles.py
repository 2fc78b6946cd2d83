"""The plates in PrusaSlicer 2.9 and CuraEngine 5, with the profiles that those come with.

With -rP, pytest prints the figures of docs/reference/printing.md and docs/reference/checks.md.
"""

import json
import re

import numpy as np
import pytest
from stock_slicers import BED_MIDDLES, bodies_on, in_curaengine, in_prusaslicer

from slicers import plated
from support import PROJECT, STANDARD, as_mesh, as_solid, box, one_part
from toolpaths import balance_of_a_die, read_extrusions

pytestmark = pytest.mark.platforms
GIFT = PROJECT / "models" / "gift.toml"
GRAMS_PER_MM = 1.24e-3 * np.pi * 1.75**2 / 4


def missing_from(printed, kit, plate, shift=(0, 0)):
    """The copies that the G-code does not print from the bed to their top, in their places."""
    missing = []
    for spot in plate["spots"]:
        width, depth, height = kit.mesh(spot["part"]).extents
        half = np.array((depth, width) if spot["turned"] else (width, depth)) / 2
        is_there = (np.abs(printed.end - shift - (spot["x"], spot["y"])) < half).all(axis=1)
        layers = np.unique(printed.z[is_there & (printed.z < height + 0.2)])
        if len(layers) < height / 0.2 - 1:
            missing.append(spot["id"])
    return missing


def grams_of_the_parts(printed):
    is_waste = np.isin(printed.kind, ["Custom", "Wipe tower", "Skirt/Brim", "SKIRT"])
    return printed.filament[~is_waste].sum() * GRAMS_PER_MM


def estimated_grams(kit):
    return sum((part["grams"] + part.get("inlay_grams", 0)) * part["quantity"] for part in kit.json["parts"])


def each_plate_in_prusaslicer(kit, printer):
    """Slice each as the window would, in the middle of the bed. Yield it with its extrusions."""
    middle = BED_MIDDLES[printer]
    shift = np.subtract(middle, np.divide(kit.json["printer"]["bed"][:2], 2))
    for number, plate in enumerate(kit.json["plates"], start=1):
        path = kit.folder / f"3mf/prusa/plate-{number}.3mf"
        sliced = in_prusaslicer(path, printer, "--dont-arrange", f"--center={middle[0]},{middle[1]}")
        assert sliced.warnings == []
        listed = json.loads(re.search(r"; objects_info = (.*)", sliced.gcode)[1])["objects"]
        printed = read_extrusions(sliced.gcode)
        assert (len(listed), missing_from(printed, kit, plate, shift)) == (len(plate["spots"]), [])
        yield plate, printed


@pytest.mark.parametrize(
    ("name", "printer", "settings"),
    [
        *((name, "prusa-mk4s", {}) for name in (*STANDARD, "five-dice")),
        *((name, "prusa-mini", {"printer": "prusa-mini"}) for name in STANDARD[:3]),
    ],
    ids=str,
)
def test_a_standard_kit_in_prusaslicer(tmp_path, name, printer, settings):
    kit = plated(name, tmp_path, **settings)
    grams = sum(grams_of_the_parts(printed) for _, printed in each_plate_in_prusaslicer(kit, printer))
    print(f"{name} on {printer}: {grams:.1f} g, estimated {estimated_grams(kit):.1f}")
    assert estimated_grams(kit) == pytest.approx(grams, rel=0.15)


def test_the_narrow_flaps_of_twelve_on_a_mini_get_a_brim_suggested_and_nothing_else(tmp_path):
    """docs/reference/printing.md tells of it. Wider flaps would not fit the boards that have been printed."""
    kit, warnings = plated("shut-the-box-12", tmp_path, printer="prusa-mini"), []
    for number, plate in enumerate(kit.json["plates"], start=1):
        sliced = in_prusaslicer(kit.folder / f"3mf/prusa/plate-{number}.3mf", "prusa-mini", "--dont-arrange")
        assert missing_from(read_extrusions(sliced.gcode), kit, plate) == []
        warnings += sliced.warnings
    named = {word for each in warnings for word in re.findall(r"\b(?:board|keeper|flap)\b", each)}
    assert named == {"flap"}
    assert all("Low bed adhesion" in each for each in warnings)


@pytest.mark.parametrize(("printer", "model"), [("mmu3", "prusa-mk4s"), ("prusa-xl", "prusa-xl")])
def test_the_gift_in_prusaslicer_has_its_inlays_and_its_towers_on_their_patches(tmp_path, printer, model):
    kit = plated(GIFT, tmp_path, printer=model)
    for plate, printed in each_plate_in_prusaslicer(kit, printer):
        assert set(printed.tool[printed.kind != "Custom"]) == {
            each - 1 for spot in plate["spots"] for each in spot["extruders"]
        }
        tower, patch = printed.end[printed.kind == "Wipe tower"], np.reshape(plate["tower"], (2, 2))
        beyond = max((patch[0] - tower.min(axis=0)).max(), (tower.max(axis=0) - patch[1]).max())
        print(f"{printer}: the tower reaches {beyond:.1f} mm beyond its patch")
        assert beyond < 1, "the parts lie 3 mm from the patch"


@pytest.mark.parametrize("name", [*STANDARD, "five-dice", "gift"])
def test_a_kit_in_curaengine(tmp_path, name):
    """The Ender-3 has one extruder, so it prints the gift's inlays with that."""
    kit, grams = plated(GIFT if name == "gift" else name, tmp_path), 0
    for number, plate in enumerate(kit.json["plates"], start=1):
        bodies = bodies_on(kit.folder / f"3mf/bambu/plate-{number}.3mf")
        sliced = in_curaengine(bodies)
        printed = read_extrusions(sliced.gcode)
        assert (sliced.warnings, missing_from(printed, kit, plate)) == ([], [])
        assert set(re.findall(r";MESH:(.*)\.stl", sliced.gcode)) == set(bodies)
        grams += grams_of_the_parts(printed)
    print(f"{name} in CuraEngine: {grams:.1f} g, estimated {estimated_grams(kit):.1f}")
    assert estimated_grams(kit) == pytest.approx(grams, rel=0.15)


@pytest.mark.parametrize("slicer", ["prusa-mk4s", "prusa-mini", "classic walls", "cura"])
@pytest.mark.parametrize("edge", [10, 16, 25])
def test_a_die_comes_out_solid_and_balanced_with_no_setting_of_its_own(tmp_path, edge, slicer):
    die = one_part("five-dice", "die", dice_size=edge)
    die.export(tmp_path / "die.stl")
    if slicer == "cura":
        sliced = in_curaengine({"die": as_solid(die).translate((90, 90, 0))})
    elif slicer == "classic walls":
        # These are the default of Bambu Studio, which cannot be run here.
        walls = ("--perimeter-generator=classic", "--external-perimeter-extrusion-width=0.42")
        sliced = in_prusaslicer(tmp_path / "die.stl", "prusa-mk4s", "--center=90,90", *walls)
    else:
        sliced = in_prusaslicer(tmp_path / "die.stl", slicer, "--center=90,90")
    volume, offset = balance_of_a_die(read_extrusions(sliced.gcode), edge, (90, 90))
    print(f"{edge} mm, {slicer}: {volume / die.volume:.0%} solid, {np.linalg.norm(offset):.3f} mm off")
    assert volume > 0.9 * die.volume
    assert np.linalg.norm(offset) < max(0.05, edge / 400)


def test_a_warning_is_seen(tmp_path):
    mushroom = box((0, 0, 0), (3, 3, 20)) + box((-20, -20, 20), (20, 20, 22))
    as_mesh(mushroom).export(tmp_path / "mushroom.stl")
    assert in_prusaslicer(tmp_path / "mushroom.stl", "prusa-mk4s").warnings


def test_a_part_that_the_slicer_drops_is_seen(tmp_path):
    kit = plated("schocken", tmp_path, style="spindle", discs=8, disc_diameter=60)
    sliced = in_prusaslicer(kit.folder / "3mf/prusa/plate-1.3mf", "prusa-mini", "--dont-arrange")
    plate = kit.json["plates"][0]
    assert 0 < len(missing_from(read_extrusions(sliced.gcode), kit, plate)) < len(plate["spots"])
