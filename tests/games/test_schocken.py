"""The Schocken box as a thing to play with."""

import re

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from stammtisch.cad.parts import make_part
from stammtisch.measuring.meshes import as_solid, make_mesh
from stammtisch.pipeline.request import request_for
from support import Shipped, bounds, box, moved, radius_at, shared_volume


def test_the_standard_set_of_parts(shipped):
    quantities = {part["name"]: part["quantity"] for part in shipped("schocken").json["parts"]}
    assert quantities == {"base": 1, "lid": 1, "disc": 13, "disc-marked": 1}


def test_the_post_is_thick_and_filleted(shipped):
    base = shipped("schocken").solid("base")
    floor = base.ray_cast((0, -20, 10), (0, -20, 0))[0].position[2]
    assert min(radius_at(base, 1, z, 11.5, 0) for z in np.arange(floor + 0.1, 62, 2)) >= 8
    assert radius_at(base, 1, floor + 0.2, 11.5, 0) > radius_at(base, 1, 30, 11.5, 0) + 1


def test_discs_slide_freely_and_the_marked_one_stacks_flat(shipped):
    kit = shipped("schocken")
    plain, marked = kit.solid("disc"), kit.solid("disc-marked")
    for disc in (plain, marked):
        assert np.ptp(bounds(disc), axis=0) == pytest.approx((50, 50, 3), abs=0.03)
        assert disc.translate((0, 0, 30)).min_gap(kit.solid("base"), 2) >= 0.3
    assert marked.slice(2.99).num_contour() > plain.slice(2.99).num_contour(), "the ½ is sunk into it"
    assert marked.slice(2.99).area() > 0.8 * plain.slice(2.99).area()
    assert np.ptp([radius_at(marked, degrees, 1.5, 30, 0) for degrees in range(90)]) > 1, "its rim is fluted"


@pytest.mark.long
@pytest.mark.parametrize(("discs", "marked", "thickness"), [(14, 1, 3), (30, 4, 3), (1, 0, 2.3)])
def test_the_closed_box_has_room_for_discs_that_print_thick(tmp_path, discs, marked, thickness):
    built = stammtisch.build("schocken", discs=discs, marked=marked, disc_thickness=thickness)
    kit = Shipped(built.write(tmp_path, formats=["stl"]))
    stack = [kit.placed(each["id"]) for each in kit.json["assembly"] if each["part"].startswith("disc")]
    assert (len(stack), built.quantities.get("disc-marked", 0)) == (discs, marked)
    room = bounds(kit.placed("lid"))[0, 2] - max(bounds(disc)[1, 2] for disc in stack)
    assert 0.5 + 0.1 * discs - 1e-4 <= room < 0.75 + 0.1 * discs


def test_a_die_cannot_leave_by_a_finger_slot_with_the_box_upside_down(shipped):
    kit = shipped("schocken")
    base, lowest_disc = kit.solid("base"), kit.placed("disc-1").translate((0, 0, 2))
    assert shared_volume(base, box((24, -8, 20), (40, 8, 70))) == 0, "a finger fits"
    for height in np.arange(10.4, 24):
        for y in (-2, 0, 2):
            ball = Manifold.sphere(8, 32).translate((28, y, height))
            assert shared_volume(ball, base) + shared_volume(ball, lowest_disc) > 50


def test_the_finger_slots_are_as_wide_as_a_thumb(shipped):
    base = shipped("schocken").solid("base")
    for side in (-1, 1):
        assert shared_volume(base, box((-7.5, -13.9, 24), (7.5, 13.9, 70)).translate((side * 28, 0, 0))) == 0


def test_three_dice_fit_the_bay(shipped):
    kit = shipped("schocken")
    assert len(kit.json["bought"]) == 3
    for die in kit.json["bought"]:
        cube = moved(Manifold.cube((16, 16, 16), True), die["matrix"])
        assert shared_volume(cube, kit.solid("base") + kit.placed("disc-1")) < 0.001


@pytest.mark.long
def test_without_dice_the_box_is_lower(shipped):
    without = stammtisch.build("schocken", dice=0).shapes["base"].BoundingBox().zlen
    assert without < bounds(shipped("schocken").solid("base"))[1, 2] - 10


def test_the_spindle_has_no_wall(shipped):
    kit = shipped("spindle")
    above_foot = kit.solid("base").trim_by_plane((0, 0, 1), bounds(kit.placed("disc-1"))[0, 2] + 0.01)
    assert np.abs(bounds(above_foot)[:, :2]).max() < 10
    assert kit.json["bought"] == []


@pytest.mark.long
def test_discs_too_small_to_cover_the_dice_are_refused_with_a_size_that_works():
    with pytest.raises(stammtisch.InputError, match="finger slot") as refusal:
        stammtisch.build("schocken", dice=6, dice_size=20)
    (diameter,) = re.findall(r"disc_diameter = (\d+)", str(refusal.value))
    assert stammtisch.build("schocken", dice=6, dice_size=20, disc_diameter=diameter).passed


@pytest.mark.long
def test_small_dice_stay_in_under_a_tall_stack():
    assert stammtisch.build("schocken", dice_size=10, discs=30).passed


def test_a_wall_that_is_too_low_for_its_pattern_says_what_would_do():
    def notices(**settings):
        low = {"discs": 1, "dice": 0, "pattern": "diamond"}
        return list(map(str, request_for("schocken", low | settings).notices))

    (notice,) = notices()
    assert "stays smooth" in notice
    assert "discs = 2" in notice
    assert notices(discs=2) == notices(pattern="plain") == notices(style="cup") == []


@pytest.mark.parametrize(("nozzle", "diameter"), [(0.4, 47.5), (0.8, 55)])
def test_the_corners_of_the_half_leave_two_beads_to_the_flutes_of_the_rim(nozzle, diameter):
    marked = request_for("schocken", {"nozzle": nozzle, "disc_diameter": diameter, "dice": 0}).plan.parts[-1]
    disc, signs = make_part(marked.name, marked.spec, with_inlay=True).meshes
    radii = (np.hypot(*outline.T) for outline in as_solid(make_mesh(*disc)).slice(1).to_polygons())
    root_of_the_flutes = max(each.min() for each in radii)
    assert root_of_the_flutes - np.hypot(*signs.vertices[:, :2].T).max() > 2.25 * nozzle - 0.02
