"""No size at which two parts meet depends on the process."""

from itertools import permutations

import pytest

import mating
from support import built

PROCESSES = {
    "fine": {"nozzle": 0.2, "layer_height": 0.08, "material": "asa"},
    "usual": {},
    "coarse": {"nozzle": 0.8, "layer_height": 0.32, "material": "petg"},
}
KITS = {
    "box": ("schocken", {}),
    "spindle": ("schocken", {"style": "spindle"}),
    "cup": ("five-dice", {}),
    "case": ("shut-the-box", {"flaps": 6, "lid": True, "style": "case"}),
    "tray": ("shut-the-box", {"flaps": 6, "lid": True}),
}


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    made = {}

    def of(name):
        game, settings = KITS[name]
        if name not in made:
            made[name] = [
                built(game, tmp_path_factory.mktemp(name), **settings, **each) for each in PROCESSES.values()
            ]
        return list(permutations(made[name], 2))

    return of


@pytest.mark.long
@pytest.mark.parametrize("name", ["box", "spindle", "cup", "case", "tray"])
def test_everything_has_the_same_place(pairs, name):
    for one, other in pairs(name):
        assert one.json["process"] != other.json["process"]
        for key in ("assembly", "bought", "poses"):
            assert one.json[key] == other.json[key]
        assert [each["origin"] for each in one.json["joints"]] == [
            each["origin"] for each in other.json["joints"]
        ]


@pytest.mark.long
@pytest.mark.parametrize(("name", "post"), [("box", "base"), ("spindle", "base"), ("cup", "cup")])
def test_any_lid_screws_onto_any_post(pairs, name, post):
    for one, other in pairs(name):
        mating.assert_the_lid_screws_on(one, other, post)
        if post == "base":
            mating.assert_the_discs_go_in(one, other)


@pytest.mark.long
@pytest.mark.parametrize("style", ["case", "tray"])
def test_any_flap_keeper_and_cover_fit_any_board(pairs, style):
    for one, other in pairs(style):
        mating.assert_the_flaps_swing(one, other)
        for name in ("keeper-1", "lid"):
            mating.assert_the_plate_clicks_home(one, other, name)
