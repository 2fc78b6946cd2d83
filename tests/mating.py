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
        # A cup reaches down past the stack, so the room is measured above the discs.
        roof = bounds(lid ^ Manifold.cylinder(500, 20))[0, 2]
        assert roof - stack_top >= 0.5 + 14 * 0.1 - 0.15
        assert other.json["settings"]["style"] == "cup" or roof - stack_top <= 0.5 + 14 * 0.1 + 0.15


def whole_board(kit):
    return sum((kit.placed(part["name"]) for part in kit.json["parts"] if is_a_board(part)), Manifold())


def is_a_board(part):
    return part["name"].partition("-")[0] == "board"


def assert_the_flaps_swing(one, other, row=""):
    """`row` is what the ids of one player's flaps end in."""
    board = whole_board(other)
    diameter, _, length = one.bought(f"axle{row}")["size"]
    rod = Manifold.cylinder(length, diameter / 2, diameter / 2, 32, True)
    axle = moved(rod, other.matrix(f"axle{row}"))
    assert axle.min_gap(board, 1) > 0.25
    for name in (f"flap-{number + 1}{row}" for number in range(one.json["settings"]["flaps"])):
        flap, joint = one.placed(name), other.joint(name)
        assert axle.min_gap(flap, 1) == pytest.approx(one.json["settings"]["hinge_clearance"], abs=0.03)
        for degrees in np.linspace(0, joint["degrees"], 5):
            assert shared_volume(turned(flap, degrees, joint), board) < NOTHING, (name, degrees)
        for degrees in (-3, joint["degrees"] + 3):
            assert shared_volume(turned(flap, degrees, joint), board) > 1, (name, degrees)


def assert_the_plate_clicks_home(one, other, name):
    joint, board = other.joint(name), whole_board(other)
    plate = one.placed(name, joint.get("pose"))

    def shared_at(way):
        return shared_volume(plate.translate(tuple(np.multiply(joint["axis"], way))), board)

    assert max(map(shared_at, (0, joint["detent"] + 1, joint["travel"] / 2))) < NOTHING
    assert shared_at(joint["detent"] / 2) > 0.1, "the detent holds it"
    assert shared_at(-1) > 1, "it has reached its end stop"


def assert_the_pieces_join(one, other):
    for joint in (each for each in other.json["joints"] if "seam" in each):
        piece, mate = one.placed(joint["moving"]), other.placed(joint["fixed"])
        # Latches yield on the way, so a seam that has them is judged only when it is home.
        ways = [0] if joint["detent"] else np.linspace(0, joint["travel"], 4)
        for way in ways:
            assert shared_volume(piece.translate(tuple(np.multiply(joint["axis"], way))), mate) < NOTHING
        for shift in (np.multiply(joint["seam"]["across"], 1.5), (0, 0, 1.5), (0, 0, -1.5)):
            assert shared_volume(piece.translate(tuple(shift)), mate) > 1, "it cannot be pulled apart"


def assert_the_dice_go_in(one, other):
    container = other.placed(other.json["parts"][0]["name"]) + other.placed("lid")
    for die in (each["id"] for each in other.json["assembly"] if each["part"] == "die"):
        assert shared_volume(moved(one.solid("die"), other.matrix(die)), container) < NOTHING, die
