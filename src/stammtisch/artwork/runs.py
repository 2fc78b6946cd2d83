"""Split a line of text into the runs that HarfBuzz shapes: each has one script and one direction."""

from itertools import groupby
from typing import NamedTuple

from bidi import algorithm
from fontTools import unicodedata

# Characters of these scripts, such as spaces and accents, belong to the letters before them.
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")


class Run(NamedTuple):
    """The characters from `start` to just before `end`."""

    start: int
    end: int
    is_right_to_left: bool


def visual_runs(text: str) -> list[Run]:
    """Return a line's runs from left to right, as the Unicode Bidirectional Algorithm orders them."""
    levels, scripts = _visual_levels(text), _scripts(text)
    runs = []
    for (level, _), group in groupby(levels, lambda index: (levels[index], scripts[index])):
        indices = list(group)
        runs.append(Run(min(indices), max(indices) + 1, level % 2 == 1))
    return runs


def _visual_levels(text: str) -> dict[int, int]:
    """Return the embedding level of each character, by its index and in the order of display."""
    storage = algorithm.get_empty_storage()
    storage["base_level"] = algorithm.get_base_level(text)
    storage["base_dir"] = "LR"[storage["base_level"]]
    algorithm.get_embedding_levels(text, storage)
    for index, char in enumerate(storage["chars"]):
        char["index"] = index
        if char["type"] == "BN":  # The algorithm would remove a joiner, which shaping needs.
            char["type"] = char["orig"] = "NSM"
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return {char["index"]: char["level"] for char in storage["chars"]}


def _scripts(text: str) -> list[str]:
    own = list(map(unicodedata.script, text))
    current = next((script for script in own if script not in _SHARED_SCRIPTS), "")
    return [current := current if script in _SHARED_SCRIPTS else script for script in own]
