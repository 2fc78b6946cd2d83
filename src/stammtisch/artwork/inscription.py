"""What the user has put on one face: words, a logo, both or nothing."""

from dataclasses import dataclass, replace
from functools import cached_property

from manifold3d import CrossSection, OpType

from stammtisch.artwork import layout
from stammtisch.artwork.faces import Face
from stammtisch.artwork.font import font_in
from stammtisch.artwork.layout import Layout, Patch
from stammtisch.artwork.lettering import Lettering
from stammtisch.artwork.logo.source import Logo, PrintedLogo
from stammtisch.artwork.outlines import Outline
from stammtisch.artwork.regions import region_of
from stammtisch.artwork.typesetting import Paragraph, set_paragraph, unletterable
from stammtisch.base import frames
from stammtisch.base.files import Attachment
from stammtisch.base.sizes import exact
from stammtisch.printing.process import Process

# In the finest strokes that print.
_SMALLEST_LOGO = 14


@dataclass(frozen=True)
class Inscription:
    """`setting` is the source of its text, if any. `logo_as` has the names by which `logo_on` picks it.

    Its outlines are worked out when they are first asked for, and go with it to the process that cuts them.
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
        return set_paragraph(self.text, font_in(self.font))

    @property
    def least_height(self) -> float:
        return self.paragraph.least_height(self.process)

    @property
    def least_logo_size(self) -> float:
        return exact(_SMALLEST_LOGO * self.process.min_stroke)

    @cached_property
    def layout(self) -> Layout:
        if self.logo is None:
            return layout.of_text(self.paragraph, self.face) if self.text else Layout()
        if self.text:
            return layout.of_both(self.paragraph, self.least_height, self.logo.motif.hull, self.face)
        return layout.of_logo(self.logo.motif.hull, self.face)

    @property
    def has_room(self) -> bool:
        """Can it be fitted onto the face, with strokes that print?"""
        if self.text and not (self._can_be_set() and self.layout.height >= self.least_height):
            return False
        return self.logo is None or self.layout.logo_size >= self.least_logo_size

    @property
    def logo_has_room(self) -> bool:
        """Without the text."""
        return replace(self, text="").has_room

    def _can_be_set(self) -> bool:
        lines, font = self.text.split("\n"), font_in(self.font)
        return all(map(str.strip, lines)) and not any(
            unletterable(char, font) for char in set("".join(lines))
        )

    @cached_property
    def printed_logo(self) -> PrintedLogo | None:
        if self.logo is None:
            return None
        must_bridge = self.face.lies_on_the_bed and not self.is_inlaid
        return self.logo.printed(exact(self.layout.logo_size), self.process, must_bridge)

    @property
    def is_thickened(self) -> bool:
        """Were strokes of its font too fine?"""
        _, is_thickened = self._words
        return is_thickened

    @cached_property
    def lettering(self) -> Lettering:
        patches, _ = self._words
        if self.printed_logo:
            patches += (Patch((self.printed_logo.outline,), frames.move(*self.layout.logo_centre)),)
        return Lettering(self.face, patches)

    @cached_property
    def _words(self) -> tuple[tuple[Patch, ...], bool]:
        if not self.text:
            return (), False
        letters = (line.outlines(self.layout.height) for line in self.paragraph.lines)
        patches = [
            patch for row, each in zip(self.layout.rows, letters, strict=True) for patch in row.patches(each)
        ]
        return _thickened(patches, self.process) if self.font else (tuple(patches), False)


def _thickened(patches: list[Patch], process: Process) -> tuple[tuple[Patch, ...], bool]:
    """The letters of the user's font may overlap, so they are joined first."""
    # These load scipy, which the shipped font does without.
    from stammtisch.artwork.smoothing import smooth_outline
    from stammtisch.artwork.thickening import drawn, fine_strokes

    letters = [region_of(outline) for patch in patches for outline in patch.placed]
    ink = CrossSection.batch_boolean(letters, OpType.Add)
    too_fine = fine_strokes(ink, process.min_stroke)
    outline = smooth_outline(ink + drawn(too_fine, process.min_stroke))
    pieces = (Outline((outer, *holes)) for outer, holes in outline.pieces())
    return tuple(Patch((piece,), frames.move()) for piece in pieces), len(too_fine) > 0
