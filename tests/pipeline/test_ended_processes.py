"""A process that crashes, and one that is killed from outside, are each called what they are."""

import signal
import subprocess
import sys
from functools import partial
from pickle import dumps

import pytest

from logos import f_on, file_of
from stammtisch.base.errors import is_a_bug
from stammtisch.pipeline.store.helper import Helper, HelperEndedError
from support import not_on_windows, run_here

pytestmark = not_on_windows


@pytest.mark.parametrize(
    ("ending", "status", "said"),
    [
        ("os.abort()", 2, "made the SVG renderer crash"),
        ("os.kill(os.getpid(), 9)", 1, "was ended from outside"),
    ],
)
def test_the_svg_renderer(tmp_path, monkeypatch, ending, status, said):
    def start(_):
        command = [sys.executable, "-c", f"import os; {ending}"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tmp_path)

    monkeypatch.setattr("stammtisch.artwork.logo.renderer.start_python", start)
    result = run_here("build", "five-dice", "--logo", file_of(tmp_path, f_on("white", "teal")), cwd=tmp_path)
    assert (result.returncode, said in result.stderr) == (status, True), result.stderr
    assert "seconds" not in result.stderr
    assert "bug" not in result.stderr


@pytest.mark.parametrize(("number", "is_ours"), [(signal.SIGABRT, True), (signal.SIGTERM, False)])
def test_a_helper(number, is_ours):
    helper = Helper()
    assert helper.gets_ready()
    with pytest.raises(HelperEndedError) as ended:
        helper.run(dumps(partial(signal.raise_signal, number)), threads=1)
    helper.close()
    assert is_a_bug(ended.value.cause) == is_ours
    assert ("crashed" if is_ours else "ended from outside") in str(ended.value.cause)
