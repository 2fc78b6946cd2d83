"""The ZIP of `share`, unpacked and used as a stranger would."""

import io
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from PIL import Image
from pypdf import PdfReader

import stammtisch
from logos import F_POINTS, svg
from mating import NOTHING
from slicers import read_model
from stammtisch.base.files import Attachment
from stammtisch.formats.table import FORMATS
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.sharing.source import read_source
from stammtisch.studio.state.loading import load
from support import (
    FONT,
    PROJECT,
    as_solid,
    built,
    contents,
    program,
    released,
    run,
    run_here,
    shared_volume,
)
from toolpaths import ROUGHLY, sliced, thread_play

SECRETS = ("annas-home", "annas-printer", "her-comment", "crest.svg", "DejaVuSans.ttf")
RECIPE = """# her-comment
game = "schocken"
printer = "annas-printer"
discs = 3
dice = 0
disc_thickness = 6
pattern = "plain"
label = "*Uwe* <b>"
logo = "{home}/crest.svg"
font = "{font}"
"""
COMMANDS = re.compile(r"stammtisch [a-z]|--[a-z]|\w = |_clearance|_height")
MEMBERS = "stammtisch.pipeline.sharing.share.members_of"
STOCK_LINES = "--extrusion-width=0.45"


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def guide_text(members):
    pages = PdfReader(io.BytesIO(members["guide.pdf"])).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def solid_in(members, name):
    return as_solid(trimesh.load_mesh(io.BytesIO(members[name]), "stl"))


