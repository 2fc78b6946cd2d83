"""Settings as people type and save them."""

import codecs
import re
from fractions import Fraction

import numpy as np
import pytest
from pydantic import create_model

from stammtisch import InputError
from stammtisch.pipeline.request import request_for
from stammtisch.settings.declarations import Declared, setting

RECIPE = 'game = "schocken"\nclearance = 0.25\nlabel = "Zum Löwen"\n'


@pytest.fixture
def read(tmp_path):
    def read(recipe):
        path = tmp_path / "mein Löwe.toml"
        path.write_bytes(recipe if isinstance(recipe, bytes) else recipe.encode())
        return request_for(path, {})

    return read


def refusal(function, *arguments):
    with pytest.raises(InputError) as caught:
        function(*arguments)
    return str(caught.value)


@pytest.mark.parametrize("typed", [0.25, "0,25", "0.25mm", "0,25 mm", " .25 MM ", "0,25\u00a0mm"])
def test_numbers(typed):
    assert request_for("schocken", {"clearance": typed}).settings.clearance == 0.25


@pytest.mark.parametrize("computed", [0.1 * 3, np.float32(0.3), float(np.float32(0.3)), Fraction(3, 10)])
def test_numbers_that_a_program_worked_out(computed):
    assert request_for("calibration", {"clearance_to": computed}).settings.series("clearance") == (
        0.1,
        0.2,
        0.3,
    )
    assert request_for("schocken", {"clearance": computed * 2}).settings.clearance == 0.6


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ('["last-throw-covered", "Jule", "jule"]', ("jule", "last-throw-covered")),
        ('"jule, Schock aus takes all"', ("jule", "schock-aus-takes-all")),
        ("[]", ()),
        ('"none"', ()),
    ],
)
def test_a_list_of_choices_is_read_and_written_again(read, typed, rules):
    request = read(f"{RECIPE}house_rules = {typed}")
    assert request.settings.house_rules == read(request.recipe_text).settings.house_rules == rules


@pytest.mark.parametrize("typed", ["true", "[1]", '[["jule"]]', "{ jule = true }"])
def test_what_is_no_list_of_choices_is_refused_with_the_choices(read, typed):
    assert "Give any of jule, schock-aus-takes-all" in refusal(read, f"{RECIPE}house_rules = {typed}")


@pytest.mark.parametrize(
    "typed", ["[0.4, 0.2, 0.4]", '"0.2,0.4"', '"0,2, 0,4"', '"0,2 0,4"', '["0,2 mm", 0.4]', '"[0.2; 0.4 mm]"']
)
def test_a_list_of_numbers_is_read_and_written_again(read, typed):
    request = read(f"{RECIPE}spare_lids = {typed}")
    assert request.settings.spare_lids == read(request.recipe_text).settings.spare_lids == (0.2, 0.4)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("[0.2, 0.9]", "is out of range"),
        ("[0,2, 0,4]", "is out of range"),
        ("true", "is not a list of numbers"),
        ("[nan]", "is not a list of numbers"),
        ("{ tight = 0.2 }", "is not a list of numbers"),
        ("[0.2251]", "more than 3 decimals"),
        ("[0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]", "has 7 entries"),
    ],
)
def test_what_is_no_list_of_clearances_is_refused(read, typed, cause):
    said = refusal(read, f"{RECIPE}spare_lids = {typed}")
    assert cause in said
    assert "Give up to 6 numbers such as 0.25, 0.4, each 0 to 0.8 mm." in said


def test_none_beside_a_choice_is_refused(read):
    assert "must stand alone" in refusal(read, f'{RECIPE}house_rules = ["jule", "none"]')


def test_arrays_and_their_items():
    given = {"bed": np.array([235, 235.5, 250]), "discs": np.int64(9), "inlay": np.True_, "dice": 0.1 * 30}
    settings = request_for("schocken", given).settings
    assert (settings.bed, settings.discs, settings.inlay, settings.dice) == ((235, 235.5, 250), 9, True, 3)
    for bed in (np.ones((3, 3)), np.array(200), np.array([200] * 4), {200, 210, 220}):
        assert "three lengths" in refusal(request_for, "schocken", {"bed": bed})


