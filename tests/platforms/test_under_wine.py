"""The project as a Windows user gets it: with uv and Python for Windows, under Wine."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from debian_folder import PLATFORMS, in_debian, output_in_debian

from browser import chromium, free_port, wait_for_port
from manual_pages import blocks, files_of, shell_lines, stammtisch_commands
from support import PROJECT, Shipped, contents, differences, program

pytestmark = [pytest.mark.platforms, pytest.mark.xdist_group("wine")]
README = PROJECT / "README.md"
WINE = {
    "WINEPREFIX": PLATFORMS / "wine",
    "WINEPATH": ";".join(f"Z:{PLATFORMS / each}" for each in ("python", "python/Library/bin", "uv/bin")),
    # Wine's own C library lacks functions that numpy calls. The other two would ask to be installed.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    "WINEDEBUG": "-all",
    "XDG_RUNTIME_DIR": "/run",
    # No slicer and no browser is installed there, so their tests may skip.
    "CI": "",
    "UV_LINK_MODE": "copy",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy, in a folder with a space and an umlaut, after the README's first command."""
    folder = tmp_path_factory.mktemp("wine") / "Zum Löwen"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "output", "dist", "uv.lock")
    shutil.copytree(PROJECT, folder, ignore=ignored)
    output_in_debian("wineboot", "--init", env=WINE)
    try:
        on_windows(*shell_lines(README)[0], cwd=folder)
        yield folder
    finally:
        in_debian("wineserver", "--kill", env=WINE).wait(60)


def on_windows(*command, cwd, timeout=900):
    return output_in_debian("wine", *command, cwd=cwd, env=WINE, timeout=timeout)


def stammtisch(*arguments, cwd):
    return on_windows("uv", "run", "--quiet", "stammtisch", *arguments, cwd=cwd)


def test_the_first_command_builds_the_standard_set_that_linux_builds(project, shipped):
    assert (project / ".venv" / "Scripts" / "stammtisch.exe").exists()
    for name in ("schocken", "shut-the-box-9", "shut-the-box-10", "shut-the-box-12"):
        there, here = Shipped(project / "output" / name), shipped(name)
        assert {Path(each).suffix for each in there.json["files"]} == {
            ".stl",
            ".step",
            ".3mf",
            ".png",
            ".pdf",
            ".toml",
        }
        assert [each["status"] for each in there.json["checks"]] == ["pass"] * len(here.json["checks"])
        for part in here.json["parts"]:
            assert there.mesh(part["name"]).volume == pytest.approx(here.mesh(part["name"]).volume, rel=1e-3)


def test_check_takes_a_wildcard(project):
    report = json.loads(stammtisch("check", r"output\shut-the-box-1?", "--json", cwd=project))
    assert (report["passed"], list(report["folders"])) == (True, ["shut-the-box-10", "shut-the-box-12"])


def test_a_rebuild_changes_the_lid_alone_and_a_star_stays_a_star(project):
    flags = ("--format", "stl", "-o", "star")
    stammtisch("build", "schocken", "--mark", "*", "--label", "Zum Löwen", *flags, cwd=project)
    kit = project / "star" / "schocken"
    before = contents(kit)
    said = stammtisch("build", r"star\schocken\recipe.toml", "--clearance", "0,6", *flags, cwd=project)
    assert "only the lid needs printing again" in said
    assert differences(before, contents(kit)) == ["kit.json", "recipe.toml", "stl/lid.stl"]
    assert [Shipped(kit).json["settings"][key] for key in ("mark", "label")] == ["*", "Zum Löwen"]


def test_share(project):
    stammtisch("share", r"output\schocken", "--licence", "CC-BY-4.0", cwd=project)
    with zipfile.ZipFile(project / "output" / "schocken.zip") as archive:
        assert archive.testzip() is None
        assert {"listing.html", "recipe.zip", "stl/disc_x13.stl", "LICENSE.txt"} <= set(archive.namelist())


def test_the_commands_of_the_first_kit_and_the_gift(project):
    gift = PROJECT / "docs" / "gift.md"
    for name, text in files_of(gift).items():
        (project / name).write_text(text, "utf-8")
    for page in (PROJECT / "docs" / "first-kit.md", gift):
        for arguments in stammtisch_commands(page):
            assert "Traceback" not in stammtisch(*arguments, cwd=project)
    assert Shipped(project / "gift" / "schocken").json["settings"]["label"] == "Zum Löwen\nseit 1987"


def test_the_example_of_the_api(project):
    (example,) = blocks(PROJECT / "docs" / "reference" / "api.md", "python")
    (project / "example.py").write_text(example, "utf-8")
    assert "pass 0.27" in on_windows("uv", "run", "example.py", cwd=project)


def test_a_download_from_the_studio_is_what_build_writes(project, tmp_path):
    stammtisch("build", "five-dice", "--label", "Uwe", "-o", "as-built", cwd=project)
    port = free_port()
    command = ("wine", "uv", "run", "stammtisch", "studio", "--port", port, "--no-browser")
    with (tmp_path / "studio.log").open("wb") as log:
        studio = in_debian(*command, cwd=project, env=WINE, stdout=log, stderr=subprocess.STDOUT)
    try:
        wait_for_port(port, seconds=120)
        with chromium(program("chromium")) as browser:
            page = browser.new_page()
            page.set_default_timeout(300_000)
            page.goto(f"http://127.0.0.1:{port}/?game=five-dice&label=Uwe")
            page.get_by_test_id("gap").wait_for()
            with page.expect_download() as download:
                page.get_by_role("button", name="Download", exact=True).click()
            shutil.unpack_archive(download.value.path(), tmp_path, "zip")
    finally:
        in_debian("wineserver", "--kill", env=WINE).wait(60)
        studio.wait(60)
    downloaded, built = contents(tmp_path / "five-dice"), contents(project / "as-built" / "five-dice")
    assert differences(downloaded, built) == ["guide.pdf", "kit.json"], "its guide names no command"


@pytest.mark.parametrize(
    "selection",
    [(), ("-m", "long", "tests/kit", "tests/settings")],
    ids=["as it stands", "the long tests of files and settings"],
)
def test_the_readmes_test_command(project, selection):
    (command,) = (line for line in shell_lines(README) if "pytest" in line)
    said = on_windows(*command, "-q", "--tb=short", *selection, cwd=project, timeout=2400)
    print(said.splitlines()[-1])
    assert " passed" in said
