"""The board as a thing to play with, by swinging and sliding its exported parts."""

import math

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

import stammtisch
from support import Shipped, bounds, box, built, long_but, moved, remarks, shared_volume, turned

BOARDS = long_but(
    ["shut-the-box-9", "shut-the-box-10", "shut-the-box-12", "covered", "capped"], "covered", "capped"
)


def hinges(kit):
    return [joint for joint in kit.json["joints"] if joint["kind"] == "hinge"]


def numeral(kit, number):
    """What is engraved into a flap's face, seen from above as it prints."""
    flap = kit.solid(f"flap-{number}")
    flap = flap.trim_by_plane((0, 1, 0), 5)
    face = flap.trim_by_plane((0, 1, 0), 10).bounding_box()[5]
    return ((flap.slice(face - 1.5) - flap.slice(face - 0.3)) ^ flap.slice(face - 0.05).hull()).simplify(
        0.001
    )


@pytest.mark.parametrize("name", BOARDS)
def test_each_flap_swings_between_two_stops(shipped, name):
    kit = shipped(name)
    board = kit.placed("board")
    assert len(hinges(kit)) == kit.json["settings"]["flaps"]
    for joint in hinges(kit):
        flap = kit.placed(joint["moving"])
        for degrees in np.linspace(0, joint["degrees"], 15):
            assert shared_volume(turned(flap, degrees, joint), board) < 0.01
        for degrees in (-2, joint["degrees"] + 2):
            assert shared_volume(turned(flap, degrees, joint), board) > 1
        for side in (-1, 1):
            assert shared_volume(turned(flap, 50, joint).translate((side * 0.8, 0, 0)), board) > 1, (
                "a divider"
            )


@pytest.mark.parametrize("name", BOARDS)
def test_open_flaps_lean_back_and_shut_ones_lie_blank_with_room_for_a_finger(shipped, name):
    kit = shipped(name)
    for joint in hinges(kit):
        flap, matrix = joint["moving"], kit.matrix(joint["moving"])
        _, behind, above = trimesh.transform_points([kit.mesh(flap).center_mass], matrix)[0] - joint["origin"]
        assert math.degrees(math.atan2(behind, above)) >= 18
        assert matrix[:3, 0] == pytest.approx((1, 0, 0)), "the numeral reads from left to right"
        assert matrix[1, 2] < -0.9, "and faces the player"
        assert kit.matrix(flap, "packed")[:3, 2] == pytest.approx((0, 0, -1))
        (left, tip, _), (right, _, top) = bounds(kit.placed(flap, "packed"))
        middle = (left + right) / 2
        finger = box((middle - 5, tip - 10, top - 3.6 - 12), (middle + 5, tip + 5, top))
        assert shared_volume(finger, kit.placed("board")) < 0.01


@pytest.mark.parametrize("name", BOARDS)
def test_the_well_is_deep_and_walled_and_the_board_fits_the_bed(shipped, name):
    kit = shipped(name)
    board = kit.solid("board")
    front_wall = board.ray_cast((0, -20, 15), (0, -200, 15))[0].position[1]
    assert bounds(kit.placed("flap-1", "packed"))[0, 1] - front_wall >= 80
    assert np.ptp(bounds(board), axis=0)[:2].max() <= 210
    felt = moved(Manifold.cube(kit.bought("felt")["size"], True), kit.matrix("felt"))
    assert shared_volume(felt, board) < 0.01
    assert shared_volume(felt.translate((1.2, 0, 0)), board) > 1, "the felt lies in a recess"


def test_the_axle_goes_in_from_the_side_and_the_keepers_shut_it_in(shipped):
    kit = shipped("shut-the-box-12")
    diameter, _, length = kit.bought("axle")["size"]

    def rod(radius, length, shift=0):
        return moved(
            Manifold.cylinder(length, radius, radius, 32, True).translate((0, 0, shift)), kit.matrix("axle")
        )

    for part in ("board", "flap-1", "flap-12"):
        assert shared_volume(rod(diameter / 2 + 0.28, 400), kit.placed(part)) == 0
    for keeper, side in (("keeper-1", -1), ("keeper-2", 1)):
        assert shared_volume(rod(diameter / 2, length), kit.placed(keeper)) == 0
        assert shared_volume(rod(diameter / 2, length, side * 1.5), kit.placed(keeper)) > 0
    assert length / 2 - 1.5 > bounds(kit.placed("flap-12"))[1, 0] + 2, "both ends always bear in a wall"


