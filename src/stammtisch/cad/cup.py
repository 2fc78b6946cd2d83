"""A tapered dice cup. A ridge round its inside trips the dice, and carries the next cup of a stack."""

from __future__ import annotations

from stammtisch.artwork.inscription import Inscription
from stammtisch.base.sizes import Point
from stammtisch.cad.cup_sizes import DICE_CUP, CupSize, Finish, RoundWall
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq
from stammtisch.cad.pattern import patterned
from stammtisch.cad.shapes import revolved
from stammtisch.cad.workpiece import Workpiece
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE, FELT, FELT_PLAY

_RIDGE_CREST = 1.2


def cup_body(size: CupSize, floor: list[Point], finish: Finish) -> cq.Shape:
    """Make a patterned cup. `floor` is the profile of its inside floor, from the wall to the axis."""
    inner, rim, ridge = size.inner_radius, size.height, size.ridge_top
    foot, lip = inner(BED_CHAMFER) + RoundWall.FULL, inner(rim) + RoundWall.FULL
    crest = inner(ridge) - size.RIDGE
    ridge_root = ridge - _RIDGE_CREST - size.RIDGE
    # A ledge carries the next cup, but would catch on whatever a cup is put over.
    above_ridge = ridge if size.nests else ridge + size.RIDGE
    profile = [
        (0, 0),
        (foot - BED_CHAMFER, 0),
        (foot, BED_CHAMFER),
        (inner(rim - EASED_EDGE) + RoundWall.FULL, rim - EASED_EDGE),
        (lip - EASED_EDGE, rim),
        (inner(rim) + BED_CHAMFER, rim),
        (inner(rim - BED_CHAMFER), rim - BED_CHAMFER),
        (inner(above_ridge), above_ridge),
        (crest, ridge),
        (crest, ridge - _RIDGE_CREST),
        (inner(ridge_root), ridge_root),
        *floor,
    ]
    return patterned(revolved(profile), size.wall, finish)


def dice_cup(finish: Finish) -> Workpiece:
    """Make the standard dice cup, whose floor has a seat in which a felt disc lies flush."""
    size = DICE_CUP
    seat, ledge = size.felt_diameter / 2 + FELT_PLAY, size.floor + FELT
    floor = [(size.inner_radius(ledge), ledge), (seat, ledge), (seat, size.floor), (0, size.floor)]
    return Workpiece(cup_body(size, floor, finish))


def lettered_cup(blank: Workpiece, inscription: Inscription) -> Workpiece:
    return inscribed(blank.solid, inscription)
