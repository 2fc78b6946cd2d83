"""What a tab's form holds: through addresses, games, printers and loaded recipes."""

import io
import json
import zipfile
from urllib.parse import parse_qsl, urlsplit

import pytest

from stammtisch import InputError
from stammtisch.base.files import Attachment
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, read_profile, save_profile
from stammtisch.studio.state.addresses import address_of, read_address
from stammtisch.studio.state.calibrating import samples_of, save_calibration
from stammtisch.studio.state.colouring import ColourSlot, colour_slots, with_colour
from stammtisch.studio.state.loading import MODELS, PICTURES, load, ready_made_design, ready_made_names
from support import CREST, FONT, released

# As `build` writes it for a P1S whose owner has calibrated it.
OF_A_FRIEND = """recipe_format = 2
game = "shut-the-box"
flaps = 12
printer = "Uwe's"
[resolved]
printer = "Uwe's"
bed = [300, 300, 250]
excluded = [[0, 0, 18, 28]]
hinge_clearance = 0.42
layer_height = 0.28
"""


def design_at(**query):
    return read_address(query)[0]


def reloaded(design):
    again, left_out = read_address(
        dict(parse_qsl(urlsplit(address_of(design)).query, keep_blank_values=True))
    )
    assert left_out == []
    return again


def with_file(data, name="pub.toml", design=None):
    design = design or design_at()
    load(Attachment(name, data.encode() if isinstance(data, str) else data)).put_into(design)
    return design


def settings_of(design):
    return design.entries.request().settings


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_every_recipe_of_models_is_offered_with_a_picture():
    assert sorted(ready_made_names()) == sorted(path.stem for path in MODELS.glob("*.toml"))
    assert sorted(ready_made_names()) == sorted(path.stem for path in PICTURES.iterdir())


@pytest.mark.parametrize("name", ready_made_names())
def test_the_address_of_a_ready_made_recipe_gives_its_settings(name):
    asked = reloaded(ready_made_design(name)).entries.resolution()
    assert (asked.problems, asked.settings) == ((), request_for(MODELS / f"{name}.toml", {}).settings)


@pytest.mark.parametrize(
    "query",
    [
        {"logo": str(CREST)},
        {"font": str(FONT)},
        {"logo": "crest.svg"},
        {"logo": "crest.svg", "logo_from": "../models/gift"},
        {"logo": "../README.md", "logo_from": "gift"},
    ],
)
def test_an_address_reads_no_path_and_says_that_the_upload_is_lacking(query):
    with pytest.raises(InputError, match="has not been uploaded"):
        settings_of(design_at(**query))


def test_a_stored_printer_brings_no_file_along():
    stored = json.dumps({"printer": "x", "bed": [200, 200, 200], "logo": str(CREST)})
    assert settings_of(design_at(stored_printer=stored)).logo is None


@pytest.mark.parametrize("path", [str(CREST), "../crest.svg", "C:\\Users\\Uwe\\crest.svg"])
def test_a_recipe_reads_no_path_and_asks_for_the_file(path):
    recipe = f"game = 'schocken'\nlogo = '{path}'"
    for data in (recipe, zip_of({"kit/recipe.toml": recipe})):
        with pytest.raises(InputError, match=r'"crest\.svg" has not been uploaded'):
            settings_of(with_file(data))


def test_an_own_logo_of_the_same_name_is_not_replaced_by_the_shipped_one():
    design = ready_made_design("gift")
    design.change("logo", Attachment("crest.svg", b"another"))
    bookmark = reloaded(design)
    bookmark.restore_from(ready_made_design("gift"))
    assert bookmark.uploads == {}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("style", "round"),
        ("utm_source", "x"),
        ("flaps", "9"),
        ("inlay", "perhaps"),
        ("house_rules", "none,jule"),
        ("colour", "base=plaid"),
        ("game", "skat"),
        ("stored_printer", "[" * 5000),
    ],
    ids=lambda each: each[:12],
)
def test_what_no_field_could_correct_is_left_out_with_a_word(key, value):
    design, (told,) = read_address({"discs": "3", key: value})
    assert settings_of(design) == request_for("schocken", {"discs": 3}).settings
    assert any(word in str(told) for word in (key, value, "damaged printer"))


