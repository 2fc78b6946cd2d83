"""A build into the folder of an earlier kit loses no setting, and says what to print."""

import re
import shlex
import tomllib

import pytest

from logos import f_on, file_of
from support import CREST, Shipped, contents, run_here

SMALL = ("schocken", "--style", "spindle", "--discs", 2)


@pytest.fixture
def build(tmp_path):
    def said(*arguments, formats=("stl",)):
        result = run_here("build", *arguments, *(f"--format={each}" for each in formats), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    return said


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "output" / "schocken"


def parts_in(folder):
    return contents(folder / "stl")


def advised_recipe(said):
    return shlex.split(re.search(r"run: stammtisch build (.*)", said)[1].replace("\\", "/"))


def test_dropped_flags_live_on_in_a_recipe_that_gives_the_same_parts(build, folder):
    build(*SMALL, "--label", "Zum Löwen", "--marked", 0)
    parts = parts_in(folder)
    said = build(*SMALL, "--clearance", 0.4)
    assert 'no longer has label = "Zum Löwen", marked = 0.' in said
    build(*advised_recipe(said))
    assert parts_in(folder.with_name("schocken-earlier")) == parts
    assert Shipped(folder).json["settings"]["clearance"] == 0.4


@pytest.mark.long
def test_a_recipe_and_a_logo_outlive_their_namesakes(build, tmp_path):
    for name, logo in {"a": CREST.read_bytes(), "b": f_on("white", "black")}.items():
        (tmp_path / name).mkdir()
        file_of(tmp_path / name, logo)
        (tmp_path / name / "my gift.toml").write_text(
            'game = "five-dice"\nlogo = "logo.svg"\nprint_dice = false'
        )
    build("a/my gift.toml")
    folder = tmp_path / "output" / "my gift"
    parts = parts_in(folder)
    said = build("b/my gift.toml")
    assert 'Changed: logo from "artwork/logo.svg" to "artwork/logo-2.svg".' in said
    assert "only the lid needs printing again" in said
    assert contents(folder / "artwork") == {
        "logo.svg": CREST.read_bytes(),
        "logo-2.svg": f_on("white", "black"),
    }
    build(*advised_recipe(said))
    assert parts_in(folder.with_name("my gift-earlier")) == parts
    assert "No part changed" in build("b/my gift.toml")

    file_of(folder / "artwork", CREST.read_bytes(), "logo-2.svg")
    said = build(folder)
    assert "Changed: the logo in artwork/logo-2.svg." in said
    assert "still fit" not in said


@pytest.mark.long
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["--clearance", 0.35], ["--clearance", 0.4]),
        (["--label", "Uwe"], ["--label", "Uwe", "--marked", 0]),
        (["--marked", 1, "--clearance", 0.5], []),
    ],
    ids=["a number is tuned", "a setting is added", "only defaults go"],
)
def test_no_recipe_is_kept_where_nothing_is_lost(build, folder, first, second):
    build(*SMALL, *first)
    build(*SMALL, *second)
    assert [each.name for each in folder.glob("*.toml")] == ["recipe.toml"]


@pytest.mark.long
def test_each_recipe_is_kept_once(build, folder):
    for label in ("Anna", "Ben", "Anna", "Ben", "Cem"):
        build(*SMALL, "--label", label)
    labels = {each.name: tomllib.loads(each.read_text("utf-8"))["label"] for each in folder.glob("*.toml")}
    assert labels == {"recipe.earlier.toml": "Anna", "recipe.earlier-2.toml": "Ben", "recipe.toml": "Cem"}


@pytest.mark.long
def test_a_recipe_whose_letters_may_be_misread_is_not_overwritten(build, folder):
    build(*SMALL)
    typed = ('label = "Plzeň"\n' + (folder / "recipe.toml").read_text("utf-8").replace("½", "1")).encode(
        "cp1250"
    )
    (folder / "recipe.toml").write_bytes(typed)
    build(folder)
    assert (folder / "recipe.edited.toml").read_bytes() == typed


@pytest.mark.long
@pytest.mark.parametrize(
    ("first", "change", "step"),
    [
        ([], ["--clearance", 0.4], "stl/lid.stl"),
        ([], ["--marked", 0, "--style", "box", "--disc-diameter", 44], "guide.pdf"),
        (["--colour", "lid=red", "--colour", "base=navy"], ["--clearance", 0.4], "3mf/prusa/plate-2.3mf"),
        (
            ["--label", "Uwe", "--inlay"],
            ["--clearance", 0.4],
            "3mf/prusa/plate-1.3mf, and delete all but lid.",
        ),
    ],
    ids=["on a full plate", "all of it", "alone on its plate", "with an inlay"],
)
def test_the_next_step_leads_to_what_changed(build, folder, first, change, step):
    build(*SMALL, *first)
    said = build(folder, *change, formats=("3mf", "pdf") if step == "guide.pdf" else ("3mf",))
    assert re.search("Next, open (.*)", said)[1] == str(folder / step)
