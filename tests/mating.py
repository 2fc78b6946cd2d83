"""Does a part of `one` kit work with its mate from an `other`? Judged by moving their exported meshes."""

import numpy as np
import pytest
from manifold3d import Manifold

from support import bounds, moved, shared_volume, turned, unscrewed

# Faces that touch by design share less than this many mm³.
NOTHING = 0.01


def assert_the_lid_screws_on(one, other, post):
    lid, base, joint = one.placed("lid"), other.placed(post), other.joint("lid")
    for turns in np.linspace(0, joint["turns"], 6):
        assert shared_volume(unscrewed(lid, turns, joint), base) < NOTHING, turns
    assert shared_volume(unscrewed(lid, -0.1, joint), base) > 1, "it has reached its seat"
    assert shared_volume(lid.translate((0, 0, joint["pitch"] / 2)), base) > 1, "it cannot be pulled off"
    # Flanks at 30° leave half of the radial clearance.
    gap = unscrewed(lid, 1, joint).min_gap(base, 0.3)
    assert gap == pytest.approx(one.json["settings"]["clearance"] / 2, abs=0.02)


def assert_the_discs_go_in(one, other):
    base, lid = other.placed("base"), other.placed("lid")
    for disc in ("disc", "disc-marked"):
        lowest = moved(one.solid(disc), other.matrix("disc-1"))
        for shift in [(0.3, 0, 0), (0, -0.3, 0), (0.3, 0, 30), (0, -0.3, 60)]:
            assert shared_volume(lowest.translate(shift), base) < NOTHING
        assert shared_volume(lowest.translate((0, 0, -0.2)), base) > 1, "it rests on the deck"
        stack_top = bounds(lowest)[0, 2] + 14 * np.ptp(bounds(lowest)[:, 2])
        assert bounds(lid)[0, 2] - stack_top == pytest.approx(0.5 + 14 * 0.1, abs=0.15)


def assert_the_flaps_swing(one, other):
    board = other.placed("board")
    diameter, _, length = one.bought("axle")["size"]
    axle = moved(Manifold.cylinder(length, diameter / 2, diameter / 2, 32, True), other.matrix("axle"))
    assert axle.min_gap(board, 1) > 0.25
    for name in (f"flap-{number + 1}" for number in range(one.json["settings"]["flaps"])):
        flap, joint = one.placed(name), other.joint(name)
        assert axle.min_gap(flap, 1) == pytest.approx(0.3, abs=0.03)
        for degrees in np.linspace(0, joint["degrees"], 5):
            assert shared_volume(turned(flap, degrees, joint), board) < NOTHING, (name, degrees)
        for degrees in (-3, joint["degrees"] + 3):
            assert shared_volume(turned(flap, degrees, joint), board) > 1, (name, degrees)


def assert_the_plate_clicks_home(one, other, name):
    joint, board = other.joint(name), other.placed("board")
    plate = one.placed(name, joint.get("pose"))

    def shared_at(way):
        return shared_volume(plate.translate(tuple(np.multiply(joint["axis"], way))), board)

    assert max(map(shared_at, (0, joint["detent"] + 1, joint["travel"] / 2))) < NOTHING
    assert shared_at(joint["detent"] / 2) > 0.1, "the detent holds it"
    assert shared_at(-1) > 1, "it has reached its end stop"
