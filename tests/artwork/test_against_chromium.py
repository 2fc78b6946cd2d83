"""A logo's ink is where Chromium draws it."""

import base64
import io
import random

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from browser import chromium
from logos import F_POINTS, saved, svg
from stammtisch.artwork.logo.motif import motif_of
from support import long_but, program

SIDE = 600
DARK_AND_LIGHT = [
    ("black", "white"),
    ("navy", "gold"),
    ("#b01020", "#fff8e0"),
    ("#202020", "#707070"),
    ("#3080d0", "white"),
]
FRAMINGS = ["cropped", "framed", "padded", "light on dark", "transparent"]
FILES = ["SVG", "PNG", "JPEG", "enlarged"]


@pytest.fixture(scope="module")
def as_chromium_draws():
    with chromium(program("chromium")) as browser:
        page = browser.new_page(viewport={"width": SIDE, "height": SIDE})

        def draw(drawing):
            address = f"data:image/svg+xml;base64,{base64.b64encode(drawing).decode()}"
            page.set_content(f'<img src="{address}" style="position:fixed;inset:0;width:100%;height:100%">')
            return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")

        yield draw


def difference_from(ink, motif):
    """The share of the ink and the motif that lies more than two pixels from the other."""
    rows, columns = np.nonzero(ink)
    ink = np.pad(ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1], 20)
    y, x = np.indices(ink.shape) - (np.array(ink.shape)[:, None, None] - 1) / 2
    region = motif.region(max(ink.shape) - 40)
    traced = np.reshape(region.winding_number(np.column_stack([x.ravel(), -y.ravel()])), ink.shape) != 0
    near_ink, near_traced = (ndimage.binary_dilation(each, iterations=2) for each in (ink, traced))
    return ((traced & ~near_ink) | (ink & ~near_traced)).sum() / ink.sum()


def shapes(chance):
    """A few bars, discs and rings, and an F."""
    for _ in range(chance.randint(2, 5)):
        x, y, size = chance.randint(20, 80), chance.randint(20, 80), chance.randint(6, 14)
        yield chance.choice(
            [
                f'<rect x="{x}" y="{y - size}" width="5" height="{2 * size}" stroke="none"/>',
                f'<circle cx="{x}" cy="{y}" r="{size}" stroke="none"/>',
                f'<circle cx="{x}" cy="{y}" r="{size}" fill="none" stroke-width="{chance.randint(2, 4)}"/>',
            ]
        )
    yield f'<polygon points="{F_POINTS}" stroke="none" transform="rotate({chance.randint(0, 359)} 50 50)"/>'


def two_tone_drawing(framing, seed):
    """The drawing, and the same in black on white."""
    chance = random.Random(f"{framing} {seed}")
    content, (ink, ground) = "".join(shapes(chance)), chance.choice(DARK_AND_LIGHT)
    left, side = 0, 100
    if framing == "cropped":
        left, side = chance.randint(22, 30), 48
    elif framing == "framed":
        content += f'<rect width="100" height="100" fill="none" stroke-width="{chance.randint(3, 10)}"/>'
    elif framing == "padded":
        left, side = -chance.randint(0, 120), 220
    elif framing == "light on dark":
        ink, ground = ground, ink
    else:
        ink, ground = chance.choice([ink, ground]), "none"
    root = f'xmlns="http://www.w3.org/2000/svg" viewBox="{left} {left} {side} {side}"'
    page = f'<rect x="{left}" y="{left}" width="{side}" height="{side}" fill="{{}}"/>'
    page += '<g fill="{}" stroke="{}">'
    return [
        svg(f"{page.format(paper, pen, pen)}{content}</g>", root)
        for paper, pen in ((ground, ink), ("white", "black"))
    ]


def as_a_file(kind, drawing, picture):
    if kind == "SVG":
        return drawing
    if kind == "JPEG" and picture.getextrema()[3][0] == 255:
        return saved(picture.convert("RGB"), "JPEG", quality=60)
    if kind == "enlarged":
        picture = picture.reduce(2).resize((3 * SIDE, 3 * SIDE), Image.Resampling.BICUBIC)
    return saved(picture, "PNG", compress_level=1)


def is_black(picture):
    return np.asarray(picture.convert("L")) < 128


@pytest.mark.parametrize("seed", long_but(range(8), 0))
@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_drawing_of_two_tones_comes_out_as_it_was_drawn(as_chromium_draws, framing, seed):
    drawing, black_on_white = two_tone_drawing(framing, seed)
    kind = FILES[(seed + FRAMINGS.index(framing)) % len(FILES)]
    motif = motif_of(as_a_file(kind, drawing, as_chromium_draws(drawing)))
    ink = is_black(as_chromium_draws(black_on_white))
    if framing == "framed" and ink.mean() > 0.5:
        ink = ~ink  # What is all round and most of the picture is its ground.
    assert difference_from(ink, motif) < 0.005, kind
    assert motif.lost < 0.02


F = f'<polygon class="f" points="{F_POINTS}"/>'
PAPER = '<rect class="paper" width="100" height="100"/>'
WHITE_PAPER = '<rect width="100" height="100" fill="white"/>'
HOLE = '<rect x="29" y="20" width="9" height="60" style="fill:{}"/>'
MODERN = {
    "variables": "<style>:root{--a:#123;--b:var(--c,#fff)}.f{fill:var(--a)}.paper{fill:var(--b)}"
    f"</style>{PAPER}{F}",
    "a wide gamut": F + HOLE.format("#fff;fill:color(display-p3 1 1 1)"),
    "light or dark": F + HOLE.format("light-dark(white, black)"),
    "spaces in a colour": F + HOLE.format("hsl(0deg 0% 100% / 100%)"),
    "selectors": "<style>svg > :not(.f){fill:white} @media screen{circle{fill:black!important}}"
    f"@media (prefers-color-scheme: dark){{.f{{fill:white}}}}</style>{PAPER}{F}"
    '<circle cx="70" cy="75" r="9"/>',
    "a style sheet for other media": '<style media="print">.f{fill:white}</style>'
    f'<style media="Screen">.paper{{fill:white}}</style>{PAPER}{F}',
    "units in a transform": f'<g style="transform:translate(30px, -10px) rotate(20deg)">{F}</g>',
    "sizes in a style": f'{F}<circle style="cx:70px;cy:75px;r:9px"/>',
    "a stroke that does not scale": f'{F}<path d="M6 7h2" transform="scale(10)" stroke="black"'
    ' stroke-width="30" vector-effect="non-scaling-stroke"/>',
    "a switch": f'<switch><foreignObject requiredExtensions="x">text</foreignObject>{F}</switch>',
    "what is hidden or unused": f'{F}<g display="none"><flowRoot>old</flowRoot><text>乾</text></g><flowRoot/>'
    '<defs><rect style="fill:oklch(1 0 0)"/></defs>',
    "off the page": f'<g transform="translate(45)">{F}</g>',
}


@pytest.mark.parametrize("name", long_but(MODERN, "variables", "selectors"))
def test_what_resvg_lacks_is_drawn_as_in_a_browser(as_chromium_draws, name):
    root = f'xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" viewBox="0 0 100 100"'
    drawing = svg(WHITE_PAPER + MODERN[name], root)
    motif = motif_of(drawing)
    assert difference_from(is_black(as_chromium_draws(drawing)), motif) < 0.005
    assert ["beyond its page" in str(each) for each in motif.notices] == [True] * (name == "off the page")
