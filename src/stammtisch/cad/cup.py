"""A dice cup. Ribs turn the dice as it is shaken, and a ridge trips them as they leave."""

from __future__ import annotations

from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import placed, prism, revolved, subtract, unite
from stammtisch.cad.sizes import CupSize
from stammtisch.cad.workpiece import Workpiece
from stammtisch.printing.rules import BED_CHAMFER

_RIBS = 6
_RIB_CREST = 1.6
_FOOT_CHAMFER = 1.2
_FLOOR_CHAMFER = 1.6
_RIDGE_HEIGHT = 1.6
_RIDGE_CREST = 1.2
_RIDGE_BELOW_RIM = 12.0
_RIBS_BELOW_RIM = 22.0


def cup_body(size: CupSize, split_at: float | None = None) -> cq.Shape:
    """`split_at` divides the outside at that height, so that a thread can replace its upper face."""
    inner, outer, rim = size.inner_radius, size.outer_radius, size.height
    ridge_top = rim - _RIDGE_BELOW_RIM
    ridge_bottom = ridge_top - _RIDGE_CREST
    profile: list[Point] = [
        (0, 0),
        (outer - _FOOT_CHAMFER, 0),
        (outer, _FOOT_CHAMFER),
        *([(outer, split_at)] if split_at else []),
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
    rib = _rib(size)
    step = 360 / _RIBS
    return unite(revolved(profile), *(placed(rib, frames.turn(step * (i + 0.5))) for i in range(_RIBS)))


def _rib(size: CupSize) -> cq.Shape:
    """A rib at +x that is rooted in the wall and the floor, and slopes into the wall at its top."""
    crest, root = size.inner_radius - size.RIB_HEIGHT, size.inner_radius + size.WALL / 4
    reach = root - crest
    half_crest, half_root = _RIB_CREST / 2, _RIB_CREST / 2 + reach
    top = size.height - _RIBS_BELOW_RIM
    section = [(crest, -half_crest), (root, -half_root), (root, half_root), (crest, half_crest)]
    slope = [(crest, top - reach), (root, top), (crest, top)]
    return subtract(prism(section, "xy", size.FLOOR / 2, top), prism(slope, "xz", -half_root, half_root))


def plain_cup(size: CupSize) -> Workpiece:
    return Workpiece(cup_body(size))
