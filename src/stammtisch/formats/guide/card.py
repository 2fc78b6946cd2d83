"""Write card.pdf: the rules as a small folded card, for whoever is given the kit.

It is printed on one side, as two rows of panels. The upper row is upside down, because it is folded back.
"""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from fontTools.pens.reportLabPen import ReportLabPen
from reportlab.graphics.shapes import Drawing, Group, Path
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.pagesizes import landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Spacer, Table

from stammtisch.artwork.outlines import Outline
from stammtisch.base.messages import Phrasebook
from stammtisch.base.version import GENERATOR
from stammtisch.formats.export import Export
from stammtisch.formats.guide import style
from stammtisch.formats.guide.own_words import paragraph
from stammtisch.formats.guide.style import DrawnThrow, text
from stammtisch.kit.guide import Block, Page, Passage, Throws

_WIDTH, _HEIGHT = 48 * mm, 68 * mm
_PADDING = 2.5 * mm
_COLUMN, _COLUMN_HEIGHT = _WIDTH - 2 * _PADDING, _HEIGHT - 2 * _PADDING
_MOST_IN_A_ROW = 5
_PAGE_MARGIN = 15 * mm
_HOLE_RADIUS, _HOLE_FROM_TOP = 2 * mm, 6 * mm
_BELOW_THE_HOLE = 8 * mm
_DIE = 3 * mm
_LARGEST_CREST = 34 * mm
_GAP = 2 * mm

_TITLE = ParagraphStyle("card title", style.TITLE, fontSize=9, leading=11, spaceAfter=0, alignment=TA_CENTER)
# Type sizes in points, largest first.
_BODY_SIZES = (9, 8.5, 8, 7.5, 7)
_LABEL_SIZES = (13, 12, 11, 10, 9, 8, 7)
_LEADING_PER_SIZE = 1.16

# The flowables of one panel, or some that must stay on one panel.
_Panel = list[Flowable]


class _Type(NamedTuple):
    """The paragraph styles of one type size."""

    body: ParagraphStyle
    strong: ParagraphStyle
    heading: ParagraphStyle

    @classmethod
    def of_size(cls, size: float) -> Self:
        body = ParagraphStyle(
            "card", style.BODY, fontSize=size, leading=_LEADING_PER_SIZE * size, spaceAfter=2.2, allowWidows=0
        )
        strong = ParagraphStyle("card strong", body, fontName=style.BOLD, spaceAfter=0)
        heading = ParagraphStyle("card heading", strong, textColor=style.ACCENT, spaceBefore=2, spaceAfter=1)
        return cls(body, strong, heading)


def card_pdf(export: Export, rules: Page) -> bytes:
    settings, phrases = export.settings, Phrasebook("guide.card", export.settings.language)
    paper = landscape(style.PAPERS[settings.paper])
    buffer = io.BytesIO()
    canvas = Canvas(buffer, paper, invariant=1, initialFontName=style.REGULAR, lang=settings.language)
    canvas.setTitle(settings.title or export.guide.title)
    canvas.setAuthor(GENERATOR)
    canvas.setCreator(GENERATOR)
    canvas.setViewerPreference("PrintScaling", "None")
    # The type is as large as it can be without making the card longer.
    layouts = [(look, _panels(_rule_groups(rules, look))) for look in map(_Type.of_size, _BODY_SIZES)]
    look, inside = min(layouts, key=lambda layout: math.ceil(len(layout[1]) / 2))
    room = 2 * _MOST_IN_A_ROW - 2
    for start in range(0, len(inside), room):
        some = inside[start : start + room]
        panels = [_front(export), *some, *[[]] * (len(some) % 2), _back(phrases, look)]
        _draw_sheet(canvas, paper, panels, phrases)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def _front(export: Export) -> _Panel:
    """Lay out the crest, the label and the game's name, centred below the hole for a ribbon."""
    words = [*_label(export.settings.label), Spacer(0, _GAP), text(export.guide.title, _TITLE)]
    room = _COLUMN_HEIGHT - _BELOW_THE_HOLE - _height_of(words)
    inscriptions = (part.inscription for part in export.plan.parts if part.inscription)
    logo = next((each.printed_logo for each in inscriptions if each.printed_logo), None)
    crest = [_crest(logo.outline, min(room - _GAP, _LARGEST_CREST)), Spacer(0, _GAP)] if logo else []
    return [Spacer(0, _BELOW_THE_HOLE + (room - _height_of(crest)) / 3), *crest, *words]


def _label(label: str) -> _Panel:
    """Set the label in the largest size at which no line wraps, or else in the smallest."""
    lines = label.split("\n") if label else []
    for size in _LABEL_SIZES:
        paragraphs = [_label_line(line, size) for line in lines]
        if _height_of(paragraphs) < _LEADING_PER_SIZE * size * (len(lines) + 0.5):
            return paragraphs
    # A line that is drawn as outlines cannot wrap, so it shrinks further.
    shares = (min(1, (_COLUMN - _GAP) / each.minWidth()) for each in paragraphs)
    return [_label_line(line, share * size) for line, share in zip(lines, shares, strict=True)]


