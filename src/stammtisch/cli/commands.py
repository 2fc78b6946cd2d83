"""`check`, `list`, `printer` and `studio`."""

import contextlib
import os
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.base.names import printable
from stammtisch.cli.outcome import Outcome, told_apart
from stammtisch.cli.parsing import Command, forgiving, given, matching, option_for
from stammtisch.cli.terminal import say, show, table, tell
from stammtisch.games import all_games
from stammtisch.printing.models import DETAILS, known_models
from stammtisch.printing.process import Process
from stammtisch.settings.profiles import (
    Profile,
    doubts_of_the_bed,
    find_profile,
    read_profile,
    save_profile,
    saved_profiles,
)

_DEFAULT_PORT = 8765
_PROFILE_OPTIONS: list[click.Parameter] = [option_for(each) for each in Profile.declarations().values()]


@click.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="DIR...")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--verbose", is_flag=True, help="Show every check.")
def check(words: tuple[str, ...], as_json: bool, verbose: bool) -> int:
    """Measure a kit's STL files again, edited or not."""
    from stammtisch.checks.folder import check_folder
    from stammtisch.cli.summary import show_windows
    from stammtisch.folder.reading import read_manifest

    outcome, folders = Outcome(as_json, verbose), [Path(each) for each in matching(words)]
    # Path.resolve would raise on a loop of links, which is refused in its folder's turn.
    kits = told_apart({folder: Path(os.path.realpath(folder)).name for folder in folders})
    for folder in folders:
        try:
            findings = check_folder(folder)
            as_measured = None if as_json else read_manifest(folder).changed(checks=findings)
        except Exception as error:
            outcome.add_error(error, Message("command.not_checked", folder=folder))
        else:
            if as_measured:
                say(str(folder), "bold")
                show_windows(as_measured)
            outcome.add_folder(kits[folder], folder)
            outcome.add_findings(kits[folder], findings)
    return outcome.finish()


@click.command("list", cls=Command)
def list_all() -> None:
    """Show the games and the printers."""
    games = table(Message("command.game_columns"))
    for game in all_games().values():
        games.add_row(game.name, game.summary)
    show(games)
    printers = table(Message("command.printer_columns"))
    for maker, models in groupby(known_models().values(), key=lambda model: model.maker):
        for index, model in enumerate(models):
            printers.add_row("" if index else maker, model.name, model.id, str(model.printer.said_sides))
    show(printers)
    if saved_profiles():
        _show_profiles()


def _show_profiles() -> None:
    profiles = table(Message("command.profile_columns"))
    for name, file in saved_profiles().items():
        try:
            profile = read_profile(file)
        except InputError as error:
            tell("warning", str(error))
            continue
        values = {key: value for key, value in profile.values().items() if key not in ("bed", *DETAILS)}
        process = Process(**{key: values.pop(key) for key in Process.model_fields if key in values})
        notes = [str(process.said)] if process != Process() else []
        notes += [f"{key} {value:g}" for key, value in values.items()]
        profiles.add_row(printable(name), str(profile.machine(name).said_sides), "; ".join(notes))
    show(profiles)


@click.group()
def printer() -> None:
    """Keep your printer's calibration for every later kit."""


@printer.command(cls=Command, params=_PROFILE_OPTIONS, context_settings=forgiving(_PROFILE_OPTIONS))
@click.argument("name")
def save(name: str, **values: Any) -> None:
    """Store a printer as NAME, or change the given values of one that is stored."""
    typed = given(values)
    earlier = None
    with contextlib.suppress(InputError):  # This save may mend it.
        earlier = find_profile(name)
    saved = save_profile(name, typed)
    profile = read_profile(saved)
    if "bed" in typed:
        for doubt in doubts_of_the_bed(profile.bed):
            tell("warning", doubt)
    elif earlier and earlier[1].bed and not profile.bed:
        tell("warning", Message("printer.bed_dropped", bed=earlier[1].bed, printer=profile.like))
    say(Message("command.saved", path=saved, name=saved.stem, bed=profile.machine(saved.stem).said_bed))


@click.command(cls=Command)
@click.option("--port", type=click.IntRange(1, 65535), default=_DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def studio(port: int, no_browser: bool) -> None:
    """Design a kit in the browser."""
    from stammtisch.studio.server import serve

    serve(port, open_browser=not no_browser)
