"""Which filament prints what, measured in the G-code that PrusaSlicer makes of the plates."""

import re
import zipfile

import numpy as np
import pytest

import stammtisch
from slicers import STOCK_WALLS_AND_INFILL, extruders, gcode_of, in_cura, plated
from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.records import Plate, Spot
from stammtisch.plates.filaments import with_filament_changes
from stammtisch.printing.process import Process
from support import CREST, Shipped, long, run_here
from toolpaths import read_extrusions

GOLD, RED, DARK_GREEN, BLACK = "#ffd700", "#ff0000", "#006400", "#000000"
GRAMS_PER_MM = 1.24e-3 * np.pi * 1.75**2 / 4
SPINDLE = {"style": "spindle", "discs": 2, "disc_diameter": 40}


def plate_with(kit, part):
    """The number of the first plate that holds a part, and that plate."""
    plates = enumerate(kit.json["plates"], start=1)
    return next(each for each in plates if part in {spot["part"] for spot in each[1]["spots"]})


def printed_in_colour(kit, part, *options):
    """The extrusions of a part's plate, and the colour of each. A pause loads the colour that it names."""
    number, plate = plate_with(kit, part)
    text = gcode_of(kit, number, "--skirts=0", *STOCK_WALLS_AND_INFILL, *options, centred=False)
    loaded = [
        plate["colours"][plate["spots"][0]["extruders"][0] - 1],
        *re.findall(r"^;COLOR_CHANGE,T\d+,(#\w+)", text, re.MULTILINE),
    ]
    pauses = [match.start() for match in re.finditer(r"^M600", text, re.MULTILINE)]
    assert len(pauses) == len(loaded) - 1
    printed = read_extrusions(text)
    counts = [len(read_extrusions(text[:pause]).z) for pause in pauses]
    return printed, np.repeat(loaded, np.diff([0, *counts, len(printed.z)]))


def layers_of(kit, part, *options):
    """From the bed up: each layer's colour, and how many outlines the part has there."""
    printed, colours = printed_in_colour(kit, part, *options)
    tops, solid = np.unique(printed.z), kit.solid(part)
    middles = (tops + np.concatenate([[0], tops[:-1]])) / 2
    return [
        (colours[printed.z == top][0], solid.slice(middle).num_contour())
        for top, middle in zip(tops, middles, strict=True)
    ]


def listed_grams(said, number):
    line = re.search(rf"Plate {number}: .*", said)[0]
    return {colour: float(grams) for grams, colour in re.findall(r"([\d.]+) g in ([a-z ]+)", line)}


@pytest.mark.long
def test_each_players_flaps_print_from_their_own_extruder(tmp_path):
    colours = {"board": "black", "flap": ["green", "orange"]}
    kit = plated("shut-the-box", tmp_path, players=2, flaps=7, filaments=4, colour=colours)
    number, plate = plate_with(kit, "flap-1")
    flaps = [spot for spot in plate["spots"] if spot["part"].startswith("flap")]
    assert len(flaps) > len({spot["part"] for spot in flaps}), "both players have a flap on this plate"
    quick = ("--skirts=0", "--fill-density=0", "--perimeters=1")
    printed = read_extrusions(gcode_of(kit, number, *extruders(4), *quick, centred=False))
    for spot in flaps:
        half = kit.mesh(spot["part"]).extents[[1, 0] if spot["turned"] else [0, 1]] / 2
        (tool,) = set(printed.tool[(np.abs(printed.end - (spot["x"], spot["y"])) < half).all(axis=1)])
        assert plate["colours"][tool] == {"1": "#008000", "2": "#ffa500"}[spot["id"][-1]], spot["id"]
    (found,) = in_cura([kit.folder / f"3mf/bambu/plate-{number}.3mf"])
    assert found["extruders"] == [spot["extruders"][0] - 1 for spot in plate["spots"]]


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [
        {"style": "cup", "label": "50", "colour": "base=black, lid=darkgreen"},
        {"colour": "base=black, disc-marked=red, lettering=red"},
        {"plates": "by-colour"},
        {"colour": "lettering=gold", "plates": "fewest"},
        {"colour": "lettering=gold", "inlay": True},
    ],
    ids=["not named", "the part's own", "no colours", "with plain parts", "inlaid"],
)
def test_no_plate_pauses_without_a_use_for_the_letterings_colour(tmp_path, settings):
    kit = plated("schocken", tmp_path, **SPINDLE | settings)
    for number, plate in enumerate(kit.json["plates"], start=1):
        names = zipfile.ZipFile(kit.folder / f"3mf/prusa/plate-{number}.3mf").namelist()
        assert (plate["filament_changes"], [each for each in names if "custom_gcode" in each]) == ([], [])


@pytest.mark.long
def test_a_crest_takes_a_little_gold_and_the_grams_say_how_much(tmp_path):
    colours = [
        f"--colour={each}" for each in ("base=black", "lid=darkgreen", "disc-marked=red", "lettering=gold")
    ]
    flags = ("--style=cup", "--pattern=plain", "--discs=2", "--dice=0", "--logo", CREST, "--format=3mf")
    said = run_here("build", "schocken", *flags, *colours, "-o", tmp_path).stdout
    kit = Shipped(tmp_path / "schocken")
    for part, code, name, most in [("lid", DARK_GREEN, "dark green", 0.1), ("disc-marked", RED, "red", 0.35)]:
        printed, loaded = printed_in_colour(kit, part)
        grams = {each: printed.filament[loaded == each].sum() * GRAMS_PER_MM for each in {*loaded}}
        listed = listed_grams(said, plate_with(kit, part)[0])
        print(part, grams, listed)
        assert (loaded[0], loaded[-1], set(grams)) == (code, code, {code, GOLD})
        assert grams[GOLD] < most * sum(grams.values())
        assert listed == pytest.approx({name: grams[code], "gold": grams[GOLD]}, rel=0.2)
    assert re.search(r"Filament in all: .* g in gold", said)