def test_each_game_keeps_its_own_settings_and_kits_share_their_words():
    design = design_at(style="cup", discs="9", label="Uwe", cups="2", colour="base=red", nozzle="0.6")
    before = settings_of(design)
    design.switch_to("shut-the-box")
    assert design.given == {"label": "Uwe", "cups": "2", "nozzle": "0.6"}
    design.change("style", "case")
    design.switch_to("calibration")
    assert design.given == {"nozzle": "0.6"}
    design.switch_to("schocken")
    assert settings_of(design) == before
    design.switch_to("shut-the-box")
    assert design.given["style"] == "case"


def test_a_kit_outlasts_a_reload_of_the_calibration():
    design = design_at(discs="7", label="Uwe")
    design.change("logo", Attachment("mug.svg", CREST.read_bytes()))
    before = design.entries
    design.switch_to("calibration")
    design.answers.found["clearance"] = 0.3
    again = reloaded(design)
    again.restore_from(design)
    again.switch_to(again.last_kit)
    assert (again.entries, again.answers.found) == (before, {"clearance": 0.3})


def test_the_samples_are_offered_with_the_numbers_that_they_carry():
    nuts = samples_of(request_for("calibration", {}).settings)["clearance"]
    assert list(nuts.values()) == ["0.30", "0.40", "0.50", "0.60", "0.70!"]


def test_a_friends_printer_is_whole_until_it_is_replaced_whole():
    design = reloaded(with_file(OF_A_FRIEND))
    theirs = settings_of(design)
    assert (theirs.bed, theirs.excluded) == ((300, 300, 250), ((0, 0, 18, 28),))
    assert (theirs.hinge_clearance, theirs.layer_height) == (0.44, 0.28), "0.42 is raised for its layers"

    (told,) = design.choose_printer("bambu-a1-mini")
    assert all(each in str(told) for each in ("300x300x250", "0.42", "0.28"))
    as_released = {"flaps": 12, "deck_height": 18, "well_depth": 80}
    assert (
        settings_of(design)
        == request_for("shut-the-box", as_released | {"printer": "bambu-a1-mini"}).settings
    )


def test_a_clearance_and_a_bed_among_a_recipes_own_keys_go_with_its_printer_too():
    design = with_file("game = 'schocken'\nprinter = 'prusa-xl'\nbed = '400x400x400'\nclearance = 0.45")
    design.choose_printer("prusa-mini")
    assert settings_of(design) == request_for("schocken", {"printer": "prusa-mini"}).settings


def test_a_printer_that_is_chosen_later_beats_the_typed_bed_and_says_what_stays():
    design = design_at(bed="400x400x400", clearance="0.35")
    design.switch_to("shut-the-box")
    gone, stays = map(str, design.choose_printer("prusa-mini"))
    design.switch_to("schocken")
    assert (settings_of(design).bed, settings_of(design).clearance) == ((180, 180, 180), 0.35)
    assert "400x400x400" in gone
    assert "0.35" in stays


def test_a_recipe_without_a_printer_keeps_the_users_and_replaces_the_rest():
    design = with_file("game = 'schocken'\ndiscs = 5", design=design_at(printer="prusa-mini", label="Uwe"))
    assert design.given == {"printer": "prusa-mini", "discs": "5"}


def test_a_recipe_for_an_unknown_printer_loads_and_another_can_be_chosen():
    design = with_file("game = 'schocken'\ndiscs = 5\nprinter = 'Keller'")
    with pytest.raises(InputError, match="Keller"):
        settings_of(design)
    design.choose_printer("generic")
    assert settings_of(design).discs == 5


@pytest.mark.parametrize("name", ["box", "spindle", "board", "five-dice"])
def test_the_recipe_of_a_released_kit_gives_the_settings_that_build_gives(name, tmp_path):
    recipe = released(name, tmp_path).folder / "recipe.toml"
    assert settings_of(reloaded(with_file(recipe.read_bytes()))) == request_for(recipe, {}).settings


