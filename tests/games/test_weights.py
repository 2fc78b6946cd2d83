"""What the kits weigh in PrusaSlicer, with the walls and the infill of a stock profile."""

import functools
import io

import pytest
import trimesh

from support import as_solid, built
from toolpaths import ROUGHLY, sliced

pytestmark = pytest.mark.long


@functools.cache
def in_the_slicer(stl):
    """Many kits have parts in common, so this goes by a file's bytes."""
    solid = as_solid(trimesh.load_mesh(io.BytesIO(stl), "stl"))
    return sliced(solid, 0.4, 0.2, "--extrusion-width=0.45", *ROUGHLY).grams


def grams(kit, only=()):
    """Of all copies of each part. Flaps differ only in their numerals, so the first stands for all."""
    parts = [part for part in kit.json["parts"] if part["role"] != "die"]
    parts = [part for part in parts if not only or part["name"] in only]
    alike = {part["name"]: "flap-1" if part["role"] == "flap" else part["name"] for part in parts}
    each = {name: in_the_slicer(kit.stl(name).read_bytes()) for name in set(alike.values())}
    assert {name: kit.entry(name)["grams"] for name in each} == pytest.approx(each, rel=0.2)
    weighed = {part["name"]: part["quantity"] * each[alike[part["name"]]] for part in parts}
    print(kit.folder.name, {name: round(value, 1) for name, value in weighed.items()})
    return weighed


@pytest.mark.parametrize("pattern", ["fluted", "diamond", "staves"])
def test_the_schocken_box_and_a_dice_cup(tmp_path, pattern):
    parts = grams(built("schocken", tmp_path, pattern=pattern, cups=1))
    assert parts.pop("cup") <= 50
    assert sum(parts.values()) <= 95


def test_the_tray_and_its_cover(tmp_path):
    parts = grams(built("shut-the-box", tmp_path, lid=True))
    assert parts["board"] <= 110
    assert parts["lid"] <= 80


def test_the_caddy_for_six(shipped):
    parts = grams(shipped("caddy"), ["base", "lid"])
    assert sum(parts.values()) <= 130


@pytest.mark.parametrize(
    ("game", "settings", "most"),
    [
        ("schocken", {"pattern": "plain"}, 110),
        ("schocken", {"style": "cup"}, 150),
        ("schocken", {"style": "cup", "pattern": "plain"}, 150),
        ("shut-the-box", {"style": "case", "lid": True}, 190),
        ("shut-the-box", {"players": 4, "flaps": 10}, 440),
        ("shut-the-box", {"players": 4, "flaps": 10, "bed": "300x300x100"}, 420),
        ("shut-the-box", {"players": 2, "flaps": 12}, 250),
        ("shut-the-box", {"flap_width": 10, "flap_height": 26, "dice_size": 10, "lid": True}, 100),
        ("five-dice", {}, 95),
    ],
)
def test_the_other_kits(tmp_path, game, settings, most):
    assert sum(grams(built(game, tmp_path, **settings)).values()) <= most


def test_a_plain_dice_cup(tmp_path):
    assert grams(built("schocken", tmp_path, pattern="plain", cups=1))["cup"] <= 50
