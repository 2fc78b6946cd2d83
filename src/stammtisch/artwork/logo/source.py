"""A logo, from its file to its outlines. The libraries for that load only when a kit has one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from stammtisch.artwork.outlines import Outline
from stammtisch.base.files import Attachment
from stammtisch.printing.process import Process

if TYPE_CHECKING:
    from stammtisch.artwork.logo.motif import Motif


class PrintedLogo(NamedTuple):
    """`thickened` and `dropped` are shares of the motif's outlines."""

    outline: Outline
    thickened: float
    dropped: float
    is_hatched: bool


@dataclass(frozen=True)
class Logo:
    file: Attachment
    is_inverted: bool

    @property
    def motif(self) -> "Motif":
        """Raises BadValueError, with the cause."""
        from stammtisch.artwork.logo.motif import motif_of

        return self.file.kept(self.is_inverted, lambda: motif_of(self.file.data, self.is_inverted))

    def as_png(self) -> bytes:
        """Return the pixels that are traced, and nothing else of the file. They give the same outlines."""
        from stammtisch.artwork.logo.picture import as_bare_png, bitmap_of

        return as_bare_png(bitmap_of(self.file.data))

    def printed(self, size: float, process: Process, must_bridge: bool) -> PrintedLogo:
        """With a longer side of `size`, centred on the origin."""
        key = self.is_inverted, size, process, must_bridge
        return self.file.kept(key, lambda: self._printed(size, process, must_bridge))

    def _printed(self, size: float, process: Process, must_bridge: bool) -> PrintedLogo:
        from stammtisch.artwork.logo.printable import hatched, printable
        from stammtisch.artwork.smoothing import smooth_outline

        region, thickened, dropped = printable(self.motif.region(size), process)
        ribbed = hatched(region, process) if must_bridge else None
        outline = smooth_outline(region if ribbed is None else ribbed)
        return PrintedLogo(outline, thickened, dropped, ribbed is not None)
