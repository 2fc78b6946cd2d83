"""From a game's name or a recipe, and the flags, to a kit that may be built."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.files import read_limited
from stammtisch.base.messages import Message
from stammtisch.games import Game, all_games
from stammtisch.kit.files import RECIPE_FILE, digest, is_kit_folder
from stammtisch.kit.plan import Plan
from stammtisch.pipeline.artwork_notices import artwork_notices
from stammtisch.pipeline.refusals.candidates import Candidate
from stammtisch.pipeline.refusals.label import label_problems
from stammtisch.pipeline.refusals.logo import file_problems, logo_problems
from stammtisch.pipeline.refusals.printer import bed_problems, mark_problems
from stammtisch.pipeline.targets import find_game, other_kinds_of_file, unknown_targets
from stammtisch.settings.common import GameSettings
from stammtisch.settings.files import with_paths
from stammtisch.settings.precedence import resolve_settings
from stammtisch.settings.recipes import Recipe, parse_recipe, without_its_printer, write_recipe
from stammtisch.settings.tomlfile import MAX_TOML_BYTES

DEFAULT_OUTPUT = Path("output")

_FILE_SETTINGS = GameSettings.of_kind("file")
# A rebuild sets a recipe aside under such a name.
_KEPT_RECIPE = re.compile(r"recipe\.((?:earlier|edited)(?:-\d+)?)\.toml")


@dataclass(frozen=True)
class RecipeFile:
    """A recipe as it was read. `place` stays true when the working directory changes, as `path` does not.

    If its letters `may_be_misread`, the recipe that a build writes is no substitute for it.
    """

    path: Path
    place: Path
    digest: str
    format: int
    may_be_misread: bool


@dataclass(frozen=True)
class Request:
    """A kit that may be built. It is `in_place` if it came from the recipe in a kit's own folder.

    `flagged` names the settings that flags or keywords gave.
    """

    name: str
    game: Game
    settings: GameSettings
    plan: Plan = field(compare=False)
    recipe_text: str
    notices: tuple[Message, ...]
    flagged: frozenset[str]
    recipe: RecipeFile | None = None
    in_place: bool = False

    def folder(self, parent: Path | None) -> Path:
        if parent is None and self.recipe and self.in_place:
            path, place = self.recipe.path, self.recipe.place
            return (path if path.absolute() == place else place).parent
        return (parent or DEFAULT_OUTPUT) / self.name


def request_for(
    target: str | Path, flags: Mapping[str, object], lenient: bool = False, as_stored: bool = False
) -> Request:
    """The request for a game's name, a recipe file or a kit's folder.

    With `lenient`, flags and choices that only other games have are passed over, as in a mixed batch.
    With `as_stored`, a recipe takes the values that it has stored of its printer, and no profile is read.
    """
    flags = with_paths(flags, _FILE_SETTINGS, Path())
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
    refuse(unknown_targets([target]))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
        path /= RECIPE_FILE
    refuse(other_kinds_of_file(path))
    data = read_limited(path, MAX_TOML_BYTES)
    recipe = parse_recipe(data, str(path))
    if as_stored:
        recipe = without_its_printer(recipe)
    # A file that a flag replaces need no longer be there.
    replaced = [name for name in _FILE_SETTINGS if names.find(name, flags)]
    choices = {key: value for key, value in recipe.choices.items() if not names.find(key, replaced)}
    recipe = replace(recipe, choices=with_paths(choices, _FILE_SETTINGS, path.parent))
    request = resolve(recipe, flags, lenient)
    as_read = RecipeFile(path, path.absolute(), digest(data), recipe.format, bool(recipe.notices))
    request = replace(request, recipe=as_read)
    if path.name == RECIPE_FILE and is_kit_folder(path.parent):
        return replace(request, name=path.parent.resolve().name, in_place=True)
    if path.name == RECIPE_FILE:
        return replace(request, name=recipe.kit_name or request.name)
    if (kept := _KEPT_RECIPE.fullmatch(path.name)) and is_kit_folder(path.parent):
        return replace(request, name=f"{path.parent.resolve().name}-{kept[1]}")
    if not path.stem.strip(". "):
        raise InputError(Message("recipe.no_name", path=path))
    return replace(request, name=path.stem)


def resolve(recipe: Recipe, flags: Mapping[str, object], lenient: bool = False) -> Request:
    """The request for a recipe with these flags. Every mistake is refused at once."""
    game = game_of(recipe)
    if lenient:
        flags = {key: value for key, value in flags.items() if not is_for_other_games(game, key, value)}
    resolution = resolve_settings(game.settings, recipe, flags)
    settings = resolution.settings
    candidate = Candidate(game, settings)
    clashes = clashes_in(candidate, resolution.problems)
    _refuse([*resolution.problems, *(clash.found_in(recipe.source) for clash in clashes)], recipe)
    kept_files = {name: file.path_in_kit for name, file in settings.files().items()}
    text = write_recipe(
        replace(recipe, game=game.name), {**resolution.flagged, **kept_files}, resolution.resolved
    )
    notices = [*resolution.notices, *settings.notices(), *artwork_notices(settings, candidate.plan)]
    if settings.print_dice and not candidate.plan.dice:
        notices.append(Message("notice.no_dice_to_print"))
    name = game.name + settings.name_suffix
    return Request(name, game, settings, candidate.plan, text, tuple(notices), frozenset(resolution.flagged))


def _refuse(problems: Sequence[Problem], recipe: Recipe) -> None:
    """A text or a path may be refused only because its letters were misread, so that doubt is told too."""
    blamed = (recipe.choices.get(names.spelling(each.key, recipe.choices), "") for each in problems)
    doubts = () if all(str(value).isascii() for value in blamed) else recipe.notices
    refuse([*problems, *map(Problem, doubts)])


def is_for_other_games(game: Game, key: str, value: object) -> bool:
    """Is this a flag that the game lacks, or a choice that only another game has?"""
    name = names.find(key, game.settings.declarations())
    if name is None:
        return True

    def has_the_choice(each: Game) -> bool:
        declared = each.settings.declarations().get(name)
        return declared is not None and names.find(str(value), declared.choices) is not None

    return not has_the_choice(game) and any(map(has_the_choice, all_games().values()))


def game_of(recipe: Recipe) -> Game:
    games = all_games()
    if name := names.find(recipe.game, games):
        return games[name]
    kind = "recipe.unknown_game" if recipe.game else "recipe.no_game"
    message = Message(kind, game=names.quote(recipe.game), suggestion=names.suggestion(recipe.game, games))
    problem = Problem(message, "game", recipe.source)
    # The other keys are judged by the game that they suit best, so that all mistakes show at once.
    others = min((game.settings.read(recipe.choices, recipe.source)[1] for game in games.values()), key=len)
    is_told = any(names.find(each.key, ["game"]) for each in recipe.problems)
    raise InputError(*recipe.problems, *([] if is_told else [problem]), *others)


def clashes_in(candidate: Candidate, refused: Sequence[Problem]) -> list[Problem]:
    """A default that only stands in for a refused value is not blamed."""
    bad_files = list(file_problems(candidate.settings))
    if bad_files:
        candidate = candidate.with_defaults(problem.key for problem in bad_files)
    conflicts = candidate.conflicts
    in_conflict = {name for conflict in conflicts for name in conflict.depends_on}
    planned = candidate.with_defaults(in_conflict) if conflicts else candidate
    of_the_artwork = [*label_problems(planned), *logo_problems(planned)]
    of_the_parts = conflicts or list(bed_problems(candidate)) or mark_problems(candidate)
    clashes = [*of_the_parts, *_independent_of(in_conflict, of_the_artwork)]
    return [*bad_files, *_independent_of({problem.key for problem in (*refused, *bad_files)}, clashes)]


def _independent_of(settings: set[str], problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if settings.isdisjoint(problem.depends_on)]
