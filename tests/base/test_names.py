"""What a message quotes is safe to paste."""

import subprocess
from pathlib import Path

import pytest

from stammtisch.base.names import as_argument
from support import not_on_windows


@not_on_windows
@pytest.mark.parametrize("name", ["kit/recipe.toml", "Uwe's 60th", 'a "gift"', "$HOME `pwd`", "a\\b; c*"])
def test_a_shell_reads_a_path_back_as_it_was(name):
    shell = subprocess.run(
        ["sh", "-c", f"printf %s {as_argument(Path(name))}"], capture_output=True, text=True
    )
    assert shell.stdout == name
