"""Letters as outlines, in units of a capital's height."""

import io
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import pathops
from fontTools.ttLib import TTFont

from stammtisch.artwork.outlines import Outline
from stammtisch.artwork.strokes import finest_stroke

FONT_FOLDER = Path(__file__).with_name("fonts")
BOLD_FONT = FONT_FOLDER / "DejaVuSans-Bold.ttf"
REGULAR_FONT = FONT_FOLDER / "DejaVuSans.ttf"


@dataclass(frozen=True)
class Glyph:
    outline: Outline
    advance: float

    @cached_property
    def stroke(self) -> float:
        return finest_stroke(self.outline) if self.outline.contours else 0


class Font:
    """A TrueType or OpenType file."""

    def __init__(self, path: Path) -> None:
        font = TTFont(io.BytesIO(path.read_bytes()), lazy=True)
        self._names: dict[int, str] = font.getBestCmap()
        self._drawings = font.getGlyphSet()
        self._glyphs: dict[str, Glyph] = {}
        self._cap_height = self._outline("H").bounds.top

    def glyph(self, char: str) -> Glyph | None:
        """None, if the font lacks the character."""
        if ord(char) in self._names and char not in self._glyphs:
            unit = self._cap_height
            outline = self._outline(char).mapped(lambda point: (point[0] / unit, point[1] / unit))
            self._glyphs[char] = Glyph(outline, self._drawings[self._names[ord(char)]].width / unit)
        return self._glyphs.get(char)

    def _outline(self, char: str) -> Outline:
        path = pathops.Path()
        self._drawings[self._names[ord(char)]].draw(path.getPen(glyphSet=self._drawings))
        path.simplify(fix_winding=True)  # Accents such as the cedilla overlap their letters.
        return Outline.traced(path)


@cache
def shipped_font() -> Font:
    return Font(BOLD_FONT)
