"""A drawing of a plate from above, with the printer's front at the bottom and a name on each part."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from stammtisch.formats.guide import style
from stammtisch.formats.guide.own_words import CAP_HEIGHT
from stammtisch.kit.colours import INK, WHITE, contrast
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import Plate, Spot
from stammtisch.printing.beds import Area

MAP_SIDE = 72 * mm
# These are tried in turn, in points.
_FONT_SIZES = (8.0, 7.0)
_LEADING = 1.15
# A title may quote the user's words, and those of another script need shaping.
_LAST_LATIN_LETTER = "\u024f"
# A label may fill this share of a part's width and depth.
_SHARE_OF_A_RECTANGLE, _SHARE_OF_A_CIRCLE = 0.94, 0.85


class _Label(NamedTuple):
    lines: list[str]
    size: float


class BedMap(Flowable):  # type: ignore[misc]
    """Each part bears its title, or its number in the plate's only series, or a letter from `keys`."""

    def __init__(self, plate: Plate, manifest: Manifest, titles: Mapping[str, str]) -> None:
        super().__init__()
        self._plate, self._manifest = plate, manifest
        bed = manifest.printer.area
        self._scale = MAP_SIDE / max(bed.width, bed.depth)
        self.width, self.height = bed.width * self._scale, bed.depth * self._scale
        self._series = {manifest.part(spot.part).series for spot in plate.spots} - {None}
        self.keys: dict[str, str] = {}
        self._labels = [self._label(spot, titles[spot.part]) for spot in plate.spots]

    def _label(self, spot: Spot, title: str) -> _Label:
        part, area = self._manifest.part(spot.part), self._area_of(spot)
        share = self._scale * (_SHARE_OF_A_CIRCLE if part.footprint.radius else _SHARE_OF_A_RECTANGLE)
        width, depth = share * area.width, share * area.depth
        words = part.number_in_series if self._series == {part.series} else title
        if max(words) <= _LAST_LATIN_LETTER and (label := _fitted(words, width, depth)):
            return label
        key = self.keys.setdefault(title, ascii_uppercase[len(self.keys) % len(ascii_uppercase)])
        return _fitted(key, width, depth) or _Label([key], min(_FONT_SIZES))

    def _area_of(self, spot: Spot) -> Area:
        footprint = self._manifest.part(spot.part).footprint
        return (footprint.turned if spot.turned else footprint).at(spot.x, spot.y)

    def draw(self) -> None:
        canvas, printer = self.canv, self._manifest.printer
        canvas.setLineWidth(0.4)
        canvas.setStrokeColor(style.RULE)
        canvas.setFillColor(style.TINT)
        self._draw_area(printer.area, printer.is_round)
        canvas.setFillColor(style.RULE)
        for corners in (*printer.excluded, *printer.start_lines):
            self._draw_area(Area.between(corners))
        canvas.setStrokeColor(style.TEXT)
        for spot, label in zip(self._plate.spots, self._labels, strict=True):
            self._draw_part(spot, label)
        if self._plate.tower:
            canvas.setDash(2, 1.5)
            self._draw_area(Area(*self._plate.tower), fill=False)

    def _draw_part(self, spot: Spot, label: _Label) -> None:
        canvas, colour = self.canv, self._plate.colours_of(spot)[0]
        canvas.setFillColor(HexColor(colour))
        self._draw_area(self._area_of(spot), is_round=bool(self._manifest.part(spot.part).footprint.radius))
        canvas.setFillColor(HexColor(max(INK, WHITE, key=lambda each: contrast(each, colour))))
        canvas.setFont(style.REGULAR, label.size)
        for index, line in enumerate(label.lines):
            rise = ((len(label.lines) - 1) / 2 - index) * _LEADING - CAP_HEIGHT / 2
            canvas.drawCentredString(spot.x * self._scale, spot.y * self._scale + rise * label.size, line)

    def _draw_area(self, area: Area, is_round: bool = False, fill: bool = True) -> None:
        left, front, right, back = (each * self._scale for each in area)
        if is_round:
            self.canv.ellipse(left, front, right, back, fill=fill)
        else:
            self.canv.rect(left, front, right - left, back - front, fill=fill)


def _fitted(words: str, width: float, depth: float) -> _Label | None:
    """Return the words in the largest font in which they fit, if there is one."""
    for size in _FONT_SIZES:
        lines = simpleSplit(words, style.REGULAR, size, width)
        widest = max(stringWidth(line, style.REGULAR, size) for line in lines)
        if widest <= width and len(lines) * _LEADING * size <= depth:
            return _Label(lines, size)
    return None
