"""A logo, from its file to its outlines. The libraries for that load only when a kit has one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from stammtisch.artwork.outlines import Outline
from stammtisch.base.files import MAX_ATTACHMENT_BYTES, Attachment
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
    """A logo as it is printed. `thickened` and `dropped` are shares of the motif's outlines."""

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
        """The traced drawing. Raises BadValueError, with the cause."""
        return _cached_motif(self.file.data, self.is_inverted)

    def as_png(self) -> bytes:
        """Return a PNG of the traced pixels and nothing else of the file. It gives the same outlines."""
        return picture.as_bare_png(picture.bitmap_of(self.file.data))

    @cached(size=lambda _: MEGABYTE)
    def printed(self, size: float, process: Process, must_bridge: bool) -> PrintedLogo:
        """Return its outline as it can be printed, centred on the origin, with a longer side of `size`."""
        region, thickened, dropped = printable.printable(self.motif.region(size), process)
        ribbed = printable.hatched(region, process) if must_bridge else None
        outline = smoothing.smooth_outline(region if ribbed is None else ribbed)
        return PrintedLogo(outline, thickened, dropped, ribbed is not None)


@cached(size=lambda _: MAX_ATTACHMENT_BYTES)
def _cached_motif(data: bytes, is_inverted: bool) -> "Motif":
    return motif.motif_of(data, is_inverted)
