"""Faults planted in a board in pieces, and in one with several rows."""

import numpy as np
import pytest
from manifold3d import Manifold

from support import bounds, box, long, moved, quick, remarks


def spoil(kit, piece, added=None, removed=None):
    """Both solids are given in the assembly's coordinates."""
    solid = kit.placed(piece) - (removed or Manifold()) + (added or Manifold())
    kit.replace(piece, moved(solid, np.linalg.inv(kit.matrix(piece))))


def front_wall(kit):
    return -kit.json["settings"]["well_depth"] / 2 - 39.26


def peg_in_the_way_of_the_slide(kit):
    spoil(kit, "board-1", added=box((-2, -30, 0), (3, -27, 3.2)))
    spoil(kit, "board-2", removed=box((-1, -30.4, -1), (3.4, -26.6, 9)))


def halves_before_the_pairs(kit):
    """The fourth piece would have to slide two ways at once."""
    for joint in (each for each in kit.json["joints"] if "seam" in each):
        order = {("board-2", "board-1"): 1, ("board-3", "board-1"): 2}
        joint["seam"]["step"] = order.get((joint["moving"], joint["fixed"]), 3)
    kit.save_json()


def clasps_cut_off(kit):
    spoil(kit, "board-1", removed=box((0.1, -200, -1), (20, front_wall(kit), 30)))
    spoil(kit, "board-4", removed=box((-20, -front_wall(kit), -1), (-0.1, 200, 30)))


def clasps_cut_down_to_the_floor(kit):
    spoil(kit, "board-1", removed=box((0.1, -200, 3), (20, front_wall(kit), 30)))
    spoil(kit, "board-4", removed=box((-20, -front_wall(kit), 3), (-0.1, 200, 30)))


def axle_holes_widened_at_the_seams(kit):
    for piece, flap in (("board-2", "flap-4-player-1"), ("board-3", "flap-4-player-3")):
        _, y, z = kit.joint(flap)["origin"]
        spoil(kit, piece, removed=box((-3, y - 2.5, z - 1.3), (3, y + 2.5, z + 1.3)))


def barbs_filed_off(kit):
    spoil(kit, "board-2", removed=box((50, -0.2, -1), (62, 3, 5)))
    spoil(kit, "board-3", removed=box((-62, -3, -1), (-50, 0.2, 5)))


def latch_stuck_fast(kit):
    spoil(kit, "board-2", added=box((40, -4.5, 0), (58, -2, 3.2)))


def tongue_too_fat(kit):
    spoil(kit, "board-1", added=box((-1, -40, 3), (0.14, -20, 3.2)))


def floor_raised(kit):
    spoil(kit, "board-1", added=box((-50, -50, 3), (-1, -1, 3.6)))


def axle_hole_out_of_line(kit):
    _, y, z = kit.joint("flap-4-player-1")["origin"]
    spoil(kit, "board-2", added=box((0.3, y + 0.3, z - 2), (2, y + 2, z + 2)))


def neighbour_reaches_over_a_pocket(kit):
    _, y, _ = kit.joint("flap-4-player-1")["origin"]
    spoil(
        kit,
        "board-1",
        added=box((-2, y - 12, 24.1), (-0.5, y - 9, 27)) + box((-2, y - 12, 25), (5, y - 9, 27)),
    )


def axle_too_long_for_its_corner(kit):
    kit.bought("axle-player-2")["size"][2] += 40
    kit.save_json()


def row_moved_into_the_next(kit):
    shift = np.eye(4)
    shift[:2, 3] = -9, 9
    copy = next(each for each in kit.json["assembly"] if each["id"] == "flap-1-player-1")
    copy["matrix"] = (shift @ copy["matrix"]).tolist()
    joint = kit.joint("flap-1-player-1")
    joint["origin"] = np.add(joint["origin"], shift[:3, 3]).tolist()
    kit.save_json()


def wall_raised_before_one_seat(kit):
    wall = kit.json["settings"]["well_depth"] / 2
    spoil(kit, "board-4", added=box((0.5, wall, 20), (30, wall + 1.8, 80)))


# What must be said of each.
FAULTS = {
    peg_in_the_way_of_the_slide: ("fail seam: way in", "In step 1 of joining, board-2"),
    floor_raised: ("fail seam: flush", "differ by 0.4 mm"),
    axle_hole_out_of_line: ("fail hinge: axle play", "cannot pass through board-2"),
    axle_too_long_for_its_corner: ("fail hinge: axle way", "axle-player-1 meets axle-player-2"),
    wall_raised_before_one_seat: ("warn dice in view: top face", "can be seen"),
    clasps_cut_down_to_the_floor: ("fail seam: fold", "board-2 and board-4"),
    neighbour_reaches_over_a_pocket: ("fail hinge: swing", "flap-4-player-1 hits board-1"),
    halves_before_the_pairs: ("fail seam: way in", "In step 3 of joining, board-4"),
    axle_holes_widened_at_the_seams: ("fail seam: held", "board-2 and board-4"),
    tongue_too_fat: ("warn seam: side play", "board-2 and board-1"),
    clasps_cut_off: ("fail seam: held", "board-2 and board-4"),
    row_moved_into_the_next: ("fail hinge: swing", "flap-6-player-2 hits flap-1-player-1"),
}
OF_LATCHES = {
    barbs_filed_off: ("fail seam: held", "board-3 and board-4"),
    latch_stuck_fast: ("fail slide: detent", "cannot bend enough"),
}


@pytest.mark.parametrize(
    ("name", "plant", "remark", "said"),
    [
        (quick if plant is peg_in_the_way_of_the_slide else long)(name, plant, *expected, id=plant.__name__)
        for name, faults in (("table", FAULTS), ("latched", OF_LATCHES))
        for plant, expected in faults.items()
    ],
)
def test_the_right_check_names_each_fault(copy_of, name, plant, remark, said):
    kit = copy_of(name)
    plant(kit)
    found = remarks(kit)
    assert said in found.get(remark, ""), found


@pytest.mark.long
@pytest.mark.parametrize("name", ["table", "latched"])
def test_a_piece_that_an_editor_has_moved_and_engraved_still_passes(copy_of, name):
    kit = copy_of(name)
    piece = kit.solid("board-3")
    x, y, _ = bounds(piece).mean(axis=0)
    kit.replace("board-3", (piece - box((x + 15, y + 25, 2.8), (x + 20, y + 30, 4))).translate((-x, -y, 0)))
    assert list(remarks(kit)) == []
