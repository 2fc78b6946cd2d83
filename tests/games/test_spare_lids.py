"""Spare lids, judged on their exported files."""

import shutil

import cadquery as cq
import numpy as np
import pytest
from manifold3d import CrossSection, Manifold
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from pypdf import PdfReader

import stammtisch
from mating import NOTHING
from support import FONT, Shipped, bounds, built, long, moved, remarks, run_here, shared_volume, unscrewed

# Few discs and no pattern, which the lid does not care about.
BOX = {"discs": 2, "dice": 0, "pattern": "plain"}
KINDS = [
    ("schocken", BOX),
    ("five-dice", {"pattern": "plain"}),
    long("schocken", {"style": "cup", "label": "Uwe"}),
    long("schocken", {"style": "spindle", "disc_diameter": 36}),
]


def normalised(region):
    left, bottom, right, _ = region.bounds()
    return region.translate((-left, -bottom)).scale((1 / (right - left),) * 2)


def likeness(region, text):
    """To the text as matplotlib sets it, from 0 to 1."""
    font = FontProperties(fname=FONT.with_name("DejaVuSans-Bold.ttf"))
    typeset = CrossSection.non_zero(TextPath((0, 0), text, size=100, prop=font).to_polygons())
    first, second = normalised(region), normalised(typeset)
    return (first ^ second).area() / (first + second).area()


@pytest.mark.long
@pytest.mark.parametrize(("game", "settings"), KINDS)
def test_a_spare_is_the_lid_of_its_clearance_with_a_hidden_number(tmp_path, game, settings):
    kit = built(game, tmp_path / "spares", spare_lids=[0.4], **settings)
    plain = built(game, tmp_path / "plain", clearance=0.4, **settings)
    joint, spare = kit.joint("lid"), kit.solid("lid-0.40")
    in_place, post = moved(spare, kit.matrix("lid")), kit.placed(joint["fixed"])
    for turns in np.linspace(0, joint["turns"], 4):
        assert shared_volume(unscrewed(in_place, turns, joint), post) < NOTHING
    assert unscrewed(in_place, 1, joint).min_gap(post, 0.3) == pytest.approx(0.2, abs=0.02)

    # The two meshes differ by films as well, wherever their facets do.
    pieces = (plain.solid("lid") - spare).decompose()
    number = sum((each for each in pieces if each.volume() / each.surface_area() > 0.05), Manifold())
    low, high = bounds(number)
    assert high[2] - low[2] == pytest.approx(0.6, abs=0.01)
    lies_on_the_bed = low[2] < 0.01
    seen = number.project().mirror((0, 1)) if lies_on_the_bed else number.project()
    assert likeness(seen, "0.40") > 0.9 > likeness(seen, "0.20")
    x, y, height = bounds(moved(number, kit.matrix("lid"))).mean(axis=0)
    assert in_place.ray_cast((x, y, height), (x, y, 1000)), "the lid is above it"
    assert post.ray_cast((x, y, height), (x, y, -1000)), "and the kit below"


@pytest.fixture(scope="module")
def with_spares(tmp_path_factory):
    settings = BOX | {"label": "Uwe", "inlay": True}
    folder = tmp_path_factory.mktemp("spares")
    kit = stammtisch.build("schocken", spare_lids=[0.4, 0.2], **settings)
    without = built("schocken", folder / "without", **settings)
    return Shipped(kit.write(folder, formats=["step", "pdf"])), without


@pytest.fixture
def spoilable(with_spares, tmp_path):
    return Shipped(shutil.copytree(with_spares[0].folder, tmp_path / "kit"))


