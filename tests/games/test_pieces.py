"""A board in pieces, put together and handled."""

import re
from itertools import product

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from stammtisch.pipeline.request import request_for
from support import bounds, box, built, fit_window, long_but, moved, run_here, shared_volume, turned

KITS = long_but(["table", "latched"], "table")
PIECES = ["board-1", "board-2", "board-3", "board-4"]
FLOOR = 3.2


def joined(kit, pieces):
    return sum(map(kit.placed, pieces), Manifold())


def seams(kit):
    return [joint for joint in kit.json["joints"] if "seam" in joint]


def springs(kit):
    zones = (
        (piece, zone) for piece in PIECES for zone in kit.entry(piece)["zones"] if zone["kind"] == "spring"
    )
    boxes = (
        moved(Manifold.cube(zone["size"], True), kit.matrix(piece) @ zone["matrix"]) for piece, zone in zones
    )
    return sum(boxes, Manifold())


def boards(settings):
    request = request_for("shut-the-box", settings)
    return [part for part in request.plan.parts if part.role == "board"], request.notices


@pytest.mark.parametrize(
    ("settings", "count", "shapes"),
    [
        ({"players": 4, "flaps": 10, "printer": "prusa-mini"}, 4, 1),
        ({"players": 4, "flaps": 9}, 4, 1),
        ({"players": 4, "flaps": 10, "label": "Uwe"}, 4, 2),
        ({"players": 4, "flaps": 10, "printer": "prusa-xl"}, 1, 1),
        ({"players": 4, "flaps": 10, "bed": "300x200x100"}, 2, 1),
        ({"players": 4, "flaps": 10, "printer": "voron-0"}, 9, 3),
        ({"players": 2, "flaps": 12}, 2, 1),
        ({"players": 2, "flaps": 10}, 1, 1),
        ({"players": 2, "flaps": 8, "printer": "prusa-mini"}, 1, 1),
        ({"players": 2, "flaps": 7, "flap_height": 34, "printer": "prusa-mini"}, 2, 1),
        ({"players": 2, "flaps": 12, "printer": "prusa-mini"}, 4, 2),
        ({"flaps": 12, "flap_width": 20, "printer": "bambu-a1-mini"}, 2, 2),
        ({"flaps": 6, "well_depth": 200, "printer": "bambu-a1-mini"}, 2, 2),
        ({"flaps": 12, "printer": "bambu-a1-mini"}, 1, 1),
        ({"flaps": 12, "well_depth": 90, "printer": "bambu-a1-mini"}, 1, 1),
    ],
    ids=str,
)
def test_as_few_pieces_as_will_do_and_alike_with_a_notice(settings, count, shapes):
    parts, notices = boards(settings)
    names = [f"board-{number + 1}" for number in range(count)] if count > 1 else ["board"]
    assert [part.name for part in parts] == names
    assert len({part.spec for part in parts}) == shapes
    of_pieces = [str(each) for each in notices if "narrows the flaps" not in str(each)]
    assert [f"comes in {count} pieces" in each for each in of_pieces] == [True] * (count > 1)


@pytest.mark.parametrize(("style", "width"), [("tray", 10.3), ("case", 10.7)])
def test_a_bed_that_narrows_the_flaps_says_so_and_offers_pieces(style, width):
    asked = {"flaps": 12, "style": style, "printer": "bambu-a1-mini"}
    (notice,) = map(str, request_for("shut-the-box", asked).notices)
    assert f"from 18 to {width} mm" in notice
    offered = request_for("shut-the-box", asked | dict(re.findall(r'(\w+) = "?(\w+)', notice))).settings.board
    assert (offered.flap.width, offered.piece_count) == (16, 2)
    assert notice.endswith("comes in 2 pieces.")


