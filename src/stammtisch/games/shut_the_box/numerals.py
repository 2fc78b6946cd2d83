"""The numerals on the flaps."""

from __future__ import annotations

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Lettering
from stammtisch.cad.inscribing import lettered
from stammtisch.cad.kernel import cq
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_NUMERAL_HEIGHTS = (7.2, 14.0)
_NUMERAL_PER_WIDTH = 0.62
_NUMERAL_PER_HEIGHT = 0.35
_SIDE_MARGIN = 1.3
_TIP_MARGIN = 3.0
_UNDERLINED = (6, 9)
_UNDERLINE = 1.2
_UNDERLINE_GAP = 1.2


def numeral_face(size: FlapSize, process: Process) -> FlatFace:
    lowest, highest = _NUMERAL_HEIGHTS
    height = max(lowest, min(highest, _NUMERAL_PER_WIDTH * size.width, _NUMERAL_PER_HEIGHT * size.height))
    baseline = (0, size.reach - _TIP_MARGIN - height, size.BLADE)
    length = size.width - 2 * max(_SIDE_MARGIN, BED_CHAMFER + process.min_wall)
    return FlatFace(centre=baseline, length=length, breadth=height, tallest=height)


def numbered(face: FlatFace, number: int, unnumbered: cq.Shape, process: Process) -> Workpiece:
    numeral = Lettering.on_baseline(str(number), face)
    if number in _UNDERLINED:
        numeral = numeral.underlined(_UNDERLINE_GAP, _UNDERLINE)
    return lettered(unnumbered, numeral, process)
