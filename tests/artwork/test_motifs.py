"""From the files that people have to their motif, or to a refusal that names the cause."""

import base64
import gzip
import os
import zlib
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import stammtisch
from logos import F_POINTS, f_on, f_picture, file_of, likeness_to_an_f, saved, svg
from stammtisch.artwork.logo.motif import motif_of
from stammtisch.pipeline.request import request_for
from support import long_but

BLACK_F = f'<polygon points="{F_POINTS}"/>'
XLINK = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100"'
SHIELD = "M5 2H95V60Q95 90 50 99Q5 90 5 60Z"
TURN_CLOCKWISE = 6


def embedded(data, kind="png"):
    address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return svg(f'<image width="100" height="100" xlink:href="{address}"/>', XLINK)


def shadowed(page):
    return svg(
        '<filter id="s" x="-1" y="-1" width="3" height="3">'
        '<feDropShadow dx="3" dy="3" stdDeviation="1.2" flood-opacity=".6"/></filter>'
        f'<rect width="100" height="100" fill="{page}"/>'
        f'<polygon points="{F_POINTS}" fill="teal" filter="url(#s)"/>'
    )


def turned_jpeg():
    exif = Image.Exif()
    exif[0x0112] = TURN_CLOCKWISE
    return saved(f_picture("RGB", "white", "navy").rotate(90), "JPEG", exif=exif)


def grey_of_16_bits():
    levels = np.where(np.asarray(f_picture("1", 0, 1)), 9000, 52000).astype(np.uint16)
    return saved(Image.fromarray(levels), "PNG")


def with_a_clear_colour():
    picture = f_picture("P", 0, 1)
    picture.putpalette([255, 255, 255, 255, 255, 255])
    return saved(picture, "PNG", transparency=0)


FILES = {
    "white on clear": lambda: f_on("none", "white"),
    "dark on dark": lambda: f_on("#101018", "#303038"),
    "light on light": lambda: f_on("#ffe680", "white"),
    "as bright as its ground": lambda: f_on("#009600", "#ff2020"),
    "across a gradient": lambda: svg(
        '<linearGradient id="g"><stop stop-color="#003"/><stop offset="1" stop-color="#8cf"/>'
        "</linearGradient>"
        f'<rect width="100" height="100" fill="url(#g)"/><polygon points="{F_POINTS}" fill="gold"/>'
    ),
    "across two fields": lambda: svg(
        '<rect width="100" height="100" fill="white"/><rect y="50" width="100" height="50" fill="green"/>'
        f'<polygon points="{F_POINTS}" fill="red"/>'
    ),
    "with a shadow": lambda: shadowed("none"),
    "with a shadow on white": lambda: shadowed("white"),
    "blurred": lambda: saved(f_picture("L", 255, 0, 800).filter(ImageFilter.GaussianBlur(5)), "PNG"),
    "with a hairline round it": lambda: svg(f'<polygon points="{F_POINTS}" fill="red" stroke="black"/>'),
    "styles, uses and layers": lambda: svg(
        f'<style>.off {{display: none}}</style><defs><polygon id="f" points="{F_POINTS}"/></defs>'
        '<use xlink:href="#f"/><circle class="off" r="90"/>',
        XLINK,
    ),
    "small on a page": lambda: svg(
        BLACK_F, 'xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm"'
    ),
    "out of a web page": lambda: svg(BLACK_F, 'viewBox="0 0 100 100"'),
    "sized for a web page": lambda: svg(
        BLACK_F, 'width="2rem" style="height:calc(50vh)" viewBox="0 0 100 100"'
    ),
    "an SVG in an SVG": lambda: embedded(
        svg(f'<rect width="100" height="100" style="fill:var(--a,white)"/>{BLACK_F}'), "svg+xml"
    ),
    "zipped": lambda: gzip.compress(svg(BLACK_F)),
    "embedded": lambda: embedded(saved(f_picture("RGB", "white", "black"), "PNG")),
    "an icon": lambda: saved(f_picture("RGBA", (0, 0, 0, 0), "white", 480).reduce(10), "PNG"),
    "palette": with_a_clear_colour,
    "16 bits": grey_of_16_bits,
    "one bit": lambda: saved(f_picture("1", 1, 0), "PNG"),
    "CMYK": lambda: saved(f_picture("CMYK", (0, 0, 0, 0), (255, 80, 0, 0)), "JPEG"),
    "a coarse JPEG": lambda: saved(f_picture("RGB", "gold", "red"), "JPEG", quality=40),
    "a small, coarse JPEG": lambda: saved(f_picture("RGB", "gold", "navy").reduce(2), "JPEG", quality=35),
    "turned": turned_jpeg,
}


