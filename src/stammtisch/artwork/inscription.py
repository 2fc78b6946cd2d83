"""The words and the logo on one face of a part, and the outlines that they become."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from manifold3d import CrossSection, OpType

from stammtisch.artwork import layout
from stammtisch.artwork.faces import Face, FlatFace
from stammtisch.artwork.font import load_font
from stammtisch.artwork.layout import Layout, Patch
from stammtisch.artwork.logo.source import Logo, PrintedLogo
from stammtisch.artwork.outlines import Extent, Outline, rounded_bar
from stammtisch.artwork.typesetting import Paragraph, set_line, set_paragraph, unletterable
from stammtisch.base import frames
from stammtisch.base.files import Attachment
from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import exact
from stammtisch.printing.process import Process

if TYPE_CHECKING:
    from stammtisch.artwork import smoothing, thickening
else:
    smoothing = LazyModule("stammtisch.artwork.smoothing")
    thickening = LazyModule("stammtisch.artwork.thickening")

# A logo's longer side must be so many times the finest stroke that prints.
_SMALLEST_LOGO = 14


@dataclass(frozen=True)
class Lettering:
    """The finished outlines on one face, ready to be cut."""

    face: Face
    patches: tuple[Patch, ...]

    @classmethod
    def on_baseline(cls, text: str, face: FlatFace) -> Self:
        """Set text at the face's full height, with its baseline on the centre. Condense it if too long."""
        line = set_line(text)
        condensed = min(1, face.length / (line.extent.width * face.tallest))
        return cls(face, (Patch(line.outlines(face.tallest, condensed), frames.move()),))

    def underlined(self, gap: float, thickness: float) -> Self:
        """Return the lettering with a round-ended bar of the text's length, `gap` below its lowest point."""
        bar = rounded_bar(self.extent.width, thickness).shifted(0, self.extent.bottom - gap - thickness / 2)
        return replace(self, patches=(*self.patches, Patch((bar,), frames.move())))

    def repeated(self, motion: Array) -> Self:
        """Return the lettering together with a copy, moved by `motion` in the part's coordinates."""
        on_the_face = frames.inverse(self.face.matrix) @ motion @ self.face.matrix
        copies = (Patch(outlines, on_the_face @ matrix) for outlines, matrix in self.patches)
        return replace(self, patches=(*self.patches, *copies))

    @cached_property
    def ink(self) -> Outline:
        """All the patches as one outline, in the face's coordinates."""
        outlines = (outline for patch in self.patches for outline in patch.placed)
        return Outline(tuple(contour for outline in outlines for contour in outline.contours))

    @property
    def extent(self) -> Extent:
        return self.ink.bounds


@dataclass(frozen=True)
class Mark:
    """Text that belongs to a part, such as a numeral. To fit its face, it is condensed or shrunk."""

    text: str
    face: FlatFace
    is_condensed: bool = False

    @property
    def finest_stroke(self) -> float:
        line = set_line(self.text)
        if self.is_condensed:
            return line.stroke * min(self.face.tallest, self.face.length / line.extent.width)
        return line.stroke * layout.fit_text(Paragraph((line,)), self.face).height

    def is_legible(self, process: Process) -> bool:
        """Say whether its strokes are as wide as the nozzle. A few plain signs may be finer than a label."""
        return exact(self.finest_stroke) >= process.nozzle


@dataclass(frozen=True)
class Inscription:
    """The text and the logo that one face is to carry.

    `setting` is the source of the text, if any. `logo_as` has the names by which `logo_on` picks the face.
    The outlines are computed on first use, and are pickled with it for the worker that cuts them.
    """

    face: Face
    process: Process
    text: str = ""
    setting: str = "label"
    font: Attachment | None = None
    logo_as: tuple[str, ...] = ()
    logo: Logo | None = None
    is_inlaid: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.text and self.logo is None

    @cached_property
    def paragraph(self) -> Paragraph:
        return set_paragraph(self.text, load_font(self.font))

    @property
    def least_height(self) -> float:
        return self.paragraph.least_height(self.process)

    @property
    def least_logo_size(self) -> float:
        return exact(_SMALLEST_LOGO * self.process.min_stroke)

    @cached_property
    def layout(self) -> Layout:
        if self.logo is None:
            return layout.fit_text(self.paragraph, self.face) if self.text else Layout()
        if self.text:
            return layout.fit_text_and_logo(
                self.paragraph, self.least_height, self.logo.motif.hull, self.face
            )
        return layout.fit_logo(self.logo.motif.hull, self.face)

    @property
    def has_room(self) -> bool:
        """Whether the text and the logo fit onto the face, with strokes that print."""
        if self.text and not (self._can_be_set() and self.layout.height >= self.least_height):
            return False
        return self.logo is None or self.layout.logo_size >= self.least_logo_size

    @property
    def logo_has_room(self) -> bool:
        """Whether the logo would fit without the text."""
        return replace(self, text="").has_room

    def _can_be_set(self) -> bool:
        """Say whether no line is blank, and the font can letter every character."""
        return all(map(str.strip, self.text.split("\n"))) and not unletterable(
            self.text, load_font(self.font)
        )

    @cached_property
    def printed_logo(self) -> PrintedLogo | None:
        if self.logo is None:
            return None
        must_bridge = self.face.lies_on_the_bed and not self.is_inlaid
        return self.logo.printed(exact(self.layout.logo_size), self.process, must_bridge)

    @property
    def is_thickened(self) -> bool:
        """Whether strokes of a shaped line were too fine, and have been widened."""
        _, is_thickened = self._text_patches
        return is_thickened

    @cached_property
    def lettering(self) -> Lettering:
        patches, _ = self._text_patches
        if self.printed_logo:
            patches += (Patch((self.printed_logo.outline,), frames.move(*self.layout.logo_centre)),)
        turn = self.face.reading_turn
        return Lettering(self.face, tuple(Patch(outlines, turn @ matrix) for outlines, matrix in patches))

    @cached_property
    def _text_patches(self) -> tuple[tuple[Patch, ...], bool]:
        """The text's patches, and whether any stroke was widened."""
        if not self.text:
            return (), False
        as_they_are, regions = [], []
        for row, line in zip(self.layout.rows, self.paragraph.lines, strict=True):
            letters = line.outlines(self.layout.height)
            if line.is_shaped:
                regions.append(row.region(letters))
            else:
                as_they_are += row.patches(letters)
        if not regions:
            return tuple(as_they_are), False
        thickened, is_thickened = _thicken(CrossSection.batch_boolean(regions, OpType.Add), self.process)
        return (*as_they_are, *thickened), is_thickened


def _thicken(ink: CrossSection, process: Process) -> tuple[tuple[Patch, ...], bool]:
    """Widen fine strokes, and return a patch for each piece. Also return whether there were any."""
    too_fine = thickening.fine_strokes(ink, process.min_stroke)
    outline = smoothing.smooth_outline(ink + thickening.pen_marks(too_fine, process.min_stroke))
    pieces = (Outline((outer, *holes)) for outer, holes in outline.pieces())
    return tuple(Patch((piece,), frames.move()) for piece in pieces), len(too_fine) > 0
