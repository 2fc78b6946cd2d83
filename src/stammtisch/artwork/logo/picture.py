"""Read any logo file as a bitmap of a handy size, without its empty margin."""

import io
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image, PngImagePlugin

from stammtisch.artwork.logo import bitmaps, pdf, svg
from stammtisch.artwork.logo.hairlines import with_hairlines_restored
from stammtisch.artwork.logo.margins import content_box
from stammtisch.artwork.logo.photograph import is_photograph
from stammtisch.artwork.logo.pixels import FAINTEST_CONTRAST, OPAQUE, SIDE, border_colour, difference
from stammtisch.artwork.logo.renderer import VectorPage, Window, in_renderer
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# A rendering has no noise, so a far smaller difference counts than in a bitmap.
_FAINTEST_RENDERED = 3
_FAINTEST_LINE_IN_A_BITMAP = 40
# The view closes in on a drawing until that fills this share of it, at most so many times.
_FILLS_THE_VIEW, _MOST_VIEWS = 0.9, 3
# A page is drawn so large, with a band of so many pixels round it, to see whether anything sticks out.
_OVERVIEW_SIDE, _BAND, _TOUCHING = 300, 4, 2
# `as_bare_png` marks its files as ready to be read. The kits that 0.2.0 shared have the second text.
_READY_KEY, _READY_TEXTS = "Source", ("Stammtisch", "vector drawing")


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A logo's pixels, in Pillow's mode "RGBa", and what to tell the user about how they were drawn."""

    image: Image.Image
    notices: tuple[Message, ...] = ()


def bitmap_of(data: bytes) -> Bitmap:
    """Decode or render a logo's file, and trim it. Raises BadValueError, also for a photograph."""
    if bitmaps.format_of(data):
        picture = bitmaps.decode_rgba(data)
        image = picture.convert("RGBa")
        if picture.info.get(_READY_KEY) in _READY_TEXTS and max(image.size) <= SIDE:
            return Bitmap(image)
        image = image.crop(content_box(np.asarray(image), FAINTEST_CONTRAST))
        image.thumbnail((SIDE, SIDE), Image.Resampling.BILINEAR)
        _refuse_a_photograph(image)
        return Bitmap(_with_hairlines(image, _FAINTEST_LINE_IN_A_BITMAP))
    if svg.is_svg(data):
        return _render_drawing(svg.open_svg(data))
    if pdf.is_pdf(data):
        return _render_drawing(in_renderer(partial(pdf.open_page, data)))
    raise BadValueError(Message("logo.unknown_kind"))


def as_bare_png(bitmap: Bitmap) -> bytes:
    """Encode a bitmap's pixels and nothing else of its file, so that `bitmap_of` reads exactly those back."""
    pixels = np.array(bitmap.image, dtype=np.float64)
    # Pillow's own division rounds down, and would not give the same colours back.
    pixels[..., :3] *= OPAQUE / pixels[..., 3:].clip(1)
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text(_READY_KEY, _READY_TEXTS[0])
    file = io.BytesIO()
    Image.fromarray(pixels.round().clip(0, OPAQUE).astype(np.uint8)).save(file, "PNG", pnginfo=metadata)
    return file.getvalue()


def _refuse_a_photograph(image: Image.Image) -> None:
    if is_photograph(image):
        raise BadValueError(Message("logo.photograph"))


def _with_hairlines(image: Image.Image, faintest: int) -> Image.Image:
    return Image.frombytes("RGBa", image.size, with_hairlines_restored(np.asarray(image), faintest).tobytes())


def _render_drawing(page: VectorPage) -> Bitmap:
    """Render a vector page, and then only the part with the drawing, until that has the full size."""
    bitmaps.check_pixel_count(page.embedded_pixels)
    faintest = FAINTEST_CONTRAST if page.embedded_pixels else _FAINTEST_RENDERED
    window = Window(0, 0, page.width, page.height)
    for _ in range(_MOST_VIEWS):
        view = _render(page, window, SIDE)
        box = content_box(np.asarray(view), faintest)
        image = view.crop(box)
        if max(image.size) >= _FILLS_THE_VIEW * SIDE:
            break
        window = window.part(box, view.size)
    if page.embedded_pixels:
        _refuse_a_photograph(image)
    notices = list(page.notices)
    if page.can_overflow and _is_cut_off(page):
        notices.append(Message("notice.off_the_page"))
    faintest_line = _FAINTEST_LINE_IN_A_BITMAP if page.embedded_pixels else _FAINTEST_RENDERED
    return Bitmap(_with_hairlines(image, faintest_line), tuple(notices))


def _render(page: VectorPage, window: Window, side: int) -> Image.Image:
    png = in_renderer(partial(page.draw, window, window.size_in_pixels(side)))
    return bitmaps.decode_rgba(png).convert("RGBa")


def _is_cut_off(page: VectorPage) -> bool:
    """Say whether anything but the page's own ground reaches over its edge."""
    band = _BAND * max(page.width, page.height) / _OVERVIEW_SIDE
    window = Window(-band, -band, page.width + 2 * band, page.height + 2 * band)
    pixels = np.asarray(_render(page, window, _OVERVIEW_SIDE + 2 * _BAND))
    inner = pixels[_BAND + 1 : -_BAND - 1, _BAND + 1 : -_BAND - 1]
    ground = border_colour(inner if inner.size else pixels)
    sticks_out = (pixels[..., 3] > OPAQUE / 2) & (difference(pixels, ground) > OPAQUE / 4)
    sticks_out[_TOUCHING:-_TOUCHING, _TOUCHING:-_TOUCHING] = False
    return bool(sticks_out.any())
