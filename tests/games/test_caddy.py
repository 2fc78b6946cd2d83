"""The Schocken caddy, loaded and handled."""

from itertools import product

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from stammtisch.formats.part_lists import shopping_list
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.request import request_for
from support import bounds, box, moved, one_part, shared_volume

NOTHING = 0.05


def ids(kit, role):
    parts = {part["name"] for part in kit.json["parts"] if part["role"] == role}
    return [each["id"] for each in kit.json["assembly"] if each["part"] in parts]


def part_of(kit, name):
    return next(each["part"] for each in kit.json["assembly"] if each["id"] == name)


def union(kit, names):
    return sum((kit.placed(name) for name in names), Manifold())


def counts(**settings):
    layout = request_for("schocken", {"style": "caddy", **settings}).plan.layout
    copies = [copy.id for copy in layout.assembly]
    return sum("cup" in name for name in copies), sum(name.startswith("die") for name in copies)


@pytest.mark.parametrize(
    ("settings", "cups"),
    [({}, 4), ({"cups": 2}, 2), ({"names": ["A", "B", "C"]}, 3), ({"cups": 7, "names": "A"}, 8)],
)
def test_it_has_its_cups_and_three_dice_for_each(settings, cups):
    assert counts(**settings) == (cups, 3 * cups)


@pytest.mark.parametrize(
    ("settings", "way"),
    [
        ({"cups": 1}, "cups = 2"),
        ({"names": "Anna"}, "cups = 1"),
        ({"cups": 8, "names": "Anna"}, "cups = 7"),
        ({"names": list("ABCDEFGHI")}, 'style = "box"'),
        ({"dice_size": 25}, "dice_size = 22"),
    ],
)
def test_what_it_cannot_hold_is_refused_with_a_way_out(settings, way):
    with pytest.raises(stammtisch.InputError, match=way):
        counts(**settings)


@pytest.mark.parametrize("printer", ["prusa-mini", "bambu-a1-mini"])
def test_it_fits_a_bed_of_180_mm(printer):
    assert counts(cups=8, printer=printer, label="Zum\nLöwen") == (8, 24)


@pytest.mark.parametrize(
    ("game", "settings", "is_needed"),
    [
        ("schocken", {}, True),
        ("schocken", {"style": "spindle"}, True),
        ("schocken", {"style": "cup"}, False),
        ("schocken", {"style": "caddy"}, False),
        ("schocken", {"names": "Anna"}, False),
        ("five-dice", {}, False),
    ],
)
def test_a_kit_without_a_cup_has_one_on_its_shopping_list(shipped, game, settings, is_needed):
    manifest = Manifest.from_json(shipped("spindle").json, [])
    lines = shopping_list(manifest, request_for(game, settings).plan.dice)
    assert any("dice cup" in str(line) for line in lines) == is_needed


@pytest.mark.long
def test_each_cup_comes_out_upwards_with_its_own_three_dice(shipped):
    kit = shipped("caddy")
    left = sorted(ids(kit, "cup"), key=lambda name: kit.matrix(name)[2, 3])
    dice = set(ids(kit, "die"))
    while left:
        name = left.pop()
        cup = kit.placed(name)
        inside = cup.hull()
        own = {die for die in dice if inside.winding_number([bounds(kit.placed(die)).mean(axis=0)])[0]}
        assert len(own) == 3
        dice -= own
        # On a tight printer, the cup is wider by 0.25 mm all round.
        wider = moved(kit.solid(part_of(kit, name)).hull().scale((1.008, 1.008, 1)), kit.matrix(name))
        for lift, other in product((0.02, 30), ("base", "lid", *left)):
            assert shared_volume(wider.translate((0, 0, lift)), kit.placed(other)) < NOTHING
    assert not dice


@pytest.mark.long
def test_the_lid_and_the_discs_come_off_while_the_cups_stay(shipped):
    kit = shipped("caddy")
    shaft = kit.placed("lid").project().hull().offset(1).extrude(400)
    assert shared_volume(shaft, union(kit, ids(kit, "cup"))) < NOTHING


@pytest.mark.long
def test_four_fingers_go_round_a_handle_that_is_far_from_the_lid(shipped):
    kit = shipped("caddy")
    base = kit.placed("base")
    back = bounds(base)[1, 1]
    fingers = box((-45, back - 35.5, 20), (45, back - 15.5, 92))
    assert shared_volume(fingers, union(kit, ["base", *ids(kit, "cup")])) < NOTHING
    grip = base ^ box((-45, back - 15.5, 20), (45, back, 92))
    assert grip.volume() > 72 * 200
    assert grip.min_gap(kit.placed("lid"), 70) == 70


@pytest.mark.long
def test_no_cup_can_tip_over_the_edge_that_holds_it(shipped):
    """A stack that is tilted by 45° weighs on that edge. Its foot then has to meet the opposite wall."""
    kit = shipped("caddy")
    for holder, cup in (("base", "cup-1"), ("cup-1", "cup-3"), ("cup-4", "named-cup-1")):
        x, y, floor = kit.matrix(cup)[:3, 3]
        for degrees in (0, 90, 180, 270):
            upright = kit.placed(cup).translate((-x, -y, -floor)).rotate((0, 0, -degrees))
            tipped = upright.translate((-34, 0, -37.5)).rotate((0, 4, 0)).translate((34.5, 0, 37.5))
            back_in_place = tipped.rotate((0, 0, degrees)).translate((x, y, floor))
            caught = back_in_place ^ kit.placed(holder) ^ box((-999, -999, floor), (999, 999, floor + 15))
            assert caught.volume() > 10


@pytest.mark.parametrize(("game", "side"), [("schocken", 1), ("shut-the-box", -1)])
def test_a_name_reads_the_way_up_that_its_cup_stands_in_play(game, side):
    """The stem of an L is on its left and its foot below. Upside down, both are the other way round."""
    (cup,) = (part for part in request_for(game, {"names": "L"}).plan.parts if part.name == "named-cup-1")
    mesh = one_part(game, "named-cup-1", names="L", pattern="plain")
    face = cup.inscription.face
    x, y, z = mesh.triangles_center.T
    depth = face.radius + face.taper * (z - face.centre[2]) - np.hypot(x, y)
    is_floor = (y < 0) & (np.abs(x) < 5) & (np.abs(z - face.centre[2]) < 6) & (np.abs(depth - 0.6) < 0.06)
    corners = mesh.triangles[is_floor].reshape(-1, 3)
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    offset = np.average(mesh.triangles_center[is_floor], axis=0, weights=mesh.area_faces[is_floor]) - middle
    assert (side * offset[[0, 2]] > 0.3).all()
