"""The board for several players, seen from each seat."""

import re
import tomllib
from itertools import combinations, product

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from stammtisch.pipeline.request import request_for
from support import bounds, built, long_but, measured, moved, shared_volume, turned

# Clockwise from the front, as seen from above.
SEATS = {"table": [(0, -1, 0), (-1, 0, 0), (0, 1, 0), (1, 0, 0)], "latched": [(0, -1, 0), (0, 1, 0)]}


def flaps_of(kit, player):
    return [f"flap-{number + 1}-player-{player}" for number in range(kit.json["settings"]["flaps"])]


def board_of(kit):
    pieces = [part["name"] for part in kit.json["parts"] if part["role"] == "board"]
    return sum(map(kit.placed, pieces), Manifold())


def middle(solid):
    return bounds(solid).mean(axis=0)


@pytest.mark.parametrize("name", long_but(SEATS, "table"))
def test_a_row_shows_its_numerals_to_its_seat_and_falls_towards_it(shipped, name):
    kit = shipped(name)
    for player, seat in enumerate(SEATS[name], start=1):
        flaps = flaps_of(kit, player)
        places = [middle(kit.placed(flap)) @ np.cross((0, 0, 1), seat) for flap in flaps]
        assert places == sorted(places), "1 is on the left"
        for flap in flaps:
            # A flap prints with its numeral up.
            assert kit.matrix(flap)[:3, 2] @ seat > 0.9
            assert kit.matrix(flap, "packed")[2, 2] == pytest.approx(-1)
            assert 0 < middle(kit.placed(flap)) @ seat < middle(kit.placed(flap, "packed")) @ seat - 10


def test_no_flap_comes_near_another_rows_on_any_part_of_its_way(shipped):
    kit = shipped("table")

    def all_its_places(player):
        ways = product(flaps_of(kit, player), np.linspace(0, 112, 9))
        return Manifold.batch_hull([turned(kit.placed(flap), turn, kit.joint(flap)) for flap, turn in ways])

    rows = [all_its_places(player) for player in (1, 2, 3, 4)]
    assert min(first.min_gap(second, 20) for first, second in combinations(rows, 2)) > 5


@pytest.mark.parametrize("name", long_but(SEATS, "table"))
def test_well_depth_is_clear_between_the_walls_and_between_the_open_flaps(shipped, name):
    kit, opposite = shipped(name), len(SEATS[name]) // 2 + 1
    depth, board = kit.json["settings"]["well_depth"], board_of(kit)
    front, back = (bounds(kit.placed(flaps_of(kit, player)[0]))[:, 1] for player in (1, opposite))
    assert depth <= back[0] - front[1] < depth + 1
    for height in (6, 15, 26):
        ahead, behind, left, right = (
            board.ray_cast((20, 20, height), (20 + 300 * x, 20 + 300 * y, height))[0].position
            for x, y in ((0, 1), (0, -1), (-1, 0), (1, 0))
        )
        assert ahead[1] - behind[1] == pytest.approx(depth)
        assert min(depth, right[0] - left[0]) >= 110


def seen_from_each_seat(kit, seats, edge):
    """In percent, by rays from the top of a die in the middle, with all rows open."""
    flaps = [flap for player in range(len(seats)) for flap in flaps_of(kit, player + 1)]
    scene = sum(map(kit.placed, flaps), board_of(kit))
    top = kit.matrix("felt")[2, 3] + 0.5 + edge
    points = [(x, y, top) for x, y in product(np.linspace(-edge / 2, edge / 2, 12), repeat=2)]
    eyes = [(500 * x, 500 * y, 450) for x, y, _ in seats]
    return [100 * np.mean([not scene.ray_cast(point, eye) for point in points]) for eye in eyes]


@pytest.mark.parametrize("name", long_but(SEATS, "table"))
def test_a_die_in_the_middle_is_in_view_from_every_seat(shipped, name):
    kit = shipped(name)
    assert seen_from_each_seat(kit, SEATS[name], 16) == [100] * len(SEATS[name])
    assert measured(kit, "dice in view", "dice") == 100


@pytest.mark.long
def test_the_well_grows_until_a_small_die_shows_behind_tall_flaps(tmp_path):
    kit = built(
        "shut-the-box", tmp_path, players=2, flaps=6, flap_height=50, dice_size=10, printer="prusa-xl"
    )
    assert kit.json["settings"]["well_depth"] > 110
    assert seen_from_each_seat(kit, SEATS["latched"], 10) == [100, 100]


