"""The tray and its cover, seen from the player's seat and handled."""

from itertools import product

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from support import bounds, box, built, long, measured, moved, shared_volume

EYE = (0, -500, 450)


def felt_top(kit):
    return kit.matrix("felt")[2, 3] + kit.bought("felt")["size"][2] / 2


def hits(solid, start, end):
    return np.array([hit.position for hit in solid.ray_cast(tuple(start), tuple(end))])


def well(kit):
    """Its left, front, right and back, at a die's foot."""
    board, middle = kit.solid("board"), np.array([0, kit.matrix("felt")[1, 3], felt_top(kit) + 1])
    ways = ((0, -1), (1, -1), (0, 1), (1, 1))
    return [hits(board, middle, middle + 300 * sign * np.eye(3)[axis])[0, axis] for axis, sign in ways]


def least_in_view(kit, edge=16):
    """In percent, by rays from the top of a die that lies against the front or the back, to the eye."""
    flaps = [each["moving"] for each in kit.json["joints"] if each["kind"] == "hinge"]
    scene = sum((kit.placed(flap, "packed") for flap in flaps), kit.solid("board"))
    left, front, right, back = well(kit)
    across, along = (np.arange(0.5, count) / count * edge for count in (4, 64))
    shares = []
    for x, y in product((left + 2, 0, -edge / 2, right - edge - 2), (front, back - edge)):
        points = [(x + dx, y + dy, felt_top(kit) + edge) for dx, dy in product(across, along)]
        shares.append(np.mean([not scene.ray_cast(point, EYE) for point in points]))
    return 100 * min(shares)


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [{}, {"dice_size": 10, "flaps": 6}, {"dice_size": 25, "flaps": 6, "flap_height": 50, "well_depth": 110}],
    ids=str,
)
def test_a_die_is_in_view_everywhere_and_the_check_says_by_how_much(tmp_path, settings):
    kit = built("shut-the-box", tmp_path, **settings)
    seen = least_in_view(kit, settings.get("dice_size", 16))
    assert seen >= 75
    assert measured(kit, "dice in view", "dice") == pytest.approx(seen, abs=3)


def test_a_case_is_not_judged_by_its_view(shipped):
    kit = shipped("covered")
    assert least_in_view(kit) < 40
    assert "dice in view" not in {each["name"] for each in kit.json["checks"]}


@pytest.mark.parametrize("name", [long("shut-the-box-9"), "capped"])
def test_its_walls_are_low_but_keep_a_die_in_and_are_sturdy(shipped, name):
    kit = shipped(name)
    board, felt, (left, front, right, back) = kit.solid("board"), felt_top(kit), well(kit)
    middle = (front + back) / 2
    assert 16 <= hits(board, (0, front - 1, 99), (0, front - 1, 0))[0, 2] - felt <= 19.9
    for height, along in product(felt + np.array([1, 8, 16]), np.linspace(-35, 35, 29)):
        rays = [((along, -200), (along, front + 1)), ((1, 200), (1, kit.matrix("axle")[1, 3]))]
        rays += [((side * 200, middle + along), (0, middle + along)) for side in (-1, 1)]
        for start, end in rays:
            outside, inside = hits(board, (*start, height), (*end, height))[-2:]
            assert np.linalg.norm(outside - inside) > 1.799
    assert hits(board, (left + 9, middle, 9), (left + 9, middle, -1))[:, 2] == pytest.approx((1.6, 0))
    assert right - left > kit.json["settings"]["flaps"] * kit.json["settings"]["flap_width"]


def test_a_flap_falls_clear_of_a_die_that_lies_under_its_tip(shipped):
    kit = shipped("shut-the-box-9")
    *_, back = well(kit)
    die = box((-8, back - 16, felt_top(kit)), (8, back, felt_top(kit) + 16))
    assert die.min_gap(kit.placed("flap-5", "packed"), 5) > 1.5


def test_the_cover_clicks_on_over_flaps_and_dice(shipped):
    kit = shipped("capped")
    cover, board, joint = kit.placed("lid", "packed"), kit.placed("board"), kit.joint("lid")
    assert (joint["kind"], joint["axis"]) == ("slide", [0, 0, 1])
    inside = kit.placed("flap-1", "packed") + kit.placed("keeper-2")
    inside += moved(Manifold.cube((16, 16, 16), True), kit.matrix("die-1"))
    for lift in (0, *np.linspace(joint["detent"], joint["travel"], 5)):
        assert shared_volume(cover.translate((0, 0, lift)), board + inside) < 0.01
    caught = (cover.translate((0, 0, 1.2)) ^ board).decompose()
    assert sorted(np.sign(bounds(piece)[0, 0]) for piece in caught) == [-1, 1], "a bump on either side"
    pressed = bounds(cover.translate((0, 0, -0.2)) ^ board)
    assert np.ptp(pressed[:, 1]) > 0.95 * np.ptp(bounds(board)[:, 1]), "it rests at the front and the back"


def test_the_covers_springs_stand_on_the_bed_and_are_free_from_there_up(shipped):
    kit = shipped("capped")
    cover = kit.solid("lid")
    springs = [zone for zone in kit.entry("lid")["zones"] if zone["kind"] == "spring"]
    assert len(springs) == 2
    for zone in springs:
        spring = cover ^ moved(Manifold.cube(zone["size"], True), zone["matrix"])
        (_, root, bottom), (_, tip, top) = bounds(spring)
        assert (bottom, tip - root > 1.5 * top) == (0, True)
        free_length = spring.trim_by_plane((0, 1, 0), root + 2)
        assert free_length.min_gap(cover - spring, 2) > 0.9


@pytest.mark.long
def test_no_die_gets_out_of_the_covered_tray(tmp_path):
    kit = built("shut-the-box", tmp_path, flaps=6, dice_size=10, lid=True, axle=3, hinge_clearance=0.6)
    closed = sum((kit.placed(each["id"], "packed") for each in kit.json["assembly"]), Manifold())
    # Seen from any side, nothing is open that is half as wide as the die.
    for turn in ((0, 0, 0), (90, 0, 0), (0, 90, 0)):
        shadow = closed.rotate(turn).project()
        assert (shadow.hull() - shadow).offset(-2.5).is_empty()


@pytest.mark.long
@pytest.mark.parametrize("printer", ["generic", "prusa-mini", "bambu-p1s"])
def test_automatic_sizes_leave_room_for_the_cover_and_do_not_follow_it(tmp_path, printer):
    bare = built("shut-the-box-12", tmp_path / "bare", printer=printer)
    covered = built("shut-the-box-12", tmp_path / "covered", printer=printer, lid=True, slide_clearance=0.6)
    assert bare.stl("board").read_bytes() == covered.stl("board").read_bytes()


@pytest.mark.long
def test_released_flaps_and_keepers_suit_a_tray_of_their_size():
    shapes = {
        style: stammtisch.build("shut-the-box", style=style, flap_width=18).shapes
        for style in ("tray", "case")
    }
    for part in ("flap-9", "keeper"):
        assert shapes["tray"][part].Volume() == pytest.approx(shapes["case"][part].Volume())
    flap = shapes["tray"]["flap-9"].BoundingBox()
    assert (flap.xlen, flap.ylen) == pytest.approx((18, 34), abs=0.01)
