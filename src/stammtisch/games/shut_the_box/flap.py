"""The flaps. They print on their blank backs, with the axle at y = 0 and the tip towards +y."""

from __future__ import annotations

from stammtisch.games.shut_the_box.dimensions import BLADE, FlapSize
from stammtisch.toolkit import (
    BED_CHAMFER,
    OVERSHOOT,
    Extent,
    FlatFace,
    Hinge,
    Lettering,
    Process,
    Relief,
    Workpiece,
    cq,
    func,
    prism,
    rounded_rectangle,
    set_line,
    subtract,
    sunk,
    sunk_zone,
)

_TIP_CHAMFER = 1.0
_NUMERAL_HEIGHTS = (7.2, 14.0)
_NUMERAL_PER_WIDTH = 0.62
_NUMERAL_PER_HEIGHT = 0.35
_SIDE_MARGIN = 1.3
_TIP_MARGIN = 3.0
_UNDERLINED = (6, 9)
_UNDERLINE = 1.2
_UNDERLINE_GAP = 1.2


def numbered(size: FlapSize, number: int, unnumbered: cq.Shape, process: Process) -> Workpiece:
    return Workpiece.engraved(unnumbered, _numeral(size, number, process))


def blank(size: FlapSize) -> cq.Shape:
    hinge = Hinge(size.hinge, (0, size.hinge.knuckle_radius))
    half, tip = size.width / 2, size.reach
    profile = [
        *hinge.knuckle(BLADE),
        (tip - _TIP_CHAMFER, BLADE),
        (tip, BLADE - _TIP_CHAMFER),
        (tip, _TIP_CHAMFER),
        (tip - _TIP_CHAMFER, 0),
    ]
    body = prism(profile, "yz", -half, half)
    return subtract(
        func.chamfer(body, body.faces("|X"), BED_CHAMFER), hinge.hole(-half - OVERSHOOT, half + OVERSHOOT)
    )


def _numeral(size: FlapSize, number: int, process: Process) -> Relief:
    lowest, highest = _NUMERAL_HEIGHTS
    height = max(lowest, min(highest, _NUMERAL_PER_WIDTH * size.width, _NUMERAL_PER_HEIGHT * size.height))
    baseline = (0, size.reach - _TIP_MARGIN - height, BLADE)
    face = FlatFace(centre=baseline, length=size.width - 2 * _SIDE_MARGIN, breadth=height, tallest=height)
    numeral = sunk(Lettering.on_baseline(str(number), face), process)
    if number in _UNDERLINED:
        width = set_line(str(number)).extent.width * height
        numeral += _underline(width, process.letter_depth).moved(face.matrix)
    return numeral


def _underline(width: float, depth: float) -> Relief:
    extent = Extent(-width / 2, -_UNDERLINE_GAP - _UNDERLINE, width / 2, -_UNDERLINE_GAP)
    bar = rounded_rectangle((extent.left, extent.bottom), (extent.right, extent.top), _UNDERLINE / 2)
    return Relief((prism(bar, "xy", -depth, 0),), (sunk_zone(extent, depth),))
