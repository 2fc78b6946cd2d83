"""All commands as one, and how a run of it ends."""

import io
import sys

import click

from stammtisch.base.messages import Message
from stammtisch.base.names import printable
from stammtisch.base.version import __version__
from stammtisch.cli import commands
from stammtisch.cli.build import BuildDispatcher
from stammtisch.cli.share import share
from stammtisch.cli.terminal import INTERRUPTED, report_error
from stammtisch.pipeline.targets import find_game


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


for command in (
    BuildDispatcher(),
    commands.check,
    share,
    commands.list_all,
    commands.printer,
    commands.studio,
):
    stammtisch.add_command(command)


def run() -> int:
    """The exit status."""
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
