"""What a word on the command line can name: a game, a standard kit or a recipe."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.games import Game, all_games


def standard_set() -> dict[str, tuple[Game, Mapping[str, object]]]:
    """Each standard kit's game and settings, by the kit's name."""
    return {
        game.name + game.settings.model_validate(values).name_suffix: (game, values)
        for game in all_games().values()
        for values in game.settings.standard_kits
    }


def standard_targets(flags: Mapping[str, object]) -> list[str]:
    """The standard set. Kits that differ only in what a flag sets become one kit of their game."""
    targets = (
        game.name if any(names.find(key, flags) for key in implied) else name
        for name, (game, implied) in standard_set().items()
    )
    return list(dict.fromkeys(targets))


def find_game(target: str) -> tuple[Game, Mapping[str, object]] | None:
    """The game that a game's or a standard kit's name stands for, with the settings that it implies."""
    if name := names.find(target, all_games()):
        return all_games()[name], {}
    kits = standard_set()
    return kits.get(names.find(target, kits) or "")


def stray_words(targets: Iterable[str | Path]) -> Iterator[Problem]:
    """Targets that name no game and no file, nor even look like a recipe."""
    for word in map(str, targets):
        if not (find_game(word) or os.path.lexists(word) or word.lower().endswith(".toml")):
            advice = names.suggestion(word, all_games())
            yield Problem(Message("recipe.stray_word", word=names.quote(word), suggestion=advice))
