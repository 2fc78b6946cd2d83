"""The subcommands `check`, `share`, `thread`, `list`, `printer` and `studio`, and the group that has them."""

import io
import os
import sys
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from stammtisch.base.errors import InputError
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.base.names import printable, quote
from stammtisch.base.version import __version__
from stammtisch.cli import parsing
from stammtisch.cli.build import BuildDispatcher
from stammtisch.cli.outcome import Outcome, distinct_kit_names
from stammtisch.cli.parsing import Command, forgiving_context, option_for
from stammtisch.cli.terminal import INTERRUPTED, progress, report_error, say, show, table, tell
from stammtisch.games import all_games
from stammtisch.pipeline.targets import find_game
from stammtisch.printing.models import DETAILS, known_models
from stammtisch.printing.process import Process
from stammtisch.settings.profiles import (
    Profile,
    bed_warnings,
    delete_profile,
    read_profile,
    readable_profile,
    rename_profile,
    save_profile,
    saved_profiles,
)

if TYPE_CHECKING:
    from stammtisch.checks import folder as checking
    from stammtisch.cli import summary
    from stammtisch.cli import thread as thread_command
    from stammtisch.folder import reading
    from stammtisch.pipeline.sharing import share as sharing
    from stammtisch.studio import server
else:
    checking = LazyModule("stammtisch.checks.folder")
    summary = LazyModule("stammtisch.cli.summary")
    thread_command = LazyModule("stammtisch.cli.thread")
    reading = LazyModule("stammtisch.folder.reading")
    sharing = LazyModule("stammtisch.pipeline.sharing.share")
    server = LazyModule("stammtisch.studio.server")

_DEFAULT_PORT = 8765
_MEGABYTE = 1_000_000
_PROFILE_OPTIONS: list[click.Parameter] = [option_for(each) for each in Profile.declarations().values()]


class _Group(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if command is None and (find_game(cmd_name) or cmd_name.lower().endswith(".toml")):
            ctx.fail(str(Message("command.comes_first", target=printable(cmd_name))))
        return command


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="stammtisch")
def stammtisch() -> None:
    """Make 3D-printable kits for pub dice games, and measure their fit before you print."""


stammtisch.add_command(BuildDispatcher())


@stammtisch.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="DIR...")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--verbose", is_flag=True, help="Show every check.")
def check(words: tuple[str, ...], as_json: bool, verbose: bool) -> int:
    """Measure a kit's STL files again, edited or not."""
    outcome, folders = Outcome(as_json, verbose), [Path(each) for each in parsing.expand_wildcards(words)]
    # Path.resolve would raise on a symlink loop, which should fail only its own folder, below.
    kits = distinct_kit_names({folder: Path(os.path.realpath(folder)).name for folder in folders})
    for folder in folders:
        try:
            findings = checking.check_folder(folder)
            as_measured = None if as_json else reading.read_manifest(folder).changed(checks=findings)
        except Exception as error:
            outcome.add_error(error, Message("command.not_checked", folder=folder))
        else:
            if as_measured:
                say(str(folder), "bold")
                summary.show_windows(as_measured)
            outcome.add_folder(kits[folder], folder)
            outcome.add_findings(kits[folder], findings)
    return outcome.finish()


@stammtisch.command("list", cls=Command)
def list_all() -> None:
    """Show the games and the printers."""
    games = table(Message("command.game_columns"))
    for game in all_games().values():
        games.add_row(game.name, game.summary)
    show(games)
    printers = table(Message("command.printer_columns"))
    for maker, models in groupby(known_models().values(), key=lambda model: model.maker):
        for index, model in enumerate(models):
            printers.add_row("" if index else maker, model.name, model.id, str(model.printer.bed_sides))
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
        notes = [str(process.description)] if process != Process() else []
        notes += [f"{key} {value:g}" for key, value in values.items()]
        profiles.add_row(printable(name), str(profile.machine(name).bed_sides), "; ".join(notes))
    show(profiles)


@stammtisch.group()
def printer() -> None:
    """Keep your printer's calibration for every later kit."""


@printer.command(cls=Command, params=_PROFILE_OPTIONS, context_settings=forgiving_context(_PROFILE_OPTIONS))
@click.argument("name")
def save(name: str, **values: Any) -> None:
    """Store a printer as NAME, or change the given values of one that is stored."""
    typed = parsing.typed_flags(values)
    earlier = readable_profile(name)
    saved = save_profile(name, typed)
    profile = read_profile(saved)
    if "bed" in typed:
        for warning in bed_warnings(profile.bed):
            tell("warning", warning)
    elif earlier and earlier.bed and not profile.bed:
        tell("warning", Message("printer.bed_dropped", bed=earlier.bed, printer=profile.like))
    bed = profile.machine(saved.stem).bed_description
    say(Message("command.saved", path=saved, name=saved.stem, bed=bed))


