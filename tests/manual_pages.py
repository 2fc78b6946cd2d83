"""Read the examples out of a page of the manual."""

import re
import shlex
import textwrap


def blocks(page, *languages):
    found = re.findall(r"^ *```(\w+)\n(.*?)^ *```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(code) for language, code in found if language in languages]


def shell_lines(page):
    # As in a shell, and unlike in shlex, the # of base=#1b5e20 starts no comment.
    return [shlex.split(line.split(" # ")[0]) for code in blocks(page, "sh") for line in code.splitlines()]


def stammtisch_commands(page):
    """The arguments of each, but for the studio, which does not end."""
    commands = (line[line.index("stammtisch") + 1 :] for line in shell_lines(page) if "stammtisch" in line)
    return [arguments for arguments in commands if arguments[0] != "studio"]


def files_of(page):
    """A block that starts with a comment naming a file is that file."""
    named = (
        re.match(r"# (\S+\.(?:py|toml))\n(.*)", code, re.DOTALL) for code in blocks(page, "python", "toml")
    )
    return dict(match.groups() for match in named if match)