@pytest.mark.parametrize(
    ("pasted", "seen"),
    [
        ("Oma ❤\ufe0f", "Oma ❤"),
        ("Stamm\u00adtisch", "Stammtisch"),
        ("\ufeffZum\u200b Bär\u200d\u2060", "Zum Bär"),
        ("\u202aUwe\u202c\u200e", "Uwe"),
        ("Lo\u200b\u0308we", "Löwe"),
    ],
)
def test_what_only_formats_a_pasted_text_is_dropped(read, pasted, seen):
    assert request_for("schocken", {"label": pasted}).settings.label == seen
    assert read(f'game = "schocken"\nlabel = "{pasted}"').settings.label == seen


def test_it_is_dropped_from_numbers_names_and_keys_too(read):
    settings = read('game = "schocken\u200b"\ndiscs\u200b = 9\u200e\nclearance = "\u202a0,2\u202c"').settings
    assert (settings.discs, settings.clearance) == (9, 0.2)
    assert "only invisible characters" in refusal(request_for, "schocken", {"label": "\u200b"})


def test_a_standard_kit_takes_the_value_that_it_has():
    assert request_for("shut-the-box-12", {"Flaps": "12"}).settings.flaps == 12
    assert "Build shut-the-box with it" in refusal(request_for, "shut-the-box-12", {"flaps": 9})


def test_names_match_whatever_their_case_and_separators(read):
    order = read('GAME = "Shut The Box"\n"Hinge Clearance" = 0.2\nflap-height = 30\nPrinter = "Prusa_MK4"')
    settings = order.settings
    assert (order.game.name, order.name) == ("shut-the-box", "mein Löwe")
    assert (settings.hinge_clearance, settings.flap_height, settings.printer) == (0.2, 30, "prusa-mk4")


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + RECIPE.encode(),
        RECIPE.replace("\n", "\r\n").encode(),
        RECIPE.replace("ö", "o\u0308").encode(),
        *(RECIPE.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")),
    ],
    ids=["BOM", "CRLF", "decomposed", "UTF-16", "UTF-16 LE", "UTF-16 BE", "Windows-1252"],
)
def test_encodings(read, data):
    settings = read(data).settings
    assert (settings.clearance, settings.label) == (0.25, "Zum Löwen")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("clearance = 0.9", ["clearance = 0.9", "0 to 0.8 mm"]),
        ("clearance = nan", ["clearance = nan", "0 to 0.8 mm"]),
        ("clearance = inf", ["clearance = inf", "0 to 0.8 mm"]),
        ("clearance = true", ["clearance = true"]),
        ('clearance = "0.01 in"', ["not in mm"]),
        ("clearance = 0,25", ["decimal comma", "0.25"]),
        ("discs =\u00a013", ["invisible character U+00A0"]),
        ("discs = 13.5", ["discs = 13.5", "whole number", "1 to 30"]),
        ("discs = true", ["discs = true", "whole number"]),
        ("discs = 2\nmarked = 3", ["marked = 3", "discs = 2"]),
        ("clearence = 0.2", ["Did you mean clearance?"]),
        ('style = "spindel"', ["box or spindle"]),
        ('printer = "prusa-mimi"', ["Did you mean prusa-mini?"]),
        ('bed = "235"', ["three lengths"]),
        ("discs = 13\ndiscs = 14", ["discs is given twice"]),
        ("disc_diameter = 50\ndisc-diameter = 52", ["disc_diameter is given twice"]),
        ("recipe_format = 4", ["recipe_format = 4", "Update"]),
        ('label = "   "', ["only spaces"]),
        ('label = "酒場"', ["U+9152", "font lacks"]),
        ('label = "a\\u001b[31m"', ["U+001B"]),
        (f'label = "{"Wirtshaus " * 6}"', ["too long", "Shorten it to about"]),
        ("# " + "x" * 70_000, ["larger than the limit"]),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_a_mistake_is_refused_with_its_file_cause_and_way_out(read, line, said):
    message = refusal(read, f'game = "schocken"\n{line}')
    assert [part for part in ("mein Löwe.toml", *said) if part not in message] == []
    assert "\x1b" not in message