def test_on_the_default_bed_narrow_flaps_are_no_warning_but_pieces_are_offered():
    request = request_for("shut-the-box", {"flaps": 12})
    (offer,) = request.settings.offers()
    assert (request.notices, "from 18 to 12.6 mm" in str(offer)) == ((), True)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"flap_width": 20, "style": "case"}, 'style = "tray" or'),
        ({"flap_width": 20, "style": "case", "lid": True}, 'style = "tray" and lid = false'),
        ({"flap_width": 20, "lid": True}, "lid = false.* There is no cover for a board in pieces."),
        ({"printer": "voron-0"}, "flap_width = 16.* only if you set one of its sizes"),
    ],
)
def test_a_board_that_stays_whole_is_refused_with_the_way_to_pieces(settings, said):
    with pytest.raises(stammtisch.InputError, match=said):
        boards({"flaps": 12, **settings})


@pytest.mark.parametrize(
    "settings", [{"players": 2, "printer": "prusa-mini"}, {"flaps": 12, "flap_width": 20}], ids=str
)
def test_the_notice_names_flaps_with_which_it_is_one_piece_whatever_the_nozzle(settings):
    _, (notice,) = boards(settings)
    width = int(re.search(r"With flap_width = (\d+) it would be one piece", str(notice))[1])
    assert [
        len(boards(settings | {"flap_width": each, "nozzle": 0.8})[0]) > 1 for each in (width, width + 1)
    ] == [False, True]


@pytest.mark.long
def test_a_rebuild_says_what_becomes_of_the_printed_pieces(copy_of):
    recipe = copy_of("table").folder / "recipe.toml"
    assert (
        "still fit each other"
        in run_here("build", recipe, "--slide-clearance", 0.4, "--format", "stl").stdout
    )
    said = run_here("build", recipe, "--bed", "300x300x100", "--format", "stl").stdout
    assert ("New to print: 1 × board." in said, "No part changed" in said) == (True, False)


def test_pieces_that_are_alike_have_the_same_file(shipped):
    assert len({shipped("table").stl(piece).read_bytes() for piece in PIECES}) == 1


@pytest.mark.parametrize("name", KITS)
def test_a_flaps_deck_dividers_and_stop_belong_to_one_piece(shipped, name):
    kit = shipped(name)
    for joint in (each for each in kit.json["joints"] if each["kind"] == "hinge"):
        flap = joint["moving"]
        way = (kit.placed(flap) + kit.placed(flap, "packed")).hull()
        along = np.multiply(joint["axis"], 2)
        pocket = (way.translate(tuple(along)) + way.translate(tuple(-along))).hull().translate((0, 0, -0.5))
        pocket = pocket.trim_by_plane((0, 0, 1), bounds(kit.placed(flap, "packed"))[1, 2] - 4.5)
        assert [piece for piece in PIECES if shared_volume(pocket, kit.placed(piece)) > 0] == [joint["fixed"]]


@pytest.mark.parametrize("name", KITS)
def test_the_floor_is_flush_and_nowhere_open_by_more_than_a_latchs_slit(shipped, name):
    kit = shipped(name)
    board, (width, depth, _) = joined(kit, PIECES), kit.bought("felt")["size"]
    well = box((-width / 2, -depth / 2, -1), (width / 2, depth / 2, 50))
    for piece in PIECES:
        assert bounds(kit.placed(piece) ^ well)[:, 2] == pytest.approx((0, FLOOR))
    gaps = well.project() - board.slice(FLOOR - 0.1)
    assert gaps.offset(-1.15 if name == "latched" else -0.35).is_empty()


@pytest.mark.parametrize("name", KITS)
def test_the_pairs_slide_together_and_then_the_halves(shipped, name):
    kit = shipped(name)
    steps = [(["board-2"], ["board-1"]), (["board-4"], ["board-3"]), (PIECES[2:], PIECES[:2])]
    assert [joint["seam"]["step"] for joint in seams(kit)] == [1, 2, 3, 3]
    for (moving, fixed), joint in zip(steps, seams(kit), strict=False):
        assert (joint["kind"], joint["moving"] in moving, joint["fixed"] in fixed) == ("slide", True, True)
        coming, standing = joined(kit, moving) - springs(kit), joined(kit, fixed) - springs(kit)
        for way in (*np.arange(0, 8, 0.5), 12, 20, 40, 80, 160, 320):
            assert shared_volume(coming.translate(tuple(np.multiply(joint["axis"], way))), standing) == 0


