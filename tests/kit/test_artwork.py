"""A kit keeps its logo and its font."""

import shutil
import tomllib

import pytest

from logos import f_on, file_of, svg
from support import FONT, contents, differences, run, run_here

RECIPE = """game = "schocken"
style = "cup"
discs = 1
dice = 0
pattern = "plain"
label = "Öl"
logo = "../pictures/Our crest (2).svg"  # Uwe drew it.
"""
STL = ("--format", "stl")


@pytest.fixture
def kit(tmp_path):
    for folder in ("pictures", "recipes"):
        (tmp_path / folder).mkdir()
    file_of(tmp_path / "pictures", f_on("white", "navy"), "Our crest (2).svg")
    shutil.copy(FONT, tmp_path / "pictures" / "own.ttf")
    (tmp_path / "recipes" / "pub.toml").write_text(RECIPE, "utf-8")
    result = run_here("build", "recipes/pub.toml", "--font", "pictures/own.ttf", *STL, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    shutil.rmtree(tmp_path / "pictures")
    return tmp_path / "output" / "pub"


@pytest.mark.long
def test_a_friend_gets_the_same_bytes_once_the_originals_are_gone(kit, tmp_path):
    files = contents(kit)
    recipe = tomllib.loads(files["recipe.toml"].decode())
    assert files[recipe["logo"]] == f_on("white", "navy")
    assert files[recipe["font"]] == FONT.read_bytes()
    assert b"# Uwe drew it." in files["recipe.toml"]
    assert [name for name, data in files.items() if str(tmp_path).encode() in data] == []

    posted = shutil.move(kit, tmp_path / "posted")
    assert (
        run(
            "build", posted / "recipe.toml", "-o", "friend", *STL, cwd=tmp_path, env={"LANG": "tr_TR"}
        ).returncode
        == 0
    )
    assert differences(files, contents(tmp_path / "friend" / "posted")) == []


@pytest.mark.long
def test_the_only_copy_of_a_logo_is_never_lost(kit, tmp_path):
    (path,) = (kit / "artwork").glob("*.svg")
    edited = f_on("none", "red")
    path.write_bytes(edited)
    assert run_here("build", kit, *STL).returncode == 0
    assert sorted(each.name for each in path.parent.iterdir()) == [path.name, "own.ttf"]

    other = file_of(
        tmp_path, svg('<circle cx="50" cy="50" r="40" fill="none" stroke="red" stroke-width="8"/>'), path.name
    )
    assert run_here("build", kit, "--logo", other, "--font", "none", *STL).returncode == 0
    assert {edited, other.read_bytes(), FONT.read_bytes()} == set(contents(path.parent).values())
    assert "font" not in tomllib.loads((kit / "recipe.toml").read_text("utf-8"))
