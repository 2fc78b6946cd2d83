"""Lay out cutting templates at true size, over several pages if one is too small."""

import math
from itertools import product

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from stammtisch.base.messages import Phrasebook
from stammtisch.formats.guide import style
from stammtisch.kit.guide import Template

_RULER_LENGTH = 100
_HEAD_HEIGHT = 46 * mm


def template_pages(
    template: Template, phrases: Phrasebook, width: float, height: float
) -> list[list[Flowable]]:
    if template.is_round:
        disc = _Disc(template.width * mm, f"Ø {phrases.number(template.width)} mm")
        return [_template_page(template, phrases("template.scale", ruler=_RULER_LENGTH), disc)]

    def page_grid(sides: tuple[float, float]) -> tuple[int, int]:
        return math.ceil(sides[0] * mm / width), math.ceil(sides[1] * mm / (height - _HEAD_HEIGHT))

    sides = min(
        (template.width, template.depth),
        (template.depth, template.width),
        key=lambda each: math.prod(page_grid(each)),
    )
    columns, rows = page_grid(sides)
    pages = []
    for number, (row, column) in enumerate(product(range(rows), range(columns)), start=1):
        advice = phrases("template.scale", ruler=_RULER_LENGTH)
        caption = f"{phrases.number(template.width)} × {phrases.number(template.depth)} mm"
        if rows * columns > 1:
            advice += " " + phrases("template.join")
            caption += " · " + phrases("template.piece", number=number, count=rows * columns)
        joined = (row < rows - 1, column < columns - 1, row > 0, column > 0)
        piece = _Piece(sides[0] * mm / columns, sides[1] * mm / rows, joined, caption)
        pages.append(_template_page(template, advice, piece))
    return pages


def _template_page(template: Template, advice: str, shape: Flowable) -> list[Flowable]:
    return [style.text(template.title, style.TITLE), style.text(advice), _Ruler(), Spacer(0, 4 * mm), shape]


class _Ruler(Flowable):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.width, self.height, self.hAlign = _RULER_LENGTH * mm, 9 * mm, "CENTER"

    def draw(self) -> None:
        canvas = self.canv
        canvas.setLineWidth(0.4)
        canvas.setFont(style.REGULAR, style.SMALL.fontSize)
        canvas.line(0, 0, self.width, 0)
        for mark in range(_RULER_LENGTH + 1):
            canvas.line(mark * mm, 0, mark * mm, (4 if mark % 10 == 0 else 3 if mark % 5 == 0 else 1.8) * mm)
            if mark % 10 == 0:
                canvas.drawCentredString(mark * mm, 5 * mm, str(mark))


class _Piece(Flowable):  # type: ignore[misc]
    """One page's piece of a template. `joined` says which sides meet another: bottom, right, top, left."""

    def __init__(self, width: float, height: float, joined: tuple[bool, ...], caption: str) -> None:
        super().__init__()
        self.width, self.height, self.hAlign = width, height, "CENTER"
        self._joined, self._caption = joined, caption

    def draw(self) -> None:
        canvas = self.canv
        canvas.setFillColor(style.TINT)
        canvas.rect(0, 0, self.width, self.height, stroke=0, fill=1)
        canvas.setLineWidth(0.5)
        corners = [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]
        for index, is_joined in enumerate(self._joined):
            canvas.setDash([4, 3] if is_joined else [])
            canvas.line(*corners[index], *corners[(index + 1) % len(corners)])
        _draw_caption(self, self._caption)


class _Disc(Flowable):  # type: ignore[misc]
    def __init__(self, diameter: float, caption: str) -> None:
        super().__init__()
        self.width, self.height, self.hAlign = diameter, diameter, "CENTER"
        self._caption = caption

    def draw(self) -> None:
        radius = self.width / 2
        self.canv.setFillColor(style.TINT)
        self.canv.setLineWidth(0.5)
        self.canv.circle(radius, radius, radius, fill=1)
        _draw_caption(self, self._caption)


def _draw_caption(shape: Flowable, caption: str) -> None:
    shape.canv.setFillColor(style.TEXT)
    shape.canv.setFont(style.REGULAR, style.BODY.fontSize)
    shape.canv.drawCentredString(shape.width / 2, shape.height / 2, caption)
