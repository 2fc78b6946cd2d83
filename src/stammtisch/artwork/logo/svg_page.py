"""Draw an SVG with resvg, as a browser shows it, or refuse what resvg would leave out."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import tinycss2
import uharfbuzz
from PIL import Image

from stammtisch.artwork.font import FONT_FOLDER
from stammtisch.artwork.logo.renderer import VectorPage, Window, load_library
from stammtisch.artwork.logo.svg_styles import Style, apply_styles, local_name, write_style
from stammtisch.artwork.logo.svg_values import undrawable
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.base.names import quote

_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_CSS_DPI = 96
_PIXELS_PER_UNIT = {"px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}
_PAINT_SERVERS = ("linearGradient", "radialGradient", "pattern")
_PAINT_SERVER = re.compile(r"url\(#(.*)\) ?(.*)")
_FOREIGN_CONTENT = ("img", "canvas", "video", "svg")


@dataclass(frozen=True, kw_only=True)
class SvgPage(VectorPage):
    """An SVG whose `markup` has a size in pixels, and can be nested in another."""

    markup: str = field(repr=False)
    background: str

    can_overflow = True

    def draw(self, window: Window, size: tuple[int, int]) -> bytes:
        return _draw(self.view(window, size))

    def view(self, window: Window, size: tuple[float, float]) -> str:
        """Return an SVG of this size that shows the window."""
        view = f'width="{size[0]}" height="{size[1]}" viewBox="{" ".join(map(str, window))}"'
        paper = f'<rect width="{self.width}" height="{self.height}" fill="{self.background}"/>'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {view} preserveAspectRatio="none">'
        return f"{opening}{paper}{self.markup}</svg>"


def open_page(markup: str, embedded_pixels: int) -> SvgPage:
    """Prepare a validated SVG for drawing. Raises BadValueError for anything that would be left out."""
    root = ElementTree.fromstring(markup)
    _use_fallbacks_of_switches(root)
    try:
        styles = apply_styles(root)
    except RecursionError as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None
    _check_elements(styles)
    _check_paints(root, styles)
    texts = "".join(text for each in styles for text in _own_texts(each))
    _check_letters(texts)
    width, height = _page_size(root)
    _apply_non_scaling_strokes(root, styles, _view_scale(root, width, height))
    style = {name: value for name, value in styles.get(root, {}).items() if name not in ("x", "y")}
    colour = style.get("background-color", style.get("background", ""))
    write_style(root, style | {"width": str(width), "height": str(height), "overflow": "visible"})
    return SvgPage(
        markup=ElementTree.tostring(root, encoding="unicode"),
        background=colour if colour.startswith("rgba") else "none",
        width=width,
        height=height,
        embedded_pixels=embedded_pixels,
        notices=(Message("notice.live_text"),) if texts.strip() else (),
    )


def _use_fallbacks_of_switches(root: Element) -> None:
    """Remove each foreignObject that is followed by a plain alternative."""
    for switch in [each for each in root.iter() if local_name(each.tag) == "switch"]:
        for child in switch[:-1]:
            if local_name(child.tag) == "foreignObject":
                switch.remove(child)


def _check_elements(styles: Mapping[Element, Style]) -> None:
    for element, style in styles.items():
        name = local_name(element.tag)
        if name in ("foreignObject", "flowRoot") and "".join(element.itertext()).strip():
            raise BadValueError(Message("logo.undrawable_text", feature=f"<{name}>"))
        if name == "foreignObject" and any(
            local_name(each.tag) in _FOREIGN_CONTENT for each in element.iter()
        ):
            raise undrawable(f"<{name}>")
        is_transformed = "transform" in style or "transform" in element.attrib
        if is_transformed and style.get("transform-box", "view-box") != "view-box":
            raise undrawable("transform-box")


def _check_paints(root: Element, styles: Mapping[Element, Style]) -> None:
    """Replace a paint such as a mesh gradient by its fallback colour, and refuse one that has none."""
    kinds = {each.get("id"): local_name(each.tag) for each in root.iter()}
    for element, style in styles.items():
        for name in ("fill", "stroke"):
            paint = _PAINT_SERVER.fullmatch(style.get(name, ""))
            if paint and paint[1] in kinds and kinds[paint[1]] not in _PAINT_SERVERS:
                if not paint[2]:
                    raise undrawable(f"<{kinds[paint[1]]}>")
                style[name] = paint[2]
                write_style(element, style)


def _own_texts(element: Element) -> Iterator[str]:
    """Yield the text that is drawn for an element itself, without that of its children."""
    if local_name(element.tag) in ("text", "tspan", "textPath"):
        yield element.text or ""
        yield from (child.tail or "" for child in element)


def _check_letters(text: str) -> None:
    letters = [char for char in dict.fromkeys(text) if char.isprintable() and not char.isspace()]
    faces = [uharfbuzz.Face(path.read_bytes()) for path in FONT_FOLDER.glob("*.ttf")] if letters else []
    if lacking := "".join(char for char in letters if not any(ord(char) in each.unicodes for each in faces)):
        raise BadValueError(Message("logo.lacks_letters", letters=quote(lacking)))


def _numbers(tokens: list[Any]) -> list[float]:
    return [token.value for token in tokens if token.type == "number" and abs(token.value) < math.inf]


def _pixels(length: str) -> float:
    """Return an absolute length in pixels, or 0 for any other."""
    token = tinycss2.parse_one_component_value(length)
    if token.type not in ("number", "dimension") or not 0 < token.value < math.inf:
        return 0
    return float(token.value * _PIXELS_PER_UNIT.get(getattr(token, "lower_unit", "px"), 0))


def _view_size(root: Element) -> tuple[float, float] | None:
    box = _numbers(tinycss2.parse_component_value_list(root.get("viewBox", "")))
    return (box[2], box[3]) if len(box) == 4 and min(box[2:]) > 0 else None


def _page_size(root: Element) -> tuple[float, float]:
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if width and height:
        return width, height
    if view := _view_size(root):
        scale = width / view[0] or height / view[1] or 1
        return scale * view[0], scale * view[1]
    # resvg makes such a page as large as its drawing.
    return Image.open(io.BytesIO(_draw(ElementTree.tostring(root, encoding="unicode")))).size


def _view_scale(root: Element, width: float, height: float) -> float:
    view_width, view_height = _view_size(root) or (width, height)
    return min(width / view_width, height / view_height)


def _apply_non_scaling_strokes(
    element: Element, styles: Mapping[Element, Style], scale: float, width: float = 1
) -> None:
    """Give each stroke with `vector-effect: non-scaling-stroke` the plain width that looks the same."""
    style = styles.get(element, {})
    for step in tinycss2.parse_component_value_list(style.get("transform", element.get("transform", ""))):
        factors = _numbers(step.arguments) if step.type == "function" else []
        if factors and step.lower_name == "scale":
            scale *= math.sqrt(abs(factors[0] * factors[-1]))
        elif len(factors) == 6:
            scale *= math.sqrt(abs(factors[0] * factors[3] - factors[1] * factors[2]))
    width = _pixels(style["stroke-width"]) if "stroke-width" in style else width
    if style.get("vector-effect") == "non-scaling-stroke" and scale and not len(element):
        write_style(element, style | {"stroke-width": str(width / scale)})
    for child in element:
        _apply_non_scaling_strokes(child, styles, scale, width)


def _draw(svg: str) -> bytes:
    """Draw with the shipped fonts alone, so that every computer gives the same picture."""
    resvg_py = load_library("resvg_py")
    families = {f"{kind}_family": "DejaVu Sans" for kind in _FAMILIES}
    try:
        png: bytes = resvg_py.svg_to_bytes(
            svg,
            dpi=_CSS_DPI,
            skip_system_fonts=True,
            font_dirs=[str(FONT_FOLDER)],
            resources_dir=str(FONT_FOLDER),
            **families,
        )
    except ValueError as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in Rust code is not an Exception.
        raise BadValueError(Message("logo.not_drawn", cause=str(error) or type(error).__name__)) from None
    return png
