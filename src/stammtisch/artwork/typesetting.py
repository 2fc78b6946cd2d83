"""Set lines of text as outlines."""

import math
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from stammtisch.artwork.font import Font, Glyph, shipped_font
from stammtisch.artwork.outlines import Extent, Outline
from stammtisch.base.messages import Message
from stammtisch.base.names import JOINERS
from stammtisch.printing.process import Process

# Lengths are in capital heights. Letters and lines that would touch are moved this far apart.
_LETTER_GAP = 0.12
_LINE_GAP = 0.15
_LINE_PITCH = 1.35
# The user's font is thickened as far as it needs. Its letters stay open while a stroke is at most so wide.
_THICKEST_STROKE = 0.15
_RIGHT_TO_LEFT = ("R", "AL", "AN")


@dataclass(frozen=True)
class Line:
    """Letters on a baseline, centred on x = 0, with capitals 1 high. `stroke` is the finest that is cut.

    A line that `is_shaped` may have letters that overlap, and strokes that need thickening.
    """

    glyphs: tuple[Glyph, ...]
    offsets: tuple[float, ...]
    extent: Extent
    stroke: float
    is_shaped: bool

    def outlines(self, height: float, condensed: float = 1) -> tuple[Outline, ...]:
        """Return the letters with capitals of this height, and their widths multiplied by `condensed`."""
        placed = (glyph.outline.shifted(x) for glyph, x in zip(self.glyphs, self.offsets, strict=True))
        return tuple(outline.scaled(height * condensed, height) for outline in placed)


@dataclass(frozen=True)
class Paragraph:
    """Lines below each other, with capitals 1 high."""

    lines: tuple[Line, ...]

    @property
    def pitch(self) -> float:
        needed = (lower.extent.top - upper.extent.bottom + _LINE_GAP for upper, lower in pairwise(self.lines))
        return max([_LINE_PITCH, *needed])

    @property
    def width(self) -> float:
        return max(line.extent.width for line in self.lines)

    @property
    def height(self) -> float:
        return self.lines[0].extent.top + (len(self.lines) - 1) * self.pitch - self.lines[-1].extent.bottom

    @property
    def baselines(self) -> list[float]:
        """The y of each line's baseline, measured from the paragraph's middle."""
        first = self.height / 2 - self.lines[0].extent.top
        return [first - number * self.pitch for number in range(len(self.lines))]

    def least_height(self, process: Process) -> float:
        """Return the smallest capital height at which the finest stroke still prints."""
        return process.min_stroke / min(line.stroke for line in self.lines)


def set_paragraph(text: str, font: Font) -> Paragraph:
    return Paragraph(tuple(set_line(line, font) for line in text.split("\n")))


def set_line(text: str, font: Font | None = None) -> Line:
    """Lay out text whose characters `unletterable` has accepted.

    The shipped font is cut as it is, so its letters are kept apart. The user's font, and any text that needs
    shaping, keeps the font's own spacing.
    """
    font = font or shipped_font()
    is_shaped = not font.is_shipped or needs_shaping(text)
    glyphs, offsets = [], []
    pen, ink_end = 0.0, -math.inf
    for glyph in font.shaped(text) if is_shaped else filter(None, map(font.glyph, text)):
        if glyph.outline.contours:
            if not is_shaped:
                pen = max(pen, ink_end + _LETTER_GAP - glyph.outline.bounds.left)
            glyphs.append(glyph)
            offsets.append(pen)
            ink_end = max(ink_end, pen + glyph.outline.bounds.right)
        pen += glyph.advance
    ink_start = min(x + glyph.outline.bounds.left for glyph, x in zip(glyphs, offsets, strict=True))
    middle, half_width = (ink_start + ink_end) / 2, (ink_end - ink_start) / 2
    _, bottom, _, top = Extent.of(glyph.outline for glyph in glyphs)
    stroke = _THICKEST_STROKE if is_shaped else min(glyph.stroke for glyph in glyphs)
    extent = Extent(-half_width, bottom, half_width, top)
    return Line(tuple(glyphs), tuple(x - middle for x in offsets), extent, stroke, is_shaped)


def needs_shaping(text: str) -> bool:
    """Say whether a text cannot be set letter by letter, as it has combining marks or runs right to left."""
    return any(_is_a_mark(char) or unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in text)


def unletterable(text: str, font: Font) -> dict[str, Message]:
    """Return the characters of a text that cannot be lettered, each with the reason."""
    reasons: dict[str, Message] = {}
    for line in text.split("\n"):
        is_shaped = not font.is_shipped or needs_shaping(line)
        for before, char in pairwise(f" {line}"):
            if reason := _reason_against(char, before, font, is_shaped):
                reasons.setdefault(char, Message(f"character.{reason}"))
    return reasons


def _is_a_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _reason_against(char: str, before: str, font: Font, is_shaped: bool) -> str | None:
    category = unicodedata.category(char)
    if char in JOINERS and is_shaped:
        return None
    glyph = font.glyph(char)
    if (
        category in ("Zl", "Zp")
        or category.startswith("C")
        or not (glyph or (is_shaped and font.has_parts_of(char)))
    ):
        return "lacking"
    if _is_a_mark(char) and before.isspace():
        return "combining"
    if glyph and not is_shaped and not char.isspace() and not glyph.stroke:
        return "too_fine"
    return None
