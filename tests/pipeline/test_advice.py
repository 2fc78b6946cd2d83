"""Advice is read as a user reads it, and followed. It has to work."""

import random
import re
import shlex

import pytest
from pypdf import PdfReader

import stammtisch
from advice import problems_of, ways_out
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, save_profile
from support import CREST, Shipped, run, run_here

LABELS = ["ŁÓDŹ", "ÉÇ", "Façade Ÿ", "Zum goldenen Löwen seit 1987", 'Wirts"haus\\ ' * 12, "ÁÉÍÓÚ " * 9]


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("calibration", {"bed": "50x50x50"}),
        ("calibration", {"clearance_from": 0.6, "clearance_to": 0.6}),
        ("calibration", {"hinge_from": 0.4, "hinge_to": 0.2}),
        ("calibration", {"clearance_from": 0.1234, "clearance_step": 0.0777}),
        ("calibration", {"hinge_from": 0.1, "hinge_to": 0.105}),
        ("calibration", {"clearance_step": 0.01}),
        ("shut-the-box", {"flaps": 12, "flap_width": 25, "well_depth": 190, "style": "case"}),
        ("shut-the-box", {"flap_width": 25, "lid": True, "label": "Zum goldenen Löwen seit 1987, Frankfurt"}),
        ("shut-the-box", {"flaps": 12, "flap_width": 25, "style": "case", "lid": True}),
        ("shut-the-box", {"flaps": 12, "flap_width": 20, "lid": True}),
        ("shut-the-box", {"flaps": 12, "printer": "voron-0", "style": "case"}),
        ("shut-the-box", {"players": 4, "style": "case", "lid": True}),
        ("shut-the-box", {"players": 4, "flaps": 10, "well_depth": 150}),
        ("shut-the-box", {"players": 2, "flap_height": 50, "dice_size": 10, "well_depth": 110}),
        ("shut-the-box", {"players": 4, "flaps": 12, "flap_width": 30, "printer": "prusa-mini"}),
        ("schocken", {"bed": "80x80x80", "cups": 1}),
        ("schocken", {"bed": "80x90", "cups": 1}),
        ("shut-the-box", {"bed": "150x200"}),
        ("shut-the-box", {"printer": "qq-s pro", "flap_width": 30, "lid": True}),
        ("schocken", {"inlay": True, "filaments": 1}),
        ("schocken", {"layer_height": 0.4}),
        ("five-dice", {"nozzle": 0.2}),
        ("schocken", {"nozzle": 0.8, "disc_diameter": 36, "dice": 0}),
        ("shut-the-box", {"nozzle": 0.8, "flaps": 12, "flap_width": 10}),
        ("five-dice", {"nozzle": 0.8, "dice_size": 14, "print_dice": True}),
        ("schocken", {"nozzle": 0.6, "dice_size": 10, "cups": 1}),
        ("calibration", {"slide_from": 0.3, "slide_to": 0.2}),
        ("schocken", {"dice": 6, "dice_size": 20}),
        ("schocken", {"logo": CREST, "logo_on": "disc", "discs": 1, "marked": 0, "dice": 0}),
        ("calibration", {"logo": CREST, "logo_on": "post"}),
        *((game, {"label": label}) for game in ("schocken", "calibration") for label in LABELS[:1]),
        *((game, {"label": label}) for game in all_games() for label in LABELS[-2:]),
    ],
    ids=lambda each: str(each)[:40],
)
def test_every_way_out_of_a_refusal_is_accepted(game, settings):
    (problem,) = problems_of(game, settings)
    ways = list(ways_out(problem.message))
    assert ways, problem.message
    assert [way for way in ways if problems_of(game, settings | way)] == [], problem.message


@pytest.mark.long
def test_a_name_keeps_its_accents_where_small_letters_can():
    (problem,) = problems_of("schocken", {"label": "ŁÓDŹ"})
    assert list(ways_out(problem.message)) == [{"label": "Łódź"}, {"nozzle": 0.3}]
    assert stammtisch.build("schocken", label="Łódź", discs=2).passed


@pytest.mark.long
@pytest.mark.parametrize("game", all_games())
def test_random_refusals_end_when_their_advice_is_followed(game):
    chance, followed = random.Random(0), 0
    numeric = [each for each in all_games()[game].settings.declarations().values() if each.is_numeric]
    for _ in range(20):
        settings = {"bed": [chance.randint(50, 200) for _ in range(3)], "label": chance.choice(LABELS)}
        for each in chance.sample(numeric, 3):
            settings[each.name] = each.low + each.step * chance.randint(
                0, int((each.high - each.low) / each.step)
            )
        # One refusal can hide the next: a range that is uneven has no size to compare with the bed.
        trail = []
        while problems := problems_of(game, settings):
            trail.append(problems[0].message)
            assert len(trail) < 6, trail
            settings |= chance.choice(list(ways_out(problems[0].message)))
            assert problems[0] not in problems_of(game, settings)
        followed += len(trail)
    assert followed > 15


