"""`stammtisch build`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.messages import Message
from stammtisch.cad.kernel import start_afresh
from stammtisch.cli import parsing
from stammtisch.cli.flags import forgiving, given, option_for
from stammtisch.cli.outcome import Outcome
from stammtisch.cli.terminal import progress, tell
from stammtisch.games import Game, all_games
from stammtisch.kit.folder.files import FORMATS, read_formats
from stammtisch.pipeline.request import (
    Request,
    find_game,
    request_for,
    standard_set,
    standard_targets,
    stray_words,
)
from stammtisch.settings.common import GameSettings, own_first

_SHORT_HELP = "Build the standard set, a game, or recipe files."


class BuildDispatcher(click.Command):
    """Stands in for the real command, whose help depends on the game that is named."""

    def __init__(self) -> None:
        super().__init__("build", short_help=_SHORT_HELP)

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        found = find_game(args[0]) if args else None
        return _command(found[0] if found else None).make_context(info_name, args, parent, **extra)


def _command(game: Game | None) -> click.Command:
    shown = (game.settings if game else GameSettings).declarations()
    # A recipe may be of any game, so every game's flags are accepted.
    others = {
        name: each for other in all_games().values() for name, each in other.settings.declarations().items()
    }
    params = [
        click.Argument(["targets"], nargs=-1, metavar="" if game else "[GAME | RECIPE.toml ...]"),
        *map(option_for, own_first(shown)),
        *(option_for(each, hidden=True) for name, each in others.items() if name not in shown),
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
    ]
    general = (
        f"{_SHORT_HELP}\n\nThe games are {', '.join(all_games())}. "
        "`stammtisch build GAME --help` shows a game's own flags, which also override a recipe's keys."
    )
    return parsing.Command("build", forgiving(params), _run, params, help=game.summary if game else general)


def _run(
    targets: Sequence[str],
    output: Path | None,
    formats: Sequence[str],
    force: bool,
    as_json: bool,
    **values: Any,
) -> int:
    outcome = Outcome(as_json)
    try:
        wanted = read_formats(formats or FORMATS)
        flags = given(values)
        named = list(dict.fromkeys(targets)) or standard_targets(flags)
        requests = _distinct(_requests(named, flags, outcome), output, outcome)
    except InputError as error:
        outcome.add_error(error)
        return outcome.finish()
    for request in requests:
        try:
            _build(request, output, wanted, force, outcome)
        except Exception as error:
            # One kit's trouble must not cost the others.
            outcome.add_error(error, Message("command.not_made", kit=request.name))
    return outcome.finish()


def _requests(targets: Sequence[str], flags: Mapping[str, object], outcome: Outcome) -> list[Request]:
    if stray := list(stray_words(targets)):
        if game := names.find("".join(targets), [*all_games(), *standard_set()]):
            raise InputError(Message("command.one_word", game=game))
        # It may be the rest of a flag's value, and then every kit of this command would be wrong.
        raise InputError(*stray, Message("command.nothing_built"))
    requests = []
    for target in targets:
        try:
            requests.append(request_for(target, flags, lenient=len(targets) > 1))
        except InputError as error:
            outcome.add_error(error)
    if len(requests) == len(targets):
        refuse(
            Problem(Message("command.unused_flag", name=name), name)
            for name in flags
            if not any(name in request.settings.declarations() for request in requests)
        )
    return requests


def _distinct(requests: Sequence[Request], output: Path | None, outcome: Outcome) -> list[Request]:
    """Refuse requests that share a folder. Case is ignored, as some file systems do."""
    by_folder = defaultdict(list)
    for request in requests:
        by_folder[str(request.folder(output).resolve()).casefold()].append(request)
    for rivals in by_folder.values():
        if len(rivals) > 1:
            sources = [rival.recipe.path if rival.recipe else rival.name for rival in rivals]
            folder = rivals[0].folder(output)
            outcome.add_error(InputError(Message("command.same_folder", sources=sources, folder=folder)))
    return [rivals[0] for rivals in by_folder.values() if len(rivals) == 1]


def _build(request: Request, output: Path | None, formats: set[str], force: bool, outcome: Outcome) -> None:
    from stammtisch.cli import summary
    from stammtisch.pipeline.making import make

    for notice in request.notices:
        tell("warning", f"{request.name}: {notice}")
    with progress(request.name) as step:
        step("loading")
        start_afresh()
        built = make(request, step)
    if not outcome.as_json:
        summary.show_kit(built)
    outcome.add_findings(request.name, built.manifest.checks)
    with progress(request.name) as step:
        written = built.write(output, formats, force, step)
    outcome.add_folder(request.name, written.folder)
    for notice in written.notices():
        tell("note", notice)
    if not outcome.as_json:
        summary.show_written(built, written)
