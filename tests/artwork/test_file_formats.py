"""Logos and fonts in the formats that people have, under any name."""

import io
import struct

import pillow_heif
import pytest
from fontTools import subset
from PIL import Image
from pypdf import PdfWriter
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import stammtisch
from logos import F, f_picture, file_of, likeness_to_an_f, saved, svg
from stammtisch.artwork.font import Font
from stammtisch.artwork.logo.motif import motif_of
from stammtisch.pipeline.request import request_for
from support import FONT

PICTURE = f_picture("RGB", "white", "navy")


def heic(picture):
    file = io.BytesIO()
    pillow_heif.from_pillow(picture).save(file)
    return file.getvalue()


def pdf(draw):
    """Its second page is black."""
    file = io.BytesIO()
    canvas = Canvas(file)
    draw(canvas)
    canvas.showPage()
    canvas.rect(0, 0, 999, 999, fill=1)
    canvas.save()
    return file.getvalue()


def draw_a_small_f(canvas):
    path = canvas.beginPath()
    for index, (x, y) in enumerate(F):
        (path.lineTo if index else path.moveTo)(100 + x / 3, 700 - y / 3)
    canvas.drawPath(path, stroke=0, fill=1)


def write_chinese(canvas):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas.setFont("STSong-Light", 40)
    canvas.drawString(100, 100, "乾杯")


def locked_pdf():
    writer, file = PdfWriter(io.BytesIO(pdf(draw_a_small_f))), io.BytesIO()
    writer.encrypt("secret")
    writer.write(file)
    return file.getvalue()


LOGOS = {
    **{kind: lambda kind=kind: saved(PICTURE, kind) for kind in ("WEBP", "AVIF", "GIF", "BMP", "TIFF")},
    "HEIC": lambda: heic(PICTURE),
    "an animation": lambda: saved(PICTURE, "GIF", save_all=True, append_images=[PICTURE.rotate(90)]),
    "a fax": lambda: saved(f_picture("1", 1, 0), "TIFF", compression="group4"),
    "a PDF": lambda: pdf(draw_a_small_f),
    "a scan": lambda: pdf(lambda canvas: canvas.drawImage(ImageReader(PICTURE), 50, 50, 200, 200)),
}


def refusal(**settings):
    with pytest.raises(stammtisch.InputError) as caught:
        request_for("five-dice", settings)
    return str(caught.value)


@pytest.mark.parametrize("kind", LOGOS)
def test_a_logo_is_recognised_by_its_content(kind):
    assert likeness_to_an_f(motif_of(LOGOS[kind]()).region(1)) > 0.97


@pytest.mark.parametrize("kind", ["WEBP", "AVIF", "GIF", "BMP", "TIFF", "HEIC", "a PDF"])
def test_a_logo_that_is_cut_short_is_refused(tmp_path, kind):
    data = LOGOS[kind]()
    assert "damaged or cut short" in refusal(logo=file_of(tmp_path, data[: len(data) // 2]))


@pytest.mark.parametrize("kind", ["WEBP", "AVIF", "GIF", "BMP", "TIFF", "HEIC", "a scan"])
def test_the_limit_on_pixels_holds_for_every_format(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("stammtisch.artwork.logo.bitmaps.MAX_PIXELS", 400 * 400 - 1)
    assert "million pixels" in refusal(logo=file_of(tmp_path, LOGOS[kind]() + b"\0" * 8))


def test_a_huge_gif_is_refused_by_its_header(tmp_path):
    data = bytearray(saved(Image.new("P", (8, 8)), "GIF"))
    data[6:10] = struct.pack("<HH", 20000, 20000)
    assert "400 million pixels" in refusal(logo=file_of(tmp_path, bytes(data)))


UNDRAWABLE = {
    "<flowRoot>": "<flowRoot><flowPara>Prost</flowPara></flowRoot>",
    "<foreignObject>": '<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">Prost</div></foreignObject>',
    '"乾杯"': '<text y="50">Zum 乾杯</text>',
    "color(display-p3 1 0 0)": '<circle r="9" fill="color(display-p3 1 0 0)"/>',
    "var()": '<symbol id="s"><circle r="9" fill="var(--a)"/></symbol><use href="#s" style="--a:red"/>',
    "<meshgradient>": '<meshgradient id="m"/><circle r="9" fill="url(#m)"/>',
    "inset()": '<circle r="9" style="clip-path:inset(2px)"/>',
    "translateX(5%)": '<circle r="9" style="transform:translateX(5%)"/>',
    "transform-box": '<circle r="9" style="transform:scale(2);transform-box:fill-box"/>',
}


@pytest.mark.parametrize("feature", UNDRAWABLE)
def test_what_cannot_be_drawn_is_refused_by_name(tmp_path, feature):
    said = refusal(logo=file_of(tmp_path, svg(f'<circle cx="50" cy="50" r="20"/>{UNDRAWABLE[feature]}')))
    assert feature in said
    assert "as a PNG" in said


def test_a_pdf_that_cannot_be_drawn_whole_is_refused(tmp_path):
    assert "locked with a password" in refusal(logo=file_of(tmp_path, locked_pdf()))
    assert '"乾杯"' in refusal(logo=file_of(tmp_path, pdf(write_chinese)))


def test_a_pdf_without_its_font_gets_a_notice():
    motif = motif_of(pdf(lambda canvas: canvas.drawString(100, 100, "TSV")))
    assert len(motif.region(1).decompose()) == 3
    assert "stands in" in str(motif.notices[0])


def web_font(flavour):
    options = subset.Options(flavor=flavour)
    font, subsetter, file = subset.load_font(FONT, options), subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text="HAVö")
    subsetter.subset(font)
    subset.save_font(font, file, options)
    return file.getvalue()


@pytest.mark.parametrize("flavour", ["woff", "woff2"])
def test_a_web_font_sets_what_its_original_does(tmp_path, flavour):
    data = web_font(flavour)
    assert Font(data).shaped("AVö") == Font(FONT.read_bytes()).shaped("AVö")
    assert "is damaged" in refusal(font=file_of(tmp_path, data[: len(data) // 2]))
    too_large = data[:16] + (40 << 20).to_bytes(4) + data[20:]
    assert "larger than 32 MiB once it is unpacked" in refusal(font=file_of(tmp_path, too_large))
