"""Split a line of text into the runs that HarfBuzz shapes: each has one script and one direction."""

import re
from itertools import groupby
from typing import NamedTuple

from bidi import get_display
from fontTools import unicodedata

# Characters of these scripts, such as spaces and accents, belong to the letters before them.
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
_LEVEL = re.compile(r"^\s*Level\(\s*(\d+)", re.MULTILINE)


class Run(NamedTuple):
    """The characters from `start` to just before `end`. At an odd embedding `level`, they run leftwards."""

    start: int
    end: int
    level: int


def visual_runs(text: str) -> list[Run]:
    """Return a line's runs from left to right, as the Unicode Bidirectional Algorithm orders them."""
    runs: list[Run] = []
    for (level, _), chars in groupby(zip(_levels(text), _scripts(text), strict=True)):
        start = runs[-1].end if runs else 0
        runs.append(Run(start, start + len(list(chars)), level))
    for level in range(max(run.level for run in runs), 0, -1):
        groups = groupby(runs, lambda run: run.level >= level)  # noqa: B023 (It is used up in this pass.)
        runs = [run for is_reversed, group in groups for run in list(group)[:: -1 if is_reversed else 1]]
    return runs


def _levels(text: str) -> list[int]:
    """Return each character's embedding level. python-bidi tells them only in its report, for each byte."""
    by_byte = _LEVEL.findall(str(get_display(text, debug=True)))
    return [int(by_byte[len(text[:index].encode())]) for index in range(len(text))]


def _scripts(text: str) -> list[str]:
    own = list(map(unicodedata.script, text))
    current = next((script for script in own if script not in _SHARED_SCRIPTS), "")
    return [current := current if script in _SHARED_SCRIPTS else script for script in own]
