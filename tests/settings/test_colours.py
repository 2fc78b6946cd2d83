"""`colour`, `plates` and `filaments`, from what is typed to the plates, the pictures and the words."""

import re
import tomllib
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

import stammtisch
from stammtisch.kit.colours import FILAMENT_COLOURS, code_of, colour_name
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import save_profile
from support import KITS, Shipped, built, long, run_here

GREEN, GOLD, IVORY, RED = "#1b5e20", "#ffd700", "#fffff0", "#ff0000"
FOUR = {"base": GREEN, "lid": "gold", "disc": "ivory", "disc-marked": "red"}
_, SPINDLE = KITS["spindle"]


@pytest.mark.parametrize(
    "typed",
    [
        {"base": "#1B5E20", "disc_marked": "Light Blue"},
        "base=#1b5e20, disc-marked=light-blue",
        ["Base = #1b5e20", "disc marked=hellblau"],
        '{ base = "#1b5e20", disc-marked = lightblue }',
    ],
    ids=str,
)
@pytest.mark.parametrize("key", ["colour", "color"])
def test_colours_are_read_as_people_type_them(key, typed):
    assert request_for("schocken", {key: typed}).settings.colour == {
        "base": GREEN,
        "disc-marked": "lightblue",
    }


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"colour": "green"}, "does not say which part gets that colour. Give role=colour"),
        ({"colour": "box=green"}, 'unknown role "box", where there are base, lid, disc'),
        ({"colour": "disc=ivroy"}, "which may mean ivory"),
        ({"colour": "disc=#12345"}, 'unknown colour "#12345"'),
        ({"colour": {"disc": 7}}, 'unknown colour "7"'),
        ({"colour": "disc=red,blue"}, "gives disc more than one colour"),
        ({"colour": {"disc": ["red", "blue"]}}, "gives disc more than one colour"),
        ({"colour": ["none", "disc=red"]}, "must stand alone"),
        ({"filaments": 1, "inlay": True}, "Try filaments = 2 or inlay = false"),
        ({"plates": "colourful"}, "fewest or by-colour"),
    ],
    ids=str,
)
def test_a_mistake_is_named(settings, said):
    with pytest.raises(stammtisch.InputError, match=re.escape(said)):
        request_for("schocken", settings)


@pytest.mark.parametrize("table", ['color = { base = "navy" }', '[colour]\nbase = "navy"'])
def test_a_flag_adds_to_the_recipes_colours_and_what_is_automatic_is_not_stored(tmp_path, table):
    path = tmp_path / "pub.toml"
    path.write_text(f'game = "schocken"\n{table}\n')
    path.write_text(request_for(path, {"colour": "disc=ivory", "discs": 9}).recipe_text)
    settings = request_for(path, {}).settings
    assert (settings.colour, settings.discs) == ({"base": "navy", "disc": "ivory"}, 9)
    assert not {"colour", "plates", "filaments"} & tomllib.loads(path.read_text())["resolved"].keys()
    path.write_text(request_for(path, {"colour": "none"}).recipe_text)
    assert request_for(path, {}).settings.plate_rule == "fewest"


def test_a_profiles_filaments_are_stored_and_do_not_pass_to_another_printer(tmp_path):
    save_profile("ams", {"like": "P1S", "filaments": 4})
    path = tmp_path / "pub.toml"
    path.write_text(request_for("schocken", {"printer": "ams"}).recipe_text)
    assert tomllib.loads(path.read_text())["resolved"]["filaments"] == 4
    assert request_for(path, {"printer": "prusa-mini"}).settings.filament_count == 1


def colours_of(kit):
    return {part["name"]: (part["colour"], part.get("inlay_colour")) for part in kit.json["parts"]}


@pytest.mark.long
@pytest.mark.parametrize(
    ("marked", "on_the_lid", "on_the_marked"),
    [(IVORY, IVORY, GREEN), ("#000080", "#f4f2ec", "#f4f2ec")],
    ids=["with a spool at hand", "where none contrasts"],
)
def test_other_roles_follow_the_main_part_and_lettering_stands_out(
    tmp_path, marked, on_the_lid, on_the_marked
):
    named = {"base": GREEN, "disc-marked": marked}
    kit = built("schocken", tmp_path, **SPINDLE, inlay=True, label="Uwe", colour=named)
    assert colours_of(kit) == {
        "base": (GREEN, None),
        "lid": (GREEN, on_the_lid),
        "disc": (GREEN, None),
        "disc-marked": (marked, on_the_marked),
    }


@pytest.mark.long
@pytest.mark.parametrize("filaments", [3, 4])
def test_a_filament_stays_on_its_extruder_from_plate_to_plate(tmp_path, filaments):
    result = stammtisch.build("schocken", colour=FOUR, filaments=filaments, printer="X1 Carbon")
    folder = result.write(tmp_path, formats=["3mf"])
    for family in ("prusa", "bambu"):
        first, second = (extruders_in(path) for path in sorted(folder.glob(f"3mf/{family}/*")))
        assert first == {"base": [1], "lid": [2], "disc": [3]}
        assert second == {"disc": [3], "disc-marked": [4 if filaments == 4 else 1]}


