"""What the kits weigh in PrusaSlicer, at the settings that the guide recommends."""

import pytest

from support import built
from toolpaths import sliced

RECOMMENDED = ("--perimeters=3", "--extrusion-width=0.45")


def grams(kit):
    """Of all copies of each part. Flaps differ only in their numerals, so the first stands for all."""
    parts = [part for part in kit.json["parts"] if part["role"] != "die"]
    alike = {part["name"]: "flap-1" if part["role"] == "flap" else part["name"] for part in parts}
    each = {name: sliced(kit.solid(name), 0.4, 0.2, *RECOMMENDED).grams for name in set(alike.values())}
    weighed = {part["name"]: part["quantity"] * each[alike[part["name"]]] for part in parts}
    print(kit.folder.name, {name: round(value, 1) for name, value in weighed.items()})
    return weighed


@pytest.mark.long
@pytest.mark.parametrize("pattern", ["fluted", "diamond", "staves"])
def test_the_schocken_box_and_a_dice_cup(tmp_path, pattern):
    parts = grams(built("schocken", tmp_path, pattern=pattern, cups=1))
    assert parts.pop("cup") <= 50
    assert sum(parts.values()) <= 95


def test_the_tray_and_its_cover(tmp_path):
    parts = grams(built("shut-the-box", tmp_path, lid=True))
    assert parts["board"] <= 95
    assert parts.pop("lid") <= 70
    assert sum(parts.values()) <= 115


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "settings", "most"),
    [
        ("schocken", {"style": "cup"}, 150),
        ("schocken", {"style": "cup", "pattern": "plain"}, 150),
        ("shut-the-box", {"style": "case", "lid": True}, 190),
        ("shut-the-box", {"players": 4, "flaps": 10}, 420),
        ("shut-the-box", {"players": 4, "flaps": 10, "bed": "300x300x100"}, 420),
        ("shut-the-box", {"players": 2, "flaps": 12}, 250),
        ("five-dice", {}, 95),
    ],
)
def test_the_other_kits(tmp_path, game, settings, most):
    assert sum(grams(built(game, tmp_path, **settings)).values()) <= most


@pytest.mark.long
def test_a_plain_dice_cup(tmp_path):
    assert grams(built("schocken", tmp_path, pattern="plain", cups=1))["cup"] <= 50
