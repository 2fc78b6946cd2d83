"""The guide's fonts, colours, paragraph styles and small drawings."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from xml.sax.saxutils import escape

from PIL import Image
from reportlab import rl_config
from reportlab.lib.colors import HexColor, white
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph, Table

from stammtisch.artwork.font import BOLD_FONT, REGULAR_FONT
from stammtisch.formats.guide.own_words import drawing_own_words, paragraph
from stammtisch.kit.colours import GREEN, INK
from stammtisch.kit.pips import PIP_LAYOUT, PIP_STEP
from stammtisch.settings.common import GameSettings

PAPERS = {"a4": A4, "letter": LETTER}
REGULAR, BOLD = "Stammtisch-DejaVuSans", "Stammtisch-DejaVuSans-Bold"
TEXT, ACCENT = HexColor(INK), HexColor(GREEN)
GREY, RULE, TINT = HexColor("#6b675f"), HexColor("#c9c4b8"), HexColor("#f1ede2")

BODY = ParagraphStyle(
    "body", fontName=REGULAR, fontSize=10, leading=14, textColor=TEXT, spaceAfter=4, bulletFontName=REGULAR
)
CELL = ParagraphStyle("cell", BODY, fontSize=9.3, leading=12, spaceAfter=0)
STRONG = ParagraphStyle("strong", CELL, fontName=BOLD)
SMALL = ParagraphStyle("small", CELL, fontSize=7.2, leading=9, textColor=GREY)
CENTRED = ParagraphStyle("centred", CELL, fontSize=8, alignment=TA_CENTER)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=20, leading=25, textColor=ACCENT, spaceAfter=2)
LABEL = ParagraphStyle("label", BODY, fontName=BOLD, fontSize=11, leading=14, textColor=GREY)
HEADING = ParagraphStyle(
    "heading", TITLE, fontSize=11.5, leading=15, spaceBefore=11, spaceAfter=3, keepWithNext=True
)

_PIXELS_PER_POINT = 150 / 72


@contextlib.contextmanager
def applied(settings: GameSettings) -> Iterator[None]:
    """Register the guide's fonts and settings with reportlab. They are process-wide, so they are restored."""
    with contextlib.ExitStack() as undo:
        for font in _fonts():
            pdfmetrics.registerFont(font)
            undo.callback(font.unregister)
        undo.callback(setattr, rl_config, "useA85", rl_config.useA85)
        rl_config.useA85 = 0  # Pictures stay binary, which is smaller and much faster.
        regular, bold = (font.face.charToGlyph.keys() for font in _fonts())
        undo.enter_context(drawing_own_words(settings, regular & bold))
        yield


@cache
def _fonts() -> tuple[TTFont, ...]:
    fonts = TTFont(REGULAR, REGULAR_FONT), TTFont(BOLD, BOLD_FONT)
    for font in fonts:
        # reportlab treats faces with the same name as one font, and the host may have its own DejaVu.
        font.face.name = font.fontName.encode()
    return fonts


def text(words: str, style: ParagraphStyle = BODY) -> Paragraph:
    """Return a paragraph of plain text, in which a number stays on one line with its unit."""
    return paragraph(words, style, _with_units_attached)


def _with_units_attached(words: str) -> str:
    return re.sub(r"(?<=\d) (?=(mm|g|%)(?!\w))", "\u00a0", escape(words))


def title(words: str, label: str) -> list[Flowable]:
    return [text(words, TITLE), *([paragraph(label, LABEL)] if label else [])]


def grid(
    rows: Sequence[Sequence[Any]], widths: Sequence[float], *commands: tuple[Any, ...], **options: Any
) -> Table:
    """Return a table with a rule under each row."""
    plain = [
        ("FONT", (0, 0), (-1, -1), REGULAR),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
        ("LEFTPADDING", (0, 0), (-1, -1), 3),
        ("RIGHTPADDING", (0, 0), (-1, -1), 3),
    ]
    return Table(rows, widths, style=[*plain, *commands], **{"spaceAfter": 6} | options)


def pixels(width: float, height: float) -> tuple[int, int]:
    """Convert a size in points to the size of a picture in pixels."""
    return round(width * _PIXELS_PER_POINT), round(height * _PIXELS_PER_POINT)


class Picture(Flowable):  # type: ignore[misc]
    def __init__(self, image: Image.Image) -> None:
        super().__init__()
        self._image = image
        self.width = image.width / _PIXELS_PER_POINT
        self.height = self.width * image.height / image.width
        self.hAlign = "CENTER"

    def draw(self) -> None:
        self.canv.drawImage(ImageReader(self._image), 0, 0, self.width, self.height)


class DrawnThrow(Flowable):  # type: ignore[misc]
    """A drawing of a throw, as a row of dice."""

    _PITCH, _CORNER, _PIP, _LINE = 1.16, 0.18, 0.095, 0.05

    def __init__(self, throw: Sequence[int], edge: float = 6.5 * mm) -> None:
        super().__init__()
        self._throw = throw
        self.width, self.height = len(throw) * edge * self._PITCH, edge

    def draw(self) -> None:
        canvas, edge = self.canv, self.height
        canvas.setLineWidth(min(0.7, self._LINE * edge))
        canvas.setStrokeColor(TEXT)
        for index, number in enumerate(self._throw):
            left = index * edge * self._PITCH
            canvas.setFillColor(white)
            canvas.roundRect(left, 0, edge, edge, self._CORNER * edge, fill=1)
            canvas.setFillColor(TEXT)
            for x, y in PIP_LAYOUT[number]:
                centre = left + edge * (0.5 + x * PIP_STEP), edge * (0.5 + y * PIP_STEP)
                canvas.circle(*centre, self._PIP * edge, stroke=0, fill=1)
