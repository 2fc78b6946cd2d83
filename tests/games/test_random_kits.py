"""Random settings over all games, styles, patterns, processes, printers and artwork.

Each gives a kit that passes, or a refusal whose advice leads to one. RANDOM_KITS is their number, and
RANDOM_SEED gives others.
"""

import os
import random

import pytest

import logos
from advice import problems_of, ways_out
from sound_kits import assert_sound
from stammtisch.formats.table import FORMATS
from stammtisch.games import all_games
from stammtisch.printing.models import known_models
from support import BLACKLETTER, CREST, FONT, SERIF

KITS = int(os.environ.get("RANDOM_KITS", 500))
SEED = os.environ.get("RANDOM_SEED", "0")
GAMES = {"schocken": 7, "shut-the-box": 7, "five-dice": 4, "calibration": 2}
NOZZLES = {0.2: 1, 0.25: 1, 0.4: 12, 0.5: 1, 0.6: 4, 0.8: 2}
WORDS = ["Anna", "Zoë", "Opa 80", "Löwen", "J & M", "Prost!", "Пиво", "Café", "Zum Löwen", "Skat\n1984"]
MOST_REFUSALS_IN_A_ROW = 6


def weighted(chance, weights):
    return chance.choices(list(weights), list(weights.values()))[0]


def number_for(declared, chance):
    """Anywhere in its range, but more often near its default."""
    usual = (declared.low + declared.high) / 2 if declared.default is None else declared.default
    value = chance.triangular(declared.low, declared.high, usual)
    if chance.random() < 0.1:
        value = chance.choice([declared.low, declared.high])
    return round(value) if declared.kind == "count" else round(value, chance.choice([1, 2, 2, 3]))


def own_settings(declarations, chance):
    values = {}
    for name, declared in declarations.items():
        if declared.kind == "choices":
            values[name] = [each for each in declared.choices if chance.random() < 0.3]
        elif declared.choices and chance.random() < 0.7:
            values[name] = chance.choice(declared.choices)
        elif declared.kind == "switch" and chance.random() < 0.25:
            values[name] = True
        elif declared.is_numeric and chance.random() < (0.15 if declared.default is None else 0.4):
            values[name] = min(max(number_for(declared, chance), declared.low), declared.high)
    # Most ranges of the calibration come out even.
    for joint in ("clearance", "hinge", "slide") if "hinge_to" in declarations else ():
        if chance.random() < 0.9:
            start, step = chance.randint(5, 30) / 100, chance.randint(2, 7) / 100
            end = round(start + chance.randint(1, 4) * step, 2)
            values |= {f"{joint}_from": start, f"{joint}_to": end, f"{joint}_step": step}
    if values.get("joints") == [] or chance.random() < 0.5:
        values.pop("joints", None)
    if str(values.get("players", 1)) != "1":
        values.pop("style", None)
        values.pop("lid", None)
    return values


def printer_and_process(chance):
    nozzle = weighted(chance, NOZZLES)
    layer = min(max(round(nozzle * chance.uniform(0.3, 0.7), 2), 0.08), 0.4)
    values = {"nozzle": nozzle, "layer_height": layer, "printer": chance.choice(list(known_models()))}
    if chance.random() < 0.1:
        values["bed"] = [chance.randint(170, 400) for _ in range(chance.choice([2, 3]))]
    return values


def artwork(declarations, chance, folder):
    drawn = [
        CREST,
        logos.file_of(folder, logos.f_on("white", "navy")),
        logos.file_of(folder, logos.saved(logos.f_picture("RGBA", (0, 0, 0, 0), "red"), "PNG"), "f.png"),
        logos.file_of(folder, logos.saved(logos.f_picture("RGB", "black", "white"), "JPEG"), "f.jpg"),
    ]
    offers = {
        "label": (0.5, chance.choice(WORDS)),
        "logo": (0.3, chance.choice(drawn)),
        "logo_invert": (0.1, True),
        "font": (0.15, chance.choice([each for each in (FONT, SERIF, BLACKLETTER) if each.exists()])),
        "names": (0.15, chance.sample(WORDS, chance.randint(1, 2))),
        "disc_label": (0.15, chance.choice(WORDS[:4])),
        "mark": (0.15, chance.choice("♥★HX")),
        "spare_lids": (0.2, [chance.randint(0, 60) / 100 for _ in range(chance.randint(1, 2))]),
        "colour": (0.3, {role: chance.choice(["navy", "ivory", "#b00020"]) for role in ("lid", "flap")}),
        "cups": (0.2, chance.randint(1, 2)),
    }
    return {
        name: value
        for name, (share, value) in offers.items()
        if name in declarations and chance.random() < share
    }


def drawn_settings(number, folder):
    chance = random.Random(f"{SEED}/{number}")
    game = weighted(chance, GAMES)
    declarations = all_games()[game].settings.declarations()
    free = {name: each for name, each in declarations.items() if name not in ("cups", "logo_invert")}
    values = own_settings(free, chance) | printer_and_process(chance) | artwork(declarations, chance, folder)
    return game, values


def after_following_the_advice(game, values, chance):
    trail = []
    while problems := problems_of(game, values):
        trail.append(problems[0].message)
        assert len(trail) <= MOST_REFUSALS_IN_A_ROW, trail
        ways = list(ways_out(problems[0].message))
        assert ways, (trail, values)
        assert [way for way in ways if problems[0] in problems_of(game, values | way)] == [], (trail, values)
        values = values | chance.choice(ways)
    return values, trail


@pytest.mark.sweep
@pytest.mark.parametrize("number", range(KITS))
def test_a_random_kit_passes_or_its_refusal_leads_to_one_that_does(number, tmp_path):
    game, drawn = drawn_settings(number, tmp_path)
    values, refusals = after_following_the_advice(game, drawn, random.Random(number))
    print(f"{game}: {'refused at first' if refusals else 'accepted'}: {values}")
    assert_sound(game, values, FORMATS if number % 5 == 0 else (), twice=number % 10 == 1)
