"""A line of text as outlines."""

import math
import unicodedata
from dataclasses import dataclass

from stammtisch.artwork.font import Glyph, shipped_font
from stammtisch.artwork.outlines import Extent, Outline
from stammtisch.base.messages import Message
from stammtisch.printing.process import Process

# In capital heights. Letters that would touch are moved this far apart.
_LETTER_GAP = 0.12
_RIGHT_TO_LEFT = ("R", "AL", "AN")


@dataclass(frozen=True)
class Line:
    """Letters on a baseline, centred on x = 0, with capitals 1 high."""

    glyphs: tuple[Glyph, ...]
    offsets: tuple[float, ...]
    extent: Extent

    def outlines(self, height: float, condensed: float = 1) -> tuple[Outline, ...]:
        placed = (glyph.outline.shifted(x) for glyph, x in zip(self.glyphs, self.offsets, strict=True))
        return tuple(outline.scaled(height * condensed, height) for outline in placed)

    @property
    def stroke(self) -> float:
        """The finest one."""
        return min(glyph.stroke for glyph in self.glyphs)

    def least_height(self, process: Process) -> float:
        """The smallest capital height at which the finest stroke still prints."""
        return process.min_stroke / self.stroke


def set_line(text: str) -> Line:
    """Lay out text whose characters `unletterable` has accepted."""
    glyphs, offsets = [], []
    pen = 0.0
    ink_end = -math.inf
    for glyph in filter(None, map(shipped_font().glyph, text)):
        if glyph.outline.contours:
            pen = max(pen, ink_end + _LETTER_GAP - glyph.outline.bounds.left)
            glyphs.append(glyph)
            offsets.append(pen)
            ink_end = pen + glyph.outline.bounds.right
        pen += glyph.advance
    ink_start = offsets[0] + glyphs[0].outline.bounds.left
    middle, half_width = (ink_start + ink_end) / 2, (ink_end - ink_start) / 2
    _, bottom, _, top = Extent.of(glyph.outline for glyph in glyphs)
    return Line(
        tuple(glyphs), tuple(x - middle for x in offsets), Extent(-half_width, bottom, half_width, top)
    )


def unletterable(char: str) -> Message | None:
    """Why the character cannot be lettered, or None if it can."""
    category = unicodedata.category(char)
    glyph = shipped_font().glyph(char)
    if glyph is None or category in ("Zl", "Zp") or category.startswith("C"):
        return Message("character.lacking")
    if category.startswith("M"):
        return Message("character.combining")
    if unicodedata.bidirectional(char) in _RIGHT_TO_LEFT:
        return Message("character.right_to_left")
    if not char.isspace() and not glyph.stroke:
        return Message("character.too_fine")
    return None