@pytest.mark.parametrize("name", long_but(FILES, *list(FILES)[::3]))
def test_the_motif_is_found(name):
    assert likeness_to_an_f(motif_of(FILES[name]()).region(1)) > 0.95


@pytest.mark.parametrize("page", ["none", "white"])
def test_a_coat_of_arms_keeps_its_charge_and_the_outline_of_its_shield(page):
    arms = svg(
        f'<rect x="-10" y="-10" width="120" height="120" fill="{page}"/>'
        f'<path d="{SHIELD}" fill="#c00"/>'
        f'<polygon points="{F_POINTS}" fill="gold" transform="translate(8 2) scale(.8)"/>',
        'xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 120 120"',
    )
    charge, shield = sorted(motif_of(arms).region(97).decompose(), key=lambda each: each.hull().area())
    assert likeness_to_an_f(charge) > 0.95
    assert np.ptp(np.reshape(shield.bounds(), (2, 2)), axis=0) == pytest.approx((90, 97), abs=1)
    assert shield.area() < 0.15 * shield.hull().area()


@pytest.mark.parametrize(("banner", "letter", "is_ink"), [("wheat", "black", True), ("navy", "gold", False)])
def test_a_letter_on_a_banner_stands_out_from_it(banner, letter, is_ink):
    crest = svg(
        '<rect x="35" width="30" height="70" fill="red"/>'
        f'<rect y="60" width="100" height="30" fill="{banner}"/>'
        f'<polygon points="{F_POINTS}" fill="{letter}" transform="translate(34 60) scale(.3)"/>'
    )
    ink = motif_of(crest).region(1)
    assert max(map(likeness_to_an_f, (ink if is_ink else ink.hull() - ink).decompose())) > 0.9


def test_a_filled_shape_with_an_outline_stays_filled():
    ink = motif_of(svg('<circle cx="50" cy="50" r="45" fill="red" stroke="black"/>')).region(1)
    assert ink.area() == pytest.approx(np.pi / 4, rel=0.02)


def test_a_tiny_picture_gets_a_notice(tmp_path):
    icon = file_of(tmp_path, saved(f_picture("L", 255, 0).reduce(10), "PNG"))
    assert "only 28 pixels across" in str(request_for("five-dice", {"logo": icon}).notices[0])


def test_inks_that_touch_are_parted():
    halves = svg(
        '<circle cx="40" cy="30" r="25" fill="navy"/><rect x="35" y="45" width="9" height="50" fill="red"/>'
    )
    assert len(motif_of(halves).region(1).decompose()) == 2


def test_inverting_swaps_ink_and_ground():
    ink = motif_of(svg(BLACK_F), is_inverted=True).region(1)
    assert likeness_to_an_f(min((ink.hull() - ink).decompose(), key=lambda each: -each.area())) > 0.95


def huge_png():
    """Only its header says so."""
    data = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    data[16:24] = (20000).to_bytes(4) * 2
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    return bytes(data)


def dotted(step, dot):
    picture = Image.new("L", (800, 800), 255)
    for x in range(2 * step, 800 - 2 * step, step):
        for y in range(2 * step, 800 - 2 * step, step):
            ImageDraw.Draw(picture).rectangle((x, y, x + dot - 1, y + dot - 1), fill=0)
    return saved(picture, "PNG")


def striped():
    return svg("".join(f'<rect x="{10 + x}" y="10" width=".5" height="80"/>' for x in range(80)))


def laughs():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>'.encode() + svg("<text>&e9;</text>")


def photograph():
    return Path(matplotlib.get_data_path(), "sample_data", "grace_hopper.jpg").read_bytes()


