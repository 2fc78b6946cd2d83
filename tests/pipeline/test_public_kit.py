"""What `share` makes of the sharer's settings, licence and logo, before any geometry."""

import io
import tomllib
from base64 import b64encode

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from PIL.ImageFilter import GaussianBlur

import stammtisch
from logos import F_POINTS, f_picture, file_of, saved, svg
from stammtisch.artwork.logo.motif import motif_of
from stammtisch.formats.listing.licences import read_licence
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.sharing.public import make_public
from stammtisch.pipeline.sharing.source import read_source
from stammtisch.settings.profiles import save_profile
from support import CREST, FONT, built, long_but

ORIENTATION, ARTIST, GPS = 274, 315, 34853


def public(game, **flags):
    kit = make_public(request_for(game, flags), with_font=False)
    return kit.request.settings, " ".join(map(str, kit.notices)), kit.recipe_text


@pytest.mark.parametrize(
    ("flags", "spares", "notice"),
    [
        ({}, (0.35, 0.6), ""),
        ({"spare_lids": [0.4]}, (0.4,), ""),
        ({"clearance": 0.5}, (0.35, 0.6), ""),
        ({"clearance": 0.35}, (0.29, 0.45), "The recipe sets clearance = 0.35"),
        ({"clearance": 0.8}, (0.65,), "no looser spare lid"),
        ({"clearance": 0}, (0.29,), "no tighter spare lid"),
        ({"layer_height": 0.1}, (0.27, 0.52), "Most people print with a 0.4 mm nozzle in 0.2 mm layers"),
    ],
)
def test_the_spares(flags, spares, notice):
    settings, said, _ = public("five-dice", **flags)
    assert settings.spare_lids == spares
    assert notice in said
    assert bool(notice) == bool(said)


def test_a_profile_leaves_only_its_process_even_if_it_is_called_like_a_model():
    calibration = {"hinge_clearance": 0.2, "slide_clearance": 0.4, "filaments": 4, "material": "petg"}
    save_profile("MK4S", calibration)
    settings, said, recipe = public("shut-the-box", printer="MK4S")
    assert (settings.axle_gap, settings.slide_gap, settings.filament_count) == (0.35, 0.3, 1)
    assert settings.material == "petg"
    assert "(hinge_clearance = 0.2, slide_clearance = 0.4) is left out" in said
    assert "mk4s" not in recipe.lower()


@pytest.mark.long
def test_a_kit_is_shared_as_it_was_built_whatever_became_of_its_profile(tmp_path):
    save_profile("mine", {"material": "petg"})
    kit = built("schocken", tmp_path, printer="mine", style="spindle", discs=5, marked=2, clearance=0.25)
    save_profile("mine", {"material": "abs", "bed": "50x50x50"})
    assert read_source(kit.folder).request.settings.material == "petg"


@pytest.mark.parametrize(
    ("game", "flags", "bed", "is_told"),
    [
        ("schocken", {"printer": "prusa-xl"}, [220, 220, 250], False),
        ("schocken", {"bed": "200x300"}, [220, 220, 250], False),
        ("schocken", {"printer": "prusa-mini"}, [180, 180, 180], False),
        ("shut-the-box", {"printer": "prusa-xl", "flaps": 10}, [250, 210, 220], True),
        ("shut-the-box", {"printer": "prusa-xl", "players": 4}, [360, 360, 360], True),
    ],
)
def test_the_plates_suit_as_many_printers_as_the_parts_allow(game, flags, bed, is_told):
    _, said, recipe = public(game, **flags)
    stored = tomllib.loads(recipe)["resolved"]
    assert (stored["printer"], stored["bed"]) == ("generic", bed)
    assert ("To suit more people" in said) == is_told


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("CC-BY-4.0", "https://creativecommons.org/licenses/by/4.0/"),
        ("cc by-nc-sa", "https://creativecommons.org/licenses/by-nc-sa/4.0/"),
        ("CC0", "https://creativecommons.org/publicdomain/zero/1.0/"),
        ("gpl-3.0-or-later", "https://spdx.org/licenses/GPL-3.0-or-later.html"),
    ],
)
def test_licences(typed, address):
    assert read_licence(typed).statement("de", with_font=False).endswith(address)


@pytest.mark.parametrize("typed", ["", "mine", "MIT OR Apache-2.0", "LicenseRef-mine", "(MIT)", "CC-BY-5.0"])
def test_unknown_licences(typed):
    with pytest.raises(stammtisch.InputError, match="is not a known licence"):
        read_licence(typed)


