"""Draw the first page of a PDF with PDFium, on white paper as a viewer does."""

import contextlib
import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from stammtisch.artwork.logo.renderer import VectorPage, Window, load_library
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.base.names import quote

# Viewers look for the signature within so many bytes of the start.
_HEADER_BYTES = 1024
_WHITE = 0xFFFFFFFF


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:_HEADER_BYTES]


@dataclass(frozen=True, kw_only=True)
class PdfPage(VectorPage):
    data: bytes = field(repr=False)

    def draw(self, window: Window, size: tuple[int, int]) -> bytes:
        pdfium = load_library("pypdfium2")
        across, down = size[0] / window.width, size[1] / window.height
        placing = -window.left * across, -window.top * down, self.width * across, self.height * down
        with _first_page(self.data) as page:
            bitmap = pdfium.PdfBitmap.new_native(*size, pdfium.raw.FPDFBitmap_BGRx)
            pdfium.raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, _WHITE)
            pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, *map(round, placing), 0, pdfium.raw.FPDF_ANNOT)
            file = io.BytesIO()
            bitmap.to_pil().convert("RGB").save(file, "PNG", compress_level=1)
        return file.getvalue()


def open_page(data: bytes) -> PdfPage:
    """Measure the first page, and count the pixels of its bitmaps. Raises BadValueError."""
    raw = load_library("pypdfium2").raw
    with _first_page(data) as page:
        images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        pixels = sum(math.prod(image.get_px_size()) for image in images)
        texts = page.get_objects([raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage())
        fontless = "".join(each.extract() for each in texts if not each.get_font().is_embedded)
        width, height = page.get_size()
    # PDFium's own fonts have these letters. Any other would depend on the computer's fonts, or be left out.
    if lacking := "".join(dict.fromkeys(char for char in fontless if not char.encode("cp1252", "ignore"))):
        raise BadValueError(Message("logo.lacks_letters", letters=quote(lacking)))
    notices = (Message("notice.stand_in_font"),) if fontless.strip() else ()
    return PdfPage(data=data, width=width, height=height, embedded_pixels=pixels, notices=notices)


@contextlib.contextmanager
def _first_page(data: bytes) -> Iterator[Any]:
    pdfium = load_library("pypdfium2")
    try:
        with pdfium.PdfDocument(data) as document:
            yield document[0]
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise BadValueError(Message("logo.locked")) from None
        raise BadValueError(Message("logo.damaged", cause=str(error).rstrip("."))) from None
