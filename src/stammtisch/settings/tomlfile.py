"""Small TOML files as people and their editors save them."""

import re

import tomlkit
from tomlkit.exceptions import TOMLKitError

from stammtisch.base.errors import InputError, Problem
from stammtisch.base.names import as_seen, printable, quote
from stammtisch.settings.values import LONGEST_TEXT

MAX_TOML_BYTES = 64 * 1024
_MOST_MISTAKES = 30
_QUOTES = "\"'“”„‘’"
_BLANKS = " \t"
# A comment, unless it lies before a closing quote.
_COMMENT = re.compile(f"#[^{_QUOTES}]*$")
_ENTRY = re.compile(r"\s*\w[^=]*=")
_DECIMAL_COMMA = re.compile(r"[+-]?(\d*),(\d+)\s*(mm)?")
_NUMBERS = re.compile(r"[\[(]?\s*\d[\d.]*(\s*[,;]\s*\d[\d.]*){2}\s*[\])]?")


def parse_toml(text: str, source: str) -> tuple[tomlkit.TOMLDocument, list[Problem]]:
    """The document. A parser stops at the first mistake, so a faulty file is read again line by line."""
    try:
        return tomlkit.parse(text), []
    except (TOMLKitError, ValueError, RecursionError) as error:
        first_error = str(error)
    if as_seen(text) != text:
        return parse_toml(as_seen(text), source)
    document = tomlkit.document()
    table: dict[str, object] = document
    problems = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            entries = tomlkit.parse(line).unwrap()
        except (TOMLKitError, ValueError, RecursionError):
            problems.append(Problem(f"line {number}: {_diagnose(line.strip(_BLANKS))}", source=source))
            entries = dict([_as_meant(line)]) if _ENTRY.match(line) else {}
        for key, value in entries.items():
            if line.lstrip().startswith("[") and value == {} and key not in document:
                document[key] = table = tomlkit.table()
            elif key in table:
                advice = "Keep one of them" if table is document else "Put your own keys above [resolved]"
                message = f"line {number}: {key} = {quote(value)}: {key} is given twice. {advice}."
                problems.append(Problem(message, key, source))
            else:
                table[key] = value
        if len(problems) >= _MOST_MISTAKES:
            raise InputError(*problems, Problem("too many mistakes. Is it the right file?", source=source))
    return document, problems or [Problem(f"this is not valid TOML: {first_error}", source=source)]


def _as_meant(line: str) -> tuple[str, str]:
    """The key and value of a faulty line. With them, the rest of the file is judged as if it were mended."""
    key, _, value = line.partition("=")
    value = _COMMENT.sub("", value).strip()
    if value.startswith(tuple(_QUOTES)):
        value = value.strip(_QUOTES)
    return re.sub(r"\W+", "_", key.strip()), value


def _diagnose(line: str) -> str:
    if unseen := next(
        (char for char in line.partition('"')[0] if char not in _BLANKS and not char.isprintable()), None
    ):
        return f"{quote(line)} has the invisible character U+{ord(unseen):04X}. Type the line again."
    if not _ENTRY.match(line):
        return f"{quote(line)} is not a setting. Write key = value, or start a comment with #."
    key, value = _as_meant(line)
    if comma := _DECIMAL_COMMA.fullmatch(value):
        whole, fraction = comma[1] or "0", comma[2]
        return f"{quote(line)} has a decimal comma. Write {key} = {whole}.{fraction}."
    return f"{quote(line)} cannot be read. Write {key} = {printable(_as_toml(value))}."


def _as_toml(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    if _NUMBERS.fullmatch(value):
        return f"[{', '.join(re.findall(r'[0-9.]+', value))}]"
    return tomlkit.string(value[:LONGEST_TEXT]).as_string()
