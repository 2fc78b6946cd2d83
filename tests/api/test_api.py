"""The Python API, the STEP assembly, and the files in models/."""

import tomllib
from pathlib import Path

import cadquery as cq
import pytest

import stammtisch
from stammtisch.pipeline.request import request_for
from support import AWKWARD_LABEL, PROJECT, STANDARD, bounds


def test_shapes_are_the_callers_own():
    stammtisch.build("schocken").shapes["disc"].move(cq.Location(0, 0, 50))
    assert stammtisch.build("schocken").shapes["disc"].BoundingBox().zmin == pytest.approx(0, abs=1e-6)


def test_every_public_name_exists():
    assert all(getattr(stammtisch, name) for name in stammtisch.__all__)


@pytest.mark.long
def test_the_step_assembly_has_names_colours_and_places(shipped):
    kit = shipped("inlaid", "step")
    assembly = cq.Assembly.importStep(str(kit.folder / "step" / "assembly.step"))
    children = {child.name: child for child in assembly.children}
    assert assembly.name == AWKWARD_LABEL == kit.json["settings"]["label"]
    assert tomllib.loads((kit.folder / "recipe.toml").read_text("utf-8"))["label"] == AWKWARD_LABEL
    assert set(children) == {copy["id"] for copy in kit.json["assembly"]}
    levels = (round(255 * level) for level in children["disc-1"].color.toTuple()[:3])
    assert f"#{bytes(levels).hex()}" == kit.json["plates"][0]["colours"][0]
    assert children["lid"].loc.toTuple()[0][2] == pytest.approx(bounds(kit.placed("lid"))[0, 2], abs=1e-4)


@pytest.mark.parametrize("name", STANDARD)
def test_the_standard_recipes_are_the_standard_set_in_colours(name):
    settings = request_for(PROJECT / "models" / f"{name}.toml", {}).settings
    assert settings.colour
    assert settings.changed(colour={}) == request_for(name, {}).settings


@pytest.mark.parametrize("typed", ["schocken/recipe.toml", "schocken"])
def test_a_kit_is_rebuilt_in_place_after_a_change_of_directory(copy_of, tmp_path, monkeypatch, typed):
    folder = copy_of("spindle").folder
    (folder / "recipe.toml").write_text("# mine\n" + (folder / "recipe.toml").read_text("utf-8"), "utf-8")
    monkeypatch.chdir(folder.parent)
    kit = stammtisch.build(Path(typed), clearance=0.2)
    monkeypatch.chdir(folder / "stl")
    assert kit.write(formats=["stl"]) == folder
    assert "clearance = 0.2\n" in (folder / "recipe.toml").read_text("utf-8")
    assert sorted(path.name for path in tmp_path.rglob("recipe*")) == ["recipe.toml"]


@pytest.mark.long
def test_backslashes_in_a_label_reach_the_step_file(tmp_path):
    label = r"A\S\B \X2\ \N\ '\'."
    kit = stammtisch.build(
        "schocken", style="cup", pattern="plain", discs=1, dice=0, label=label.replace(" ", "\n", 1)
    )
    path = kit.write(tmp_path, formats=["step"]) / "step" / "assembly.step"
    # ISO 10303-21 doubles each backslash and apostrophe.
    assert r"'A\\S\\B · \\X2\\ \\N\\ ''\\''.'" in path.read_text("utf-8").replace("\n", "")
    assert cq.Assembly.importStep(str(path)).name == label.replace(" ", " · ", 1)
