"""The manual's commands and examples run, and its generated parts are current."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from functools import partial

import pytest
from packaging.specifiers import SpecifierSet

from reference import generated_pages
from support import PROJECT, long, program, run, run_here

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
SLOW_PAGES = ("printing.md", "designs.md", "checks.md", "formats.md", "personalising.md", "sharing.md")


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [code for language, code in found if language in languages]


def files_of(page):
    """A block that starts with a comment naming a file is that file."""
    named = (
        re.match(r"# (\S+\.(?:py|toml))\n(.*)", code, re.DOTALL) for code in blocks(page, "python", "toml")
    )
    return dict(match.groups() for match in named if match)


@pytest.mark.parametrize(
    "page",
    [long(page) if page.name in SLOW_PAGES else page for page in PAGES if blocks(page, "sh")],
    ids=lambda page: page.name,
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
    # As in a shell, and unlike in shlex, the # of base=#1b5e20 starts no comment.
    lines = [shlex.split(line.split(" # ")[0]) for code in blocks(page, "sh") for line in code.splitlines()]
    # make is what runs these tests, and the studio has its own.
    commands = [line[1:] for line in lines if line[0] != "make" and line[1] != "studio"]
    assert commands
    for arguments in commands:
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
    (example,) = blocks(PROJECT / "docs" / "api.md", "python")
    exec(example, {})
    assert "pass 0.27" in capsys.readouterr().out


@pytest.mark.parametrize("minor", range(10, 17))
def test_make_and_pip_agree_on_the_versions_of_python(tmp_path, minor):
    python = tmp_path / "python"
    python.write_text(
        f"#!{sys.executable}\nimport sys\nsys.version_info = (3, {minor}, 0)\n"
        "exec(sys.argv[2]) if sys.argv[1] == '-c' else print('it goes on')"
    )
    python.chmod(0o755)
    make = [program("make"), "--file", PROJECT / "Makefile", ".venv/bin/pip", f"PYTHON={python}"]
    result = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True)
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    can_install = 11 <= minor <= 14
    assert (f"3.{minor}" in SpecifierSet(declared)) == can_install
    assert ("it goes on" in result.stdout) == can_install
    assert ("needs Python 3.11 to 3.14" in result.stderr) != can_install


def test_the_generated_pages_are_current():
    assert [page.name for page, text in generated_pages().items() if page.read_text("utf-8") != text] == [], (
        "run make docs"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_lead_to_a_heading(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in anchors_of(page.parent / (link[0] or page.name))] == []
