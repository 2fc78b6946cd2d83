"""Every setting that is accepted gives a kit that passes. The values come from the settings' declarations.

`make test-long` sets RANDOM_KITS, which is the number of random kits for each game, and widens the rest.
"""

import os
import random
from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import stammtisch
from stammtisch.games import all_games
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for
from stammtisch.pipeline.store.parts import STORE
from stammtisch.printing.models import known_models
from stammtisch.settings.colours import ROLES
from support import AWKWARD_LABEL, CREST, FONT, letters, long

LONG_RUN = "RANDOM_KITS" in os.environ
RANDOM_KITS = int(os.environ.get("RANDOM_KITS", 3))
ROWS_AT_MOST = None if LONG_RUN else 1
DRAWS_PER_SHARE = 80 if LONG_RUN else 20
LETTERS = letters()
COMMON = "AVWfijlrsßöÜé&'. 17"
EXTREMES = {
    "printer": ["prusa-mini", "bambu-p1s"],
    "bed": [None, (1000, 1000, 1000)],
    "label": ["", "gÅ&"],
    # Even to accept these takes a while.
    "logo": [None, CREST if LONG_RUN else None],
    "logo_on": [None, ("cup",)],
    "font": [None, FONT if LONG_RUN else None],
    "names": [(), ("Zoë",)],
    "spare_lids": [(), (0, 0.6) if LONG_RUN else ()],
    "mark": ["½", "♥"],
    "disc_label": ["", "Öl"],
    "colour": ["none", "lid=ivory, flap=black, disc=#b00020"],
}


def excused_warnings(manifest):
    """Only an unusual clearance or a thick layer may bring one."""
    layer = manifest.process.layer_height
    for joint in (each for kit in (manifest, *manifest.variants().values()) for each in kit.joints):
        if joint.kind == "screw" and joint.clearance < 0.8 * layer + 0.09:
            yield from ("thread", "flanks")
        if joint.kind == "screw" and joint.clearance > 0.42:
            yield from ("far side", "engaged")
        if joint.kind == "hinge" and joint.clearance < 0.3 * layer + 0.04:
            yield "axle hole"
    if layer > 0.575 * manifest.process.nozzle:
        yield "thread step"
    if layer > 0.2:
        yield "printed stack"


def assert_sound(game, values, formats=()):
    built = make(request_for(game, values))
    assert [each.message for each in built.manifest.checks if each.status == "fail"] == [], values
    warned = {each.aspect: each.message for each in built.manifest.checks if each.status == "warn"}
    assert {key: warned[key] for key in warned.keys() - set(excused_warnings(built.manifest))} == {}, values
    machine = built.request.settings.machine
    assert all(machine.excess(part.size, radius=part.radius) <= 0.001 for part in built.manifest.parts), (
        values
    )
    for planned, part in zip(built.request.plan.parts, built.manifest.parts, strict=True):
        spare = np.subtract(planned.bounds, part.bounds) * [[-1], [1]]
        assert spare.min() > -0.011, (part.name, "reaches out of its planned bounds", values)
        # A flute's hollow may lie where the bounds have their side.
        assert spare.max() < 1.8, (part.name, "is far smaller than planned", values)
    files = files_of(built, set(formats))
    if LONG_RUN:
        STORE.clear()
        again = files_of(make(request_for(game, values)), set())
        assert [part.name for part in built.manifest.parts if files[part.stl] != again[part.stl]] == [], (
            values
        )


def is_accepted(game, values):
    try:
        request_for(game, values)
    except stammtisch.InputError:
        return False
    return True


def extremes(declared):
    if declared.is_numeric:
        return [declared.low, declared.high]
    if declared.kind == "choices":
        return [(), declared.choices]
    return EXTREMES.get(declared.name) or list(declared.choices) or [False, True]


def covering_rows(game):
    """Few accepted settings in which each bound meets every other that it can, the fullest first."""
    levels = {name: extremes(each) for name, each in all_games()[game].settings.declarations().items()}
    chance = random.Random(0)
    # Some values are left out, because a bound may be accepted only beside another setting's default.
    rows = [
        {name: chance.choice(each) for name, each in levels.items() if chance.random() < share}
        for share in (1, 0.8, 0.5, 0.3)
        for _ in range(DRAWS_PER_SHARE)
    ]
    groups = [(row, set(combinations(row.items(), 2))) for row in rows if is_accepted(game, row)]
    uncovered = set().union(*(covered for _, covered in groups))
    while uncovered:
        row, covered = max(groups, key=lambda each: len(each[1] & uncovered))
        uncovered -= covered
        yield row


@pytest.mark.parametrize("game", [long(game) if game == "calibration" else game for game in all_games()])
def test_bounds_and_options(game):
    rows = list(islice(covering_rows(game), ROWS_AT_MOST))
    assert rows
    for row in rows:
        assert_sound(game, row, ["pdf"])


