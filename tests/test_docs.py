"""The manual's commands and examples run, and its generated parts are current."""

import json
import re
import shutil
from functools import partial

import pytest

from manual_pages import blocks, files_of, stammtisch_commands
from reference import generated_pages
from support import PROJECT, run, run_here

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/**/*.md"))]
# These are for a reader who has built the first kit.
NEED_A_KIT = ("tight-lid.md", "publishing.md")


@pytest.mark.long
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if stammtisch_commands(page)],
    ids=lambda page: page.relative_to(PROJECT).as_posix(),
)
def test_the_commands_run(page, tmp_path):
    shutil.copytree(PROJECT / "models", tmp_path / "models")
    for name, code in files_of(page).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code, "utf-8")
    is_new_game = (tmp_path / "coaster.py").exists()
    run_command = run_here
    if is_new_game:
        package = shutil.copytree(PROJECT / "src" / "stammtisch", tmp_path / "src" / "stammtisch")
        shutil.copy(tmp_path / "coaster.py", package / "games")
        run_command = partial(run, env={"PYTHONPATH": str(package.parent)})
    commands = stammtisch_commands(page)
    if page.name in NEED_A_KIT:
        commands.insert(0, ["build", "schocken"])
    for arguments in commands:
        # The README's commands run as they stand. For the others, the parts will do.
        if arguments[0] == "build" and page != PAGES[0] and not is_new_game:
            arguments.append("--format=stl")
        result = run_command(*arguments, cwd=tmp_path)
        assert result.returncode == 0, (arguments, result.stderr)
    if is_new_game:
        assert sum(code.count("\n") for code in files_of(page).values()) < 35
        kit = json.loads((tmp_path / "output" / "coaster" / "kit.json").read_text("utf-8"))
        assert {name.rpartition(".")[2] for name in kit["files"]} == {
            "stl",
            "step",
            "3mf",
            "png",
            "pdf",
            "toml",
        }
        assert {each["status"] for each in kit["checks"]} == {"pass"}


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (example,) = blocks(PROJECT / "docs" / "reference" / "api.md", "python")
    exec(example, {})
    assert "pass 0.27" in capsys.readouterr().out


def test_the_generated_pages_are_current():
    assert [page.name for page, text in generated_pages().items() if page.read_text("utf-8") != text] == [], (
        "run make docs"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_links_to_sections_lead_to_a_heading(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in anchors_of(page.parent / (link[0] or page.name))] == []
