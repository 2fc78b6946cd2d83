"""The plates in Cura's reader and in PrusaSlicer's G-code, against what kit.json says of them."""

import re

import numpy as np
import pytest

from slicers import STOCK_WALLS_AND_INFILL, gcode_of, in_cura, plated
from support import KITS, PROJECT, STANDARD
from toolpaths import WALLS_ONLY, balance_of_a_die, read_extrusions

FOUR_COLOURS = {"base": "#1b5e20", "lid": "gold", "disc": "ivory", "disc-marked": "red"}
# Small and low, so that it slices quickly.
SMALL_SPINDLE = {"style": "spindle", "discs": 3, "disc_diameter": 40}


def expected_bounds(kit, spot):
    """Of the body, and then of its inlay."""
    part = kit.entry(spot["part"])
    middle = kit.mesh(spot["part"]).bounds.mean(axis=0) * (1, 1, 0)
    for name in filter(None, (part["stl"], part.get("inlay"))):
        x, y, z = (kit.mesh_in(name).vertices - middle).T
        points = np.column_stack([-y, x, z] if spot["turned"] else [x, y, z]) + np.array(
            [spot["x"], spot["y"], 0]
        )
        yield [points.min(axis=0), points.max(axis=0)]


@pytest.mark.long
def test_cura_finds_every_body_in_its_place_on_its_extruder(shipped):
    kits = [shipped(name, "3mf") for name in (*STANDARD, "five-dice", "calibration", *KITS)]
    plates = [(kit, *each) for kit in kits for each in enumerate(kit.json["plates"], start=1)]
    loaded = in_cura(kit.folder / f"3mf/bambu/plate-{number}.3mf" for kit, number, _ in plates)
    spots = [spot for _, _, plate in plates for spot in plate["spots"]]
    assert any(spot["turned"] and spot["part"].startswith("flap") for spot in spots), "its mesh is off centre"
    for (kit, _, plate), found in zip(plates, loaded, strict=True):
        assert found["extruders"] == [each - 1 for spot in plate["spots"] for each in spot["extruders"]]
        for spot, each in zip(plate["spots"], found["objects"], strict=True):
            assert np.abs(np.subtract(each["bodies"], list(expected_bounds(kit, spot)))).max() < 0.01, spot


@pytest.mark.long
@pytest.mark.parametrize(
    ("settings", "pieces"),
    [
        ({"players": 4, "flaps": 10, "printer": "prusa-mini"}, 4),
        ({"players": 4, "flaps": 10}, 4),
        ({"players": 4, "flaps": 10, "printer": "prusa-xl"}, 1),
        ({"players": 2, "flaps": 12}, 2),
        ({"flaps": 12, "flap_width": 20, "printer": "bambu-a1-mini"}, 2),
    ],
    ids=str,
)
def test_every_plate_of_a_large_board_slices_on_its_bed(tmp_path, settings, pieces):
    kit = plated("shut-the-box", tmp_path, **settings)
    assert {each["status"] for each in kit.json["checks"]} == {"pass"}
    assert sum(part["role"] == "board" for part in kit.json["parts"]) == pieces
    width, depth, _ = kit.json["printer"]["bed"]
    # Pieces that are alike lie alike, so one of their plates will do.
    layouts = {
        tuple(
            (kit.json["files"][f"stl/{spot['part']}.stl"], spot["x"], spot["y"]) for spot in plate["spots"]
        ): number
        for number, plate in enumerate(kit.json["plates"], start=1)
    }
    for number in layouts.values():
        moves = re.findall(r"^G1 X([-\d.]+) Y([-\d.]+) E", gcode_of(kit, number, *WALLS_ONLY), re.MULTILINE)
        points = np.array(moves, dtype=float)
        assert len(points) > 1000
        assert (points.min() > 0, *(points.max(axis=0) < (width, depth))) == (True, True, True)


@pytest.mark.long
@pytest.mark.parametrize("printer", ["flsun-qq-s-pro", "ender-3-v2", "sovol-sv06", "bambu-x1c"])
def test_a_full_plate_with_a_stock_skirt_keeps_to_the_bed_and_off_the_start_lines(tmp_path, printer):
    kit = plated("schocken", tmp_path, printer=printer, colour={"disc": "ivory"}, discs=24, disc_thickness=2)
    machine = kit.json["printer"]
    number = next(n for n, plate in enumerate(kit.json["plates"], 1) if plate["spots"][0]["part"] == "disc")
    cura_skirt = ("--skirts=3", "--skirt-distance=9.6", "--first-layer-extrusion-width=0.4")
    printed = read_extrusions(gcode_of(kit, number, *cura_skirt, "--top-solid-layers=0", "--fill-density=0"))
    half = np.array(machine["bed"][:2]) / 2
    from_the_middle = printed.along(printed.z < 0.3) - (0 if machine["origin"] == "centre" else half)
    if machine["shape"] == "round":
        reach = np.linalg.norm(from_the_middle, axis=1).max() / half[0]
    else:
        reach = np.abs(from_the_middle / half).max()
    assert 0.95 < reach < 1
    for corners in machine["start_lines"] + machine["excluded"]:
        low, high = np.reshape(corners, (2, 2)) - half
        assert not ((low < from_the_middle) & (from_the_middle < high)).all(axis=1).any()


