"""The tray and its cover, seen from the player's seat and handled."""

from itertools import product

import numpy as np
import pytest
from manifold3d import CrossSection, Manifold

import stammtisch
from stammtisch.pipeline.request import request_for
from support import PROJECT, bounds, box, built, long, measured, moved, shared_volume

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


def height_above_felt(kit, x, y):
    return hits(kit.solid("board"), (x, y, 99), (x, y, 0))[0, 2] - felt_top(kit)


def test_its_deck_and_sides_are_high_and_its_front_is_low(shipped):
    kit = shipped("capped")
    _, front, right, back = well(kit)
    under_a_flap = kit.joint("flap-2")["origin"][0]
    assert height_above_felt(kit, under_a_flap, back + 2) == pytest.approx(26)
    assert height_above_felt(kit, right + 1.3, (front + back) / 2) == pytest.approx(25)
    assert height_above_felt(kit, 0, front - 1.3) == pytest.approx(17.2)


def test_a_die_that_rises_along_the_back_wall_meets_teeth_before_a_shut_flap(shipped):
    kit = shipped("capped")
    board, (left, _, right, back) = kit.solid("board"), well(kit)
    underside = bounds(kit.placed("flap-2", "packed"))[1, 2] - 3.6
    for x in np.linspace(left + 6, right - 22, 25):
        just_under_the_flaps = box((x, back - 16.5, underside - 17), (x + 16, back - 0.5, underside - 1))
        assert shared_volume(just_under_the_flaps, board) > 10


@pytest.mark.parametrize(
    ("edge", "deck", "depth"), [(10, 18, 50), (12, 19.5, 60), (16, 26, 80), (20, 32.5, 100)]
)
def test_deck_and_well_follow_the_dice(edge, deck, depth):
    sizes = request_for("shut-the-box", {"dice_size": edge}).settings.automatic_values()
    assert (sizes["deck_height"], sizes["well_depth"]) == (deck, depth)


@pytest.mark.parametrize(
    ("settings", "way"),
    [({"deck_height": 20, "dice_size": 20}, "deck_height = 22"), ({"well_depth": 60}, "well_depth = 80")],
)
def test_sizes_that_are_too_small_for_the_dice_are_refused(settings, way):
    with pytest.raises(stammtisch.InputError, match=way):
        request_for("shut-the-box", settings)


@pytest.mark.long
def test_the_pocket_game_is_small_and_has_the_usual_keepers(shipped, tmp_path):
    kit = built(PROJECT / "models" / "shut-the-box-pocket.toml", tmp_path)
    closed = sum((kit.placed(each["id"], "packed") for each in kit.json["assembly"]), Manifold())
    assert (np.ptp(bounds(closed), axis=0) <= (130, 90, 30)).all()
    assert kit.stl("keeper").read_bytes() == shipped("capped").stl("keeper").read_bytes()


@pytest.mark.parametrize("name", ["capped", "covered", long("table"), long("latched")])
def test_each_pad_lies_on_solid_floor_inside_a_ring(shipped, name):
    kit = shipped(name)
    pads = [each for each in kit.json["bought"] if each["item"] == "pad"]
    pieces = [kit.placed(part["name"]) for part in kit.json["parts"] if part["role"] == "board"]
    first_layer, above = (sum((piece.slice(z) for piece in pieces), CrossSection()) for z in (0.1, 1))
    assert len(pads) >= 4
    for pad in pads:
        disc, ring, around = (
            CrossSection.circle(r, 32).translate(np.array(pad["matrix"])[:2, 3]) for r in (4, 5, 6)
        )
        assert (disc - first_layer).is_empty()
        assert (ring ^ first_layer).area() < 1.15 * disc.area()
        assert (around - above).is_empty()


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
        assert (bottom, tip - root > top) == (0, True)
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
