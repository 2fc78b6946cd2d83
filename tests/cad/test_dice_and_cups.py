"""Printed dice, cups and the five-dice kit."""

from collections import Counter

import numpy as np
import pytest
from manifold3d import Manifold

from stammtisch.pipeline.request import request_for
from support import as_solid, bounds, long, moved, one_part, radius_at, shared_volume


def pips(die, normal, depth=0.1):
    """The number of holes so far under the face that looks along `normal`."""
    side = np.roll(normal, 1)
    facing_up = moved(die, np.column_stack([[side, np.cross(normal, side), normal], np.zeros(3)]))
    section = facing_up.slice(bounds(facing_up)[1, 2] - depth)
    return section.offset(0.1).num_contour() - 1  # That closes the hairline slits.


def length_of(outline):
    return np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).sum()


def test_the_pips_follow_the_standard(shipped):
    die = shipped("five-dice").solid("die")
    normals = {pips(die, sign * axis): sign * axis for axis in np.eye(3) for sign in (1, -1)}
    assert sorted(normals) == [1, 2, 3, 4, 5, 6]
    assert all((normals[number] == -normals[7 - number]).all() for number in normals)
    assert np.linalg.det([normals[1], normals[2], normals[3]]) > 0, "1, 2, 3 run anticlockwise"


@pytest.mark.parametrize(("edge", "layer"), [long(10, 0.2), long(10, 0.32), (16, 0.2), long(25, 0.2)])
def test_the_die_is_balanced_and_rounded_and_its_pips_are_deep(edge, layer):
    die = one_part("five-dice", "die", dice_size=edge, layer_height=layer)
    normals = [sign * axis for axis in np.eye(3) for sign in (1, -1)]
    assert sum(pips(as_solid(die), normal, depth=0.8) for normal in normals) == 21
    assert die.extents == pytest.approx([edge] * 3, abs=1e-4)
    assert np.linalg.norm(die.center_mass - (0, 0, edge / 2)) < 0.002
    assert np.linalg.norm(die.vertices - (0, 0, edge / 2), axis=1).max() < 0.9 * edge * np.sqrt(3) / 2


@pytest.mark.parametrize(("edge", "nozzle"), [long(10, 0.4), (16, 0.4), long(25, 0.8)])
def test_a_die_has_little_room_for_infill_and_its_slits_stay_inside(edge, nozzle):
    mesh = one_part("five-dice", "die", dice_size=edge, nozzle=nozzle)
    die, two_walls = as_solid(mesh), 2 * 1.125 * nozzle
    assert mesh.body_count == 1
    for height in np.linspace(0.2, 0.8, 7) * edge:
        layer = die.slice(height)
        assert layer.offset(-two_walls).area() < 0.2 * layer.area()
        # With its slits closed, the layer's outside is as long as it was: none of them reaches it.
        outside, closed = (
            max(each.to_polygons(), key=lambda p: np.ptp(p)) for each in (layer, layer.offset(0.1))
        )
        assert length_of(outside) < length_of(closed) + 1


@pytest.mark.parametrize(
    ("game", "settings", "dice", "cups"),
    [
        ("schocken", {"print_dice": True}, 3, 0),
        ("schocken", {"print_dice": True, "style": "spindle"}, 3, 0),
        ("schocken", {"cups": 4}, 12, 4),
        ("schocken", {"cups": 1, "style": "cup"}, 6, 1),
        ("shut-the-box-9", {"print_dice": True}, 2, 0),
        ("shut-the-box-10", {"print_dice": True, "cups": 1}, 2, 1),
        ("shut-the-box-12", {"print_dice": True}, 3, 0),
        ("five-dice", {}, 5, 1),
    ],
)
def test_each_game_gets_its_number_of_dice_and_cups(game, settings, dice, cups):
    quantities = Counter(copy.part for copy in request_for(game, settings).plan.layout.assembly)
    assert (quantities["die"], quantities["cup"]) == (dice, cups)


def test_the_travel_cup_has_ribs_and_a_smooth_rim(shipped):
    cup = shipped("five-dice").solid("cup")
    assert bounds(cup)[1, 2] == pytest.approx(90)
    inside = np.array([radius_at(cup, degrees, 30, 0, 50) for degrees in range(360)])
    assert (inside.max(), (np.diff((inside < 34).astype(int)) == 1).sum()) == pytest.approx((35, 6), abs=0.02)
    for height in (87.5, 89):
        assert np.ptp([radius_at(cup, degrees, height, 50, 0) for degrees in range(0, 360, 7)]) < 0.02


@pytest.mark.long
def test_a_dice_cup_is_roomy_and_has_a_ridge_and_a_seat_for_its_felt(shipped):
    kit = shipped("inlaid")
    cup = kit.solid("cup")
    assert bounds(cup)[1, 2] == pytest.approx(85)
    inside = np.array([radius_at(cup, 1, z, 0, 50) for z in np.arange(5, 84.5, 0.25)])
    assert 2 * inside[-1] >= 66
    assert np.diff(inside).max() > 1.5, "a ridge"
    diameter, _, thickness = kit.bought("felt-cup-1")["size"]
    felt = moved(Manifold.cylinder(thickness, diameter / 2, -1, 96, True), kit.matrix("felt-cup-1"))
    assert shared_volume(felt, kit.placed("cup-1")) < 0.01
    for shift in ((0.8, 0, 0), (0, 0, 0.1)):  # The cup stands mouth down.
        assert shared_volume(felt.translate(shift), kit.placed("cup-1")) > 1
