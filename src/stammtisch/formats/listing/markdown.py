"""Markdown in which words stay words. Each function gives one block, or a piece of a line."""

import html
import re
from collections.abc import Iterable, Sequence

from markdown_it import MarkdownIt

_MARKUP = re.compile(r"[\\`*_\[\]|#~$@]|:(?=\S)|(?<=www)\.")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def plain(words: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return "".join(_ENTITIES.get(char, char) for char in escaped)


def code(file: str) -> str:
    return f"`{file}`"


def heading(words: str, level: int = 2) -> str:
    return f"{'#' * level} {plain(words)}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(rows: Sequence[Sequence[str]]) -> str:
    headings, *others = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *others))


def as_web_page(markdown: str, title: str, language: str) -> str:
    """Render a whole HTML page. It sets no fonts or colours, which would be pasted along with the text."""
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    body = body.replace("<table>", '<table border="1" cellpadding="4">')
    head = f'<meta charset="utf-8">\n<title>{html.escape(title)}</title>'
    page = f"<head>\n{head}\n</head>\n<body>\n{body}</body>"
    return f'<!DOCTYPE html>\n<html lang="{language}">\n{page}\n</html>\n'