def values_of(declared):
    if declared.kind == "count":
        return st.integers(declared.low, declared.high)
    if declared.kind == "number":
        steps = st.integers(0, round((declared.high - declared.low) / declared.step))
        on_steps = steps.map(lambda step: round(declared.low + step * declared.step, 6))
        return on_steps | st.floats(declared.low, declared.high, allow_subnormal=False)
    return {
        "printer": st.sampled_from(list(known_models())),
        "colour": st.dictionaries(st.sampled_from(ROLES), st.sampled_from(["black", "ivory", "#b00020"])),
        "bed": st.lists(st.integers(100, 500), min_size=2, max_size=3),
        "label": st.text(COMMON + "\n", max_size=24) | st.text(LETTERS, max_size=5),
        "logo": st.just(CREST),
        "logo_on": st.lists(st.sampled_from(["lid", "base", "cup", "board", "named-cup"]), max_size=1),
        "font": st.just(FONT),
        "names": st.lists(st.text(COMMON, max_size=12), max_size=2),
        "spare_lids": st.lists(st.integers(0, 600).map(lambda each: each / 1000), max_size=2),
        "mark": st.text(COMMON, max_size=2),
        "disc_label": st.text(COMMON, max_size=12),
    }.get(declared.name, st.sampled_from(declared.choices or [False, True]))


@pytest.mark.long
@pytest.mark.parametrize("game", all_games())
def test_random_settings(game):
    declared = all_games()[game].settings.declarations()
    tally, broken = Counter(), []

    @seed(int(os.environ.get("RANDOM_SEED", 0)))
    @settings(
        max_examples=RANDOM_KITS,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.fixed_dictionaries({}, optional={name: values_of(each) for name, each in declared.items()}))
    def build(values):
        if not is_accepted(game, values):
            tally["refused"] += 1
            return
        try:
            assert_sound(game, values, ["step", "3mf", "png", "pdf"])
            tally["built"] += 1
        except Exception as error:
            broken.append(f"{values}: {error!r}")

    build()
    print(
        f"\n{game}: {tally['built']} built, {tally['refused']} refused, {len(broken)} broken",
        *broken,
        sep="\n",
    )
    assert not broken
    assert tally["built"]


@pytest.mark.parametrize("target", [*all_games(), "shut-the-box-12"])
def test_every_game_fits_every_printer_but_the_smallest(target):
    refused = [name for name in known_models() if not is_accepted(target, {"printer": name, "cups": 1})]
    assert refused == (["voron-0"] if target.startswith("shut") else [])


@pytest.mark.parametrize(
    "label", ["I", "ff fi rt TT __", "ÇÅØąŁẞ½", "Cafe\u0301 Пиво", "♥♠★☺", AWKWARD_LABEL]
)
@pytest.mark.parametrize("game", ["schocken", long("five-dice")])
def test_awkward_labels(game, label):
    assert_sound(game, {"label": label, "inlay": True})


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("shut-the-box", {"flaps": 6, "axle": 3, "nozzle": 0.8}),
        ("shut-the-box", {"flaps": 6, "layer_height": 0.16}),
        long(
            "shut-the-box",
            {"players": 2, "flaps": 6, "printer": "voron-0", "nozzle": 0.8, "slide_clearance": 0.6},
        ),
        long(
            "shut-the-box",
            {"players": 4, "flaps": 6, "flap_width": 10, "slide_clearance": 0.6, "bed": "100x100x100"},
        ),
        long("shut-the-box", {"players": 4, "flaps": 6, "flap_height": 26, "bed": "140x240x100"}),
        long(
            "schocken",
            {
                "nozzle": 0.8,
                "layer_height": 0.28,
                "names": "Zoë",
                "logo": CREST,
                "logo_on": "base",
            },
        ),
        long(
            "five-dice", {"nozzle": 0.8, "layer_height": 0.4, "names": "Zoë", "logo": CREST, "logo_on": "cup"}
        ),
        long("five-dice", {"nozzle": 0.8, "layer_height": 0.08, "names": "Zoë", "pattern": "plain"}),
        ("schocken", {"disc_diameter": 47.5, "nozzle": 0.8}),
        ("shut-the-box", {"flaps": 6, "style": "case", "flap_width": 10, "label": "MMMMMM"}),
        long("schocken", {"disc_diameter": 43, "dice": 0, "disc_label": "Ⅷ"}),
    ],
    ids=[
        "the back wall behind a large knuckle",
        "the ends of the dividers' bridges",
        "a divider beside the widest seam",
        "the middle piece between the widest seams",
        "the keepers of short flaps, taken apart",
        "the wall behind deep letters on a box",
        "the wall behind deep letters on a cup",
        "a plain wall beside a plaque",
        "the bar round the ½",
        "a label as long as the front of a case",
        "a wide letter on a narrow ring",
    ],
)
def test_places_that_are_tight_only_between_the_bounds(game, values):
    assert_sound(game, values)
