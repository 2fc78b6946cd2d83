"""What `share` makes of the sharer's settings, licence and logo, before any geometry."""

import gzip
import io
import tomllib
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps, PngImagePlugin

import stammtisch
from logos import f_on, f_picture, saved
from stammtisch.artwork.logo.traces import without_traces
from stammtisch.base.attachments import Attachment
from stammtisch.export.publication.licences import read_licence
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.sharing.public import for_everybody
from stammtisch.pipeline.sharing.source import read_source
from stammtisch.settings.profiles import save_profile
from support import CREST, built

ORIENTATION, ARTIST = 274, 315


def public(game, **flags):
    kit = for_everybody(request_for(game, flags), with_font=False)
    return kit.request.settings, " ".join(map(str, kit.notices)), kit.recipe_text


@pytest.mark.parametrize(
    ("flags", "spares", "notice"),
    [
        ({}, (0.25, 0.4), ""),
        ({"spare_lids": [0.5]}, (0.5,), ""),
        ({"clearance": 0.3}, (0.25, 0.4), ""),
        ({"clearance": 0.35}, (0.3, 0.45), "The recipe sets clearance = 0.35"),
        ({"clearance": 0.55}, (0.5,), "no spare lid with a clearance of 0.65"),
        ({"clearance": 0}, (0.1,), "no spare lid with a clearance of -0.05"),
        ({"layer_height": 0.1}, (0.17, 0.32), "Most people print with a 0.4 mm nozzle in 0.2 mm layers"),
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
    assert (settings.hinge_clearance, settings.slide_clearance, settings.filament_count) == (0.3, 0.3, 1)
    assert settings.material == "petg"
    assert "(hinge_clearance = 0.2, slide_clearance = 0.4) is left out" in said
    assert "mk4s" not in recipe.lower()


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


def as_seen(data):
    return ImageOps.exif_transpose(Image.open(io.BytesIO(data))).tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_bitmap_loses_its_notes_and_keeps_its_pixels_and_its_way_up(kind):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ORIENTATION], exif[ARTIST] = 6, "anna"
    notes.add_text("Author", "anna")
    data = saved(f_picture("RGB", "white", "black"), kind, exif=exif, pnginfo=notes, comment="anna")
    cleaned = without_traces(Attachment("logo", data))
    assert data.count(b"anna") == 2
    assert b"anna" not in cleaned.data
    assert as_seen(cleaned.data) == as_seen(data)
    assert without_traces(cleaned) == cleaned


@pytest.mark.parametrize("place", ["second picture", "after the end", "between scans", "maker's segment"])
def test_a_jpeg_loses_its_notes_wherever_they_are(place):
    picture, exif = f_picture("RGB", "white", "navy"), Image.Exif()
    exif[ARTIST] = "anna"
    plain = saved(picture, "JPEG", progressive=True, icc_profile=b"\xff\xd9", restart_marker_rows=1)
    last_scan = plain.rindex(b"\xff\xda")
    data = {
        "second picture": saved(picture, "MPO", save_all=True, append_images=[picture.copy()], exif=exif),
        "after the end": plain + b"anna",
        "between scans": plain[:last_scan] + b"\xff\xfe\0\6anna" + plain[last_scan:],
        "maker's segment": plain[:2] + b"\xff\xeb\0\6anna" + plain[2:],
    }[place]
    cleaned = without_traces(Attachment("logo", data)).data
    assert b"anna" in data
    assert cleaned == (saved(picture, "JPEG") if place == "second picture" else plain)


@pytest.mark.parametrize(
    "trace",
    [
        '<g xmlns:inkscape="i" inkscape:export-filename="../../anna/a b.png"/>',
        "<!-- from C:\\Users\\anna\\Desktop\\a.ai -->",
        "<metadata><path>/Users/anna/a.ai</path></metadata>",
        '<desc id="file:///home/anna/a.svg"/>',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gzip"])
def test_an_svg_loses_its_paths_and_keeps_its_drawing(trace, encoding):
    text = f_on("white", "black").decode().replace("</svg>", f"{trace}</svg>")
    data = gzip.compress(text.encode()) if encoding == "gzip" else text.encode(encoding)
    cleaned = without_traces(Attachment("logo", data)).data
    cleaned = gzip.decompress(cleaned).decode() if encoding == "gzip" else cleaned.decode(encoding)
    assert "anna" not in cleaned
    assert cleaned.startswith(text.partition(trace)[0])
    assert len(ElementTree.fromstring(cleaned)) == len(ElementTree.fromstring(text))


@pytest.mark.parametrize(
    "data",
    [CREST.read_bytes(), *(saved(f_picture("L", 255, 0), kind) for kind in ("PNG", "JPEG"))],
    ids=["SVG", "PNG", "JPEG"],
)
def test_a_logo_without_traces_keeps_its_bytes(data):
    assert without_traces(Attachment("logo", data)).data == data