@pytest.mark.parametrize(
    ("line", "key", "meant"),
    [
        ("clearance = 0,25", "clearance", 0.25),
        ("clearance = 0,25 mm  # tight", "clearance", 0.25),
        ("label = Tür\\Tor", "label", "Tür\\Tor"),
    ],
)
def test_the_line_that_a_refusal_dictates_gives_what_was_meant(tmp_path, line, key, meant):
    recipe = tmp_path / "pub.toml"
    recipe.write_text(f'game = "schocken"\n{line}', "utf-8")
    mended = re.search(r"Write (.*)\.$", problems_of(recipe, {})[0].message)[1]
    recipe.write_text(f'game = "schocken"\n{mended}', "utf-8")
    assert getattr(request_for(recipe, {}).settings, key) == meant


@pytest.mark.parametrize("line", ['format = "1"', "format = 1.0", "Format = 1"])
def test_a_profiles_format_is_read_like_any_other_number(line):
    save_profile("mine", {}).write_text(f"{line}\nclearance = 0.2\n")
    save_profile("mine", {"hinge_clearance": 0.2})
    assert request_for("schocken", {"printer": "mine"}).settings.clearance == 0.2


@pytest.mark.parametrize(
    ("version", "advice"), [('"one"', "Make it {}"), ("0", "Make it {}"), ("9", "Update")]
)
def test_only_a_later_format_calls_for_an_update(tmp_path, version, advice):
    save_profile("mine", {}).write_text(f"format = {version}\n")
    (tmp_path / "pub.toml").write_text(f'recipe_format = {version}\ngame = "schocken"')
    assert advice.format(1) in problems_of("schocken", {"printer": "mine"})[0].message
    assert advice.format(3) in problems_of(tmp_path / "pub.toml", {})[0].message


def test_the_name_that_is_offered_for_a_profile_can_be_saved():
    offered = re.search(r"such as (.*)\.$", run("printer", "save", "prusa-mk4").stderr)[1]
    assert run("printer", "save", *offered.split()).returncode == 0


def guide_text(folder):
    pages = PdfReader(folder / "guide.pdf").pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def guide_commands(folder):
    return [shlex.split(each) for each in re.findall(r"[“„]stammtisch ([^”“]+)[”“]", guide_text(folder))]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "tries"),
    [
        # Below 0.24, the layers would leave the thread no play.
        ("spindle", [("clearance", 0.35), ("clearance", 0.24)]),
        (
            "covered",
            [
                ("hinge_clearance", 0.45),
                ("hinge_clearance", 0.25),
                ("slide_clearance", 0.4),
                ("slide_clearance", 0.2),
            ],
        ),
    ],
)
def test_the_guides_commands_run_and_change_the_clearance(copy_of, name, tries):
    folder = copy_of(name, "pdf").folder
    *rebuilds, calibration = guide_commands(folder)
    for arguments, (key, value) in zip(rebuilds, tries, strict=True):
        before = Shipped(folder).json["settings"]
        assert run_here(*arguments, "--format", "stl", cwd=folder).returncode == 0
        assert Shipped(folder).json["settings"] == before | {key: value}
    assert run_here(*calibration, "--format", "stl", cwd=folder).returncode == 0


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "settings", "flags"),
    [
        (
            "five-dice",
            {"clearance": 0.55, "language": "de"},
            ["--clearance 0.65", "--clearance 0.45", "--joints thread"],
        ),
        ("schocken", {"clearance": 0, "discs": 2}, ["--clearance 0.1", "--joints thread"]),
        (
            "shut-the-box",
            {"hinge_clearance": 0.6, "slide_clearance": 0.05, "axle": 3, "flaps": 6, "material": "petg"},
            ["--hinge-clearance 0.5", "--slide-clearance 0.15", "--axle 3 --material petg"],
        ),
        ("schocken", {"discs": 2}, ["--clearance 0.6", "--clearance 0.4", "--joints thread"]),
    ],
)
def test_a_guide_advises_nothing_out_of_range(tmp_path, game, settings, flags):
    folder = stammtisch.build(game, **settings).write(tmp_path, formats=["pdf"])
    assert [" ".join(arguments[2:]) for arguments in guide_commands(folder)] == flags


@pytest.mark.long
def test_the_calibration_guides_command_saves_a_profile(shipped):
    typed = re.search(
        r"stammtisch (printer save .*? KEEPER)", guide_text(shipped("calibration", "pdf").folder)
    )[1]
    filled_in = {"NAME": "mine", "MODEL": "prusa-mini", "NUT": "0.20", "FLAP": "0.30", "KEEPER": "0.40"}
    assert run(*(filled_in.get(word, word) for word in typed.split())).returncode == 0
    assert (profile_folder() / "mine.toml").exists()
    assert request_for("schocken", {"printer": "mine"}).settings.clearance == 0.2
    assert request_for("shut-the-box", {"printer": "mine"}).settings.slide_clearance == 0.4


@pytest.mark.long
def test_the_calibration_guides_finer_round_is_accepted(shipped):
    folder = shipped("calibration", "pdf").folder
    rounds = guide_commands(folder)
    assert len(rounds) == 1
    for _, recipe, *flags in rounds:
        assert (
            problems_of(
                folder / recipe, dict(zip([each[2:] for each in flags[::2]], flags[1::2], strict=True))
            )
            == ()
        )
