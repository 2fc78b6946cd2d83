"""The flaps. They print on their blank backs, with the axle at y = 0 and the tip towards +y."""

from functools import lru_cache

from cadquery import Shape
from cadquery.func import chamfer

from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.cad.hinge import Hinge
from stammtisch.cad.relief import Lettering, straight, sunk_zone
from stammtisch.cad.shapes import OVERSHOOT, prism, rounded_rectangle, subtract
from stammtisch.games.shut_the_box.dimensions import BLADE, FlapSize
from stammtisch.kit.plan import CREAM, Part
from stammtisch.printing.rules import BED_CHAMFER, LETTER_DEPTH

_TIP_CHAMFER = 1.0
_NUMERAL_HEIGHTS = (7.2, 14.0)
_NUMERAL_PER_WIDTH = 0.62
_NUMERAL_PER_HEIGHT = 0.35
_SIDE_MARGIN = 1.3
_TIP_MARGIN = 3.0
_UNDERLINED = (6, 9)
_UNDERLINE = 1.2
_UNDERLINE_GAP = 1.2


@lru_cache(maxsize=2)
def flaps(size: FlapSize, count: int) -> tuple[Part, ...]:
    blank = _blank(size)
    numerals = {number: _numeral(size, number) for number in range(1, count + 1)}
    return tuple(
        each.on_part(f"flap-{number}", each.engrave(blank), CREAM) for number, each in numerals.items()
    )


def _blank(size: FlapSize) -> Shape:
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
        chamfer(body, body.faces("|X"), BED_CHAMFER), hinge.hole(-half - OVERSHOOT, half + OVERSHOOT)
    )


def _numeral(size: FlapSize, number: int) -> Lettering:
    lowest, highest = _NUMERAL_HEIGHTS
    height = max(lowest, min(highest, _NUMERAL_PER_WIDTH * size.width, _NUMERAL_PER_HEIGHT * size.height))
    line = set_line(str(number))
    width = line.width * height
    numeral = straight(line, height, condensed=min(1, (size.width - 2 * _SIDE_MARGIN) / width))
    if number in _UNDERLINED:
        top, bottom = -_UNDERLINE_GAP, -_UNDERLINE_GAP - _UNDERLINE
        bar = rounded_rectangle((-width / 2, bottom), (width / 2, top), _UNDERLINE / 2)
        zone = sunk_zone(width, _UNDERLINE, y=(top + bottom) / 2)
        numeral += Lettering((prism(bar, "xy", -LETTER_DEPTH, 0),), (zone,))
    return numeral.moved(frames.move(y=size.reach - _TIP_MARGIN - height, z=BLADE))