@pytest.mark.parametrize("name", ["capped", "covered"])
def test_every_axle_hole_has_a_lead_in_at_both_ends(shipped, name):
    kit = shipped(name)
    _, y, z = kit.matrix("axle")[:3, 3]
    for part, holes in (("board", 7), ("flap-2", 1)):
        solid = kit.placed(part)
        # Every wall that the axle passes, met a little below its hole.
        faces = [hit.position[0] for hit in solid.ray_cast((-200, y + 0.9, z - 1.9), (200, y + 0.9, z - 1.9))]
        assert len(faces) == 2 * holes
        for start, end in np.reshape(faces, (-1, 2)):
            mouths = (start + 0.05, (start + end) / 2, end - 0.05)
            left, middle, right = (z - solid.ray_cast((x, y, z), (x, y, 0))[0].position[2] for x in mouths)
            assert min(left, right) > middle + 0.3


@pytest.fixture(scope="module")
def twelve_on_a_small_bed(tmp_path_factory):
    result = stammtisch.build(
        "shut-the-box-12", printer="prusa-mini", colour="lettering=red", plates="fewest"
    )
    return Shipped(result.write(tmp_path_factory.mktemp("small-bed"), formats=["stl"]))


@pytest.mark.long
def test_a_flap_alone_on_its_plate_gets_no_filament_change_that_the_others_lack(twelve_on_a_small_bed):
    _, rest = twelve_on_a_small_bed.json["plates"]
    assert [spot["part"] for spot in rest["spots"]] == ["flap-12"]
    assert rest["filament_changes"] == []


@pytest.mark.long
def test_numerals_are_large_and_six_is_no_nine(twelve_on_a_small_bed):
    kit = twelve_on_a_small_bed
    assert np.ptp(bounds(kit.solid("board")), axis=0).max() <= 170
    for number in range(1, 13):
        pieces = [piece.bounds() for piece in numeral(kit, number).decompose() if piece.area() > 2]
        heights = sorted(top - bottom for _, bottom, _, top in pieces if top - bottom > 0.6)
        assert sum(height >= 7 for height in heights) == len(str(number))
        assert (heights[0] < 2) == (number in (6, 9)), "6 and 9 are underlined"


def test_the_cover_slides_on_over_shut_flaps_and_clicks(shipped):
    kit = shipped("covered")
    joint = kit.joint("lid")
    cover, board = kit.placed("lid", "packed"), kit.placed("board")

    def pulled(way):
        return cover.translate(tuple(np.multiply(joint["axis"], way)))

    for way in (0, *np.linspace(6, joint["travel"], 12)):
        assert shared_volume(pulled(way), board + kit.placed("flap-3", "packed")) < 0.01
    assert 0.1 < shared_volume(pulled(2), board) < 10, "only the detent resists"
    assert shared_volume(cover.translate((0, 0, 1)), board) > 50, "the lips hold it down"


@pytest.mark.long
@pytest.mark.parametrize(("name", "style"), [("covered", "case"), ("capped", "tray")])
def test_the_board_is_the_same_with_and_without_a_cover(shipped, tmp_path, name, style):
    plain = built("shut-the-box", tmp_path, flaps=6, style=style, label="Zum Löwen")
    assert plain.stl("board").read_bytes() == shipped(name).stl("board").read_bytes()


@pytest.mark.long
def test_flaps_of_a_new_clearance_fit_the_board_that_was_printed(copy_of, tmp_path):
    kit = copy_of("covered")
    looser = stammtisch.build(kit.folder / "recipe.toml", hinge_clearance=0.6)
    again = Shipped(looser.write(tmp_path / "again", formats=["stl"]))
    assert again.stl("lid").read_bytes() == kit.stl("lid").read_bytes()
    kit.stl("flap-2").write_bytes(again.stl("flap-2").read_bytes())
    assert list(remarks(kit)) == ["warn hinge: axle play"]