REFUSED = {
    "an empty file": (lambda: b"", "is not an SVG, PDF, PNG"),
    "an icon file": (lambda: saved(f_picture("L", 255, 0), "ICO"), "is not an SVG, PDF, PNG"),
    "a web page": (lambda: b"<html><body/></html>", "is not an SVG, PDF, PNG"),
    "half an SVG": (lambda: svg(BLACK_F)[:-9], "is not a sound SVG"),
    "half a PNG": (lambda: saved(f_picture("L", 255, 0), "PNG")[:200], "damaged or cut short"),
    "nothing drawn": (lambda: svg(""), "is blank"),
    "all white": (lambda: saved(Image.new("RGB", (90, 90), "white"), "JPEG"), "is blank"),
    "one pixel": (lambda: saved(Image.new("RGB", (1, 1)), "PNG"), "is blank"),
    "a photograph": (photograph, "photograph"),
    "a photograph in an SVG": (lambda: embedded(photograph(), "jpeg"), "photograph"),
    "pixels": (huge_png, "400 million pixels, and the limit is 100"),
    "embedded pixels": (lambda: embedded(huge_png()), "400 million pixels"),
    "elements": (lambda: svg("<g/>" * 100_001), "more than 100000 elements"),
    "depth": (lambda: svg("<g>" * 5000 + "</g>" * 5000), "more than 200 deep"),
    "depth in CSS": (lambda: svg(f'<g style="fill:{"a(" * 3000}"/>'), "is not a sound SVG"),
    "text in an embedded SVG": (lambda: embedded(svg("<text>A</text>"), "svg+xml"), "has text in <image>"),
    "entities": (laughs, "is not a sound SVG"),
    "outlines": (lambda: dotted(8, 5), "the limit is 1500"),
    "a fine screen": (lambda: striped(), "% of its outlines would be lost"),
}


def refusal(logo):
    with pytest.raises(stammtisch.InputError) as caught:
        request_for("schocken", {"logo": logo})
    (problem,) = caught.value.problems
    assert problem.key == "logo"
    return problem.message


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name):
    make, cause = REFUSED[name]
    message = refusal(file_of(tmp_path, make(), "my crest.png"))
    assert '"my crest.png"' in message
    assert cause in message


@pytest.mark.long
def test_a_drawing_that_takes_for_ever_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("stammtisch.artwork.logo.renderer.RENDERER.seconds", 1)
    noise = '<filter id="n"><feTurbulence baseFrequency=".1" numOctaves="9"/></filter>'
    endless = svg(noise + '<rect width="100" height="100" filter="url(#n)"/>' * 2000)
    assert "could not be drawn within 1 seconds" in refusal(file_of(tmp_path, endless))


@pytest.mark.skipif(
    not hasattr(os, "mkfifo"), reason="whoever opens a named pipe waits, which gives them away"
)
@pytest.mark.parametrize(
    "link",
    [
        lambda path: svg(f'<image href="{path}"/>{BLACK_F}'),
        lambda path: svg(f'<image xlink:href="file://{path}"/>{BLACK_F}', XLINK),
        lambda path: svg(
            f'<filter id="f"><feImage href="{path}"/></filter><g filter="url(#f)">{BLACK_F}</g>'
        ),
        lambda path: svg(f'<image href="data:/../../..{path}"/>{BLACK_F}'),
        lambda path: embedded(svg(f'<image href="{path}"/>{BLACK_F}'), "svg+xml"),
        lambda path: f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{path}">]>'.encode() + svg("<text>&e;</text>"),
    ],
    ids=["a path", "an address", "a filter", "no data", "nested", "an entity"],
)
def test_a_logo_reads_no_other_file(tmp_path, link):
    os.mkfifo(tmp_path / "private.png")
    message = refusal(file_of(tmp_path, link(tmp_path / "private.png")))
    assert "may read no other file" in message or "undefined entity" in message


def test_text_that_is_no_outlines_is_drawn_with_a_notice(tmp_path):
    logo = file_of(tmp_path, svg('<text y="60" font-size="60" font-family="Nowhere">TSV</text>'))
    request = request_for("five-dice", {"logo": logo, "inlay": True})
    assert "drawn in DejaVu Sans" in " ".join(map(str, request.notices))
    assert len(motif_of(logo.read_bytes()).region(1).decompose()) == 3