def private_logos():
    """Most hold the name of their owner where the tracer does not look."""
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ORIENTATION], exif[ARTIST] = 6, "anna"
    exif.get_ifd(GPS)[1] = "N"
    notes.add_text("Copyright", "anna")
    notes.add(b"prVt", b"anna")
    picture = f_picture("RGB", "white", "navy")
    photo = saved(picture, "JPEG", exif=exif, comment="anna")
    embedded = f'<image width="100" height="100" href="data:image/jpeg;base64,{b64encode(photo).decode()}"/>'
    hidden = '<!-- anna --><g display="none"><text>anna</text></g><metadata>anna</metadata>'
    root = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"'
    root += ' xmlns:sodipodi="s" sodipodi:docname="anna.svg"'
    noise = '<filter id="n"><feTurbulence baseFrequency=".6" type="fractalNoise"/></filter>'
    grain = f'{noise}<rect width="100" height="100" fill="white"/>'
    grain += '<rect width="100" height="100" filter="url(#n)" opacity=".2"/>'
    return {
        "JPEG": photo + b"anna",
        "PNG": saved(picture, "PNG", exif=exif, pnginfo=notes),
        "large and soft": saved(
            f_picture("RGBA", (97, 110, 110, 0), "#c03", 1700).filter(GaussianBlur(3)), "PNG"
        ),
        "JPEG in an SVG": svg(embedded),
        "SVG": svg(f'{hidden}<polygon points="{F_POINTS}"/>', root),
        "grainy SVG": svg(f'{grain}<polygon points="{F_POINTS}"/>'),
        "crest": CREST.read_bytes(),
    }


def chunks_of(png):
    start = 8
    while start < len(png):
        yield png[start + 4 : start + 8]
        start += int.from_bytes(png[start : start + 4]) + 12


@pytest.mark.parametrize("kind", long_but(private_logos(), next(iter(private_logos()))))
def test_of_a_logo_only_its_pixels_are_published_and_they_give_the_same_outlines(tmp_path, kind):
    own = request_for("five-dice", {"logo": file_of(tmp_path, private_logos()[kind], "anna.logo")})
    kit = make_public(own, with_font=False)
    (logo,) = kit.artwork
    assert (logo.path_in_kit, "anna" in kit.recipe_text) == ("artwork/logo.png", False)
    notes = set(chunks_of(logo.data)) - {b"IHDR", b"IDAT", b"IEND"}
    assert (notes, Image.open(io.BytesIO(logo.data)).info) == ({b"tEXt"}, {"Source": "Stammtisch"})
    assert b"anna" not in logo.data
    pixels = np.asarray(Image.open(io.BytesIO(logo.data)))
    assert not pixels[pixels[..., 3] == 0].any(), "nothing hides behind transparency"
    before, after = (motif_of(each.data) for each in (own.settings.logo, logo))
    assert [each.tolist() for each in after.polygons] == [each.tolist() for each in before.polygons]
    assert "credit for the logo belongs in the listing" in " ".join(map(str, kit.notices))


@pytest.mark.parametrize("with_font", [False, True])
def test_a_font_loses_its_files_name_and_the_names_on_cups_are_announced(tmp_path, with_font):
    font = file_of(tmp_path, FONT.read_bytes(), "annas-hand.ttf")
    kit = make_public(request_for("five-dice", {"font": font, "names": ["Ben"]}), with_font)
    assert [each.path_in_kit for each in kit.artwork] == ["artwork/font.ttf"] * with_font
    assert "annas" not in kit.recipe_text
    assert ('"DejaVu Sans" is not included' in kit.recipe_text) != with_font
    assert 'The names on the cups are published: "Ben"' in " ".join(map(str, kit.notices))


@pytest.mark.parametrize("name", ["../up", "a/b", "con", "..", "", 7])
def test_a_shared_recipe_cannot_name_any_folder(tmp_path, name):
    (tmp_path / "recipe.toml").write_text(f'game = "schocken"\n[resolved]\nkit_name = {name!r}')
    with pytest.raises(stammtisch.InputError, match="cannot name a folder"):
        request_for(tmp_path / "recipe.toml", {})


def test_a_recipe_without_a_name_builds_that_of_its_game(tmp_path):
    (tmp_path / "recipe.toml").write_text('game = "shut-the-box"')
    assert request_for(tmp_path / "recipe.toml", {}).name == "shut-the-box-9"
