"""guide.pdf: what to print, how to put it together, and the game's own pages."""

import io

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, KeepInFrame, PageBreak, PageTemplate

from stammtisch.base.phrases import Phrases
from stammtisch.base.version import GENERATOR
from stammtisch.export.guide import style
from stammtisch.export.guide.blocks import game_page
from stammtisch.export.guide.making import assembly_pages, printing_page, title_of
from stammtisch.export.guide.plates import plates_page
from stammtisch.export.guide.template import template_pages
from stammtisch.export.pictures import Stage
from stammtisch.kit.guide import Guide
from stammtisch.kit.plan import Dice
from stammtisch.settings.common import GameSettings

_MARGIN = 15 * mm
_FOOTER_HEIGHT = 9 * mm


@style.applied()
def guide_pdf(stage: Stage, settings: GameSettings, dice: Dice | None, guide: Guide) -> bytes:
    phrases = Phrases("guide", settings.language)
    buffer = io.BytesIO()
    document = BaseDocTemplate(
        buffer,
        pagesize={"a4": A4, "letter": LETTER}[settings.paper],
        **dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN),
        title=settings.title or guide.title,
        author=GENERATOR,
        creator=GENERATOR,
        subject=guide.title,
        lang=settings.language,
        initialFontName=style.REGULAR,
        printScaling="None",
        invariant=1,
    )

    def footer(canvas: Canvas, _: BaseDocTemplate) -> None:
        canvas.setFont(style.REGULAR, style.SMALL.fontSize)
        canvas.setFillColor(style.GREY)
        canvas.drawString(_MARGIN, _FOOTER_HEIGHT, f"{guide.title} · Stammtisch")
        canvas.drawRightString(_MARGIN + document.width, _FOOTER_HEIGHT, str(canvas.getPageNumber()))

    width, height = document.width, document.height
    document.addPageTemplates(
        PageTemplate(frames=[Frame(_MARGIN, _MARGIN, width, height, 0, 0, 0, 0)], onPage=footer)
    )
    single_pages = [
        printing_page(stage, settings, dice, guide, phrases, width),
        *assembly_pages(stage, guide, phrases, width),
        *(game_page(page, settings.title, width) for page in guide.pages),
    ]
    # A page that runs long is set a little smaller. A template never is.
    pages = [[KeepInFrame(width, height, page, mode="shrink")] for page in single_pages if page]
    # A kit may have many plates, so their list runs on.
    pages.insert(1, plates_page(stage.manifest, lambda part: title_of(part, guide, phrases), phrases, width))
    pages += [
        page for template in guide.templates for page in template_pages(template, phrases, width, height)
    ]
    document.build([flowable for page in pages for flowable in (PageBreak(), *page)][1:])
    return buffer.getvalue()
