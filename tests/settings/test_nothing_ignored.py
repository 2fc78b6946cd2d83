"""Whatever the user types has its effect, or is refused with its cause."""

import random
import tomllib

import pytest

import stammtisch
from advice import problems_of
from stammtisch.base.files import decode
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder, save_profile
from support import CREST, FONT, Shipped, not_on_windows, run_here


@pytest.fixture
def requested(monkeypatch, tmp_path):
    """The request that the command would build."""

    def request(*arguments):
        requests = []
        monkeypatch.setattr("stammtisch.cli.batch._start", requests.extend)
        monkeypatch.setattr("stammtisch.cli.batch._build", lambda *_: None)
        result = run_here("build", *arguments, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return requests[0]

    return request


def recipe_with(folder, game, lines):
    (folder / "pub.toml").write_text(f'game = "{game}"\n{lines}', "utf-8")
    return folder / "pub.toml"


@pytest.mark.parametrize("flags", [["--printer", "prusa-mini"], ["--bed", "auto"]], ids=str)
def test_a_flag_wins_over_the_recipes_bed_for_good(requested, tmp_path, flags):
    recipe = recipe_with(tmp_path, "shut-the-box", 'bed = "350x350x350"\nprinter = "prusa-mini"')
    request = requested(recipe, *flags)
    recipe.write_text(request.recipe_text, "utf-8")
    assert request.settings.bed == requested(recipe).settings.bed == (180, 180, 180)


def test_auto_clears_the_stored_bed_of_a_shared_recipe(requested, tmp_path):
    recipe = recipe_with(tmp_path, "schocken", '[resolved]\nprinter = "generic"\nbed = [250, 210, 220]')
    assert requested(recipe).settings.bed == (250, 210, 220)
    assert requested(recipe, "--bed", "auto").settings.bed == (220, 220, 250)
    assert requested(recipe, "--printer", "prusa-mini", "--bed", "99x99x99").settings.bed == (99, 99, 99)


@pytest.mark.long
def test_auto_resets_every_automatic_setting(requested, tmp_path):
    examples = {"switch": "false", "bed": '"300x300x300"', "parts": '"lid"', "choice": '"by-colour"'}
    for name, game in all_games().items():
        automatic = [each for each in game.settings.declarations().values() if each.is_automatic]
        lines = "\n".join(f"{each.name} = {examples.get(each.kind, each.high)}" for each in automatic)
        flags = [word for each in automatic for word in (each.flag, "auto")]
        default = requested(name).settings
        request = requested(recipe_with(tmp_path, name, lines), *flags)
        assert request.settings == default
        assert set(tomllib.loads(request.recipe_text)) == {"game", "recipe_format", "resolved"}
        as_keys = "\n".join(f'{each.name} = "Auto"' for each in automatic)
        assert requested(recipe_with(tmp_path, name, as_keys)).settings == default


def test_none_empties_every_list_and_file(requested, tmp_path):
    full = {
        "names": ["Anna"],
        "spare_lids": [0.4],
        "house_rules": ["jule"],
        "colour": "base=red",
        "logo": CREST.as_posix(),
        "logo_on": ["named-cup"],
        "font": FONT.as_posix(),
    }
    declared = all_games()["schocken"].settings.declarations().values()
    assert set(full) == {each.name for each in declared if each.may_repeat or each.kind == "file"}
    default = requested("schocken").settings
    recipe = recipe_with(tmp_path, "schocken", "\n".join(f"{key} = {value!r}" for key, value in full.items()))
    assert requested(recipe, *(f"--{name}=none" for name in full)).settings == default
    assert request_for(recipe, dict.fromkeys(full, "None")).settings == default


def test_none_is_a_name_in_a_list_and_a_label_like_any_other(requested, tmp_path):
    settings = requested(recipe_with(tmp_path, "schocken", 'names = ["None"]'), "--label", "none").settings
    assert (settings.names, settings.label) == (("None",), "none")
    assert (
        "Keep one or the other" in run_here("build", "schocken", "--names", "none", "--names", "Ben").stderr
    )


def test_a_profile_forgets_what_is_auto_and_the_bed_that_a_model_replaces():
    save_profile("mine", {"bed": "300x300x300", "clearance": 0.35, "filaments": 4})
    assert run_here("printer", "save", "mine", "--like", "prusa-mini", "--clearance", "auto").returncode == 0
    settings = request_for("schocken", {"printer": "mine"}).settings
    assert (settings.bed, settings.clearance, settings.filaments) == ((180, 180, 180), None, 4)


@pytest.mark.long
@pytest.mark.parametrize(
    ("arguments", "count"),
    [(["five-dice"], 5), (["schocken", "--names", "Anna"], 3), (["schocken", "--cups", 2], 6)],
    ids=str,
)
def test_dice_are_bought_on_request_and_printed_otherwise(requested, tmp_path, arguments, count):
    said = run_here("build", *arguments, "--no-print-dice", "--format=stl", "-o", tmp_path).stdout
    assert f"To buy: {count} dice of 16 mm" in said
    folder = tmp_path / arguments[0]
    assert not Shipped(folder).stl("die").exists()
    for flags, is_printed in [([], False), (["--print-dice"], True), (["--print-dice=auto"], True)]:
        assert requested(folder, *flags).plan.dice.printed == is_printed


@pytest.mark.parametrize(
    ("game", "settings", "said"),
    [
        ("calibration", {"print_dice": True}, "there is no such setting"),
        ("shut-the-box", {"players": -2}, "players = -2 is not a choice"),
        ("shut-the-box", {"lid": -1}, "lid = -1 is neither true nor false"),
    ],
)
def test_what_means_nothing_is_refused(game, settings, said):
    (problem,) = problems_of(game, settings)
    assert said in problem.message


@pytest.mark.parametrize("name", ["con", "NUL", "com1", "aux.2"])
def test_no_profile_gets_a_name_that_windows_reserves(name):
    result = run_here("printer", "save", name)
    assert (result.returncode, "Windows reserves" in result.stderr) == (2, True)
    assert not profile_folder().exists()


@not_on_windows
@pytest.mark.parametrize("name", ["con", "NUL", "com1", "aux.2"])
def test_no_font_keeps_such_a_name(tmp_path, name):
    (tmp_path / f"{name}.ttf").write_bytes(FONT.read_bytes())
    stored = tomllib.loads(request_for("schocken", {"font": tmp_path / f"{name}.ttf"}).recipe_text)["font"]
    assert stored.removeprefix("artwork/").partition(".")[0] == name.partition(".")[0] + "_"


@pytest.mark.parametrize(
    ("command", "name", "said"),
    [
        ("build", "schocken/stl/base.stl", "is not a recipe. Name that of its kit, schocken/recipe.toml"),
        ("share", "schocken/3mf/prusa/plate-1.3mf", "is not a recipe. Name that of its kit"),
        ("build", "kit.zip", "is a ZIP file, not a recipe. Unpack it"),
        ("build", "crest.svg", "give the picture with --logo"),
        ("check", "kit.zip", "is a ZIP file. Unpack it"),
        ("check", "schocken/stl/base.stl", "Name the kit's folder, schocken."),
        ("check", "nowhere", "nowhere is not there"),
    ],
)
def test_the_wrong_kind_of_file_is_called_what_it_is(copy_of, tmp_path, command, name, said):
    copy_of("spindle", "3mf")
    for other in ("kit.zip", "crest.svg"):
        (tmp_path / other).write_bytes(bytes(100_000))
    result = run_here(command, name, cwd=tmp_path)
    assert (result.returncode, said in result.stderr.replace("\\", "/")) == (2, True), result.stderr


@pytest.mark.parametrize("command", ["build", "share"])
@pytest.mark.parametrize("output", ["file/kits", "new/" + "x" * 300], ids=["in a file", "too long"])
def test_a_folder_that_cannot_be_made_is_refused_before_any_part(tmp_path, monkeypatch, command, output):
    (tmp_path / "file").touch()
    monkeypatch.delattr("stammtisch.pipeline.making.get_parts")
    result = run_here(command, "schocken", "-o", output, cwd=tmp_path)
    assert (result.returncode, "could not be written" in result.stderr) == (1, True)
    assert [each.name for each in tmp_path.iterdir()] == ["file"]


def test_a_recipe_that_is_not_unicode_has_its_texts_quoted(tmp_path):
    text = 'game = "schocken"  # dárek\nlabel = "Plzeň"\nnames = ["Anna", "Łucja"]'
    (tmp_path / "pub.toml").write_bytes(text.encode("cp1250"))
    (notice,) = map(str, request_for(tmp_path / "pub.toml", {}).notices)
    assert '(Windows-1252): "Plzeò", "£ucja". If that' in notice
    assert "Save the file as UTF-8" in notice
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "pub.toml").write_bytes(text.encode(encoding))
        request = request_for(tmp_path / "pub.toml", {})
        assert (request.settings.label, request.notices) == ("Plzeň", ())


@pytest.mark.parametrize("line", ['logo = "Plzeň.svg"', 'label = "Ťava"'])
def test_a_refusal_that_comes_of_the_code_page_says_so(tmp_path, line):
    (tmp_path / "Plzeň.svg").write_bytes(CREST.read_bytes())
    (tmp_path / "pub.toml").write_bytes(f'game = "schocken"\n{line}'.encode("cp1250"))
    with pytest.raises(stammtisch.InputError, match="as UTF-8"):
        request_for(tmp_path / "pub.toml", {})


def test_short_texts_are_read_right_in_every_encoding():
    words, chance = (
        ["Löwen", "½", "ÄÖÜ", "Ø", "„Zum“", "€", "Ã", "ñ", "Plzeň", "Αθήνα", "♥", "Anna"],
        random.Random(1),
    )
    for _ in range(200):
        text = f'game = "schocken"\nlabel = "{" ".join(chance.sample(words, chance.randint(1, 3)))}"'
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            assert decode(text.encode(encoding), "") == (text, True), encoding
        western = text.encode("cp1252", "ignore")
        assert decode(western, "") == (western.decode("cp1252"), western.isascii())
