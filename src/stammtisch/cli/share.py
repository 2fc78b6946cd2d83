"""`stammtisch share`."""

from pathlib import Path

import click

from stammtisch.base.messages import Message
from stammtisch.cli.outcome import Outcome
from stammtisch.cli.parsing import Command, path, with_home
from stammtisch.cli.terminal import progress, say, tell

_MEGABYTE = 1_000_000


@click.command(cls=Command, short_help="Pack a kit into one ZIP for a model site.")
@click.argument("target", type=with_home, metavar="DIR|RECIPE.toml")
@click.option(
    "-o",
    "--output",
    type=path,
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
    from stammtisch.pipeline import sharing  # It loads numpy, which `--help` should not wait for.

    outcome = Outcome(as_json=False, verbose=False)
    try:
        with progress(target, verbose=False) as step:
            shared = sharing.share(target, output, licence, with_font, step)
    except Exception as error:
        outcome.add_error(error, Message("command.not_shared", kit=target))
        return outcome.finish()
    name = shared.path.stem
    say(name, "bold")
    if shared.lids:
        say(Message("share.lids", numbers=shared.lids))
    outcome.add_findings(name, shared.findings)
    for notice in shared.notices:
        tell("note", notice)
    megabytes = shared.path.stat().st_size / _MEGABYTE
    say(
        Message(
            "share.replaced" if shared.replaced_one else "share.written",
            path=shared.path,
            megabytes=megabytes,
        )
    )
    say(Message("share.photo"))
    say(Message("share.next"), "bold")
    return outcome.finish()