class TestAKitWithSpares:
    def test_they_are_choices_and_change_nothing_else(self, with_spares):
        kit, without = with_spares
        spares = [part for part in kit.json["parts"] if part["quantity"] == 0]
        assert [part["name"] for part in spares] == ["lid-0.20", "lid-0.40"]
        assert (kit.json["plates"], kit.json["assembly"]) == (
            without.json["plates"],
            without.json["assembly"],
        )
        for part in without.json["parts"]:
            assert kit.stl(part["name"]).read_bytes() == without.stl(part["name"]).read_bytes()
        (solid,) = cq.importers.importStep(str(kit.folder / spares[0]["step"])).solids().vals()
        assert solid.Volume() == pytest.approx(kit.mesh("lid-0.20").volume, rel=0.005)

    def test_the_label_is_inlaid_and_the_number_is_not(self, with_spares):
        kit, _ = with_spares
        assert kit.mesh_in("inlay/lid-0.40.stl").volume == pytest.approx(kit.mesh_in("inlay/lid.stl").volume)

    def test_each_gets_every_check_of_the_lid(self, with_spares):
        kit, _ = with_spares
        checks = kit.json["checks"]
        of = {
            name: [each for each in checks if each["subject"] == name]
            for name in ("lid", "lid-0.20", "lid-0.40")
        }
        assert len({tuple((each["name"], each["aspect"]) for each in found) for found in of.values()}) == 1
        gaps = [each["measured"] for each in checks if each["name"] == "thread gap"]
        assert gaps == pytest.approx([0.25, 0.1, 0.2], abs=0.02)
        assert [finding.model_dump() for finding in stammtisch.check(kit.folder)] == checks
        (warning,) = (each for each in checks if each["status"] != "pass")
        assert (warning["name"], warning["subject"]) == ("printed play", "lid-0.20")
        assert "put 0.29 in its place in spare_lids" in warning["message"]

    def test_the_guide_offers_them_and_leaves_them_out_of_its_total(self, with_spares):
        kit, without = with_spares
        pages = [" ".join(page.extract_text().split()) for page in PdfReader(kit.folder / "guide.pdf").pages]
        grams = sum(
            (part["grams"] + part.get("inlay_grams", 0)) * part["quantity"] for part in without.json["parts"]
        )
        purged = sum(sum(plate["purged_grams"].values()) for plate in without.json["plates"])
        assert f"About {grams + purged:.0f} g" in pages[0]
        assert "lid-0.40" not in pages[0]
        assert "0.40 stl/lid-0.40.stl up to 0.32 mm" in pages[1]
        assert "Or print the one marked 0.40." in pages[3]

    @pytest.mark.long
    def test_a_fault_of_a_spare_is_laid_at_its_door(self, spoilable):
        """The peg presses on the stack."""
        peg = Manifold.cylinder(4, 1.5).translate((0, 22, -2))
        spoilable.replace("lid-0.40", spoilable.solid("lid-0.40") + peg)
        failures = [each for each in stammtisch.check(spoilable.folder) if each.status == "fail"]
        assert {each.subject for each in failures} == {"lid-0.40"}
        assert any(
            each.name == "contents" and each.message.startswith("With lid-0.40: ") for each in failures
        )

    @pytest.mark.long
    def test_a_spare_that_an_editor_has_moved_is_found_again(self, spoilable):
        before = remarks(spoilable)
        for name in ("stl/lid-0.40.stl", "inlay/lid-0.40.stl"):
            spoilable.mesh_in(name).apply_translation((40, 7, 0)).export(spoilable.folder / name)
        assert remarks(spoilable) == before

    @pytest.mark.parametrize(
        "change", [{"replaces": "base"}, {"replaces": "x"}, {"part": "x"}, {"part": "base"}]
    )
    def test_a_damaged_entry_is_refused(self, spoilable, change):
        spoilable.json["spares"][0] |= change
        spoilable.save_json()
        with pytest.raises(stammtisch.InputError, match="is damaged"):
            stammtisch.check(spoilable.folder)

    @pytest.mark.long
    def test_a_rebuild_never_asks_to_print_one(self, spoilable):
        result = run_here(
            "build", spoilable.folder, "--spare-lids", "0,4", "--label", "Ute", "--format", "stl"
        )
        assert "only the lid needs printing again" in result.stdout
        assert "Spare lids, on no plate and not in the grams: lid-0.40." in result.stdout
        assert not spoilable.stl("lid-0.20").exists()


@pytest.mark.long
@pytest.mark.parametrize(("nozzle", "layer"), [(0.4, 0.29), (0.8, 0.4)])
def test_deep_letters_on_both_sides_leave_three_layers_between_them(tmp_path, nozzle, layer):
    kit = built("five-dice", tmp_path, label="HHH", spare_lids=0.45, nozzle=nozzle, layer_height=layer)
    lid = kit.solid("lid-0.45")
    rays = (lid.ray_cast((x, y, -1), (x, y, 9)) for x in np.arange(-12, 12, 0.3) for y in (-2, 0.1, 2))
    assert min(hits[1].position[2] - hits[0].position[2] for hits in rays) >= 3 * layer - 0.001
