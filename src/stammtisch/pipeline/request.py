"""From what was asked for to validated settings. This is the one place that knows the order of precedence."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.reading import read_limited
from stammtisch.base.sizes import show_size
from stammtisch.games import Game, all_games
from stammtisch.kit.folder.files import RECIPE_FILE, digest, is_kit_folder
from stammtisch.pipeline.refusals.bed import bed_problems
from stammtisch.pipeline.refusals.label import label_problems
from stammtisch.printing.printers import DEFAULT_PRINTER, Rectangle
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import find_printer, printer_names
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
    notices: tuple[str, ...]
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
                raise InputError(
                    f"{key} = {flagged[key]} cannot be set for {target}, which has {key} = {value}. "
                    f"Build {game.name} with it instead."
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
        raise InputError(f"{path} gives the kit's folder no name. Rename the recipe.")
    return replace(request, name=path.stem)


def stray_words(targets: Iterable[str | Path]) -> Iterator[Problem]:
    """Targets that name no game and no file, nor even look like a recipe."""
    for word in map(str, targets):
        if not (find_game(word) or os.path.lexists(word) or word.lower().endswith(".toml")):
            advice = names.suggestion(word, all_games())
            yield Problem(f"{names.quote(word)} is neither a game nor a recipe file. {advice}")


def resolve(recipe: Recipe, flags: Mapping[str, object], lenient: bool = False) -> Request:
    """Layer flag over key over profile over [resolved] over default, and refuse every mistake at once."""
    game = _game_of(recipe)
    declared = game.settings.declarations()
    if lenient:
        flags = {key: value for key, value in flags.items() if names.find(key, declared)}
    flagged, flag_problems = game.settings.read(flags)
    keyed, key_problems = game.settings.read(recipe.choices, recipe.source)
    stored, stored_problems = _read_resolved(game, recipe)
    problems = [*recipe.problems, *flag_problems, *key_problems, *stored_problems]
    chosen = {key: value for key, value in (keyed | flagged).items() if value is not None}

    notices: list[str] = []
    try:
        printer, profile, notices = _printer_layer(chosen, stored)
    except InputError as error:
        source = "" if "printer" in flagged else recipe.source
        problems += [replace(problem, source=problem.source or source) for problem in error.problems]
        printer, profile = DEFAULT_PRINTER, {}
    if "printer" in flagged:
        flagged["printer"] = printer
        notices += [
            f"the recipe's own {key} wins over that of {printer}. Remove the key to use the printer's."
            for key in profile
            if key in keyed and key not in flagged and keyed[key] != profile[key]
        ]
    profile = {key: value for key, value in profile.items() if key in game.settings.model_fields}
    if names.fold(stored.get("printer", "")) == names.fold(printer):
        notices += [
            f"{key} = {names.quote(stored[key])} under [resolved] gives way to the {names.quote(value)} "
            f"of {printer}. To set it yourself, put it above [resolved]."
            for key, value in profile.items()
            if key in declared and key not in chosen and stored.get(key, value) != value
        ]
    settings = game.settings.model_validate(stored | profile | chosen | {"printer": printer})

    refuse([*problems, *(replace(clash, source=recipe.source) for clash in _clashes(settings, problems))])
    resolved = {"printer": printer} | {
        key: value for key, value in settings if key not in chosen and value is not None
    }
    text = write_recipe(replace(recipe, game=game.name), flagged, resolved)
    return Request(game.name + settings.name_suffix, game, settings, text, (*notices, *settings.notices()))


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
    cause = f"game = {names.quote(recipe.game)} is not a game." if recipe.game else "game is missing."
    problem = Problem(f"{cause} {names.suggestion(recipe.game, games)}", "game", recipe.source)
    # The other keys are judged by the game that they suit best, so that all mistakes show at once.
    others = min((game.settings.read(recipe.choices, recipe.source)[1] for game in games.values()), key=len)
    raise InputError(*recipe.problems, problem, *others)


def _read_resolved(game: Game, recipe: Recipe) -> tuple[dict[str, Any], list[Problem]]:
    source = f"{recipe.source} [resolved]"
    entries = dict(recipe.resolved)
    excluded = entries.pop("excluded", None)
    values, problems = game.settings.read(entries, source)
    if excluded is not None:
        try:
            areas = TypeAdapter(tuple[Rectangle, ...], config={"allow_inf_nan": False})
            values["excluded"] = areas.validate_python(excluded)
        except ValidationError:
            message = f"excluded = {names.quote(excluded)} is not a list of [x0, y0, x1, y1]. Remove it."
            problems.append(Problem(message, "excluded", source))
    return values, problems


def _printer_layer(
    chosen: Mapping[str, Any], stored: Mapping[str, Any]
) -> tuple[str, dict[str, Any], list[str]]:
    """The printer's proper name, the settings that its profile gives, and any notice."""
    name = chosen.get("printer", stored.get("printer", DEFAULT_PRINTER))
    found = find_printer(name)
    if found and ("printer" in chosen or found[0] != DEFAULT_PRINTER or "bed" not in stored):
        return found[0], found[1].values(), []
    if found:
        return found[0], {}, []
    bed = chosen.get("bed", stored.get("bed"))
    if stored and bed and names.fold(name) == names.fold(stored.get("printer", name)):
        notice = (
            f"the printer {names.quote(name)} is not installed here, so the recipe's stored values are "
            f"used, with a bed of {show_size(bed)} mm. Name your own with --printer."
        )
        return name, {}, [notice]
    advice = names.suggestion(name, printer_names())
    message = f"printer = {names.quote(name)} is not known. {advice} Or leave it out, and give bed."
    raise InputError(Problem(message, "printer"))
