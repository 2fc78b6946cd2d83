"""A released recipe means a case and plain walls. Anything else takes today's defaults, and loses nothing."""

import tomllib

import pytest

import stammtisch
from stammtisch.pipeline.request import request_for
from support import Shipped, released, run_here


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("recipe_format = 1\n[resolved]\nflaps = 9", ("case", "plain")),
        ("[resolved]", ("case", "plain")),
        ('style = "tray"\npattern = "staves"\nrecipe_format = 1\n[resolved]', ("tray", "staves")),
        ("recipe_format = 1", ("tray", "fluted")),
        ("recipe_format = 2\n[resolved]\nflaps = 9", ("tray", "fluted")),
    ],
)
def test_what_a_recipe_means_stays_through_two_rebuilds(tmp_path, text, expected):
    path = tmp_path / "board.toml"
    path.write_text(f'game = "shut-the-box"\n{text}')
    for _ in range(3):
        request = request_for(path, {})
        assert (request.settings.style, request.settings.pattern) == expected
        path.write_text(request.recipe_text)
    stored = tomllib.loads(path.read_text())
    stored |= stored["resolved"]
    assert (stored["recipe_format"], stored["style"], stored["pattern"]) == (3, *expected)


@pytest.mark.parametrize(
    ("flaps", "printer", "sizes"),
    [(9, "generic", (18, 34, 90)), (12, "generic", (14, 34, 90)), (12, "prusa-mini", (10.7, 34, 90))],
)
def test_a_case_has_the_automatic_sizes_of_the_release(flaps, printer, sizes):
    settings = request_for("shut-the-box", {"style": "case", "flaps": flaps, "printer": printer}).settings
    assert tuple(settings.automatic_values().values())[:3] == sizes


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("recipe_format = 2\n[resolved]\ndice_size = 16", {}, (18, 80)),
        ("recipe_format = 2\ndice_size = 10\n[resolved]", {}, (18, 80)),
        ("recipe_format = 2\ndice_size = 22\nwell_depth = 95\n[resolved]", {}, (24, 95)),
        ("recipe_format = 2\ndice_size = 10\n[resolved]", {"well_depth": "auto"}, (18, 50)),
        ("recipe_format = 2\n[resolved]", {"deck_height": "auto"}, (26, 80)),
        ("recipe_format = 2\n[resolved]", {"style": "case"}, (None, 90)),
        ("recipe_format = 2\ndice_size = 20", {}, (32.5, 100)),
    ],
)
def test_a_released_tray_keeps_its_deck_and_its_well(tmp_path, text, flags, expected):
    path = tmp_path / "board.toml"
    path.write_text(f'game = "shut-the-box"\n{text}')
    for given in (flags, {}, {}):
        request = request_for(path, given)
        sizes = request.settings.automatic_values()
        assert (sizes.get("deck_height"), sizes["well_depth"]) == expected
        path.write_text(request.recipe_text)


@pytest.mark.long
def test_flags_that_replace_a_released_tray_keep_its_recipe_and_say_so(tmp_path):
    old = released("tray", tmp_path, "0.2.0")
    flags = ("--flaps", 6, "--lid", "--plates", "by-colour", "--format", "stl")
    said = " ".join(run_here("build", "shut-the-box", *flags, "-o", tmp_path).stderr.split())
    assert "deck_height = 18 gives parts for the earlier board" in said
    assert request_for(old.folder / "recipe.earlier.toml", {}).settings.deck_height == 18


@pytest.mark.long
def test_flags_that_replace_a_released_board_keep_its_recipe_and_say_so(tmp_path):
    old = released("board", tmp_path)
    recipe = (old.folder / "recipe.toml").read_bytes()
    command = ("build", "shut-the-box", "--flaps", old.json["settings"]["flaps"], "--format", "stl")
    said = " ".join(run_here(*command, "-o", tmp_path).stderr.split())
    assert 'style = "case" gives parts for the earlier board' in said
    assert "kept as recipe.earlier.toml" in said
    assert Shipped(old.folder).json["settings"]["style"] == "tray"

    assert "earlier board" not in run_here(*command, "-o", tmp_path).stderr
    (kept,) = old.folder.glob("recipe.*.toml")
    assert kept.read_bytes() == recipe
    assert request_for(kept, {}).settings.style == "case"


@pytest.mark.long
def test_a_released_recipe_is_not_told_to_print_all_again(tmp_path):
    kit = released("board", tmp_path)
    said = " ".join(run_here("build", kit.folder, "--format", "stl").stdout.split())
    assert "still fit what you have printed" in said
    assert "needs printing again" not in said


@pytest.mark.long
def test_python_warns_of_it_too(tmp_path):
    stammtisch.build("shut-the-box", flaps=6).write(tmp_path, formats=["stl"])
    with pytest.warns(UserWarning, match="earlier") as warned:
        stammtisch.build("shut-the-box", flaps=6, style="case").write(tmp_path, formats=["stl"])
    assert 'style = "tray" gives parts' in str(warned[0].message)


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [{"flaps": 10, "flap_width": 17.2, "lid": True}, {"dice_size": 10, "label": "CAFÉ"}],
    ids=["too wide with its cover", "too low for its label"],
)
def test_flags_that_only_a_case_can_take_are_refused_with_that_style(settings):
    with pytest.raises(stammtisch.InputError, match='style = "case"'):
        request_for("shut-the-box", settings)
    assert request_for("shut-the-box", settings | {"style": "case"})
