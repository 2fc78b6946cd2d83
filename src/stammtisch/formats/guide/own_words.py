"""Draw the user's words in the guide as outlines, where reportlab or the guide's fonts cannot set them.

The user's font is not embedded, since its licence may forbid that.
"""

import math
import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from xml.sax.saxutils import escape

from fontTools.pens.reportLabPen import ReportLabPen
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing, Path
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.platypus import Paragraph

from stammtisch.artwork.font import load_font
from stammtisch.artwork.typesetting import Line, needs_shaping, set_line
from stammtisch.settings.common import GameSettings

# A capital of DejaVu Sans has this share of the font's size.
CAP_HEIGHT = 0.73
_CALLBACK = "own_words"
_PDF_TEXT = "utf-16-be"
_NO_BREAK_SPACE = "\u00a0"

_drawn_lines: ContextVar[dict[str, Line]] = ContextVar("drawn_lines")


@contextmanager
def drawing_own_words(settings: GameSettings, code_points: Container[int]) -> Iterator[None]:
    """Have paragraphs draw each of the user's lines that needs shaping, or has other code points."""
    lines = {line for texts in settings.own_texts().values() for text in texts for line in text.split("\n")}
    drawn = (
        each for each in lines if needs_shaping(each) or any(ord(char) not in code_points for char in each)
    )
    token = _drawn_lines.set({line: set_line(line, load_font(settings.font)) for line in drawn})
    try:
        yield
    finally:
        _drawn_lines.reset(token)


def paragraph(words: str, style: ParagraphStyle, as_markup: Callable[[str], str] = escape) -> Paragraph:
    """Return a paragraph of plain text. It leaves a gap for each of the user's lines, and draws it there."""
    lines = _drawn_lines.get({})
    longest_first = "|".join(map(re.escape, sorted(lines, key=len, reverse=True)))
    pieces = re.split(f"({longest_first})", words) if lines else [words]
    markup = (_gap(each, style) if each in lines else as_markup(each) for each in pieces)
    return _DrawingParagraph("".join(markup), style)


def _gap(words: str, style: ParagraphStyle) -> str:
    width = _drawn_lines.get()[words].extent.width * CAP_HEIGHT * style.fontSize
    spaces: int = math.ceil(width / _space_width(style))
    # A callback at the start of a word would stay on the line before it.
    callback = f'<onDraw name="{_CALLBACK}" label="{words.encode(_PDF_TEXT).hex()}"/>'
    return _NO_BREAK_SPACE + callback + _NO_BREAK_SPACE * (spaces - 1)


def _space_width(style: ParagraphStyle) -> float:
    return float(stringWidth(_NO_BREAK_SPACE, style.fontName, style.fontSize))


class _DrawingParagraph(Paragraph):  # type: ignore[misc]
    def draw(self) -> None:
        self.canv.setNamedCB(_CALLBACK, self._draw_line)
        super().draw()

    def _draw_line(self, canvas: Canvas, _: str, label: str) -> None:
        """Draw the line that a gap's label encodes, and mark it as text that can be found and copied."""
        line = _drawn_lines.get()[bytes.fromhex(label).decode(_PDF_TEXT)]
        height = CAP_HEIGHT * self.style.fontSize
        x, y = canvas._curr_tx_info["cur_x"] - _space_width(self.style), canvas._curr_tx_info["cur_y"]
        path = Path(fillColor=self.style.textColor, strokeColor=None, fillMode=FILL_NON_ZERO)
        for outline in line.outlines(height):
            outline.draw(ReportLabPen(None, path))
        renderPDF.draw(Drawing(0, 0, path), canvas, x - height * line.extent.left, y)
        canvas.saveState()
        canvas.setFont(self.style.fontName, self.style.fontSize)
        canvas.addLiteral(f"/Span <</ActualText <FEFF{label}>>> BDC")
        canvas.drawString(x, y, _NO_BREAK_SPACE)
        canvas.addLiteral("EMC")
        canvas.restoreState()
