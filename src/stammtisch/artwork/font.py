"""Letters as outlines, in units of a capital's height."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
import pathops
import uharfbuzz
from manifold3d import CrossSection, JoinType

from stammtisch.artwork.outlines import Outline
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.messages import Message
from stammtisch.engine.cache import cached

FONT_FOLDER = Path(__file__).with_name("fonts")
BOLD_FONT = FONT_FOLDER / "DejaVuSans-Bold.ttf"
REGULAR_FONT = FONT_FOLDER / "DejaVuSans.ttf"

_SUFFIXES = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf", b"ttcf": ".ttc"}
_REGULAR_WEIGHT = 400
_USUAL_CAP_HEIGHT = 0.7


# In capital heights, widest first.
_PENS = tuple(hundredths / 100 for hundredths in range(18, 3, -1))
_INK_KEPT = 0.9
_PINCH = 0.002


@dataclass(frozen=True)
class Glyph:
    """A letter with its accents, or a ligature. Its advance has its kerning in it."""

    outline: Outline
    advance: float

    @cached_property
    def stroke(self) -> float:
        return finest_stroke(self.outline) if self.outline.contours else 0


# A drawing's number in the font, and where it stands.
_Drawings = tuple[tuple[int, int, int], ...]


class Font:
    """A TrueType or OpenType file. One that is not `shipped` is the user's own."""

    def __init__(self, data: bytes, is_shipped: bool = False) -> None:
        self.is_shipped = is_shipped
        face = uharfbuzz.Face(data)
        if data[:4] not in _SUFFIXES:
            raise BadValueError(Message("font.unknown_kind"))
        self.suffix = _SUFFIXES[data[:4]]
        if not face.glyph_count or not face.unicodes:
            raise BadValueError(Message("font.damaged"))
        self.family: str = face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY) or ""
        self._font = uharfbuzz.Font(face)
        # Many variable fonts start from their thinnest weight.
        for axis in face.axis_infos:
            if axis.tag == "wght" and axis.default_value < _REGULAR_WEIGHT:
                self._font.set_variations({"wght": _REGULAR_WEIGHT})
        self._glyphs: dict[tuple[_Drawings, int], Glyph] = {}
        capital = self._outline(((self._font.get_nominal_glyph(ord("H")) or 0, 0, 0),))
        self._cap_height = (
            max(capital.bounds.top if capital.contours else 0, 0) or _USUAL_CAP_HEIGHT * face.upem
        )

    def glyph(self, char: str) -> Glyph | None:
        """None, if the font lacks the character."""
        number = self._font.get_nominal_glyph(ord(char))
        if not number:
            return None
        glyph = self._glyph(((number, 0, 0),), self._font.get_glyph_h_advance(number))
        return glyph if glyph.outline.contours or char.isspace() else None

    def shaped(self, text: str) -> list[Glyph]:
        """With the font's kerning and ligatures."""
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.language = "und"  # Not the computer's, so that any other sets the same.
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer)
        glyphs = []
        for _, cluster in groupby(
            zip(buffer.glyph_infos, buffer.glyph_positions, strict=True), lambda each: each[0].cluster
        ):
            drawings, advance = [], 0
            for info, position in cluster:
                drawings.append((info.codepoint, advance + position.x_offset, position.y_offset))
                advance += position.x_advance
            glyphs.append(self._glyph(tuple(drawings), advance))
        return glyphs

    def _glyph(self, drawings: _Drawings, advance: int) -> Glyph:
        if (drawings, advance) not in self._glyphs:
            unit = self._cap_height
            outline = self._outline(drawings).mapped(lambda point: (point[0] / unit, point[1] / unit))
            self._glyphs[drawings, advance] = Glyph(outline, advance / unit)
        return self._glyphs[drawings, advance]

    def _outline(self, drawings: _Drawings) -> Outline:
        whole = pathops.Path()
        for number, x, y in drawings:
            path = pathops.Path()
            self._font.draw_glyph_with_pen(number, path.getPen())
            whole.addPath(path.transform(1, 0, 0, 1, x, y))
        try:
            whole.simplify(
                fix_winding=True
            )  # Accents overlap their letters, and so do a variable font's strokes.
        except pathops.PathOpsError:
            return Outline(())
        return Outline.traced(whole)


@cache
def shipped_font() -> Font:
    return Font(BOLD_FONT.read_bytes(), is_shipped=True)


def font_in(file: Attachment | None) -> Font:
    """Return the font of the user's file, or else the shipped one. Raises BadValueError, with the cause."""
    return _parsed(file.data) if file else shipped_font()


@cached(size=lambda _: MAX_ATTACHMENT_BYTES)
def _parsed(data: bytes) -> Font:
    return Font(data)


def finest_stroke(outline: Outline) -> float:
    """The widest pen that still draws every piece; 0 if none does."""
    ink = CrossSection.non_zero([np.array(polygon) for polygon in outline.polygons()])
    # Contours that touch in a point give no solid. Growing or shrinking them changes their number.
    if any(ink.offset(delta).num_contour() != len(outline.contours) for delta in (-_PINCH, _PINCH)):
        return 0
    pieces = ink.decompose()
    return next((pen for pen in _PENS if all(_draws(pen, piece) for piece in pieces)), 0)


def _draws(pen: float, piece: CrossSection) -> bool:
    drawn = piece.offset(-pen / 2).offset(pen / 2, JoinType.Miter)
    return bool(drawn.area() >= _INK_KEPT * piece.area())
