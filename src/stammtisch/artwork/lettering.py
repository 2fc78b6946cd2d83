"""Lettering is outlines on a face."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from stammtisch.artwork import layout
from stammtisch.artwork.faces import Face, FlatFace
from stammtisch.artwork.layout import Patch
from stammtisch.artwork.outlines import Extent, Outline, rounded_bar
from stammtisch.artwork.typesetting import Paragraph, set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import exact
from stammtisch.printing.process import Process


@dataclass(frozen=True)
class Lettering:
    face: Face
    patches: tuple[Patch, ...]

    @classmethod
    def on_baseline(cls, text: str, face: FlatFace) -> Self:
        """Figures of the face's full height that stand on its centre, condensed if it is too short."""
        line = set_line(text)
        condensed = min(1, face.length / (line.extent.width * face.tallest))
        return cls(face, (Patch(line.outlines(face.tallest, condensed), frames.move()),))

    def underlined(self, gap: float, thickness: float) -> Self:
        """With a round-ended bar, as long as the text, so far below its baseline."""
        bar = rounded_bar(self.extent.width, thickness).shifted(0, -gap - thickness / 2)
        return replace(self, patches=(*self.patches, Patch((bar,), frames.move())))

    def repeated(self, motion: Array) -> Self:
        """With a copy, which a motion in the part's coordinates takes to another place on the face."""
        on_the_face = frames.inverse(self.face.matrix) @ motion @ self.face.matrix
        copies = (Patch(outlines, on_the_face @ matrix) for outlines, matrix in self.patches)
        return replace(self, patches=(*self.patches, *copies))

    @cached_property
    def ink(self) -> Outline:
        """All of it, in its place on the face."""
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
        return line.stroke * layout.of_text(Paragraph((line,)), self.face).height

    def is_legible(self, process: Process) -> bool:
        """Its few plain signs can be read with finer strokes than a label needs."""
        return exact(self.finest_stroke) >= process.nozzle
