"""Turn a logo's file into polygons of a unit size."""

from dataclasses import dataclass

from manifold3d import CrossSection

from stammtisch.artwork.logo.edges import Edges
from stammtisch.artwork.logo.ink import Ink, InkError
from stammtisch.artwork.logo.picture import Bitmap, bitmap_of
from stammtisch.artwork.logo.pixels import SIDE
from stammtisch.artwork.logo.readings import REACH, PictureReader
from stammtisch.artwork.regions import extent_of, grown_round, signed_area
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.engine.cache import MEGABYTE, cached

_HULL_WITHIN_PIXELS = 1.0
# These are shares of the motif's longer side, and of its convex hull's area.
_INVERTED_BORDER = 0.06
_FILLS_ITS_HULL = 0.93


@dataclass(frozen=True, eq=False)
class Motif:
    """A traced logo, centred on the origin and scaled so that its longer side is 1.

    `hull` has the corners of its convex hull. `pixels` is the length of the longer side in the picture.
    `edges` are the picture's, at the same scale. An edge is `lost` if it has no outline within `reach`.
    """

    polygons: tuple[Array, ...]
    hull: Array
    pixels: int
    edges: Edges
    reach: float
    lost: float
    notices: tuple[Message, ...]

    def region(self, size: float) -> CrossSection:
        return CrossSection.non_zero([size * polygon for polygon in self.polygons])


@cached(size=lambda _: MEGABYTE)
def motif_of(data: bytes, ink: Ink = "auto", is_inverted: bool = False) -> Motif:
    """Trace a logo file. Raises BadValueError if it is invalid, blank, too detailed or a photograph."""
    bitmap, reader = _opened(data)
    region, lost = reader.read(ink)
    if region.is_empty():
        raise InkError(Message("logo.blank" if ink == "auto" else "logo.no_such_ink"))
    original = extent_of(region)
    pixels = round(max(original.width, original.height) * max(bitmap.image.size) / SIDE)
    if is_inverted:
        region = _backdrop(region) - region
    extent = extent_of(region)
    scale = 1 / max(extent.width, extent.height)
    region = region.translate((-extent.middle[0], -extent.middle[1]))
    polygons = tuple(scale * each for each in region.to_polygons())
    (hull,) = region.hull().simplify(_HULL_WITHIN_PIXELS).to_polygons()
    edges = reader.edges.placed(extent.middle, scale)
    return Motif(polygons, scale * hull, pixels, edges, scale * REACH, lost, bitmap.notices)


@cached(size=lambda _: MAX_ATTACHMENT_BYTES)
def _opened(data: bytes) -> tuple[Bitmap, PictureReader]:
    bitmap = bitmap_of(data)
    return bitmap, PictureReader(bitmap.image)


def _backdrop(ink: CrossSection) -> CrossSection:
    """Return the area that an inverted logo is cut from: a shield's or a disc's shape, or a rounded box."""
    extent = extent_of(ink)
    filled = CrossSection.non_zero([each for each in ink.to_polygons() if signed_area(each) > 0])
    shape = ink.hull()
    if filled.area() < _FILLS_ITS_HULL * shape.area():
        shape = CrossSection.square((extent.width, extent.height), True).translate(extent.middle)
    return grown_round(shape, _INVERTED_BORDER * max(extent.width, extent.height))