def test_values_survive_the_form_as_they_are(tmp_path):
    recipe = tmp_path / "pub.toml"
    recipe.write_text(
        'game = "schocken"\nmark = ""\nmarked = 0\nnames = ["A, B", "C\\nD"]\nclearance = 0.3123456\n'
        'spare_lids = [0.25, 0.4]\nbed = [250, 300]\nhouse_rules = ["jule"]\ncolour = { base = "navy" }'
    )
    design = reloaded(with_file(recipe.read_text().encode("utf-16")))
    assert design.entries.resolution().settings == request_for(recipe, {}).settings


@pytest.mark.parametrize("top", ["", "gift/"])
def test_a_kits_zip_loads_with_its_artwork(top):
    recipe = "game = 'five-dice'\nlogo = 'artwork/crest.svg'"
    members = {f"{top}recipe.toml": recipe, f"{top}artwork/crest.svg": CREST.read_bytes()}
    design = with_file(zip_of(members | {"__MACOSX/recipe.toml": "?"}), "gift.zip")
    assert design.entries.resolution().settings.logo.data == CREST.read_bytes()


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("kit.json", '{"format": 1}' + " " * 100_000, "Pick the recipe.toml that lies beside it"),
        ("lid.stl", "x" * 100_000, "Pick a kit's recipe.toml"),
        ("pub.toml", "game = 'schocken'\ndiscs = 99", "discs = 99 is out of range"),
        ("photos.zip", zip_of({"a.txt": ""}), "holds no recipe.toml"),
        ("all.zip", zip_of({"a/recipe.toml": "", "b/recipe.toml": ""}), "several kits"),
        ("cut.zip", zip_of({"recipe.toml": "game = 'schocken'"})[:-9], "cannot be read"),
        ("bomb.zip", zip_of({"recipe.toml": " " * 10**7}), "larger than the limit"),
        ("odd.zip", zip_of({"recipe.toml": " "}, zipfile.ZIP_BZIP2), "Unpack it"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 12 else "",
)
def test_a_file_that_cannot_be_loaded_is_named_with_a_way_out(name, data, advice):
    with pytest.raises(InputError, match=f"^{name}: .*{advice}"):
        with_file(data, name)


def test_picking_one_colour_leaves_the_others_as_they_are_shown():
    slots = colour_slots({}, request_for("schocken", {"inlay": True, "plates": "by-colour"}))
    picked = with_colour({}, slots, ColourSlot("lid"), "#000080")
    assert picked == {"base": "bottlegreen", "lid": "navy", "disc": "cream", "disc-marked": "brickred"}
    plain = with_colour({}, colour_slots({}, request_for("schocken", {})), ColourSlot("lid"), "#000080")
    assert plain == dict.fromkeys(picked, "bottlegreen") | {"lid": "navy"}


def test_the_colours_of_the_flaps_follow_the_number_of_players():
    design = ready_made_design("shut-the-box-10-for-4")
    for players, flaps in (("2", ("cream", "amber")), ("1", "cream")):
        design.change("players", players)
        assert settings_of(design).colour["flap"] == flaps


def test_a_calibration_is_saved_with_its_printer_and_process():
    printed = request_for("calibration", {"printer": "bambu-p1s", "layer_height": 0.16}).settings
    assert save_calibration(" Keller ", printed, {"clearance": 0.35}) == "Keller"
    profile = read_profile(profile_folder() / "Keller.toml")
    assert (profile.like, profile.bed, profile.clearance) == ("bambu-p1s", None, 0.35)
    assert profile.layer_height == profile.calibrated_at.layer_height == 0.16

    design = design_at(clearance="0.2")
    design.switch_to("calibration")
    design.choose_printer("Keller")
    design.switch_to(design.last_kit)
    assert settings_of(design).clearance == 0.35


def test_another_saved_printer_is_never_overwritten():
    stored = save_profile("Keller", {"like": "prusa-xl", "clearance": 0.2}).read_bytes()
    with pytest.raises(InputError, match="already"):
        save_calibration("keller", all_games()["calibration"].settings(), {"clearance": 0.4})
    assert (profile_folder() / "Keller.toml").read_bytes() == stored

    save_calibration("keller", request_for("calibration", {"printer": "Keller"}).settings, {"clearance": 0.4})
    renewed = read_profile(profile_folder() / "Keller.toml")
    assert (renewed.like, renewed.clearance) == ("prusa-xl", 0.4)
