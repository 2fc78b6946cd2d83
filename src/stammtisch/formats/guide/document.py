"""Write guide.pdf: what to print, how to put it together, and the game's own pages. Add card.pdf."""

import io

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, KeepInFrame, PageBreak, PageTemplate

from stammtisch.base.messages import Phrasebook
from stammtisch.base.version import GENERATOR
from stammtisch.formats.export import Edition, Export
from stammtisch.formats.guide import style
from stammtisch.formats.guide.card import card_pdf
from stammtisch.formats.guide.game_pages import game_page
from stammtisch.formats.guide.lids_page import lids_page
from stammtisch.formats.guide.paging import paged
from stammtisch.formats.guide.plate_page import plate_sections
from stammtisch.formats.guide.printing_pages import assembly_sections, printing_page
from stammtisch.formats.guide.template_pages import template_pages
from stammtisch.kit.files import CARD_FILE, GUIDE_FILE

_MARGIN = 15 * mm
_FOOTER_HEIGHT = 9 * mm


def kit_files(export: Export) -> dict[str, bytes]:
    titles = {name: each.title for name, each in export.settings.declarations().items()}
    return _pdf_files(export, Edition(fields=titles if export.in_studio else None))


def shared_files(export: Export) -> dict[str, bytes]:
    test = export.thread_test.stage if export.thread_test else None
    return _pdf_files(export, Edition(is_shared=True, thread_test=test))


def _pdf_files(export: Export, edition: Edition) -> dict[str, bytes]:
    rules = export.guide.card
    with style.applied(export.settings):
        card = {CARD_FILE: card_pdf(export, rules)} if rules else {}
        return {GUIDE_FILE: _guide_pdf(export, edition), **card}


def _guide_pdf(export: Export, edition: Edition) -> bytes:
    stage, settings, guide = export.stage, export.settings, export.guide
    phrases = Phrasebook("guide", settings.language)
    buffer = io.BytesIO()
    document = BaseDocTemplate(
        buffer,
        pagesize=style.PAPERS[settings.paper],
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

    def shrinkable(*pages: list[Flowable]) -> list[list[Flowable]]:
        """Wrap each non-empty page so that it shrinks if it runs long. Templates must never shrink."""
        return [[KeepInFrame(width, height, page, mode="shrink")] for page in pages if page]

    sections = [
        *plate_sections(stage.manifest, guide, edition, phrases, width),
        *assembly_sections(stage, guide, edition, phrases, width),
    ]
    pages = [
        *shrinkable(printing_page(export, edition, phrases, width)),
        *shrinkable(lids_page(stage, edition, phrases, width)),
        *shrinkable(*paged(sections, width, height)),
        *shrinkable(*(game_page(page, settings.title, width) for page in guide.pages)),
    ]
    for template in guide.templates:
        pages += template_pages(template, phrases, width, height)
    document.build([flowable for page in pages for flowable in (PageBreak(), *page)][1:])
    return buffer.getvalue()
