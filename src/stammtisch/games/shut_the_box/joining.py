"""How the pieces of a board go together: first those of each strip, and then the strips."""

from collections.abc import Iterator
from itertools import count

from stammtisch.games.shut_the_box.dimensions import FRONT, RIGHT, BoardSize
from stammtisch.games.shut_the_box.split import BoardPiece, floor_lines
from stammtisch.toolkit import SEAM_TRAVEL, Seam, SlideJoint, frames


def seam_joints(size: BoardSize, clearance: float) -> Iterator[SlideJoint]:
    """In the order of their steps. Each has its origin on the floor, halfway along what the two share."""
    steps = count(1)
    half_width, half_length = size.well_width / 2, size.well_length / 2
    xs = [-half_width, *floor_lines(size, FRONT), half_width]
    ys = [size.well_centre - half_length, *floor_lines(size, RIGHT), size.well_centre + half_length]

    def joint(moving: BoardPiece, fixed: BoardPiece, side: int, x: float, y: float, step: int) -> SlideJoint:
        across, along, _, _ = frames.turn(side)[:3].T
        return SlideJoint(
            moving=moving.name,
            fixed=fixed.name,
            origin=frames.triple((x, y, size.floor)),
            axis=frames.triple(along),
            travel=SEAM_TRAVEL,
            detent=SEAM_TRAVEL if size.needs_latches(side) else 0,
            clearance=clearance,
            seam=Seam(step=step, across=frames.triple(across)),
        )

    for strip in range(size.strips):
        for column in range(1, size.columns):
            right, left = BoardPiece(size, strip, column), BoardPiece(size, strip, column - 1)
            yield joint(right, left, FRONT, xs[column], (ys[strip] + ys[strip + 1]) / 2, next(steps))
    for strip, step in zip(range(1, size.strips), steps, strict=False):
        for column in range(size.columns):
            behind, before = BoardPiece(size, strip, column), BoardPiece(size, strip - 1, column)
            yield joint(behind, before, RIGHT, (xs[column] + xs[column + 1]) / 2, ys[strip], step)