def shared(target, folder, **options):
    with pytest.warns(UserWarning) as caught:  # noqa: PT030 (Each test judges them.)
        path = stammtisch.share(target, folder, **options)
    return members_of(path), " ".join(str(each.message) for each in caught)


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    """They take most of the time. `published` and the command in a process of its own have the real ones."""
    monkeypatch.setattr("stammtisch.formats.png._SIZE", (320, 240))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A kit for a calibrated printer, shared with the command."""
    home = tmp_path_factory.mktemp("published") / "annas-home"
    home.mkdir()
    root = 'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="i" viewBox="0 0 100 100"'
    root += f' inkscape:export-filename="{home}/crest.png"'
    (home / "crest.svg").write_bytes(svg(f'<polygon points="{F_POINTS}"/>', root))
    (home / "pub.toml").write_text(RECIPE.format(home=home.as_posix(), font=FONT.as_posix()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platformdirs.user_config_path", lambda name, **_: home / name)
        run_here("printer", "save", "annas-printer", "--like=prusa-xl", "--clearance=0.22", "--filaments=4")
        kit = built(home / "pub.toml", home)
        result = run_here("share", kit.folder, "--license", "cc by-sa")
    assert result.returncode == 0, result.stderr
    members = members_of(home / "pub.zip")
    return SimpleNamespace(
        kit=kit,
        path=home / "pub.zip",
        said=result.stderr,
        told=result.stdout,
        members=members,
        listing=members["listing.md"].decode(),
    )


class TestASharedBox:
    def test_names_say_what_to_print_and_survive_without_their_folders(self, published):
        stems = {
            "base_x1",
            "lid_x1",
            "disc_x2",
            "disc-marked_x1",
            "lid-0.35_spare_tighter",
            "lid-0.60_spare_looser",
        }
        stems |= {f"thread-test_{name}_x1" for name in ("post", "nut-0.35", "nut-0.50", "nut-0.60")}
        names = [Path(name) for name in published.members]
        assert {name.stem for name in names if name.suffix == ".stl"} == stems
        assert {name.stem for name in names if name.suffix == ".step"} == {
            *stems,
            "assembly_not-for-printing",
        }
        assert len({name.name for name in names}) == len(names)

    def test_the_sites_accept_each_file_that_is_not_pasted(self, published):
        uploads = published.members.keys() - {"listing.md", "listing.html", "summary.txt"}
        assert {Path(name).suffix for name in uploads} == {
            ".stl",
            ".step",
            ".3mf",
            ".png",
            ".pdf",
            ".zip",
            ".txt",
        }
        assert "MakerWorld also wants a photo of a real print" in published.told

    def test_the_web_page_is_the_listing_with_its_formatting_and_the_label_as_text(self, published):
        page = published.members["listing.html"].decode()
        assert '<meta charset="utf-8">' in page
        body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
        assert body.find("h1").text == "Schocken: *Uwe* <b>"
        assert len(body.findall("h2")) == published.listing.count("\n## ")
        assert "stl/disc_x2.stl" in [cell.text for cell in body.iterfind("table/tbody/tr/td/code")]
        assert re.findall(r"[\\`|#]|\*\*", "".join(body.itertext())) == []

    def test_the_studio_opens_the_whole_zip_with_its_logo(self, published):
        loaded = load(Attachment("pub.zip", published.path.read_bytes()))
        assert (loaded.design.values["discs"], loaded.design.values["logo"].name) == ("3", "logo.png")

    def test_nothing_private_leaves(self, published):
        files = dict(published.members, text=guide_text(published.members).encode())
        for name in [name for name in files if name.endswith((".3mf", ".zip"))]:
            files |= {f"{name}/{inner}": data for inner, data in members_of(io.BytesIO(files[name])).items()}
        words = [*SECRETS, str(PROJECT), "prusa-xl"]
        assert [(name, word) for name, data in files.items() for word in words if word.encode() in data] == []

    def test_strangers_get_the_usual_fit_and_the_sharer_is_told(self, published):
        assert "calibration (clearance = 0.22) is left out" in published.said
        kit, joint = published.kit, published.kit.joint("lid")
        assert published.members["stl/base_x1.stl"] == kit.stl("base").read_bytes()
        for name, clearance in {
            "lid_x1": 0.5,
            "lid-0.35_spare_tighter": 0.35,
            "lid-0.60_spare_looser": 0.6,
        }.items():
            lid = solid_in(published.members, f"stl/{name}.stl").transform(kit.matrix("lid")[:3])
            one_turn_open = lid.translate((0, 0, joint["pitch"]))
            assert one_turn_open.min_gap(kit.solid("base"), 0.4) == pytest.approx(clearance / 2, abs=0.015)

    @pytest.mark.long
    def test_the_test_piece_is_light_and_each_nut_has_its_lids_fit(self, published):
        post, grams = solid_in(published.members, "stl/thread-test_post_x1.stl"), 0
        for clearance in (0.35, 0.5, 0.6):
            nut = solid_in(published.members, f"stl/thread-test_nut-{clearance:.2f}_x1.stl")
            grams += sliced(nut, 0.4, 0.2, STOCK_LINES).grams
            # The foot is 4 mm high, and the pitch 1.75.
            assert shared_volume(nut.translate((0, 0, 5.75)), post) < NOTHING
            assert nut.translate((0, 0, 5.75)).min_gap(post, 0.4) == pytest.approx(clearance / 2, abs=0.015)
        assert grams + sliced(post, 0.4, 0.2, STOCK_LINES).grams <= 7

    def test_guide_and_listing_need_no_command_and_name_files_that_are_there(self, published):
        guide = guide_text(published.members)
        assert "if the lid binds, print the one marked 0.60" in guide
        for text in (guide, published.listing.replace("| ---", "")):
            assert COMMANDS.findall(text) == []
            files = set(re.findall(r"stl/[\w.-]+\.stl", text))
            assert len(files) == 6
            assert files <= published.members.keys()

    def test_the_listing_states_the_kit_and_claims_no_print(self, published):
        listing = published.listing
        assert listing.startswith("# Schocken: \\*Uwe\\* &lt;b&gt;\n")
        for words in (
            "checks are geometric",
            "not on a print",
            "3 dice of 16 mm",
            "turns even if holes print too small and posts too large by 0.58 mm",
            "thread are 0.24 mm apart",
        ):
            assert words in listing
        assert "start with the one without a number" in listing
        assert published.members["summary.txt"].decode().startswith("A set for the German pub dice game")
        assert re.findall(r"\| up to ([\d.]+) mm", listing) == ["0.28", "0.32", "0.32"]
        assert "https://creativecommons.org/licenses/by-sa/4.0/" in published.members["LICENSE.txt"].decode()

    @pytest.mark.long
    def test_the_listing_alone_leads_to_a_sliced_plate(self, published, tmp_path):
        listing = published.listing
        pattern = r"([\d.]+) mm nozzle and ([\d.]+) mm layers.* (\d) walls and (\d+) %"
        nozzle, layer, perimeters, infill = re.search(pattern, listing).groups()
        width, depth = re.search(r"a bed of (\d+) × (\d+)", listing).groups()
        stem, grams = re.search(r"`(plate-1[^`]+)`: (\d+) g", listing).groups()
        plate, gcode = tmp_path / "plate.3mf", tmp_path / "plate.gcode"
        plate.write_bytes(published.members[f"3mf/prusa/{stem}_prusa.3mf"])
        options = (
            f"--nozzle-diameter={nozzle} --layer-height={layer} --perimeters={perimeters} "
            f"--top-solid-layers=5 --bottom-solid-layers=3 --fill-density={infill}% "
            "--filament-density=1.24 --dont-arrange "
            f"--bed-shape=0x0,{width}x0,{width}x{depth},0x{depth} --export-gcode --output"
        )
        subprocess.run(
            [program("prusa-slicer"), *ROUGHLY, *options.split(), gcode, plate],
            check=True,
            capture_output=True,
        )
        used = float(re.search(r"total filament used \[g\] = ([\d.]+)", gcode.read_text())[1])
        assert (width, depth) == ("220", "220")
        assert used == pytest.approx(float(grams), rel=0.2)

    def test_the_pictures_are_4_to_3_whole_and_all_different(self, published):
        names = ["cover", "taken-apart", "on-the-plates", "cut-through-the-thread"]
        pictures = [Image.open(io.BytesIO(published.members[f"pictures/{name}.png"])) for name in names]
        assert len({picture.tobytes() for picture in pictures}) == 4
        for picture in pictures:
            ink = np.array(picture.convert("L")) < 245
            assert 3 * picture.width == 4 * picture.height
            assert ink.mean() > 0.1
            assert not any(edge.any() for edge in (ink[0], ink[-1], ink[:, 0], ink[:, -1]))

    def test_the_recipe_asks_for_the_font_and_with_it_gives_the_same_kit(self, published, tmp_path):
        members, recipe = published.members, tmp_path / "recipe.toml"
        with zipfile.ZipFile(io.BytesIO(members["recipe.zip"])) as inner:
            assert inner.namelist() == ["recipe.toml", "artwork/logo.png"]
            inner.extractall(tmp_path)
        with pytest.raises(stammtisch.InputError, match="--font FILE, or do without: --font none"):
            stammtisch.build(recipe)
        assert request_for(recipe, {"font": "none"}).settings.font is None
        remixed = built(recipe, tmp_path, font=FONT)
        assert remixed.folder.name == "pub"
        for part, stem in {"base": "base_x1", "lid": "lid_x1", "lid-0.60": "lid-0.60_spare_looser"}.items():
            assert remixed.stl(part).read_bytes() == members[f"stl/{stem}.stl"]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("schocken", {}),
        ("five-dice", {}),
        ("shut-the-box", {}),
        ("shut-the-box", {"players": 4, "flaps": 10}),
    ],
    ids=str,
)
def test_the_short_summary_fits_printables_uncut(game, settings, language):
    guide = all_games()[game].guide(request_for(game, settings | {"language": language}).settings)
    assert 60 < len(guide.short_summary) <= 120


@pytest.mark.long
def test_an_edited_kit_is_refused_and_the_advice_works(copy_of, tmp_path, monkeypatch):
    kit = copy_of("spindle")
    kit.replace("disc", kit.solid("disc").translate((1, 0, 0)))
    result = run_here("share", kit.folder)
    assert result.returncode == 2
    assert "stl/disc.stl changed after the build" in result.stderr
    assert not list(tmp_path.glob("*.zip"))
    recipe = re.search(r"stammtisch build (\S+),", result.stderr)[1]
    assert run_here("build", recipe, "--format", "stl").returncode == 0
    monkeypatch.setattr(MEMBERS, lambda *_: {})
    assert run_here("share", kit.folder).returncode == 0


@pytest.mark.parametrize(("line", "is_refused"), [("discs = 6", True), ("discs = 5 # a note", False)])
def test_a_recipe_that_is_no_longer_that_of_its_kit(copy_of, line, is_refused):
    kit = copy_of("spindle")
    recipe = kit.folder / "recipe.toml"
    recipe.write_text(recipe.read_text("utf-8").replace("discs = 5", line), "utf-8")
    if is_refused:
        with pytest.raises(stammtisch.InputError, match="discs changed after the build"):
            stammtisch.share(kit.folder)
    else:
        assert read_source(kit.folder).request.settings.discs == 5


def test_a_new_default_clearance_is_no_change_of_a_released_recipe(tmp_path):
    recipe = released("five-dice", tmp_path, "0.2.0").folder / "recipe.toml"
    text = recipe.read_text("utf-8")
    recipe.write_text(f"# a note\n{text}", "utf-8")
    assert read_source(recipe).request.settings.lid_clearance == 0.5
    recipe.write_text(f"clearance = 0.4\n{text}", "utf-8")
    with pytest.raises(stammtisch.InputError, match="clearance changed after the build"):
        read_source(recipe)


@pytest.mark.long
def test_a_kit_that_fails_is_not_shared(tmp_path, monkeypatch):
    monkeypatch.setattr("stammtisch.checks.printability.MIN_CONTACT", 1e6)
    settings = {"style": "spindle", "discs": 5, "marked": 2, "clearance": 0.25}
    folder = stammtisch.build("schocken", **settings).write(tmp_path, formats=["stl"], force=True)
    shutil.copy(folder / "recipe.toml", tmp_path / "mine.toml")
    for target in (folder, tmp_path / "mine.toml"):
        result = run_here("share", target, "-o", tmp_path)
        assert result.returncode == 1
        assert "is not shared, because it fails its checks. base " in result.stderr
    assert not list(tmp_path.glob("*.zip"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["calibration"], "of use only with Stammtisch"),
        (["schocken", "--licence", "CC-BX"], "not a known licence. Choose from CC0-1.0"),
        (["nowhere"], "is not there. Name a kit's folder"),
        (["."], "holds no kit.json"),
    ],
)
def test_refusals(tmp_path, arguments, cause):
    result = run_here("share", *arguments, cwd=tmp_path)
    assert (result.returncode, contents(tmp_path)) == (2, {})
    assert cause in result.stderr


@pytest.mark.long
def test_an_existing_zip_is_replaced_whole_or_not_at_all(copy_of, tmp_path, monkeypatch):
    kit, archive, other_name = copy_of("spindle", "step"), tmp_path / "schocken.zip", tmp_path / "linked"
    monkeypatch.setattr(MEMBERS, lambda *_: {"listing.md": b"old"})
    shared(kit.folder, None)
    earlier = archive.read_bytes()
    os.link(archive, other_name)
    monkeypatch.setattr(MEMBERS, lambda *_: {"listing.md": b"new"})

    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        with pytest.raises(stammtisch.WriteError, match="is as it was: No space left"):
            stammtisch.share(kit.folder)
    assert archive.read_bytes() == earlier
    (kit.folder / "step" / "lid.step").write_text("edited")
    members, said = shared(kit.folder, None)
    assert "You have edited step/lid.step. The ZIP holds the generated files" in said
    assert members == {"listing.md": b"new"}
    assert "No licence was chosen" in said
    assert other_name.read_bytes() == earlier
    assert {path.name for path in tmp_path.iterdir()} == {"schocken", "schocken.zip", "linked"}


@pytest.mark.long
@pytest.mark.parametrize("case", ["the user's", "no ZIP", "with a photo added", "of another kit"])
def test_no_other_file_is_replaced(tmp_path, monkeypatch, case):
    monkeypatch.setattr(MEMBERS, lambda *_: {"listing.md": b"new"})
    archive = tmp_path / "gift.zip"
    for folder in (tmp_path / "a", tmp_path / "b"):
        folder.mkdir()
        (folder / "gift.toml").write_text('game = "shut-the-box"\nflaps = 6')
    if case in ("with a photo added", "of another kit"):
        shared(tmp_path / ("b" if case == "of another kit" else "a") / "gift.toml", tmp_path)
    if case in ("the user's", "with a photo added"):
        with zipfile.ZipFile(archive, "a") as opened:
            opened.writestr("photo.jpg", b"mine")
    if case == "no ZIP":
        archive.write_bytes(b"mine")
    before = archive.read_bytes()
    monkeypatch.delattr("stammtisch.pipeline.sharing.share.publish")  # The refusal comes before the work.
    result = run_here("share", tmp_path / "a" / "gift.toml", "-o", tmp_path)
    assert (result.returncode, archive.read_bytes()) == (1, before)
    assert "gift.zip is in the way" in result.stderr


@pytest.mark.long
def test_the_same_kit_gives_the_same_bytes(copy_of, tmp_path):
    kit = copy_of("inlaid")
    elsewhere = shutil.copytree(kit.folder, tmp_path / "elsewhere" / "schocken")
    for seed, folder in enumerate((kit.folder, elsewhere)):
        assert run("share", folder, env={"PYTHONHASHSEED": str(seed)}).returncode == 0
    first, second = members_of(tmp_path / "schocken.zip"), members_of(elsewhere.with_suffix(".zip"))
    assert list(first) == list(second)
    assert [name for name in first if first[name] != second[name] and not name.endswith(".step")] == []
    assert "LICENSE.txt" not in first
    assert "Licence" not in first["listing.md"].decode()
    for name in (name for name in first if name.endswith(".3mf")):
        (tmp_path / "plate.3mf").write_bytes(first[name])
        read_model(tmp_path / "plate.3mf")


@pytest.mark.long
@pytest.mark.parametrize("name", ["covered", "latched", "table", "five-dice", "cupped"])
def test_other_kits_need_no_command_either(shipped, tmp_path, name):
    kit = shipped(name)
    members, _ = shared(kit.folder, tmp_path)
    listing = members["listing.md"].decode()
    assert COMMANDS.findall(guide_text(members) + listing.replace("| ---", "")) == []
    assert ("Prüfungen sind geometrisch" in listing) == (kit.json["settings"]["language"] == "de")
    assert any("thread-test" in each for each in members) == (kit.json["game"] == "schocken")
    assert sum(each.startswith("pictures/") for each in members) == 4
    for part in kit.json["parts"]:
        assert members[f"stl/{part['name']}_x{part['quantity']}.stl"] == kit.stl(part["name"]).read_bytes()


@pytest.mark.long
@pytest.mark.parametrize("name", ["box", "board", "five-dice", "spindle"])
def test_a_kit_of_the_first_release(tmp_path, name):
    members, _ = shared(released(name, tmp_path / "kits").folder, tmp_path)
    recipe = tomllib.loads(members_of(io.BytesIO(members["recipe.zip"]))["recipe.toml"].decode())
    values = recipe["resolved"] | recipe
    assert values["pattern"] == "plain"
    assert name != "board" or values["style"] == "case"


@pytest.mark.long
@pytest.mark.parametrize(("clearance", "layer"), [(0.25, 0.12), (0.3, 0.2), (0.4, 0.32)])
def test_a_lid_has_play_in_the_slicer_at_the_layers_that_it_is_said_to_suit(tmp_path, clearance, layer):
    kit = built("schocken", tmp_path, style="spindle", discs=2, spare_lids=clearance)
    post, lid = (sliced(kit.solid(name), 0.4, layer) for name in ("base", f"lid-{clearance:.2f}"))
    play = thread_play(post, lid, kit.matrix("base"), kit.matrix("lid"), kit.joint("lid"))
    print(clearance, layer, play)
    assert play >= 0.06


@pytest.mark.long
def test_the_listing_starts_with_a_spare_if_the_sharers_lid_is_tight(tmp_path):
    (tmp_path / "mine.toml").write_text(f'game = "schocken"\nclearance = 0.2\nlabel = "A"\nfont = "{FONT}"')
    members, said = shared(tmp_path / "mine.toml", tmp_path, with_font=True, licence="mit")
    listing = members["listing.md"].decode()
    assert "everybody gets that in place of the usual clearance = 0.5" in said
    assert "start with the one marked 0.30" in listing
    assert "if the lid binds, print the one marked 0.30" not in guide_text(members)
    assert "If it slips when tightened, print the one without a number" in guide_text(members)
    assert "A warning remains for lid:" in listing
    assert "no tighter spare lid" in said
    assert members_of(io.BytesIO(members["recipe.zip"]))["artwork/font.ttf"] == FONT.read_bytes()
    assert "The font keeps its own licence" in members["LICENSE.txt"].decode()


@pytest.mark.long
@pytest.mark.parametrize(
    ("nozzle", "layer", "spares"),
    [(0.4, 0.2, [0.2, 0.25, 0.35, 0.4, 0.45, 0.6]), (0.6, 0.3, []), (0.8, 0.32, [])],
)
def test_the_test_piece_stays_light(tmp_path, monkeypatch, nozzle, layer, spares):
    monkeypatch.setattr("stammtisch.pipeline.sharing.share.FORMATS", {"stl": FORMATS["stl"]})
    recipe = f'game = "schocken"\nnozzle = {nozzle}\nlayer_height = {layer}\nspare_lids = {spares}'
    (tmp_path / "mine.toml").write_text(f'{recipe}\npattern = "plain"\ndiscs = 1\nmarked = 0\ndice = 0')
    members, _ = shared(tmp_path / "mine.toml", tmp_path)
    pieces = [solid_in(members, name) for name in members if name.startswith("stl/thread-test")]
    grams = sum(sliced(piece, nozzle, layer, *ROUGHLY).grams for piece in pieces)
    print(nozzle, len(pieces), grams)
    assert len(pieces) == 2 + (len(spares) or 2)
    assert grams <= 7
