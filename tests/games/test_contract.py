"""What every game's kit must be, judged on its files."""

import hashlib
import tomllib
from itertools import combinations

import cadquery as cq
import numpy as np
import pytest
from PIL import Image

import stammtisch
from stammtisch.games import all_games
from support import EVERY_FORMAT, KITS, STANDARD, long_but, shared_volume

EVERY_GAME = [name for name in all_games() if not any(kit.startswith(name) for kit in STANDARD)]
pytestmark = pytest.mark.parametrize("name", long_but([*STANDARD, *EVERY_GAME, *KITS], "spindle", "covered"))


def test_the_folder_holds_what_kit_json_lists(shipped, name):
    kit = shipped(name, *EVERY_FORMAT)
    files = {
        path.relative_to(kit.folder).as_posix(): path for path in kit.folder.rglob("*") if path.is_file()
    }
    del files["kit.json"]
    assert kit.json["files"] == {each: hashlib.sha256(files[each].read_bytes()).hexdigest() for each in files}
    assert {"preview.png", "guide.pdf", "recipe.toml", "step/assembly.step"} <= set(files)
    assert {"3mf/prusa/plate-1.3mf", "3mf/bambu/plate-1.3mf"} <= set(files)
    assert (kit.json["format"], kit.json["generator"]) == (2, f"stammtisch {stammtisch.__version__}")
    bed = {"bed", "shape", "origin", "excluded", "start_lines"}
    assert set(kit.json["printer"]) - {"speed"} == {"name", "changer", *bed}
    recipe = tomllib.loads(files["recipe.toml"].read_text("utf-8"))
    assert (recipe["recipe_format"], recipe["game"]) == (3, kit.json["game"])
    assert (recipe["resolved"] | recipe)["bed"] == kit.json["printer"]["bed"]


def test_each_part_is_one_closed_body_on_the_bed(shipped, name):
    kit = shipped(name)
    for part in kit.json["parts"]:
        mesh = kit.mesh(part["name"])
        assert mesh.is_volume
        assert mesh.body_count == 1
        assert mesh.bounds[0, 2] == pytest.approx(0, abs=1e-5)
        assert mesh.bounds == pytest.approx(np.array(part["bounds"]), abs=1e-3)
        assert kit.stl(part["name"]).stat().st_size == 84 + 50 * len(mesh.faces), "a binary STL"
        assert part["quantity"] == sum(copy["part"] == part["name"] for copy in kit.json["assembly"]) > 0


def test_step_holds_the_same_solids(shipped, name):
    kit = shipped(name, *EVERY_FORMAT)
    for part in kit.json["parts"]:
        (solid,) = cq.importers.importStep(str(kit.folder / part["step"])).solids().vals()
        mesh = kit.mesh(part["name"])
        assert solid.isValid()
        assert solid.Volume() == pytest.approx(mesh.volume, abs=0.005 * mesh.area)


def test_nothing_overlaps(shipped, name):
    kit = shipped(name)
    for pose in (None, *kit.json["poses"]):
        solids = {copy["id"]: kit.placed(copy["id"], pose) for copy in kit.json["assembly"]}
        for first, second in combinations(solids, 2):
            assert shared_volume(solids[first], solids[second]) < 0.01, (pose, first, second)


def test_check_agrees_with_the_build(shipped, name):
    kit = shipped(name, *EVERY_FORMAT)
    findings = stammtisch.check(kit.folder)
    assert [finding.model_dump() for finding in findings] == kit.json["checks"]
    assert [each.message for each in findings if each.status != "pass"] == []
    assert all(finding.unit for finding in findings)
    for each in findings:
        holds = {
            "at least": each.measured >= each.limit,
            "at most": each.measured <= each.limit,
            "none": True,
        }
        assert holds[each.bound], each
    fits = {joint["moving"]: joint["automatic"] for joint in kit.json["joints"]}
    windows = {each.subject: each.bound != "none" for each in findings if each.name == "fit window"}
    assert windows.items() <= fits.items()
    assert {moving.rstrip("0123456789") for moving in fits} == {each.rstrip("0123456789") for each in windows}


def test_the_preview_shows_two_whole_views(shipped, name):
    ink = np.array(Image.open(shipped(name, *EVERY_FORMAT).folder / "preview.png").convert("L"))[:720] < 250
    left, right = np.hsplit(ink, 2)
    assert (left != right).any()
    for panel in (left, right):
        assert panel.mean() > 0.03
        assert not any(edge.any() for edge in (panel[0], panel[-1], panel[:, 0], panel[:, -1]))