def test_all_mistakes_are_reported_at_once(read):
    lines = [
        'game = "schocken"',
        "clearance = 0,3",
        "discs = 99",
        "colour = 1",
        'label = "酒"',
        'printer = "x"',
    ]
    assert len(refusal(read, "\n".join(lines)).splitlines()) == 5


def test_a_refused_value_is_not_blamed_on_the_default_that_stands_in_for_it(read):
    message = refusal(read, 'game = "schocken"\ndice = 6\ndice_size = 20\ndisc_diameter = "70 cm"')
    assert len(message.splitlines()) == 1


def test_an_unquoted_word_is_explained_and_hides_no_other_mistake(read):
    first, second = refusal(read, "game = schocken\ndisks = 12").splitlines()
    assert "Put text between straight quotes" in first
    assert second.endswith("Did you mean discs?")


def test_a_misspelt_game_gets_the_nearest_name(read):
    assert "Did you mean schocken?" in refusal(read, 'game = "shocken"')
    assert "Did you mean five-dice?" in refusal(request_for, "fife-dice", {})


def test_a_size_that_was_set_is_kept_or_refused_with_what_would_fit():
    wanted = {"flaps": 12, "printer": "prusa-mini", "style": "case"}
    message = refusal(request_for, "shut-the-box", wanted | {"flap_width": 15})
    # 12 pockets of 15.7, 11 dividers of 1.8 and two walls of 6.6, on 170 usable millimetres.
    assert "51.4 mm too large" in message
    bed = re.search(r"a bed of (.+) mm\.", message)[1]
    assert request_for("shut-the-box", wanted | {"flap_width": 15, "bed": bed})
    width = float(re.search(r"flap_width = ([\d.]+\d)", message)[1])
    assert request_for("shut-the-box", wanted | {"flap_width": width}).settings.board.flap.width == width
    assert "too large" in refusal(request_for, "shut-the-box", wanted | {"flap_width": width + 0.1})


@pytest.mark.parametrize("settings", [{"clearance_to": 0.1}, {"clearance_step": 0.01}, {"hinge_step": 0.15}])
def test_an_uneven_calibration_series_is_refused(settings):
    assert next(iter(settings)) in refusal(request_for, "calibration", settings)


def test_a_label_is_not_blamed_on_the_default_that_stands_in_for_a_refused_size(read):
    label = 'game = "schocken"\nlabel = "Zum goldenen Löwen seit 1987, Bonn"\n'
    with pytest.raises(InputError) as caught:
        read(label)
    (problem,) = caught.value.problems
    assert {"label", "disc_diameter"} <= set(problem.depends_on)
    assert "label =" not in refusal(read, label + 'disc_diameter = "80 cm"')


def test_a_mistake_in_one_setting_hides_no_clash_of_others(read):
    lines = ['game = "schocken"', "clearance = 9", "discs = 2", "marked = 3", f'label = "{"Wirtshaus " * 9}"']
    with pytest.raises(InputError) as caught:
        read("\n".join(lines))
    assert [problem.depends_on for problem in caught.value.problems] == [
        ("clearance",),
        ("marked", "discs"),
        ("label", "font"),
    ]


@pytest.mark.parametrize(
    ("annotation", "declared"),
    [
        (float, setting(95.0)),
        (int, setting(2, low=1)),
        (tuple[float, ...], setting((), high=1, kind="numbers")),
    ],
)
def test_a_number_must_be_declared_with_both_bounds(annotation, declared):
    settings = create_model("Coaster", __base__=Declared, width=(annotation, declared))
    with pytest.raises(TypeError, match="width needs both low and high"):
        settings.declarations()
