"""Lettering is outlines on a face."""

from dataclasses import dataclass
from typing import Self

from stammtisch.artwork.faces import Face, FlatFace, Patch
from stammtisch.artwork.typesetting import Line, set_line, unletterable
from stammtisch.base import frames
from stammtisch.base.sizes import exact
from stammtisch.printing.process import Process


@dataclass(frozen=True)
class Lettering:
    face: Face
    patches: tuple[Patch, ...]

    @classmethod
    def fitted(cls, text: str, face: Face) -> Self:
        """Text as large as the face allows, in its middle. Empty text gives no outlines."""
        if not text:
            return cls(face, ())
        line = set_line(text)
        return cls(face, tuple(face.patches(line.outlines(largest_height(line, face)))))

    @classmethod
    def on_baseline(cls, text: str, face: FlatFace) -> Self:
        """Figures of the face's full height that stand on its centre, condensed if it is too short."""
        line = set_line(text)
        condensed = min(1, face.length / (line.extent.width * face.tallest))
        return cls(face, (Patch(line.outlines(face.tallest, condensed), frames.move()),))


def largest_height(line: Line, face: Face) -> float:
    return min(face.tallest, face.length / line.extent.width, face.breadth / line.extent.height)


def is_printable(text: str, face: Face, process: Process) -> bool:
    """Can the text be fitted onto the face, with strokes that print?"""
    if not text.strip() or any(map(unletterable, set(text))):
        return False
    line = set_line(text)
    return largest_height(line, face) >= line.least_height(process)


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
        return line.stroke * largest_height(line, self.face)

    def is_legible(self, process: Process) -> bool:
        """Its few plain signs can be read with finer strokes than a label needs."""
        return exact(self.finest_stroke) >= process.nozzle