@pytest.mark.long
def test_each_colour_prints_from_its_extruder_and_the_tower_fits_its_patch(tmp_path):
    kit = plated("schocken", tmp_path, **SMALL_SPINDLE, colour=FOUR_COLOURS, filaments=4, printer="ad5m")
    (plate,) = kit.json["plates"]
    assert sorted(plate["colours"]) == ["#1b5e20", "#ff0000", "#ffd700", "#fffff0"]
    patch = np.reshape(plate["tower"], (2, 2)) - 110
    tower = (
        *("--nozzle-diameter=0.4,0.4,0.4,0.4", "--filament-diameter=1.75,1.75,1.75,1.75", "--skirts=0"),
        "--extruder-offset=0x0,0x0,0x0,0x0",
        *("--wipe-tower", "--single-extruder-multi-material", "--no-single-extruder-multi-material-priming"),
        *(f"--wipe-tower-x={patch[0, 0] + 3}", f"--wipe-tower-y={patch[0, 1] + 3}"),
    )
    # The plate is in the printer's own coordinates, which start in the middle here.
    printed = read_extrusions(gcode_of(kit, 1, *tower, centred=False))
    is_tower = printed.kind == "Wipe tower"
    assert (patch[0] < printed.end[is_tower].min(axis=0)).all()
    assert (printed.end[is_tower].max(axis=0) < patch[1]).all()
    for spot in plate["spots"]:
        radius = kit.mesh(spot["part"]).extents[0] / 2
        is_there = np.linalg.norm(printed.end + 110 - (spot["x"], spot["y"]), axis=1) < radius
        (tool,) = set(printed.tool[is_there])
        assert plate["colours"][tool] == kit.entry(spot["part"])["colour"]


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"layer_height": 0.3},
        {"layer_height": 0.12},
        {"dice_size": 10},
        {"nozzle": 0.6, "layer_height": 0.3, "marked": 0},
    ],
    ids=str,
)
def test_a_die_prints_solid_with_stock_infill_and_as_balanced_as_the_check_says(tmp_path, settings):
    kit = plated("schocken", tmp_path, **SMALL_SPINDLE, print_dice=True, colour={"die": "white"}, **settings)
    spot, *_ = kit.json["plates"][1]["spots"]
    nozzle = f"--nozzle-diameter={kit.json['process']['nozzle']}"
    printed = read_extrusions(gcode_of(kit, 2, *STOCK_WALLS_AND_INFILL, nozzle, "--skirts=0", roughly=False))
    die = kit.mesh("die")
    volume, offset = balance_of_a_die(printed, die.extents[0], (spot["x"], spot["y"]))
    print(f"{settings}: {volume / die.volume:.0%} solid, {np.linalg.norm(offset):.3f} mm off its middle")
    assert volume == pytest.approx(die.volume, rel=0.1)
    (claim,) = (each["measured"] for each in kit.json["checks"] if each["aspect"] == "if printed solid")
    assert np.linalg.norm(offset) <= claim


@pytest.mark.long
def test_the_gift_gets_its_crest_and_its_names_from_the_second_extruder(tmp_path):
    kit = plated(PROJECT / "models" / "gift.toml", tmp_path, names=["Zoë"], discs=3, pattern="plain")
    two = ("--nozzle-diameter=0.4,0.4", "--filament-diameter=1.75,1.75", "--extruder-offset=0x0,0x0")
    for number, plate in enumerate(kit.json["plates"], start=1):
        printed = read_extrusions(
            gcode_of(kit, number, *two, "--skirts=0", "--fill-density=0", centred=False)
        )
        inlays = filter(None, (kit.entry(spot["part"]).get("inlay") for spot in plate["spots"]))
        laid = printed.filament[printed.tool == 1].sum() * np.pi * 1.75**2 / 4
        share = laid / sum(kit.mesh_in(name).volume for name in inlays)
        print(f"plate {number}: {share:.0%} of its inlays")
        assert share == pytest.approx(1, abs=0.2)
