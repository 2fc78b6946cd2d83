"""Read a font's letters as outlines, in units of a capital's height."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import pathops
import uharfbuzz
from manifold3d import CrossSection, JoinType

from stammtisch.artwork.outlines import Outline
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message
from stammtisch.engine.cache import cached

if TYPE_CHECKING:
    from stammtisch.artwork import runs, web_fonts
else:
    runs = LazyModule("stammtisch.artwork.runs")
    web_fonts = LazyModule("stammtisch.artwork.web_fonts")

FONT_FOLDER = Path(__file__).with_name("fonts")
BOLD_FONT = FONT_FOLDER / "DejaVuSans-Bold.ttf"
REGULAR_FONT = FONT_FOLDER / "DejaVuSans.ttf"

_SUFFIXES = {
    b"\0\1\0\0": ".ttf",
    b"true": ".ttf",
    b"OTTO": ".otf",
    b"ttcf": ".ttc",
    b"wOFF": ".woff",
    b"wOF2": ".woff2",
}
_REGULAR_WEIGHT = 400
_USUAL_CAP_HEIGHT = 0.7
# These pen widths are tried, in capital heights and widest first.
_PENS = tuple(hundredths / 100 for hundredths in range(18, 3, -1))
_MIN_INK_DRAWN = 0.9
_PINCH = 0.002
_ACCENT_GAP = 0.1
# This matches a letter and its combining accents, of which the last is a common one that stands above it.
_WITH_AN_ACCENT_ABOVE = re.compile(".[\u0300-\u036f]*[\u0300-\u0314](?![\u0300-\u036f])")

# Each component of a glyph is given by its id in the font, and its x and y.
_Component = tuple[int, int, int]
_Components = tuple[_Component, ...]


@dataclass(frozen=True)
class Glyph:
    """A letter with its accents, or a ligature. `advance` includes kerning."""

    outline: Outline
    advance: float

    @cached_property
    def stroke(self) -> float:
        """The width of the widest pen that still draws every piece, or 0 if none does."""
        contours = len(self.outline.contours)
        if not contours:
            return 0
        ink = self.outline.region()
        # Contours that touch in a point give no solid. Growing or shrinking them changes their number.
        if any(ink.offset(delta).num_contour() != contours for delta in (-_PINCH, _PINCH)):
            return 0
        pieces = ink.decompose()
        return next((pen for pen in _PENS if all(_pen_draws(pen, piece) for piece in pieces)), 0)


class Font:
    """A TrueType or OpenType font: the shipped one, or the user's own. `suffix` suits its file."""

    def __init__(self, data: bytes, is_shipped: bool = False) -> None:
        self.is_shipped = is_shipped
        if data[:4] not in _SUFFIXES:
            raise BadValueError(Message("font.unknown_kind"))
        self.suffix = _SUFFIXES[data[:4]]
        face = uharfbuzz.Face(web_fonts.unpacked(data) if self.suffix.startswith(".woff") else data)
        if not face.glyph_count or not face.unicodes:
            raise BadValueError(Message("font.damaged"))
        self.family: str = face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY) or ""
        self._font = uharfbuzz.Font(face)
        # Many variable fonts start from their thinnest weight.
        for axis in face.axis_infos:
            if axis.tag == "wght" and axis.default_value < _REGULAR_WEIGHT:
                self._font.set_variations({"wght": _REGULAR_WEIGHT})
        self._glyphs: dict[tuple[_Components, int], Glyph] = {}
        capital = self._outline(((self._font.get_nominal_glyph(ord("H")) or 0, 0, 0),))
        top = capital.bounds.top if capital.contours else 0
        self._cap_height = top if top > 0 else _USUAL_CAP_HEIGHT * face.upem

    def glyph(self, char: str) -> Glyph | None:
        """Return a character's glyph, or None if the font lacks it."""
        glyph_id = self._font.get_nominal_glyph(ord(char))
        if not glyph_id:
            return None
        glyph = self._cached_glyph(((glyph_id, 0, 0),), self._font.get_glyph_h_advance(glyph_id))
        return glyph if glyph.outline.contours or char.isspace() else None

    def has_parts_of(self, char: str) -> bool:
        """Say whether the font has the parts of a character: its letter and each of its accents."""
        return all(map(self.glyph, unicodedata.normalize("NFD", char)))

    def shaped(self, text: str) -> list[Glyph]:
        """Return a line's glyphs from left to right, with the font's kerning, ligatures and joined forms."""
        return [glyph for run in runs.visual_runs(text) for glyph in self._shaped_run(text, run)]

    def _shaped_run(self, text: str, run: "runs.Run") -> Iterator[Glyph]:
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)), run.start, run.end - run.start)
        buffer.language = "und"  # The default is the computer's language, which would make results differ.
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer)
        positioned = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        for index, cluster in groupby(positioned, lambda each: each[0].cluster):
            components, advance = [], 0
            for info, position in cluster:
                components.append((info.codepoint, advance + position.x_offset, position.y_offset))
                advance += position.x_advance
            if len(components) > 1 and _WITH_AN_ACCENT_ABOVE.match(text, index):
                components[-1] = self._clear_of(tuple(components[:-1]), components[-1])
            yield self._cached_glyph(tuple(components), advance)

    def _clear_of(self, letter: _Components, accent: _Component) -> _Component:
        """Lift an accent that runs into its letter, as it does where a font has no anchor for that pair."""
        below, above = self._outline(letter), self._outline((accent,))
        if (below.region() ^ above.region()).is_empty():
            return accent
        glyph_id, x, y = accent
        rise = below.bounds.top + _ACCENT_GAP * self._cap_height - above.bounds.bottom
        return glyph_id, x + round(below.bounds.middle[0] - above.bounds.middle[0]), y + round(rise)

    def _cached_glyph(self, components: _Components, advance: int) -> Glyph:
        if (components, advance) not in self._glyphs:
            unit = self._cap_height
            outline = self._outline(components).mapped(lambda point: (point[0] / unit, point[1] / unit))
            self._glyphs[components, advance] = Glyph(outline, advance / unit)
        return self._glyphs[components, advance]

    def _outline(self, components: _Components) -> Outline:
        """Merge the components into one outline, in font units. It is empty if they cannot be merged."""
        whole = pathops.Path()
        for glyph_id, x, y in components:
            path = pathops.Path()
            self._font.draw_glyph_with_pen(glyph_id, path.getPen())
            whole.addPath(path.transform(1, 0, 0, 1, x, y))
        try:
            whole.simplify(fix_winding=True)  # Accents overlap letters, and a variable font's strokes too.
        except pathops.PathOpsError:
            return Outline(())
        return Outline.from_drawing(whole)


@cache
def shipped_font() -> Font:
    return Font(BOLD_FONT.read_bytes(), is_shipped=True)


def load_font(file: Attachment | None) -> Font:
    """Return the font of the user's file, or else the shipped one. Raises BadValueError, with the cause."""
    return _parse_font(file.data) if file else shipped_font()


@cached(size=lambda _: MAX_ATTACHMENT_BYTES)
def _parse_font(data: bytes) -> Font:
    return Font(data)


def _pen_draws(pen: float, piece: CrossSection) -> bool:
    """Say whether a pen of this width can draw nearly all of a piece without leaving it."""
    drawn = piece.offset(-pen / 2).offset(pen / 2, JoinType.Miter)
    return bool(drawn.area() >= _MIN_INK_DRAWN * piece.area())
