"""How the pieces of a board go together: first those of each strip, and then the strips."""

from collections.abc import Iterator
from itertools import count

from stammtisch.games.shut_the_box.dimensions import FRONT, RIGHT, BoardSize
from stammtisch.games.shut_the_box.split import BoardPiece, floor_lines
from stammtisch.toolkit import SeamJoint, frames, seam_joint


def seam_joints(size: BoardSize, clearance: float) -> Iterator[SeamJoint]:
    """In the order of their steps. Each has its origin on the floor, halfway along what the two share."""
    steps = count(1)
    half_width, half_length = size.well_width / 2, size.well_length / 2
    xs = [-half_width, *floor_lines(size, FRONT), half_width]
    ys = [size.well_centre - half_length, *floor_lines(size, RIGHT), size.well_centre + half_length]

    def joint(moving: BoardPiece, fixed: BoardPiece, side: int, x: float, y: float, step: int) -> SeamJoint:
        place = frames.move(x, y, size.floor) @ frames.turn(side)
        return seam_joint(moving.name, fixed.name, place, step, clearance, size.needs_latches(side))

    for strip in range(size.strips):
        for column in range(1, size.columns):
            right, left = BoardPiece(size, strip, column), BoardPiece(size, strip, column - 1)
            yield joint(right, left, FRONT, xs[column], (ys[strip] + ys[strip + 1]) / 2, next(steps))
    for strip, step in zip(range(1, size.strips), steps, strict=False):
        for column in range(size.columns):
            behind, before = BoardPiece(size, strip, column), BoardPiece(size, strip - 1, column)
            yield joint(behind, before, RIGHT, (xs[column] + xs[column + 1]) / 2, ys[strip], step)
