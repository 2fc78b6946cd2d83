"""What a word on the command line can name: a game, a standard kit or a recipe."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.games import Game, all_games
from stammtisch.kit.files import RECIPE_FILE, kit_that_holds

_PICTURES = (".svg", ".png", ".jpg", ".jpeg")
_OTHER_FILES = (".stl", ".3mf", ".step", ".stp", ".obj", ".gcode", ".pdf", ".json", ".ttf", ".otf")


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


def unknown_targets(targets: Iterable[str | Path]) -> Iterator[Problem]:
    """Targets that name no game and no file, nor even look like a recipe."""
    for word in map(str, targets):
        if not (find_game(word) or os.path.lexists(word) or word.lower().endswith(".toml")):
            advice = names.suggestion(word, all_games())
            yield Problem(Message("recipe.stray_word", word=names.quote(word), suggestion=advice))


def other_kinds_of_file(path: Path) -> Iterator[Problem]:
    """Object to a file whose name shows that it is no recipe, such as a part or a ZIP."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        yield Problem(Message("recipe.is_a_zip", path=path))
    elif suffix in (*_PICTURES, *_OTHER_FILES):
        if kit := kit_that_holds(path):
            advice = Message("recipe.name_the_kits", recipe=kit / RECIPE_FILE)
        else:
            advice = Message("recipe.give_as_logo" if suffix in _PICTURES else "recipe.name_a_recipe")
        yield Problem(Message("recipe.other_file", path=path, advice=advice))
