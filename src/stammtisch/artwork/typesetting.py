"""A line of text: where its letters stand, and how large it can be printed in a given space."""

import math
import unicodedata
from dataclasses import dataclass

from stammtisch.artwork.font import Glyph, glyph
from stammtisch.printing.rules import MIN_STROKE

# In capital heights. Letters that would touch are moved this far apart.
_LETTER_GAP = 0.12
_RIGHT_TO_LEFT = ("R", "AL", "AN")


@dataclass(frozen=True)
class Letter:
    glyph: Glyph
    x: float

    @property
    def centre(self) -> float:
        left, _, right, _ = self.glyph.bounds
        return self.x + (left + right) / 2


@dataclass(frozen=True)
class Line:
    """Letters on a baseline, centred on x = 0, with capitals 1 high."""

    letters: tuple[Letter, ...]
    width: float

    @property
    def bottom(self) -> float:
        return min(letter.glyph.bounds[1] for letter in self.letters)

    @property
    def top(self) -> float:
        return max(letter.glyph.bounds[3] for letter in self.letters)

    @property
    def least_height(self) -> float:
        """The smallest capital height at which the finest stroke still prints."""
        return MIN_STROKE / min(letter.glyph.stroke for letter in self.letters)


def set_line(text: str) -> Line:
    """Lay out text whose characters `unletterable` has accepted."""
    placed: list[Letter] = []
    pen = 0.0
    ink_end = -math.inf
    for shape in filter(None, map(glyph, text)):
        if shape.contours:
            left, _, right, _ = shape.bounds
            pen = max(pen, ink_end + _LETTER_GAP - left)
            placed.append(Letter(shape, pen))
            ink_end = pen + right
        pen += shape.advance
    ink_start = placed[0].x + placed[0].glyph.bounds[0]
    middle = (ink_start + ink_end) / 2
    return Line(tuple(Letter(each.glyph, each.x - middle) for each in placed), ink_end - ink_start)


def unletterable(char: str) -> str | None:
    """Why the character cannot be lettered, or None if it can."""
    category = unicodedata.category(char)
    shape = glyph(char)
    if shape is None or category in ("Zl", "Zp") or category.startswith("C"):
        return "the font lacks"
    if category.startswith("M"):
        return "the font cannot join to its letter"
    if unicodedata.bidirectional(char) in _RIGHT_TO_LEFT:
        return "belongs to a right-to-left script, which cannot be set"
    if not char.isspace() and not (shape.contours and shape.stroke):
        return "is too fine to print"
    return None


@dataclass(frozen=True)
class TextSpace:
    """Room for one line: its length, its breadth from descender to accent, and the largest capitals."""

    length: float
    breadth: float
    tallest: float

    def height_for(self, line: Line) -> float:
        return min(self.tallest, self.length / line.width, self.breadth / (line.top - line.bottom))

    def holds(self, text: str) -> bool:
        """Can the text be lettered here, with strokes that print?"""
        if not text.strip() or any(map(unletterable, set(text))):
            return False
        line = set_line(text)
        return self.height_for(line) >= line.least_height