@pytest.mark.parametrize(
    ("part", "layer", "first_layer"),
    [
        ("disc-marked", 0.2, 0.2),
        *(long("disc-marked", layer, 0.2) for layer in (0.08, 0.1, 0.12, 0.28, 0.3)),
        *(long("lid", layer, 0.2) for layer in (0.1, 0.3)),
        long("disc-marked", 0.2, 0.35),
        long("disc-marked", 0.16, 0.16),
        long("lid", 0.2, 0.35),
    ],
)
def test_letters_have_the_colour_and_the_face_round_them_keeps_its_own(tmp_path, part, layer, first_layer):
    """The disc prints face up, and the lid face down."""
    settings = {"pattern": "plain", "layer_height": layer, "colour": "base=black, cup=black, lettering=gold"}
    if part == "lid":
        kit = plated("five-dice", tmp_path, label="8", cup_mouth=64, print_dice=False, **settings)
    else:
        kit = plated("schocken", tmp_path, **SPINDLE, **settings)
    layers = layers_of(kit, part, f"--first-layer-height={first_layer}", "--perimeters=1", "--fill-density=0")
    colours, outlines = zip(*(layers if part == "lid" else reversed(layers)), strict=True)
    # From the face inwards, the letters' outlines end at their floor.
    floor = next(index for index, count in enumerate(outlines) if count <= 2)
    assert floor > 0
    assert (colours[0], colours[floor], colours[-1]) == (BLACK, GOLD, BLACK)
    assert colours[floor + 1] == GOLD or first_layer != 0.2, "a second layer backs it"
    assert colours.count(GOLD) * layer < 1


@pytest.mark.long
def test_lettered_parts_get_a_plate_of_their_own_on_any_extruder(tmp_path):
    colours = {"board": "black", "flap": "white", "lettering": "red"}
    result = stammtisch.build("shut-the-box", flaps=6, colour=colours, filaments=2)
    kit = Shipped(result.write(tmp_path, formats=["3mf"]))
    _, plate = plate_with(kit, "flap-1")
    assert {(spot["part"], *spot["extruders"]) for spot in plate["spots"]} == {
        (f"flap-{n}", 2) for n in range(1, 7)
    }
    assert result.notices == ()
    for options in (extruders(2), ()):
        printed, colours = printed_in_colour(kit, "flap-1", *options)
        # The numerals' floor is at 2.4 mm.
        assert np.unique(printed.z[colours == RED]).tolist() == [2.2, 2.4, 2.6]


@pytest.mark.parametrize(("height", "changes"), [(1.6, [(0.4, GOLD), (1.0, RED)]), (1.0, [(0.4, GOLD)])])
def test_no_change_back_comes_after_a_part_has_ended(height, changes):
    bounds = (0, 0, 0), (9, 9, height)
    tag = PartEntry(name="tag", quantity=1, stl="tag.stl", bounds=bounds, colour_change=(0.4, 1.0))
    plate = Plate(spots=[Spot(id="tag", part="tag", x=0, y=0, turned=False)], colours=[RED])
    (plate,) = with_filament_changes([plate], [tag], GOLD, Process())
    assert [(each.height, each.colour) for each in plate.filament_changes] == changes


@pytest.mark.long
def test_lettering_that_no_change_can_reach_is_named():
    (notice,) = stammtisch.build("schocken", **SPINDLE, names=["Ada"], colour="lettering=gold").notices
    assert notice.startswith("The lettering on die, named-cup stays in the part's colour.")


@pytest.mark.long
def test_a_spare_lid_has_the_change_of_the_lid_that_it_replaces(tmp_path):
    kit = plated("schocken", tmp_path, **SPINDLE, label="Uwe", spare_lids=0.4, colour="lettering=gold")
    assert kit.entry("lid-0.40")["colour_change"] == kit.entry("lid")["colour_change"]


@pytest.mark.long
@pytest.mark.parametrize(("thickness", "layer"), [(3, 0.12), (3, 0.3), (2.4, 0.3), (3.6, 0.28)])
def test_the_stack_is_judged_by_the_discs_that_the_slicer_makes(tmp_path, thickness, layer):
    settings = SPINDLE | {"discs": 10, "disc_thickness": thickness, "layer_height": layer}
    kit = plated("schocken", tmp_path, **settings, colour="disc-marked=red")
    disc = printed_in_colour(kit, "disc-marked")[0].z.max()
    # The rest of the stack's room is worked out here: layers end at 0.2 mm and every `layer` above that.
    deck, seat = (kit.matrix(name)[2, 3] for name in ("disc-1", "lid"))
    room = (round((seat - 0.2) / layer - 0.01) - round((deck - 0.2) / layer + 0.01)) * layer
    (check,) = (each for each in kit.json["checks"] if each["aspect"] == "printed stack")
    assert check["measured"] == pytest.approx(room - 10 * disc, abs=0.002)
