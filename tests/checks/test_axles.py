"""Hinges on several axles and in any direction, made by rearranging an exported kit."""

import hashlib
import math
import re
from collections import Counter

import numpy as np
import pytest
from manifold3d import Manifold
from trimesh.transformations import rotation_matrix, translation_matrix

import stammtisch
from support import bounds, box, moved, turned


def turn(degrees, centre=(0, 0, 0)):
    return rotation_matrix(math.radians(degrees), (0, 0, 1), centre)


def moved_joint(joint, matrix):
    origin, axis = matrix @ [*joint["origin"], 1], matrix @ [*joint["axis"], 0]
    return joint | {"origin": origin[:3].tolist(), "axis": axis[:3].tolist()}


def add_flap(kit, flap, matrix):
    copy = {"id": f"other-{flap}", "part": flap, "matrix": (matrix @ kit.matrix(flap)).tolist()}
    kit.json["assembly"].append(copy)
    kit.json["joints"].append(moved_joint(kit.joint(flap), matrix) | {"moving": copy["id"]})


@pytest.fixture
def row(copy_of):
    """A board with its six flaps, and nothing else."""
    kit = copy_of("covered")
    joints = [joint for joint in kit.json["joints"] if joint["kind"] == "hinge"]
    kept = {"board", *(joint["moving"] for joint in joints)}
    kit.json["assembly"] = [copy for copy in kit.json["assembly"] if copy["id"] in kept]
    kit.json["parts"] = [part for part in kit.json["parts"] if part["name"] in kept]
    kit.json |= {"joints": joints, "bought": [], "poses": {}, "contents": [], "plates": []}
    kit.json["printer"]["bed"] = [400, 400, 400]
    return kit


def as_if_built(kit, board):
    kit.replace("board", board)
    kit.entry("board")["bounds"] = bounds(board).tolist()
    kit.json["files"]["stl/board.stl"] = hashlib.sha256(kit.stl("board").read_bytes()).hexdigest()


def of_hinges(kit):
    kit.save_json()
    return [each for each in stammtisch.check(kit.folder) if each.name in ("hinge", "standing")]


def add_row(kit, degrees):
    """A second board, joined to the first one's front. Neither axle points at the other board."""
    board = kit.solid("board")
    second = moved(board, turn(degrees))
    matrix = translation_matrix((-40 * (degrees == 90), bounds(board)[0, 1] - bounds(second)[1, 1] + 1, 0))
    matrix @= turn(degrees)
    for number in range(1, 7):
        add_flap(kit, f"flap-{number}", matrix)
    return board + moved(board, matrix)


@pytest.mark.long
def test_a_kit_that_is_turned_on_the_table_measures_the_same(row):
    before = of_hinges(row)
    for copy in row.json["assembly"]:
        copy["matrix"] = (turn(37) @ copy["matrix"]).tolist()
    row.json["joints"] = [moved_joint(joint, turn(37)) for joint in row.json["joints"]]
    after = of_hinges(row)
    assert [(each.aspect, each.subject, each.status) for each in after] == [
        (each.aspect, each.subject, "pass") for each in before
    ]
    assert [each.measured for each in after] == pytest.approx([each.measured for each in before], abs=0.005)


@pytest.mark.long
@pytest.mark.parametrize("degrees", [90, 180])
def test_each_of_two_axles_is_checked_by_itself(row, degrees):
    board = add_row(row, degrees)
    as_if_built(row, board)
    findings = of_hinges(row)
    assert [each.message for each in findings if each.status != "pass"] == []
    assert Counter(each.aspect for each in findings if each.subject == "board") == {"axle play": 2}
    assert sum(each.aspect == "dividers" for each in findings) == 12

    first, second = (row.joint(f"other-flap-{number}")["origin"] for number in (3, 4))
    plug = Manifold.cube((1, 1, 3), True).translate(tuple(np.add(first, second) / 2))
    row.replace("board", (board + plug).translate((30, 20, 0)))  # As an editor would, which moves it too.
    (blocked,) = (each for each in of_hinges(row) if each.status != "pass")
    assert blocked.message.startswith("The axle cannot pass through board")


@pytest.mark.long
def test_flaps_of_two_axles_that_meet_only_when_both_are_shut(row):
    joint = row.joint("flap-3")
    (_, tip, _), _ = bounds(turned(row.placed("flap-3"), joint["degrees"], joint))
    add_flap(row, "flap-3", turn(180, (joint["origin"][0], tip + 1, 0)))
    swings = {each.subject: each.message for each in of_hinges(row) if each.aspect == "swing"}
    assert swings["flap-3"].startswith("flap-3 hits other-flap-3 112° from open")
    assert swings["flap-2"] == swings["flap-4"] == ""


@pytest.mark.long
def test_advice_names_the_settings_that_the_joint_declares(row):
    for joint in row.json["joints"]:
        joint |= {"clearance_setting": "pin_play", "size_settings": ["door_width"]}
    row.replace("flap-3", row.solid("flap-3").scale((1.1, 1, 1)) + box((2, -2, 1), (2.4, 2, 5.4)))
    said = " ".join(each.message for each in of_hinges(row))
    assert ("with the same door_width" in said, "raise pin_play" in said) == (True, True)
    assert not re.search("flap_width|hinge_clearance", said)
