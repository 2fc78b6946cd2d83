"""The `build` subcommand, whose options depend on the game."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from stammtisch.base.errors import InputError
from stammtisch.base.lazy_import import LazyModule
from stammtisch.cli import parsing
from stammtisch.cli.outcome import Outcome
from stammtisch.formats.table import FORMATS, read_formats
from stammtisch.games import Game, all_games
from stammtisch.pipeline.targets import find_game, standard_targets
from stammtisch.settings.common import GameSettings, own_settings_first
from stammtisch.settings.declarations import Declaration

if TYPE_CHECKING:
    from stammtisch.cli import batch
else:
    batch = LazyModule("stammtisch.cli.batch")

_SHORT_HELP = "Build the standard set, a game, or recipe files."


class BuildDispatcher(click.Command):
    """A stand-in for the `build` command, whose help depends on the game that is named."""

    def __init__(self) -> None:
        super().__init__("build", short_help=_SHORT_HELP)

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        found = find_game(args[0]) if args else None
        return _command_for(found[0] if found else None).make_context(info_name, args, parent, **extra)


def _every_setting() -> dict[str, Declaration]:
    """Return the settings of all games. All are accepted as flags, since a recipe may be of any game."""
    games = all_games().values()
    return {name: each for game in games for name, each in game.settings.declarations().items()}


def _command_for(game: Game | None) -> click.Command:
    shown = {
        each.name: each
        for each in own_settings_first((game.settings if game else GameSettings).declarations())
    }
    hidden = [each for name, each in _every_setting().items() if name not in shown]
    params = [
        click.Argument(["targets"], nargs=-1, metavar="" if game else "[GAME | RECIPE.toml ...]"),
        *map(parsing.option_for, shown.values()),
        *(parsing.option_for(each, hidden=True) for each in hidden),
        click.Option(
            ["-o", "--output"],
            type=parsing.path,
            metavar="DIR",
            help="Parent folder of the kits. [default: output]",
        ),
        click.Option(
            ["--format", "formats"],
            multiple=True,
            metavar="|".join(FORMATS),
            help="What to write; may repeat. STL is always written. [default: all]",
        ),
        click.Option(["--force"], is_flag=True, help="Write the kit even if a check fails."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print the findings as JSON."),
        click.Option(["--verbose"], is_flag=True, help="Show every part and every check."),
    ]
    general = (
        f"{_SHORT_HELP}\n\nThe games are {', '.join(all_games())}. "
        "`stammtisch build GAME --help` shows a game's own flags, which also override a recipe's keys."
    )
    help_text = game.summary if game else general
    return parsing.Command("build", parsing.forgiving_context(params), _run_build, params, help=help_text)


def _run_build(
    targets: Sequence[str],
    output: Path | None,
    formats: Sequence[str],
    force: bool,
    as_json: bool,
    verbose: bool,
    **values: Any,
) -> int:
    outcome = Outcome(as_json, verbose)
    try:
        wanted = read_formats(formats or FORMATS)
        repeatable = [name for name, each in _every_setting().items() if each.may_repeat]
        flags = parsing.typed_flags(values, repeatable)
        named = list(dict.fromkeys(parsing.expand_wildcards(targets)))
        batch.build_all(named or standard_targets(flags), flags, output, wanted, force, outcome)
    except InputError as error:
        outcome.add_error(error)
    return outcome.finish()
