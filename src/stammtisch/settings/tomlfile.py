"""Parse a small TOML file, and explain each line that cannot be read."""

import re
import tomllib
from typing import TYPE_CHECKING

from stammtisch.base.errors import InputError, Problem
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.base.names import printable, quote, without_invisible_characters

if TYPE_CHECKING:
    import tomlkit
else:
    tomlkit = LazyModule("tomlkit")

MAX_TOML_BYTES = 64 * 1024
_MOST_MISTAKES = 30
_MOST_LINES_IN_AN_ENTRY = 30
_ENTRY = re.compile(r"\s*([\w.-]+)\s*=\s*(.*)")
_DECIMAL_COMMA = re.compile(r"([+-]?\d*),(\d+)(?:\s*mm)?\s*(?:#.*)?")
_WITH_A_BACKSLASH = re.compile(r"""\"*([^"'#\[{\\]*\\[^"'#]*+)"*(?:\s++#.*)?""")


def parse_toml(text: str, source: str) -> tuple["tomlkit.TOMLDocument", list[Problem]]:
    """Return the document without its faulty entries, and a problem for each of those.

    A parser stops at the first mistake, so each faulty entry is blanked and the rest parsed again.
    """
    lines: list[str] = text.split("\n")
    problems: list[Problem] = []
    while len(problems) < _MOST_MISTAKES:
        text = "\n".join(lines)
        try:
            return tomlkit.parse(text), problems
        except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
            cause = str(error)
        if without_invisible_characters(text) != text:
            lines = without_invisible_characters(text).split("\n")
            continue
        if not (found := _first_mistake(text)):
            raise InputError(*problems, Problem(Message("toml.invalid", cause=cause), source=source))
        last, is_repeated = found
        # A list or a text that is left open fails on a later line than the one that it starts on.
        earlier = range(last, max(last - _MOST_LINES_IN_AN_ENTRY, 0), -1)
        number = next((each for each in earlier if not _first_mistake("\n".join(lines[: each - 1]))), last)
        line, lines[number - 1] = " ".join(each.strip(" \t") for each in lines[number - 1 : last]), ""
        entry = _ENTRY.fullmatch(line.rstrip())
        mistake = Message("toml.in_line", number=number, mistake=_explain_faulty_line(line, is_repeated))
        problems.append(Problem(mistake, entry[1] if entry else "", source))
        if number < last or not entry or entry[2].endswith(("[", '"""')):
            raise InputError(*problems)  # The lines that follow may belong to it.
    raise InputError(*problems, Problem(Message("toml.too_many_mistakes"), source=source))


def _first_mistake(text: str) -> tuple[int, bool] | None:
    """Return the first faulty line's number and whether it repeats a key, which tomlkit may not tell."""
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        is_repeated = str(error).startswith(("Cannot overwrite", "Cannot declare"))
        if line := re.search(r"\(at line (\d+),", str(error)):
            return int(line[1]), is_repeated
        if str(error).endswith("(at end of document)"):
            return text.rstrip().count("\n") + 1, is_repeated
    return None


def _explain_faulty_line(line: str, is_repeated: bool) -> Message:
    shown, entry = quote(line.strip(" \t")), _ENTRY.fullmatch(line.rstrip())
    if unseen := [char for char in line.partition('"')[0] if char not in " \t" and not char.isprintable()]:
        return Message("toml.invisible", line=shown, code=ord(unseen[0]))
    if is_repeated:
        return Message("toml.repeated", name=printable(entry[1] if entry else line.strip()))
    if entry and (comma := _DECIMAL_COMMA.fullmatch(entry[2])):
        return Message("toml.decimal_comma", line=shown, fixed=f"{entry[1]} = {comma[1] or 0}.{comma[2]}")
    if entry and (path := _WITH_A_BACKSLASH.fullmatch(entry[2])):
        return Message("toml.backslash", line=shown, fixed=f"{entry[1]} = '{printable(path[1])}'")
    return Message("toml.unreadable", line=shown)