def extruders_in(path):
    """Those of each object's bodies, by name, as the slicers work them out."""
    with zipfile.ZipFile(path) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".config"))
        config = ElementTree.fromstring(archive.read(name))

    def settings(element):
        return {each.get("key"): each.get("value") for each in element.findall("metadata")}

    found = {}
    for element in config:
        bodies = [settings(body) for body in element if body.tag != "metadata"]
        # Bambu Studio drops the extruder of a lone body.
        own = [body.get("extruder") if len(bodies) > 1 else None for body in bodies]
        found[bodies[0]["name"]] = [int(each or settings(element)["extruder"]) for each in own]
    return found


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({}, 4),
        long({"filaments": 2}, 2),
        long({"filaments": 3}, 2),
        long({"filaments": 4}, 1),
        long({"filaments": 4, "plates": "fewest"}, 1),
        long({"inlay": True}, 3),
        long({"inlay": True, "filaments": 4}, 2),
        long({"inlay": True, "filaments": 5}, 1),
    ],
    ids=str,
)
def test_every_body_prints_in_its_colour_in_both_layouts(tmp_path, settings, count):
    lettering = {"lettering": "white"} if "inlay" in settings else {}
    result = stammtisch.build("schocken", **SPINDLE, colour=FOUR | lettering, printer="prusa-xl", **settings)
    kit = Shipped(result.write(tmp_path, formats=["3mf"]))
    assert (len(kit.json["plates"]), result.notices) == (count, ())
    marked = [RED, "#ffffff"] if lettering else [RED]
    for family in ("prusa", "bambu"):
        printed = {}
        for number, plate in enumerate(kit.json["plates"], start=1):
            assert len(plate["colours"]) <= kit.json["settings"]["filaments"]
            for name, extruders in extruders_in(kit.folder / f"3mf/{family}/plate-{number}.3mf").items():
                printed[name] = [plate["colours"][each - 1] for each in extruders]
        assert printed == {"base": [GREEN], "lid": [GOLD], "disc": [IVORY], "disc-marked": marked}


@pytest.mark.parametrize(
    ("settings", "notice"),
    [
        ({"colour": FOUR, "plates": "fewest"}, 'try plates = "by-colour" or filaments = 4'),
        ({"filaments": 2}, 'try plates = "by-colour" or filaments = 4'),
        ({"colour": "flap=red"}, "colour names flap, which this kit does not have"),
        ({"colour": "lettering=red", "plates": "fewest"}, 'try plates = "by-colour" or inlay = true'),
        ({"colour": "base=red, lettering=red", "inlay": True}, "on disc-marked has the part's own colour"),
    ],
    ids=str,
)
def test_a_colour_that_will_not_show_gets_a_notice(settings, notice):
    (said,) = stammtisch.build("schocken", **SPINDLE, **settings).notices
    assert notice in said


@pytest.mark.long
def test_terminal_guide_preview_and_step_show_the_colours_and_agree_on_the_grams(tmp_path):
    flags = [f"--{key}={value}" for key, value in SPINDLE.items()]
    colours = ["--colour", "base=navy", "--color", "disc=ivory,disc-marked=#b00020"]
    said = run_here("build", "schocken", *flags, *colours, "--language=de", cwd=tmp_path).stdout
    kit = Shipped(tmp_path / "output" / "schocken")
    base, lid, disc, marked = (part["grams"] * part["quantity"] for part in kit.json["parts"])
    assert f"Plate 1: base, lid. {base + lid:.0f} g in navy. It takes" in said
    of_the_discs = f"{round(disc, 1):g} g in ivory, {round(marked, 1):g} g in #b00020"
    assert f"Filament in all: {base + lid:.0f} g in navy, {of_the_discs}." in said
    guide = " ".join(PdfReader(kit.folder / "guide.pdf").pages[1].extract_text().split())
    assert f"Platte 1: Unterteil, Schraubdeckel (A). {base + lid:.0f} g in Marineblau." in guide
    assert f"{round(disc, 1):g} g in Elfenbein".replace(".", ",") in guide

    red, green, blue = np.asarray(Image.open(kit.folder / "preview.png").convert("RGB"), float).T
    assert (blue > 2 * np.maximum(red, green) + 20).mean() > 0.03
    assert (red > 2 * np.maximum(green, blue) + 20).mean() > 0.003
    step = (kit.folder / "step" / "assembly.step").read_text()
    in_step = {
        bytes(round(255 * float(each)) for each in found.split(",")).hex()
        for found in re.findall(r"COLOUR_RGB\('',([^)]*)\)", step)
    }
    assert in_step == {"000080", "fffff0", "b00020"}


@pytest.mark.parametrize("game", ["schocken", "five-dice", "calibration"])
def test_colours_by_player_are_refused_for_a_game_without_players(game):
    with pytest.raises(stammtisch.InputError, match="Give one, as in flap=red"):
        request_for(game, {"colour": "flap=red,blue"})


def test_the_palette_has_the_colours_that_their_names_promise_and_german_names_for_all():
    def levels(name):
        return ImageColor.getrgb(code_of(name))

    for light, dark in (
        ("lightgrey", "grey"),
        ("grey", "darkgrey"),
        ("cream", "beige"),
        ("oakbrown", "brown"),
    ):
        assert sum(levels(light)) > sum(levels(dark))
    red, green, blue = levels("brown")
    assert red > green > blue, "brown is a dark orange"
    assert all(colour_name(code_of(name)).translate("de")[0].isupper() for name in FILAMENT_COLOURS)
    assert [colour_name(code_of("teal")).translate(each) for each in ("en", "de")] == ["teal", "#008080"]