def test_each_axle_passes_from_outside_through_its_row_and_meets_nothing(shipped):
    kit = shipped("table")
    axles = [each for each in kit.json["bought"] if each["item"] == "filament"]
    flaps = [flap for player in (1, 2, 3, 4) for flap in flaps_of(kit, player)]
    printed = sum(map(kit.placed, flaps), board_of(kit))

    def rod(axle, length):
        return moved(Manifold.cylinder(length, 0.875, 0.875, 24, True), axle["matrix"])

    assert len(axles) == 4
    for player, axle in enumerate(axles, start=1):
        others = sum((rod(each, each["size"][2]) for each in axles if each is not axle), printed)
        assert shared_volume(rod(axle, 1000), others) == 0
        for keeper in (f"keeper-1-player-{player}", f"keeper-2-player-{player}"):
            assert shared_volume(rod(axle, axle["size"][2] + 4), kit.placed(keeper)) > 0.5


@pytest.mark.long
def test_each_players_flaps_have_their_colour_in_the_assembly_and_on_the_plates(shipped):
    kit = shipped("table", "step")
    asked = ["#ff0000", "#000080", "#ffd700", "#ffffff"]
    wanted = {flap: colour for player, colour in enumerate(asked, start=1) for flap in flaps_of(kit, player)}
    copies = [copy for copy in kit.json["assembly"] if copy["id"] in wanted]
    assert {copy["id"]: copy.get("colour", kit.entry(copy["part"])["colour"]) for copy in copies} == wanted
    plated = {spot["id"]: plate["colours"] for plate in kit.json["plates"] for spot in plate["spots"]}
    assert {flap: plated[flap] for flap in wanted} == {flap: [colour] for flap, colour in wanted.items()}
    recipe = tomllib.loads((kit.folder / "recipe.toml").read_text())
    assert recipe["colour"]["flap"] == ["red", "navy", "gold", "white"]
    assert request_for(kit.folder, {}).settings.colour["flap"] == ("red", "navy", "gold", "white")
    step = (kit.folder / "step" / "assembly.step").read_text()
    assert len(set(re.findall(r"(?:COLOUR_RGB|PRE_DEFINED_COLOUR)\([^;]+", step))) == 5


@pytest.mark.parametrize(
    "typed", ["flap=red,blue", ["flap=red", "flap=blue"], {"flap": "red, blue"}, '{ flap = ["red", "blue"] }']
)
def test_colours_by_player_are_read_as_people_type_them(typed):
    assert request_for("shut-the-box", {"players": 2, "colour": typed}).settings.colour == {
        "flap": ("red", "blue")
    }


@pytest.mark.long
def test_each_players_numerals_stand_out_from_their_flaps():
    kit = stammtisch.build("shut-the-box", players=2, flaps=6, inlay=True, colour={"flap": ["white", "navy"]})
    plates = kit._built.manifest.plates
    printed = {spot.id: plate.colours_of(spot) for plate in plates for spot in plate.spots}
    assert printed["flap-3-player-1"] == ("#ffffff", "#000080")
    assert printed["flap-3-player-2"] == ("#000080", "#ffffff")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"players": 3}, "players = 3 is not a choice. Give 1 or 2 or 4."),
        ({"players": 2, "lid": True}, "Try lid = false, or players = 1."),
        ({"players": 2, "style": "case"}, 'Try style = "tray", or players = 1.'),
        ({"players": 2, "well_depth": 109}, "Try well_depth = 110"),
        ({"players": 4, "colour": "flap=red,blue"}, "Give one for each, clockwise from the front"),
        ({"colour": {"flap": ["red", "blue"]}}, "does not have several rows. Give one, as in flap=red."),
        ({"players": 2, "colour": "board=red,blue"}, "gives board more than one colour"),
    ],
)
def test_what_cannot_be_offered_is_refused_with_what_can(settings, said):
    with pytest.raises(stammtisch.InputError, match=re.escape(said)):
        request_for("shut-the-box", settings)


@pytest.mark.parametrize("printer", ["voron-0", "prusa-mini", "generic", "prusa-xl"])
@pytest.mark.parametrize("players", [2, "4"])
def test_flaps_are_16_mm_wide_on_any_printer_unless_less_is_asked_for(printer, players):
    for asked, width in ((None, 16), (12, 12)):
        request = request_for(
            "shut-the-box-10", {"players": players, "printer": printer, "flap_width": asked}
        )
        (flap,) = (part for part in request.plan.parts if part.name == "flap-10")
        assert (request.name, flap.bounds.size[0]) == (f"shut-the-box-10-for-{players}", width)
