"""The flaps, with numerals as large as they hold."""

from __future__ import annotations

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Lettering, Mark
from stammtisch.artwork.typesetting import set_line
from stammtisch.cad.inscribing import lettered
from stammtisch.cad.kernel import cq
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.shut_the_box.dimensions import BoardSize
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.joints.hinge.solids import flap_blank
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Spec
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_SIDE_MARGIN = 1.3
_TIP_MARGIN = 2.6
_KNUCKLE_MARGIN = 1.4
# By the count of digits: the widest number, and the least share of its width to which it is condensed.
_WIDEST = {1: "4", 2: "10"}
_MOST_CONDENSED = {1: 0.85, 2: 0.55}
_UNDERLINED = (6, 9)
_UNDERLINE = 1.2
_UNDERLINE_GAP = 1.2


def flap_parts(size: BoardSize, process: Process) -> list[Part]:
    blank, flaps = Spec(flap_blank, size.flap), []
    for number in range(1, size.flaps + 1):
        face = numeral_face(size.flap, len(str(number)), process)
        spec = Spec(numbered_flap, face, number, blank, process)
        mark = Mark(str(number), face, is_condensed=True)
        flaps.append(Part(f"flap-{number}", Role.FLAP, spec, size.flap.bounds, series="flap", mark=mark))
    return flaps


def numeral_face(size: FlapSize, digits: int, process: Process) -> FlatFace:
    """Return the face for numbers of so many digits. All hang from one line below the tip."""
    length = size.width - 2 * max(_SIDE_MARGIN, BED_CHAMFER + process.min_wall)
    top = size.reach - _TIP_MARGIN
    lowest = size.shoulder + _KNUCKLE_MARGIN + _UNDERLINE + _UNDERLINE_GAP
    narrowest = set_line(_WIDEST[digits]).extent.width * _MOST_CONDENSED[digits]
    # Round digits dip below the baseline.
    dip = -set_line(str(_UNDERLINED[0])).extent.bottom
    height = min((top - lowest) / (1 + dip), length / narrowest)
    return FlatFace(
        centre=(0, top - height, size.BLADE),
        length=length,
        breadth=height,
        tallest=height,
        depth=process.mark_depth(size.BLADE),
    )


def numbered_flap(face: FlatFace, number: int, unnumbered: cq.Shape, process: Process) -> Workpiece:
    numeral = Lettering.on_baseline(str(number), face)
    if number in _UNDERLINED:
        numeral = numeral.underlined(_UNDERLINE_GAP, _UNDERLINE)
    return lettered(unnumbered, numeral, process)