@printer.command(cls=Command)
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give the stored printer NAME another name."""
    renamed = rename_profile(name, new_name)
    say(Message("command.renamed", path=renamed, name=renamed.stem))


@printer.command(cls=Command)
@click.argument("name")
def delete(name: str) -> None:
    """Delete the stored printer NAME, with its calibration."""
    say(Message("command.deleted", path=delete_profile(name)))


@stammtisch.command(cls=Command)
@click.option("--port", type=click.IntRange(1, 65535), default=_DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def studio(port: int, no_browser: bool) -> None:
    """Design a kit in the browser."""
    server.serve(port, open_browser=not no_browser)


@stammtisch.command(cls=Command, short_help="Pack a kit into one ZIP for a model site.")
@click.argument("target", type=parsing.expand_home, metavar="DIR|RECIPE.toml")
@click.option(
    "-o",
    "--output",
    type=parsing.path,
    metavar="DIR",
    help="Folder for the ZIP. [default: beside the kit's folder, or output]",
)
@click.option(
    "--licence", "--license", "licence", metavar="ID", help="Such as CC-BY-4.0 or CC0. [default: none]"
)
@click.option("--with-font", is_flag=True, help="Include your font file. Check that its licence allows it.")
def share(target: str, output: Path | None, licence: str | None, with_font: bool) -> int:
    """Pack a kit's folder or a recipe into one ZIP for Printables, MakerWorld or Thingiverse.

    It holds the models, spare lids, pictures, a listing text, and a guide that needs no Stammtisch.
    """
    outcome = Outcome(as_json=False, verbose=False)
    try:
        with progress(target, verbose=False) as step:
            shared = sharing.share_kit(target, output, licence, with_font, step)
    except Exception as error:
        outcome.add_error(error, Message("command.not_shared", kit=target))
        return outcome.finish()
    path, name = shared.path, shared.path.stem
    say(name, "bold")
    if shared.lids:
        say(Message("share.lids", numbers=shared.lids))
    outcome.add_findings(name, shared.findings)
    for notice in shared.notices:
        tell("note", notice)
    megabytes = path.stat().st_size / _MEGABYTE
    say(Message("share.replaced" if shared.replaced_one else "share.written", path=path, megabytes=megabytes))
    say(Message("share.photo"))
    say(Message("share.next"), "bold")
    return outcome.finish()


@stammtisch.command(cls=Command, short_help="Measure and fix the thread of any STL or 3MF file.")
@click.argument("words", nargs=-1, required=True, metavar="FILE [FILE]")
@click.option("--widen", type=parsing.millimetres, metavar="MM", help="Add this much radial clearance.")
@click.option("--fit", is_flag=True, help="Add the clearance with which the pair suits most printers.")
@click.option("--thread", "number", type=int, metavar="N", help="The thread to change. [default: the nut]")
@click.option("-o", "--output", type=parsing.path, metavar="FILE", help="[default: NAME-widened.stl]")
@click.option("--force", is_flag=True, help="Replace an output file that this command did not write.")
@click.option("--layer-height", type=parsing.layer_height, metavar="MM", help="[default: 0.2]")
@click.option("--json", "as_json", is_flag=True, help="Print the threads and the findings as JSON.")
@click.option("--verbose", is_flag=True, help="Show every check.")
def thread(words: tuple[str, ...], as_json: bool, verbose: bool, **flags: Any) -> int:
    """Measure the threads in an STL or 3MF file. Given a post and a nut, also judge their fit.

    --widen and --fit write a copy in which only the thread has moved.
    """
    outcome, paths = Outcome(as_json, verbose, {"threads": []}), parsing.expand_wildcards(words)
    changes = flags["fit"] or flags["widen"] is not None
    if len(paths) > 2:
        raise click.UsageError(str(Message("threads.two_files", names=list(map(quote, paths)))))
    if flags["fit"] and flags["widen"] is not None:
        raise click.UsageError(str(Message("threads.fit_or_widen")))
    if not changes and (flags["output"] or flags["force"] or flags["number"] is not None):
        raise click.UsageError(str(Message("threads.nothing_to_write")))
    widening = thread_command.Widening(flags["widen"], flags["number"], flags["output"], flags["force"])
    layer_height = flags["layer_height"] or Process().layer_height
    try:
        thread_command.run(list(map(Path, paths)), layer_height, widening if changes else None, outcome)
    except Exception as error:
        outcome.add_error(error)
    return outcome.finish()


def run() -> int:
    """Run the command line, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stammtisch")
    try:
        # On Windows, click would turn the * of `--mark "*"` into file names.
        status = stammtisch.main(prog_name="stammtisch", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        click.echo(Message("command.interrupted"), err=True)
        status = INTERRUPTED
    except Exception as error:
        status = report_error(error)
    return int(status or 0)
