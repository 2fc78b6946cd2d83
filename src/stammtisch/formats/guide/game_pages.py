"""Lay out a game's own pages: rule cards and score sheets."""

from typing import Any

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from stammtisch.formats.guide import style
from stammtisch.formats.guide.style import CELL, CENTRED, HEADING, SMALL, STRONG, DrawnThrow, grid, text
from stammtisch.kit.guide import Blank, Block, Page, Passage, Sheet, Throws

_SHEET_ROW = 10.8 * mm
_SHEET_HEADER = 7 * mm
_SHEET_TITLE = 48 * mm
_SHEET_DICE = 21 * mm
_SHEET_TARGET = 13 * mm
_PLAIN_SHEET_LEADING = [12 * mm] * 3
_SMALL_DIE = 3.3 * mm
_ENTRY_SHARE = 0.62


def game_page(page: Page, label: str, width: float) -> list[Flowable]:
    body = [flowable for block in page.blocks for flowable in _lay_out_block(block, width)]
    return [*style.title(page.title, label), *body]


def _lay_out_block(block: Block, width: float) -> list[Flowable]:
    match block:
        case Passage():
            return [*([text(block.heading, HEADING)] if block.heading else []), *map(text, block.paragraphs)]
        case Throws():
            return [text(block.heading, HEADING), _throws_table(block, width)]
        case Sheet():
            return [_score_sheet(block, width)]
        case Blank():
            line_to_write_on = ("LINEBELOW", (0, 0), (-1, -1), 0.6, style.TEXT)
            return [grid([[text(block.caption, STRONG)]], [width], line_to_write_on, rowHeights=8 * mm)]


def _throws_table(block: Throws, width: float) -> Flowable:
    dice = [DrawnThrow(throw) for throw, _ in block.rows]
    rows: list[list[Any]] = [["", *(text(heading, STRONG) for heading in block.header)]]
    for drawn, (_, (name, *cells)) in zip(dice, block.rows, strict=True):
        rows.append([drawn, text(name, STRONG), *(text(cell, CELL) for cell in cells)])
    dice_width, name_width = max(each.width for each in dice) + 5 * mm, 36 * mm
    others = len(block.header) - 1
    return grid(rows, [dice_width, name_width, *[(width - dice_width - name_width) / others] * others])


def _score_sheet(sheet: Sheet, width: float) -> Flowable:
    """Lay out a score sheet. Each box is two cells, with a rule between them only in rows with a target."""
    has_dice = any(row.dice or row.target for row in sheet.rows)
    leading = [_SHEET_TITLE, _SHEET_DICE, _SHEET_TARGET] if has_dice else _PLAIN_SHEET_LEADING
    box = (width - sum(leading)) / len(sheet.columns)
    boxes = range(len(leading), len(leading) + 2 * len(sheet.columns), 2)
    header = [text(sheet.heading, STRONG), "", text(sheet.target_heading, CENTRED)]
    header += [cell for column in sheet.columns for cell in (text(column, CENTRED), "")]
    rows: list[list[Any]] = [header]
    commands: list[tuple[Any, ...]] = [
        ("BOX", (0, 0), (-1, -1), 0.9, style.TEXT),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, style.GREY),
        ("BACKGROUND", (0, 0), (-1, 0), style.TINT),
        ("TOPPADDING", (0, 0), (-1, -1), 0),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 0),
        *(("LINEBEFORE", (column, 0), (column, -1), 0.6, style.TEXT) for column in boxes),
        *(("SPAN", (column, 0), (column + 1, 0)) for column in boxes),
    ]
    for index, row in enumerate(sheet.rows, start=1):
        dice = DrawnThrow(row.dice, _SMALL_DIE if len(row.dice) > 1 else 2 * _SMALL_DIE) if row.dice else ""
        caption = [text(row.title, STRONG), *([text(row.hint, SMALL)] if row.hint else [])]
        rows.append([caption, dice, text(row.target, CENTRED), *[""] * (2 * len(sheet.columns))])
        if not row.dice:
            commands.append(("SPAN", (0, index), (1 if row.target else 2, index)))
        if row.target:
            commands += [("LINEAFTER", (column, index), (column, index), 0.4, style.RULE) for column in boxes]
        if row.is_total:
            commands.append(("BACKGROUND", (0, index), (-1, index), style.TINT))
    widths = leading + [box * _ENTRY_SHARE, box * (1 - _ENTRY_SHARE)] * len(sheet.columns)
    return grid(rows, widths, *commands, rowHeights=[_SHEET_HEADER] + [_SHEET_ROW] * len(sheet.rows))
