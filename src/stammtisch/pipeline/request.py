"""Turn a game's name or a recipe, and the flags, into a validated request for a kit."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.files import read_limited
from stammtisch.base.messages import Message
from stammtisch.games import Game, all_games
from stammtisch.kit.files import RECIPE_FILE, SET_ASIDE_RECIPE, digest, is_kit_folder
from stammtisch.kit.plan import Plan
from stammtisch.pipeline.artwork_notices import artwork_notices
from stammtisch.pipeline.refusals.candidates import Candidate
from stammtisch.pipeline.refusals.label import label_problems
from stammtisch.pipeline.refusals.logo import file_problems, logo_problems
from stammtisch.pipeline.refusals.printer import bed_problems, mark_problems
from stammtisch.pipeline.targets import file_type_problems, find_game, unknown_targets
from stammtisch.settings.common import GameSettings
from stammtisch.settings.files import with_paths
from stammtisch.settings.precedence import resolve_settings
from stammtisch.settings.recipes import Recipe, parse_recipe, without_its_printer, write_recipe
from stammtisch.settings.tomlfile import MAX_TOML_BYTES

DEFAULT_OUTPUT = Path("output")

_FILE_SETTINGS = GameSettings.of_kind("file")


@dataclass(frozen=True)
class RecipeFile:
    """The file that a recipe was read from. `place` is its absolute path, which survives a `chdir`.

    `may_be_misread` means that its encoding was guessed, so the recipe that a build writes cannot replace it.
    """

    path: Path
    place: Path
    digest: str
    format: int
    may_be_misread: bool


@dataclass(frozen=True)
class Request:
    """A validated order for a kit: its game, settings and plan.

    `in_place` means that it came from the recipe in a kit's own folder. `flagged` names the settings that
    were given as flags or keywords.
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
        """Return the kit's folder: in `parent` if given, else where it was built, else in output/."""
        if parent is None and self.recipe and self.in_place:
            path, place = self.recipe.path, self.recipe.place
            return (path if path.absolute() == place else place).parent
        return (parent or DEFAULT_OUTPUT) / self.name


def request_for(
    target: str | Path, flags: Mapping[str, object], lenient: bool = False, as_stored: bool = False
) -> Request:
    """Return the request for a game's name, a recipe file or a kit's folder.

    `lenient` ignores flags and choices that only other games have, as a mixed batch needs. `as_stored` uses
    the printer values that the recipe has stored, and reads no profile.
    """
    flags = with_paths(flags, _FILE_SETTINGS, Path())
    if isinstance(target, str) and (found := find_game(target)):
        game, implied = found
        flagged, _ = game.settings.read(flags)
        for key, value in implied.items():
            if flagged.get(key, value) != value:
                given, fixed = f"{key} = {flagged[key]}", f"{key} = {value}"
                message = Message("recipe.fixed_by_kit", given=given, kit=target, fixed=fixed, game=game.name)
                raise InputError(message)
        unflagged = {key: value for key, value in implied.items() if not names.find(key, flags)}
        return resolve(Recipe(game.name), {**unflagged, **flags}, lenient)
    path = Path(target)
    refuse(unknown_targets([target]))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
        path /= RECIPE_FILE
    refuse(file_type_problems(path))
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
    if (backup := SET_ASIDE_RECIPE.fullmatch(path.name)) and is_kit_folder(path.parent):
        return replace(request, name=f"{path.parent.resolve().name}-{backup[1]}")
    if not path.stem.strip(". "):
        raise InputError(Message("recipe.no_name", path=path))
    return replace(request, name=path.stem)


def resolve(recipe: Recipe, flags: Mapping[str, object], lenient: bool = False) -> Request:
    """Return the request for a recipe with these flags, or raise InputError with all mistakes."""
    game = game_of(recipe)
    if lenient:
        flags = {key: value for key, value in flags.items() if not is_for_other_games(game, key, value)}
    resolution = resolve_settings(game.settings, recipe, flags)
    settings = resolution.settings
    candidate = Candidate(game, settings)
    clashes = [clash.found_in(recipe.source) for clash in _find_clashes(candidate, resolution.problems)]
    _refuse_with_encoding_hint([*resolution.problems, *clashes], recipe)
    file_paths = {name: file.path_in_kit for name, file in settings.files().items()}
    keys = {**resolution.flagged, **file_paths}
    text = write_recipe(replace(recipe, game=game.name), keys, resolution.resolved)
    notices = [*resolution.notices, *settings.notices(), *artwork_notices(settings, candidate.plan)]
    if settings.print_dice and not candidate.plan.dice:
        notices.append(Message("notice.no_dice_to_print"))
    name = game.name + settings.name_suffix
    return Request(name, game, settings, candidate.plan, text, tuple(notices), frozenset(resolution.flagged))


def _refuse_with_encoding_hint(problems: Sequence[Problem], recipe: Recipe) -> None:
    """Raise any problems, and add the encoding warning if a refused value may have been misread."""
    blamed = (recipe.choices.get(names.spelling(each.key, recipe.choices), "") for each in problems)
    hints = () if all(str(value).isascii() for value in blamed) else recipe.notices
    refuse([*problems, *map(Problem, hints)])


def is_for_other_games(game: Game, key: str, value: object) -> bool:
    """Say whether the game lacks this flag, or only other games have this choice."""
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
    by_game = (game.settings.read(recipe.choices, recipe.source)[1] for game in games.values())
    others = min(by_game, key=lambda problems: sum(len(each.message) for each in problems))
    is_reported = any(names.find(each.key, ["game"]) for each in recipe.problems)
    raise InputError(*recipe.problems, *([] if is_reported else [problem]), *others)


def _find_clashes(candidate: Candidate, refused: Sequence[Problem]) -> list[Problem]:
    """Return the problems of the settings as a whole, except those that depend on a refused value."""
    bad_files = list(file_problems(candidate.settings))
    if bad_files:
        candidate = candidate.with_defaults(problem.key for problem in bad_files)
    conflicts = candidate.conflicts
    in_conflict = {name for conflict in conflicts for name in conflict.depends_on}
    planned = candidate.with_defaults(in_conflict) if conflicts else candidate
    artwork_problems = [*label_problems(planned), *logo_problems(planned)]
    part_problems = conflicts or list(bed_problems(candidate)) or mark_problems(candidate)
    clashes = [*part_problems, *_independent_of(in_conflict, artwork_problems)]
    return [*bad_files, *_independent_of({problem.key for problem in (*refused, *bad_files)}, clashes)]


def _independent_of(settings: set[str], problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if settings.isdisjoint(problem.depends_on)]
