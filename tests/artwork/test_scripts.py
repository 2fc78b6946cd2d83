"""Names in scripts that need shaping: on the parts as Chromium sets them, and in all that quotes them."""

import base64
import html
import io
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

import stammtisch
from browser import chromium
from stammtisch.artwork.font import BOLD_FONT, Font, shipped_font
from stammtisch.artwork.layout import Arc, Straight
from stammtisch.artwork.typesetting import set_line
from stammtisch.pipeline.request import request_for
from support import Shipped, as_solid, long_but, missing, program, remarks, run_here

# These are of Debian's fonts-noto-core.
NOTO = Path("/usr/share/fonts/truetype/noto")
NAMES = {
    "Thai": ("สมศักดิ์ น้ำผึ้ง", NOTO / "NotoSansThai-Bold.ttf"),
    "Devanagari": ("प्रिया क्षत्रिय", NOTO / "NotoSansDevanagari-Bold.ttf"),
    "Hebrew": ("שָׁלוֹם", NOTO / "NotoSansHebrew-Bold.ttf"),
    "Arabic": ("عبد الرحمن", NOTO / "NotoNaskhArabic-Bold.ttf"),
    "Persian with a non-joiner": ("می\u200cخور", BOLD_FONT),
    "both directions": ("שרה (Sara) 1987", BOLD_FONT),
    "stacked accents": ("Ọ̀ṣun Adébáyọ̀", NOTO / "NotoSans-Bold.ttf"),
}


def name_and_font(script):
    name, font = NAMES[script]
    return name, font if font.exists() else missing(font.name)


@pytest.fixture(scope="module")
def page():
    with chromium(program("chromium")) as browser:
        yield browser.new_page(viewport={"width": 1600, "height": 400})


def cropped(ink):
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def likeness(ink, region):
    """The share of their joint area that both cover, once they have the same width."""
    ink, (left, _, right, top) = cropped(ink), region.bounds()
    y, x = (np.indices(ink.shape) + 0.5) * (right - left) / ink.shape[1]
    covered = np.reshape(
        region.winding_number(np.column_stack([left + x.ravel(), top - y.ravel()])), ink.shape
    )
    return (ink & (covered != 0)).sum() / (ink | (covered != 0)).sum()


@pytest.mark.parametrize("script", long_but(NAMES, "both directions"))
def test_a_name_is_set_as_chromium_sets_it(page, script):
    name, font = name_and_font(script)
    source = f"url(data:font/ttf;base64,{base64.b64encode(font.read_bytes()).decode()})"
    style = f"@font-face{{font-family:own;src:{source}}} p{{font:140px own;margin:60px}}"
    page.set_content(f'<style>{style}</style><p dir="auto">{html.escape(name)}</p>')
    page.evaluate("document.fonts.load('140px own')")
    expected = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("L")) < 128
    request = request_for("five-dice", {"names": [name], "font": font})
    (inscription,) = (part.inscription for part in request.plan.parts if part.name == "named-cup-1")
    assert likeness(expected, inscription.lettering.ink.region()) > 0.82


@pytest.mark.parametrize("is_above", [False, True])
def test_joined_letters_stay_joined_on_a_tight_curve(is_above):
    letters = set_line("محمد").outlines(6)
    assert len(Straight(0, 0).region(letters).decompose()) == 1
    assert len(Arc(8, is_above).region(letters).decompose()) == 1


def test_an_accent_that_the_font_cannot_place_stands_clear_above_its_letter():
    (glyph,) = shipped_font().shaped("Ọ̀")
    dot, letter, accent = sorted(glyph.outline.region().decompose(), key=lambda each: each.bounds()[1])
    assert dot.bounds()[3] < letter.bounds()[1] < letter.bounds()[3] < accent.bounds()[1]


@pytest.mark.parametrize(
    ("name", "said"),
    [("สม", "which the font lacks. Replace it. Or give a font"), ("a \u0301", "without a letter before it")],
)
def test_what_no_shaping_can_set_is_refused(name, said):
    with pytest.raises(stammtisch.InputError, match=said):
        request_for("five-dice", {"names": [name]})


@pytest.mark.long
def test_a_long_name_can_be_proofread_in_the_terminal_the_preview_and_the_guide(tmp_path):
    name, font = name_and_font("Thai")
    name = f"{name} {name}"
    small = ["--discs", 1, "--dice", 0, "--no-print-dice", "--pattern", "plain", "--inlay"]
    flags = ["--names", name, "--font", font, "--format", "png", "--format", "pdf", "-o", tmp_path]
    said = run_here("build", "schocken", *small, *flags).stdout
    assert f'Engraved on the named-cup-1: "{name}"' in said
    kit = Shipped(tmp_path / "schocken")
    assert remarks(kit) == {}
    as_set = Straight(0, 0).region(set_line(name, Font(font.read_bytes())).outlines(10))
    assert as_solid(kit.mesh_in("inlay/named-cup-1.stl")).bounding_box()[4] > 0, "it reaches round the back"

    close_up = np.asarray(Image.open(kit.folder / "preview.png").convert("L"))[720:].astype(int)
    wall = np.median(close_up[close_up < 250])
    inside = ndimage.binary_erosion(ndimage.binary_fill_holes(close_up < 250), iterations=10)
    assert likeness(ndimage.binary_opening(inside & (np.abs(close_up - wall) > 60)), as_set) > 0.6

    first_page = pypdfium2.PdfDocument(kit.folder / "guide.pdf")[0]
    content = PdfReader(kit.folder / "guide.pdf").pages[0].get_contents().get_data().decode("latin-1")
    assert f"/ActualText <FEFF{name.encode('utf-16-be').hex()}>" in content, "it can be searched for"
    paths = first_page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
    left, bottom, right, top = max(paths, key=pypdfium2.raw.FPDFPath_CountSegments).get_bounds()
    width, height = first_page.get_size()
    shown = first_page.render(12, crop=(left, bottom, width - right, height - top)).to_pil().convert("L")
    assert likeness(np.asarray(shown) < 128, as_set) > 0.8
