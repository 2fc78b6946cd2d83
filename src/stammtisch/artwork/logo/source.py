"""A logo, from its file to its outlines. The libraries for that load only when a kit has one."""

import contextlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from stammtisch.artwork.logo.ink import INKS, Ink, InkError
from stammtisch.artwork.outlines import Outline
from stammtisch.base.files import Attachment
from stammtisch.base.lazy_import import LazyModule
from stammtisch.engine.cache import MEGABYTE, cached
from stammtisch.printing.process import Process

if TYPE_CHECKING:
    from stammtisch.artwork import smoothing
    from stammtisch.artwork.logo import motif, picture, printable
    from stammtisch.artwork.logo.motif import Motif
else:
    smoothing = LazyModule("stammtisch.artwork.smoothing")
    motif = LazyModule("stammtisch.artwork.logo.motif")
    picture = LazyModule("stammtisch.artwork.logo.picture")
    printable = LazyModule("stammtisch.artwork.logo.printable")


class PrintedLogo(NamedTuple):
    """A logo as it is printed. `thickened` and `dropped` are the shares that `Printable` describes."""

    outline: Outline
    thickened: float
    dropped: float
    is_hatched: bool


@dataclass(frozen=True)
class Logo:
    file: Attachment
    ink: Ink = "auto"
    is_inverted: bool = False

    @property
    def motif(self) -> "Motif":
        """The traced drawing. Raises BadValueError, with the cause."""
        return motif.motif_of(self.file.data, self.ink, self.is_inverted)

    def readings(self) -> dict[Ink, "Motif"]:
        """Return the motif of each reading that gives one. Raises BadValueError if the file itself is bad."""
        motifs = {}
        for ink in INKS:
            with contextlib.suppress(InkError):
                motifs[ink] = replace(self, ink=ink).motif
        return motifs

    def as_png(self) -> bytes:
        """Return a PNG of the traced pixels and nothing else of the file. It gives the same outlines."""
        return picture.as_bare_png(picture.bitmap_of(self.file.data))

    @cached(size=lambda _: MEGABYTE)
    def printed(self, size: float, process: Process, must_bridge: bool) -> PrintedLogo:
        """Return its outline as it can be printed, centred on the origin, with a longer side of `size`."""
        region, thickened, dropped = printable.printable(self.motif, size, process)
        ribbed = printable.hatched(region, process) if must_bridge else None
        outline = smoothing.smooth_outline(region if ribbed is None else ribbed)
        return PrintedLogo(outline, thickened, dropped, ribbed is not None)
