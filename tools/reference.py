"""Write the pages of the manual that come from the settings' declarations and from the catalogue."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from stammtisch.base.messages import catalogue
from stammtisch.games import all_games
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration

DOCS = Path(__file__).parent.parent / "docs"
_SETTINGS = """<!-- `make docs` writes this page from the settings' declarations. -->
# Settings

Each setting is a key in a recipe (`disc_diameter = 45`), a flag (`--disc-diameter 45`), a keyword in Python
and a field in the studio. An automatic value is the one that its row names: a size shrinks where the bed is
too small for it, and a clearance follows the [layer height](printing.md#the-process). A value that
you set is never changed, and [`auto` and `none`](files.md#recipes) take it back.
The pictures are cut from the default kits, in millimetres.
"""
_WARNINGS = """<!-- `make docs` writes this page from the catalogue of messages. -->
# Warnings and failures

A kit with a warning is written, and may well work. One with a failure is not written, unless you give
`--force`. In a kit that nobody has edited, only an unusual clearance or a thick layer should bring a
warning; a failure there is a bug, so please report it. The [glossary](glossary.md) explains the words,
and [Checks](reference/checks.md) the methods and limits. A real message names what is in italics here.
"""
_STANDS_FOR = {
    "subject": "the part",
    "fixed": "the other part",
    "setting": "clearance",
    "settings": "its size",
    "sizes": "sizes",
    "file": "its STL",
    "files": "its files",
    "play": "that gap",
    "clearance": "a larger one",
    "more_clearance": "a larger clearance",
    "thinner_layers": "a lower `layer_height`",
    "whole_layers": "a `disc_thickness` that is a whole number of layers",
    "drill": "fitting",
}


def _table(declarations: Iterable[Declaration]) -> Iterator[str]:
    yield "| Setting | Default | Values | Meaning |\n| --- | --- | --- | --- |"
    for each in declarations:
        yield f"| `{each.name}` | {each.shown_default} | {each.allowed} | {each.help} |"


def settings_page() -> str:
    common = GameSettings.declarations()
    lines = [_SETTINGS, "## Every game\n", *_table(common.values())]
    for name, game in all_games().items():
        own = (each for each in game.settings.declarations().values() if each != common.get(each.name))
        lacks = (f" It has no `{each}`." for each in common if each not in game.settings.declarations())
        lines += [
            f"\n## {name}\n\n{game.summary}{''.join(lacks)}\n",
            f"![The sizes of {name}](../images/{name}.png)\n",
            *_table(own),
        ]
    lines.append("\n## Printers\n\n| `printer` | Model | Bed | Kept free |\n| --- | --- | --- | --- |")
    for model in known_models().values():
        excluded = model.settings["excluded"]
        areas = "; ".join(f"x {x0:g} to {x1:g}, y {y0:g} to {y1:g}" for x0, y0, x1, y1 in excluded)
        name = model.maker if model.id == DEFAULT_PRINTER else f"{model.maker} {model.name}"
        lines.append(f"| `{model.id}` | {name} | {model.printer.bed_description} | {areas} |")
    return "\n".join(lines) + "\n"


def _remedies(causes: Mapping[str, list[str]]) -> str:
    """With a word in italics wherever a real message has a name or a figure."""
    distinct = dict.fromkeys(remedy for _, remedy in causes.values() if remedy)
    remedies = "<br>".join(distinct)
    return re.sub(r"{(\w+)[^}]*}", lambda match: f"*{_STANDS_FOR.get(match[1], match[1])}*", remedies)


def warnings_page() -> str:
    lines = [_WARNINGS, "| Check | Meaning | If it warns | If it fails |\n| --- | --- | --- | --- |"]
    for name, aspects in catalogue("en")["checks"].items():
        for aspect, entry in aspects.items():
            warned, failed = (_remedies(entry.get(status, {})) for status in ("warn", "fail"))
            lines.append(f"| {name}: {aspect} | {entry['means']} | {warned} | {failed} |")
    return "\n".join(lines) + "\n"


def generated_pages() -> dict[Path, str]:
    return {DOCS / "reference" / "settings.md": settings_page(), DOCS / "warnings.md": warnings_page()}


if __name__ == "__main__":
    for page, text in generated_pages().items():
        page.write_text(text, "utf-8")
