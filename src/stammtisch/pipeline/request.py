"""From a game's name or a recipe, and the flags, to a kit that may be built."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.messages import Message
from stammtisch.base.reading import read_limited
from stammtisch.games import Game, all_games
from stammtisch.kit.folder.files import RECIPE_FILE, digest, is_kit_folder
from stammtisch.pipeline.refusals.bed import bed_problems
from stammtisch.pipeline.refusals.label import label_problems
from stammtisch.settings.common import GameSettings
from stammtisch.settings.precedence import resolve_settings
from stammtisch.settings.recipes import Recipe, parse_recipe, write_recipe
from stammtisch.settings.tomlfile import MAX_TOML_BYTES

DEFAULT_OUTPUT = Path("output")


@dataclass(frozen=True)
class RecipeFile:
    """A recipe as it was read. `place` stays true when the working directory changes, as `path` does not."""

    path: Path
    place: Path
    digest: str


@dataclass(frozen=True)
class Request:
    """A kit that may be built. It is `in_place` if it came from the recipe in a kit's own folder."""

    name: str
    game: Game
    settings: GameSettings
    recipe_text: str
    notices: tuple[Message, ...]
    recipe: RecipeFile | None = None
    in_place: bool = False

    def folder(self, parent: Path | None) -> Path:
        if parent is None and self.recipe and self.in_place:
            path, place = self.recipe.path, self.recipe.place
            return (path if path.absolute() == place else place).parent
        return (parent or DEFAULT_OUTPUT) / self.name

    def replaceable(self, folder: Path) -> dict[str, str]:
        """The folder's recipe as it was read, if this request came from it and so holds all of it."""
        if self.recipe and self.recipe.place.resolve() == (folder / RECIPE_FILE).resolve():
            return {RECIPE_FILE: self.recipe.digest}
        return {}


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


def request_for(target: str | Path, flags: Mapping[str, object], lenient: bool = False) -> Request:
    """The request for a game's name, a recipe file or a kit's folder.

    With `lenient`, flags that only other games have are passed over, as in a batch of mixed games.
    """
    if isinstance(target, str) and (found := find_game(target)):
        game, implied = found
        flagged, _ = game.settings.read(flags)
        for key, value in implied.items():
            if flagged.get(key, value) != value:
                given, fixed = f"{key} = {flagged[key]}", f"{key} = {value}"
                raise InputError(
                    Message("recipe.fixed_by_kit", given=given, kit=target, fixed=fixed, game=game.name)
                )
        unflagged = {key: value for key, value in implied.items() if not names.find(key, flags)}
        return resolve(Recipe(game.name), {**unflagged, **flags}, lenient)
    path = Path(target)
    refuse(stray_words([target]))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
        path /= RECIPE_FILE
    data = read_limited(path, MAX_TOML_BYTES)
    request = resolve(parse_recipe(data, str(path)), flags, lenient)
    request = replace(request, recipe=RecipeFile(path, path.absolute(), digest(data)))
    if path.name == RECIPE_FILE and is_kit_folder(path.parent):
        return replace(request, name=path.parent.resolve().name, in_place=True)
    if not path.stem.strip(". "):
        raise InputError(Message("recipe.no_name", path=path))
    return replace(request, name=path.stem)


def stray_words(targets: Iterable[str | Path]) -> Iterator[Problem]:
    """Targets that name no game and no file, nor even look like a recipe."""
    for word in map(str, targets):
        if not (find_game(word) or os.path.lexists(word) or word.lower().endswith(".toml")):
            advice = names.suggestion(word, all_games())
            yield Problem(Message("recipe.stray_word", word=names.quote(word), suggestion=advice))


def resolve(recipe: Recipe, flags: Mapping[str, object], lenient: bool = False) -> Request:
    """The request for a recipe with these flags. Every mistake is refused at once."""
    game = _game_of(recipe)
    if lenient:
        flags = {key: value for key, value in flags.items() if names.find(key, game.settings.declarations())}
    resolution = resolve_settings(game.settings, recipe, flags)
    settings = resolution.settings
    clashes = _clashes(settings, resolution.problems)
    refuse([*resolution.problems, *(replace(clash, source=recipe.source) for clash in clashes)])
    text = write_recipe(replace(recipe, game=game.name), resolution.flagged, resolution.resolved)
    notices = (*resolution.notices, *settings.notices())
    return Request(game.name + settings.name_suffix, game, settings, text, notices)


def _clashes(settings: GameSettings, problems: Iterable[Problem]) -> list[Problem]:
    """What does not go together. A default that only stands in for a refused value is not blamed."""
    refused = {"bed" if problem.key == "printer" else problem.key for problem in problems}
    refused &= set(settings.declarations())
    clashes = list(settings.conflicts()) or list(bed_problems(settings))
    trusted = [clash for clash in clashes if refused.isdisjoint(re.findall(r"\w+", clash.message))]
    return [*trusted, *label_problems(settings)]


def _game_of(recipe: Recipe) -> Game:
    games = all_games()
    if name := names.find(recipe.game, games):
        return games[name]
    kind = "recipe.unknown_game" if recipe.game else "recipe.no_game"
    message = Message(kind, game=names.quote(recipe.game), suggestion=names.suggestion(recipe.game, games))
    problem = Problem(message, "game", recipe.source)
    # The other keys are judged by the game that they suit best, so that all mistakes show at once.
    others = min((game.settings.read(recipe.choices, recipe.source)[1] for game in games.values()), key=len)
    raise InputError(*recipe.problems, problem, *others)
