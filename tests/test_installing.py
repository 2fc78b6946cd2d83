"""The lock can be installed on every system that the README names. These tests ask the package index."""

import re
import shutil
import subprocess
import tomllib

import pytest
from uv import find_uv_bin

from manual_pages import shell_lines
from support import PROJECT

LOCK = PROJECT / "requirements.txt"
# With the newest Python for which each has CadQuery.
SYSTEMS = {
    "x86_64-manylinux_2_36": 14,
    "aarch64-manylinux_2_36": 14,
    "x86_64-pc-windows-msvc": 14,
    "aarch64-apple-darwin": 14,
    "x86_64-apple-darwin": 13,
}


def uv(*arguments, cwd):
    result = subprocess.run([find_uv_bin(), *arguments], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def pins(text):
    return set(re.findall(r"^[\w.-]+==\S+", text, re.MULTILINE))


@pytest.mark.long
@pytest.mark.parametrize(
    ("system", "minor"),
    [(system, minor) for system, newest in SYSTEMS.items() for minor in range(11, newest + 1)],
)
def test_the_lock_holds_all_that_is_needed_and_each_has_a_wheel(tmp_path, system, minor):
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))
    needs = [*declared["project"]["dependencies"], *declared["dependency-groups"]["dev"]]
    (tmp_path / "needs.txt").write_text("\n".join(needs))
    target = ("--python-platform", system, "--python-version", f"3.{minor}", "--no-python-downloads")
    resolved = uv(
        "pip", "compile", "needs.txt", "--constraints", LOCK, "--only-binary", ":all:", *target, cwd=tmp_path
    )
    assert len(pins(resolved)) > 100
    assert pins(resolved) - pins(LOCK.read_text()) == set(), "run make lock"


@pytest.mark.long
def test_uv_run_takes_the_locked_versions_and_not_the_newest(tmp_path):
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, tmp_path)
    shutil.copytree(PROJECT / "src", tmp_path / "src")
    older = re.sub(r"tomlkit==.*", "tomlkit==0.13.2", LOCK.read_text())
    (tmp_path / LOCK.name).write_text(older)
    assert pins(uv("export", "--group", "dev", "--no-hashes", cwd=tmp_path)) >= pins(older)


def test_make_test_is_the_readmes_command():
    (command,) = (line for line in shell_lines(PROJECT / "README.md") if "pytest" in line)
    make = shutil.which("make") or pytest.skip("make is not installed")
    recipe = subprocess.run(
        [make, "--dry-run", "test", "UV=uv", "OWN_UV="], cwd=PROJECT, capture_output=True, text=True
    )
    assert " ".join(command) in recipe.stdout.splitlines()
