"""Schocken with a dice cup for a lid."""

import numpy as np
import pytest
from manifold3d import Manifold

from support import bounds, built, moved, radius_at, shared_volume, unscrewed


def floor_at(cup, radius):
    """The heights at which a ray from above meets the cup as it prints."""
    return [hit.position[2] for hit in cup.ray_cast((radius, 0.1, 300), (radius, 0.1, -1))]


def test_the_cup_screws_onto_the_post_and_seats_on_the_foot(shipped):
    kit = shipped("cupped")
    cup, base, joint = kit.placed("lid"), kit.placed("base"), kit.joint("lid")
    assert (joint["diameter"], joint["pitch"]) == (12, 1.75)
    inside = base + kit.placed("disc-1") + kit.placed("disc-marked-1")
    for turns in np.linspace(0, joint["turns"], 5):
        assert shared_volume(unscrewed(cup, turns, joint), inside) < 0.01
    for lift in (5, 20, 45):
        assert shared_volume(unscrewed(cup, joint["turns"], joint).translate((0, 0, lift)), inside) < 0.01
    assert shared_volume(cup.translate((0, 0, 0.9)), base) > 1, "the thread holds it"
    seated = (unscrewed(cup, -0.05, joint) ^ base).project()
    assert (seated.num_contour(), seated.bounds()[2] > 33) == (2, True), "its rim touches all round"


def test_its_floor_is_closed_and_nothing_stands_on_it_that_a_die_could_wedge_against(shipped):
    cup = shipped("cupped").solid("lid")
    assert cup.genus() == 0
    assert floor_at(cup, 0)[0] >= 2
    inside = [floor_at(cup, radius)[0] for radius in np.arange(9.5, 28)]
    assert np.ptp(inside) < 0.001
    assert max(floor_at(cup, radius)[0] for radius in np.arange(0, 9.5, 0.5)) <= inside[0] + 0.001
    rim = bounds(cup)[1, 2]
    assert rim - inside[0] >= 60
    assert 2 * radius_at(cup, 1, rim - 1, 0, 50) >= 64
    assert cup.slice(0.1).area() > 0.9 * cup.slice(0.1).hull().area(), "flat outside, but for the label"


def test_the_dice_slide_out_from_under_the_stack(shipped):
    kit = shipped("cupped")
    standing = kit.placed("base") + kit.placed("disc-1")
    for name in ("die-1", "die-2", "die-3"):
        die = moved(Manifold.cube((16, 16, 16), True), kit.matrix(name))
        outwards = kit.matrix(name)[:3, 3] * (1, 1, 0) / np.hypot(*kit.matrix(name)[:2, 3])
        swept = Manifold.batch_hull([die, die.translate(tuple(50 * outwards))])
        assert shared_volume(swept, standing) < 0.01
        assert shared_volume(swept, kit.placed("lid")) > 100, "but not while the cup is on"


@pytest.mark.long
def test_a_low_stack_still_has_a_cup_to_shake(tmp_path):
    kit = built("schocken", tmp_path, style="cup", discs=1, dice=0)
    cup = kit.solid("lid")
    assert bounds(cup)[1, 2] - floor_at(cup, 15)[0] == pytest.approx(60, abs=0.2)