def _label_line(line: str, size: float) -> Paragraph:
    leading = _LEADING_PER_SIZE * size
    return paragraph(
        line, ParagraphStyle("label", _TITLE, fontSize=size, leading=leading, textColor=style.TEXT)
    )


def _crest(outline: Outline, largest: float) -> Flowable:
    """Draw a logo as it is engraved."""
    extent = outline.bounds
    scale = largest / max(extent.width, extent.height)
    path = Path(fillColor=style.ACCENT, strokeColor=None, fillMode=FILL_NON_ZERO)
    outline.draw(ReportLabPen(None, path))
    scaled = Group(path, transform=(scale, 0, 0, scale, -scale * extent.left, -scale * extent.bottom))
    drawing = Drawing(scale * extent.width, scale * extent.height, scaled)
    drawing.hAlign = "CENTER"
    return drawing


def _back(phrases: Phrasebook, look: _Type) -> _Panel:
    lines = [text(phrases(name), look.body) for name in ("for", "from")]
    to_write_on = ("LINEBELOW", (0, 0), (-1, -1), 0.4, style.GREY), ("LEFTPADDING", (0, 0), (-1, -1), 0)
    dedication = style.grid([[line] for line in lines], [_COLUMN], *to_write_on, rowHeights=10 * mm)
    care = [text(phrases("care_heading"), look.heading), text(phrases("care"), look.body)]
    return [Spacer(0, _BELOW_THE_HOLE), dedication, Spacer(0, 2 * _GAP), *care]


def _rule_groups(rules: Page, look: _Type) -> Iterator[_Panel]:
    yield [text(rules.title, look.heading)]
    for block in rules.blocks:
        yield from _groups(block, look)


def _groups(block: Block, look: _Type) -> Iterator[_Panel]:
    """Yield a block of the rules in groups. Only a group's last flowable may run on to the next panel."""
    if isinstance(block, Passage):
        groups = [[text(each, look.body)] for each in block.paragraphs]
    elif isinstance(block, Throws):
        first, *others = (_throw(*row, look) for row in block.rows)
        groups = [[text(f"→ {block.header[-1]}", look.body), *first], *others]
    else:
        return  # A form is of no use at this size.
    if block.heading:
        yield [text(block.heading, look.heading), *(groups.pop(0) if groups else [])]
    yield from groups


def _throw(throw: Sequence[int], cells: Sequence[str], look: _Type) -> _Panel:
    dice, (name, *notes, worth) = DrawnThrow(throw, _DIE), cells
    flush = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    commands = [*flush, ("FONT", (0, 0), (-1, -1), style.REGULAR), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    widths = [dice.width + _GAP / 2, _COLUMN - dice.width - _GAP / 2]
    title = Table([[dice, text(name, look.strong)]], widths, style=commands, spaceAfter=1)
    return [title, text(" ".join([*notes, f"→\u00a0{worth}"]), look.body)]


def _height_of(flowables: Iterable[Flowable]) -> float:
    heights = (
        each.getSpaceBefore() + each.wrap(_COLUMN, _HEIGHT)[1] + each.getSpaceAfter() for each in flowables
    )
    return float(sum(heights))


def _panels(groups: Iterable[_Panel]) -> list[_Panel]:
    """Fill one panel after another."""
    panels: list[_Panel] = [[]]
    for *leading, last in groups:
        while (room := _COLUMN_HEIGHT - _height_of([*panels[-1], *leading])) < _height_of([last]):
            pieces = last.split(_COLUMN, room - last.getSpaceAfter())
            if len(pieces) == 2:
                panels[-1] += [*leading, pieces[0]]
                leading, last = [], pieces[1]
            elif not panels[-1]:
                break
            panels.append([])
        panels[-1] += [*leading, last]
    return panels


def _draw_sheet(
    canvas: Canvas, paper: Sequence[float], panels: Sequence[_Panel], phrases: Phrasebook
) -> None:
    """Draw the panels along the lower row and back along the upper one, with the lines to cut and fold."""
    columns = math.ceil(len(panels) / 2)
    width = columns * _WIDTH
    advice = text(phrases("fold"))
    _, height = advice.wrap(paper[0] - 2 * _PAGE_MARGIN, paper[1])
    advice.drawOn(canvas, _PAGE_MARGIN, paper[1] - _PAGE_MARGIN - height)
    canvas.translate((paper[0] - width) / 2, _PAGE_MARGIN + _GAP)
    canvas.setLineWidth(0.4)
    canvas.setStrokeColor(style.GREY)
    canvas.rect(0, 0, width, 2 * _HEIGHT)
    canvas.setStrokeColor(style.RULE)
    canvas.circle(_WIDTH / 2, _HEIGHT - _HOLE_FROM_TOP, _HOLE_RADIUS)
    canvas.setDash(3, 3)
    canvas.line(0, _HEIGHT, width, _HEIGHT)
    canvas.lines([(column * _WIDTH, 0, column * _WIDTH, 2 * _HEIGHT) for column in range(1, columns)])
    canvas.setDash()
    for row in (panels[:columns], panels[columns:]):
        for column, panel in enumerate(row):
            Frame(column * _WIDTH, 0, _WIDTH, _HEIGHT, *[_PADDING] * 4).addFromList(list(panel), canvas)
        canvas.translate(width, 2 * _HEIGHT)
        canvas.rotate(180)
