"""Every setting that is accepted gives a kit that passes. The values come from the settings' declarations.

CI builds a kit at each bound. `make test-sweeps` lets each bound meet every other.
"""

import random
from itertools import combinations

import pytest

from advice import problems_of
from sound_kits import assert_sound
from stammtisch.games import all_games
from stammtisch.printing.models import known_models
from support import AWKWARD_LABEL, CREST, FONT

DRAWS_PER_SHARE = 80
ROOMY = {"bed": (1000, 1000, 1000)}
# A nozzle and a layer height must suit each other, and so must a well and its dice.
COMPANY = {("nozzle", 0.2): {"layer_height": 0.08}, ("layer_height", 0.4): {"nozzle": 0.8}}
COMPANY["well_depth", 50] = {"dice_size": 10}
EXTREMES = {
    "printer": ["prusa-mini", "bambu-p1s"],
    "bed": [None, (1000, 1000, 1000)],
    "label": ["", "gÅ&"],
    "logo": [None, CREST],
    "logo_on": [None, ("cup",)],
    "font": [None, FONT],
    "names": [(), ("Zoë",)],
    "spare_lids": [(), (0, 0.8)],
    "mark": ["½", "♥"],
    "disc_label": ["", "Öl"],
    "colour": ["none", "lid=ivory, flap=black, disc=#b00020"],
}


def is_accepted(game, values):
    return not problems_of(game, values)


def extremes(declared):
    if declared.is_numeric:
        return [declared.low, declared.high]
    if declared.kind == "choices":
        return [(), declared.choices]
    return EXTREMES.get(declared.name) or list(declared.choices) or [False, True]


def bounds_of(game):
    return {name: extremes(each) for name, each in all_games()[game].settings.declarations().items()}


def rows_with_each_bound(game):
    """Few accepted settings that hold both ends of every number's range, and every choice."""
    declared = all_games()[game].settings.declarations()
    waiting = [
        (name, value)
        for name, values in bounds_of(game).items()
        if name not in EXTREMES and declared[name].kind != "choices"
        for value in values
        if value != declared[name].default
    ]
    while waiting:
        row = {}
        for name, value in waiting:
            more = COMPANY.get((name, value), {}) | {name: value}
            if row.keys().isdisjoint(more) and is_accepted(game, ROOMY | row | more):
                row |= more
        if not row:
            break
        waiting = [each for each in waiting if each not in row.items()]
        yield ROOMY | row
    # A range of samples cannot start at the top, end at the bottom, or be one step that leaves it.
    assert [name for name, _ in waiting if not name.endswith(("_from", "_to", "_step"))] == []


@pytest.mark.long
@pytest.mark.parametrize("game", all_games())
def test_a_kit_at_each_bound(game):
    for row in rows_with_each_bound(game):
        assert_sound(game, row)


def rows_with_each_pair(game):
    """Few accepted settings in which each bound meets every other that it can, the fullest first."""
    levels, chance = bounds_of(game), random.Random(0)
    # Some values are left out, because a bound may be accepted only beside another setting's default.
    rows = [
        {name: chance.choice(each) for name, each in levels.items() if chance.random() < share}
        for share in (1, 0.8, 0.5, 0.3, 0.1)
        for _ in range(DRAWS_PER_SHARE)
    ]
    groups = [(row, set(combinations(row.items(), 2))) for row in rows if is_accepted(game, row)]
    uncovered = set().union(*(covered for _, covered in groups))
    while uncovered:
        row, covered = max(groups, key=lambda each: len(each[1] & uncovered))
        uncovered -= covered
        yield row


@pytest.mark.sweep
@pytest.mark.parametrize("game", all_games())
def test_a_kit_at_each_pair_of_bounds(game):
    rows = list(rows_with_each_pair(game))
    assert rows
    for row in rows:
        assert_sound(game, row, ["pdf"], twice=True)


@pytest.mark.long
@pytest.mark.parametrize("target", [*all_games(), "shut-the-box-12"])
def test_every_game_fits_every_printer_but_the_smallest(target):
    refused = [name for name in known_models() if not is_accepted(target, {"printer": name, "cups": 1})]
    assert refused == (["voron-0"] if target.startswith("shut") else [])


@pytest.mark.long
@pytest.mark.parametrize(
    "label", ["I", "ff fi rt TT __", "ÇÅØąŁẞ½", "Cafe\u0301 Пиво", "♥♠★☺", AWKWARD_LABEL]
)
@pytest.mark.parametrize("game", ["schocken", "five-dice"])
def test_awkward_labels(game, label):
    assert_sound(game, {"label": label, "inlay": True})


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("shut-the-box", {"flaps": 6, "axle": 3, "nozzle": 0.8}),
        ("shut-the-box", {"flaps": 6, "layer_height": 0.16}),
        ("shut-the-box", {"flaps": 6, "nozzle": 0.8, "slide_clearance": 0.6}),
        (
            "shut-the-box",
            {"players": 2, "flaps": 6, "printer": "voron-0", "nozzle": 0.8, "slide_clearance": 0.6},
        ),
        (
            "shut-the-box",
            {"players": 4, "flaps": 6, "flap_width": 10, "slide_clearance": 0.6, "bed": "100x100x100"},
        ),
        ("shut-the-box", {"players": 4, "flaps": 6, "flap_height": 26, "bed": "140x240x100"}),
        (
            "schocken",
            {
                "nozzle": 0.8,
                "layer_height": 0.28,
                "names": "Zoë",
                "logo": CREST,
                "logo_on": "base",
            },
        ),
        ("five-dice", {"nozzle": 0.8, "layer_height": 0.4, "names": "Zoë", "logo": CREST, "logo_on": "cup"}),
        ("five-dice", {"nozzle": 0.8, "layer_height": 0.08, "names": "Zoë", "pattern": "plain"}),
        ("schocken", {"disc_diameter": 50, "nozzle": 0.8}),
        ("shut-the-box", {"flaps": 6, "style": "case", "flap_width": 10, "label": "MMMMMM"}),
        ("schocken", {"style": "caddy", "cups": 8, "pattern": "staves", "nozzle": 0.8, "layer_height": 0.4}),
        ("schocken", {"disc_diameter": 43, "dice": 0, "disc_label": "Ⅷ"}),
        ("schocken", {"disc_diameter": 62.9, "dice": 5, "nozzle": 0.8, "discs": 6, "pattern": "plain"}),
        ("schocken", {"style": "cup", "layer_height": 0.26}),
        ("schocken", {"style": "spindle", "pattern": "plain", "nozzle": 0.8, "disc_label": "Löwen"}),
    ],
    ids=[
        "the back wall behind a large knuckle",
        "the ends of the dividers' bridges",
        "the grips between a narrow keeper's thick springs",
        "a divider beside the widest seam",
        "the middle piece between the widest seams",
        "the keepers of short flaps, taken apart",
        "the wall behind deep letters on a box",
        "the wall behind deep letters on a cup",
        "a plain wall beside a plaque",
        "the walls round the ½",
        "a label as long as the front of a case",
        "the foot of a socket, and the tallest stacks of the loosest cups",
        "a wide letter on a narrow ring",
        "the ribs beside the finger slots",
        "a layer that ends with the chamfer of a tapered cup",
        "the wall between a disc's label and its hole",
    ],
)
def test_places_that_are_tight_only_between_the_bounds(game, values):
    assert_sound(game, values)