@pytest.mark.long
@pytest.mark.parametrize("name", KITS)
def test_with_the_axles_in_nothing_moves_by_a_millimetre_even_if_they_go_along_halfway(shipped, name):
    kit = shipped(name)
    rods = [each for each in kit.json["bought"] if each["item"] == "filament"]
    axles = sum(
        (moved(Manifold.cylinder(each["size"][2], 0.875, 0.875, 32, True), each["matrix"]) for each in rods),
        Manifold(),
    )
    ways = [np.array(way) / np.linalg.norm(way) for way in product((-1, 0, 1), repeat=3) if any(way)]
    for group in (PIECES[:1], PIECES[1:2], PIECES[:2], PIECES[::2]):
        moving, rest = joined(kit, group), joined(kit, sorted({*PIECES} - {*group}))
        for way in ways:
            shifted, dragged = moving.translate(tuple(way)), axles.translate(tuple(way / 2))
            is_pinned = min(shared_volume(dragged, shifted), shared_volume(dragged, rest)) > 0.01
            assert is_pinned or shared_volume(shifted, rest) > 0.01, (group, way)


@pytest.mark.parametrize("name", KITS)
def test_lifted_by_one_edge_it_bends_by_less_than_three_degrees(shipped, name):
    kit = shipped(name)
    back, front = joined(kit, PIECES[2:]), joined(kit, PIECES[:2])
    for height, degrees in product(range(0, 28, 3), (3, -3)):
        assert (
            shared_volume(turned(back, degrees, {"axis": (1, 0, 0), "origin": (0, 0, height)}), front) > 0.01
        )


@pytest.mark.long
def test_only_a_seam_that_no_axle_crosses_has_latches(shipped):
    assert springs(shipped("table")).is_empty()
    kit = shipped("latched")
    back, front = joined(kit, PIECES[2:]), joined(kit, PIECES[:2])
    assert len(springs(kit).decompose()) == 2
    assert len((back.translate((-0.6, 0, 0)) ^ front).decompose()) == 2, "both barbs catch"
    assert shared_volume(back.translate((-7, 0, 0)), front) == 0, "they rest as the halves are laid together"


@pytest.mark.long
@pytest.mark.parametrize("clearance", [0.15, 0.5])
def test_the_seam_follows_slide_clearance_and_pieces_of_any_go_together(tmp_path, shipped, clearance):
    usual = shipped("table")
    kit = built("shut-the-box", tmp_path, players=4, flaps=6, bed="150x150x100", slide_clearance=clearance)
    assert {joint["clearance"] for joint in seams(kit)} == {clearance}
    outside = bounds(kit.placed("board-2"))[0, 1] + 2
    for window in (box((-9, -40, 0), (9, -20, 9)), box((-9, outside - 1, 0), (9, outside, 30))):
        left, right = kit.placed("board-1") ^ window, kit.placed("board-2") ^ window
        assert left.min_gap(right, 1) == pytest.approx(clearance, abs=0.005)
        assert left.min_gap(usual.placed("board-2") ^ window, 1) == pytest.approx(
            (clearance + 0.3) / 2, abs=0.005
        )


@pytest.mark.long
def test_an_inner_piece_without_a_clasp_has_the_fit_window_of_the_others(tmp_path):
    kit = built("shut-the-box", tmp_path, players=4, flaps=6, flap_width=10, bed="90x90x100")
    assert len([part for part in kit.json["parts"] if part["name"].startswith("board-")]) == 9
    assert fit_window(kit, "board-5") == pytest.approx(fit_window(kit, "board-2"), abs=0.02)
