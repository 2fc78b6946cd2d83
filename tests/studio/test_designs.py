"""What an address, a recipe and a kit's ZIP give the form."""

import io
import json
import zipfile

import pytest

from browsing import BrowserTab
from stammtisch import InputError
from stammtisch.pipeline.request import request_for
from stammtisch.studio.state.addresses import address_of
from stammtisch.studio.state.colouring import ColourSlot, colour_slots, with_colour
from stammtisch.studio.state.loading import MODELS, PICTURES, ready_made_design, ready_made_names
from stammtisch.studio.state.user import User
from support import CREST, FONT, released


def design_at(**query):
    return BrowserTab(**query).workspace.form


def with_file(data, name="pub.toml"):
    """The form after a file was opened, and the page then reloaded."""
    tab = BrowserTab()
    tab.open_recipe(data, name)
    return BrowserTab.at(tab.address, tab.user).workspace.form


def settings_of(design):
    return design.request().settings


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
    asked = BrowserTab.at(address_of(ready_made_design(name), User())).workspace.form.resolution()
    built = request_for(MODELS / f"{name}.toml", {}).settings
    assert (asked.problems, asked.settings) == ((), built.changed(filaments=None))
    assert asked.settings.filament_count == built.filament_count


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
    workspace = BrowserTab(discs="3", **{key: value}).workspace
    (told,) = workspace.notes
    assert settings_of(workspace.form) == request_for("schocken", {"discs": 3}).settings
    assert any(word in str(told) for word in (key, value, "damaged printer"))


@pytest.mark.parametrize("name", ["box", "spindle", "board", "five-dice"])
def test_the_recipe_of_a_released_kit_gives_the_settings_that_build_gives(name, tmp_path):
    recipe = released(name, tmp_path).folder / "recipe.toml"
    assert settings_of(with_file(recipe.read_bytes())) == request_for(recipe, {}).settings


def test_values_survive_the_form_as_they_are(tmp_path):
    recipe = tmp_path / "pub.toml"
    recipe.write_text(
        'game = "schocken"\nmark = ""\nmarked = 0\nnames = ["A, B", "C\\nD"]\nclearance = 0.3123456\n'
        'spare_lids = [0.25, 0.4]\nbed = [250, 300]\nhouse_rules = ["jule"]\ncolour = { base = "navy" }'
    )
    design = with_file(recipe.read_text().encode("utf-16"))
    assert design.resolution().settings == request_for(recipe, {}).settings


@pytest.mark.parametrize("top", ["", "gift/"])
def test_a_kits_zip_loads_with_its_artwork(top):
    recipe = "game = 'five-dice'\nlogo = 'artwork/crest.svg'"
    members = {f"{top}recipe.toml": recipe, f"{top}artwork/crest.svg": CREST.read_bytes()}
    design = with_file(zip_of(members | {"__MACOSX/recipe.toml": "?"}), "gift.zip")
    assert design.resolution().settings.logo.data == CREST.read_bytes()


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
