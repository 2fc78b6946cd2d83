"""The solids of the travel cup and its lid."""

from __future__ import annotations

from stammtisch.artwork.faces import RoundFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point, exact
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq
from stammtisch.cad.pattern import patterned
from stammtisch.cad.shapes import chamfer_ends, fluted_circle, placed, prism, revolved, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.five_dice.dimensions import TravelCupSize
from stammtisch.joints.screw.solids import Screw
from stammtisch.joints.screw.spare_lids import number_height
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_FLUTES = 24
_FOOT_CHAMFER = 1.2
_FLOOR_CHAMFER = 1.2
_RIBS = 6
_RIB_CREST = 0.8
_RIB_ROOT = 0.5
_RIBS_BELOW_RIM = 22.0
_RIDGE_HEIGHT = 1.6
_RIDGE_CREST = 1.2
_RIDGE_BELOW_RIM = 12.0
_PAD_RADIUS = 20.0
_NUMBER_MARGIN = 2.0


def upside_down(size: TravelCupSize) -> Array:
    """Return the transform that takes the lid, which prints on its top, from the bed to the cup or back."""
    return frames.move(z=size.lid_top) @ frames.turn(180, frames.X)


def cup(size: TravelCupSize, finish: Finish, inscription: Inscription) -> Workpiece:
    """Make the threaded cup. Ribs turn the dice as it is shaken, and a ridge trips them as they leave."""
    rib, step = _rib(size), 360 / _RIBS
    ribs = (placed(rib, frames.turn(step * (index + 0.5))) for index in range(_RIBS))
    body = patterned(unite(revolved(_cup_profile(size)), *ribs), size.wall, finish)
    return Screw(size.thread, size.thread_start).thread_post(inscribed(body, inscription))


def _cup_profile(size: TravelCupSize) -> list[Point]:
    """Return the cup's profile. Its outside is split into two faces, and the thread replaces the upper."""
    inner, outer, rim = size.inner_radius, size.outer_radius, size.height
    ridge_top = rim - _RIDGE_BELOW_RIM
    ridge_bottom = ridge_top - _RIDGE_CREST
    return [
        (0, 0),
        (outer - _FOOT_CHAMFER, 0),
        (outer, _FOOT_CHAMFER),
        (outer, size.thread_start),
        (outer, rim - BED_CHAMFER),
        (outer - BED_CHAMFER, rim),
        (inner + BED_CHAMFER, rim),
        (inner, rim - BED_CHAMFER),
        (inner, ridge_top + _RIDGE_HEIGHT),
        (inner - _RIDGE_HEIGHT, ridge_top),
        (inner - _RIDGE_HEIGHT, ridge_bottom),
        (inner, ridge_bottom - _RIDGE_HEIGHT),
        (inner, size.FLOOR + _FLOOR_CHAMFER),
        (inner - _FLOOR_CHAMFER, size.FLOOR),
        (0, size.FLOOR),
    ]


def _rib(size: TravelCupSize) -> cq.Shape:
    """Make a rib at +x that is rooted in the wall and the floor, and slopes into the wall at its top."""
    crest, root = size.inner_radius - size.RIB_HEIGHT, size.inner_radius + _RIB_ROOT
    reach = root - crest
    half_crest, half_root = _RIB_CREST / 2, _RIB_CREST / 2 + reach
    top = size.height - _RIBS_BELOW_RIM
    section = [(crest, -half_crest), (root, -half_root), (root, half_root), (crest, half_crest)]
    slope = [(crest, top - reach), (root, top), (crest, top)]
    return subtract(prism(section, "xy", size.FLOOR / 2, top), prism(slope, "xz", -half_root, half_root))


def label_face(size: TravelCupSize) -> RoundFace:
    return RoundFace.whole_underside(size.lid_radius - size.LABEL_MARGIN, size.TALLEST_LABEL)


def number_pad(size: TravelCupSize, inscription: Inscription) -> float:
    """Return how much to thicken a spare lid's middle, to keep its number clear of the label outside."""
    process = inscription.process
    needed = process.lettered_floor + (0 if inscription.is_blank else process.letter_depth)
    return max(exact(needed - size.LID_TOP), 0)


def number_face(size: TravelCupSize, pad: float, process: Process) -> RoundFace:
    """Return the face inside a spare lid that carries its number."""
    centre, radius = (0, 0, size.LID_TOP + pad), _PAD_RADIUS - _NUMBER_MARGIN
    height = number_height(process)
    return RoundFace(centre=centre, radius=radius, length=2 * radius, breadth=2 * radius, tallest=height)


def lid_blank(size: TravelCupSize, least_wall: float, inscription: Inscription) -> Workpiece:
    """Make the lid without its hole, for any clearance. It is drawn on the cup, and then turned over."""
    outline = fluted_circle(size.lid_radius, RoundWall.FULL - least_wall, _FLUTES)
    grip = chamfer_ends(prism(outline, "xy", size.lid_bottom, size.lid_top))
    return inscribed(placed(grip, upside_down(size)), inscription)


def lid(size: TravelCupSize, nut: Screw, blank: Workpiece, pad: float = 0) -> Workpiece:
    """Bore the threaded hole into a lid's blank. A `pad` thickens the middle of its top."""
    bore, bottom, rim = nut.bore_radius, size.lid_bottom, size.height
    ceiling = [(_PAD_RADIUS + pad, rim), (_PAD_RADIUS, rim - pad), (0, rim - pad)] if pad else [(0, rim)]
    hollow = [(bore + BED_CHAMFER, bottom), (bore, bottom + BED_CHAMFER), (bore, rim), *ceiling]
    return nut.bore_nut(blank, hollow, upside_down(size))
