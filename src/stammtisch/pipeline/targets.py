"""Look up build targets: the names of games, of standard kits, and of recipe files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import Problem
from stammtisch.base.files import FONT_SUFFIXES, PICTURE_SUFFIXES
from stammtisch.base.messages import Message
from stammtisch.games import Game, all_games
from stammtisch.kit.files import RECIPE_FILE, enclosing_kit

_OTHER_FILES = (".stl", ".3mf", ".step", ".stp", ".obj", ".gcode", ".pdf", ".json", *FONT_SUFFIXES)


def standard_set() -> dict[str, tuple[Game, Mapping[str, object]]]:
    """Return each standard kit's game and settings, by the kit's name."""
    return {
        game.name + game.settings.model_validate(values).name_suffix: (game, values)
        for game in all_games().values()
        for values in game.settings.standard_kits
    }


def standard_targets(flags: Mapping[str, object]) -> list[str]:
    """Return the standard kits' names. Kits that differ only in what a flag sets merge into one."""
    targets = (
        game.name if any(names.find(key, flags) for key in implied) else name
        for name, (game, implied) in standard_set().items()
    )
    return list(dict.fromkeys(targets))


def find_game(target: str) -> tuple[Game, Mapping[str, object]] | None:
    """Return the game for a game's or a standard kit's name, with the settings that the name implies."""
    if name := names.find(target, all_games()):
        return all_games()[name], {}
    kits = standard_set()
    return kits.get(names.find(target, kits) or "")


def unknown_targets(targets: Iterable[str | Path]) -> Iterator[Problem]:
    """Yield a problem for each target that names no game and no file, and does not end in .toml."""
    for word in map(str, targets):
        if not (find_game(word) or os.path.lexists(word) or word.lower().endswith(".toml")):
            advice = names.suggestion(word, all_games())
            yield Problem(Message("recipe.stray_word", word=names.quote(word), suggestion=advice))


def file_type_problems(path: Path) -> Iterator[Problem]:
    """Yield a problem if the file's suffix shows that it is no recipe, but a part or a ZIP, say."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        yield Problem(Message("recipe.is_a_zip", path=path))
    elif suffix in (*PICTURE_SUFFIXES, *_OTHER_FILES):
        if kit := enclosing_kit(path):
            advice = Message("recipe.name_the_kits", recipe=kit / RECIPE_FILE)
        else:
            advice = Message("recipe.give_as_logo" if suffix in PICTURE_SUFFIXES else "recipe.name_a_recipe")
        yield Problem(Message("recipe.other_file", path=path, advice=advice))
