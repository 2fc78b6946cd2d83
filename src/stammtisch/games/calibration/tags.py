"""The number on a sample, and the thin plate that carries it."""

from __future__ import annotations

from stammtisch.games.calibration.dimensions import PLATE, Sample
from stammtisch.toolkit import (
    FlatFace,
    Lettering,
    Mark,
    Point,
    Process,
    Relief,
    chamfer_ends,
    cq,
    prism,
    rounded_rectangle,
    sunk,
)

_CORNER = 1.0


def thickness(process: Process) -> float:
    return max(PLATE, process.lettered_floor)


def plate(low: Point, high: Point, process: Process) -> cq.Shape:
    return chamfer_ends(prism(rounded_rectangle(low, high, _CORNER), "xy", 0, thickness(process)), top=0)


def mark(sample: Sample, room: float) -> Mark:
    """It is centred on the origin, and reads along x."""
    height = sample.mark_height
    face = FlatFace(centre=(0, -height / 2, 0), length=room, breadth=height, tallest=height)
    return Mark(sample.text, face, is_condensed=True)


def sunk_mark(sign: Mark, process: Process) -> Relief:
    return sunk(Lettering.on_baseline(sign.text, sign.face), process)
