"""Write docs/settings.md from the settings' declarations."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from stammtisch.base.sizes import show_size
from stammtisch.games import all_games
from stammtisch.printing.printers import known_printers
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration

PAGE = Path(__file__).parent.parent / "docs" / "settings.md"
_INTRODUCTION = """<!-- `make docs` writes this page from the settings' declarations. -->
# Settings

Each setting is a key in a recipe (`disc_diameter = 45`), a flag (`--disc-diameter 45`), a keyword in Python
and a field in the studio. An automatic size is the largest that suits the bed; a size that you set is never
changed. The pictures are cut from the default kits, in millimetres.
"""


def _table(declarations: Iterable[Declaration]) -> Iterator[str]:
    yield "| Setting | Default | Values | Meaning |\n| --- | --- | --- | --- |"
    for each in declarations:
        yield f"| `{each.name}` | {each.shown_default} | {each.allowed} | {each.help} |"


def reference() -> str:
    common = GameSettings.declarations()
    lines = [_INTRODUCTION, "## Every game\n", *_table(common.values())]
    for name, game in all_games().items():
        own = (each for each in game.settings.declarations().values() if each.name not in common)
        lines += [
            f"\n## {name}\n\n{game.summary}\n\n![The sizes of {name}](images/{name}.png)\n",
            *_table(own),
        ]
    lines.append("\n## Printers\n\n| `printer` | Bed in mm | Kept free |\n| --- | --- | --- |")
    for name, printer in known_printers().items():
        areas = "; ".join(f"x {x0:g} to {x1:g}, y {y0:g} to {y1:g}" for x0, y0, x1, y1 in printer.excluded)
        lines.append(f"| `{name}` | {show_size(printer.bed)} | {areas} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
