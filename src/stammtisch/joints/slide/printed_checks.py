"""Check the printed play and the fit window of what slides: a keeper, a cover, or a piece of a board.

Everything is in the joint's frame, where the moving part opens along z.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from manifold3d import JoinType, Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.message_arguments import Change
from stammtisch.base.sizes import rounded_up
from stammtisch.joints.fit_window import check_window
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.kit.findings import Finding, Remark, Report, warns
from stammtisch.measuring import queries
from stammtisch.measuring.queries import FINE_RESOLUTION, FURTHEST_SHIFT, TOUCH
from stammtisch.printing.fit_window import FitWindow, error_at_release
from stammtisch.printing.rules import CLEARANCE_STEP, GOOD_PRINTED_PLAY, MAX_CLEARANCE

# The round beads of a 45° slope stand out as if it were higher by this share of a layer.
_BEAD_RISE = (math.sqrt(2) - 1) / 2
# In a channel that is printed on end, printer error also thickens the floor and lowers the lips.
_RISE_PER_ERROR_ON_END = math.sqrt(2) / 2
_ALIGNED = 0.5


@dataclass(frozen=True)
class EdgeShift:
    """What layers and printer error do to one edge of a sliding part, as a shift of that edge.

    The edge's 45° bevel faces `up`. A cap is pressed on along its own height, and has no bevel.
    """

    up: Array | None
    rise: float
    rise_per_error: float

    @classmethod
    def between(cls, moving: Array, fixed: Array, layer_height: float) -> Self:
        """Return the shift for two parts that these matrices take from the bed into the joint's frame."""
        up = moving[:3, 2]
        if abs(up @ frames.Z) > _ALIGNED:
            return cls(None, 0, 0)
        if abs(up @ fixed[:3, 2]) > _ALIGNED:
            return cls(up, 2 * _BEAD_RISE * layer_height, 0)
        return cls(up, _BEAD_RISE * layer_height, _RISE_PER_ERROR_ON_END)

    def shift(self, outwards: Array, error: float) -> Array:
        """Return the vector by which the edge that faces `outwards` moves at this printer error."""
        lift = 0 if self.up is None else self.up * (self.rise + self.rise_per_error * error)
        return outwards * error + lift


def check_guides(
    joint: SlideJoint,
    rigid: Manifold,
    guide: Manifold,
    sideways: Sequence[Array],
    edge_shift: EdgeShift,
    others: Sequence[FitWindow],
) -> Iterator[Finding]:
    """Check a slide's printed play, and its fit window as narrowed by those of its springs (`others`)."""
    plays = [_printed_play(rigid, guide, side, edge_shift) for side in sideways]
    # An inner piece of a board has no clasp. Its other seams hold it, with the same play.
    play = float(np.mean([each for each in plays if each < FURTHEST_SHIFT] or plays))
    binds = _binding_warning(joint, play)
    yield Report("printed play", joint.moving).at_least("guides", play, GOOD_PRINTED_PLAY, "mm", binds)
    # A cap is held by its springs alone.
    up = edge_shift.up
    loose = -FURTHEST_SHIFT if up is None else error_at_release(play, _lip_overlap(rigid, guide, up))
    yield from check_window(joint, FitWindow.common_to([FitWindow(loose, tight=play), *others]))


def _printed_play(rigid: Manifold, guide: Manifold, outwards: Array, edge_shift: EdgeShift) -> float:
    """Return the printer error at which the edge that faces `outwards` binds in the guide."""

    def binds(error: float) -> bool:
        return queries.collides(queries.shifted(rigid, edge_shift.shift(outwards, error + TOUCH)), guide)

    return queries.distance_until_blocked(binds, FURTHEST_SHIFT, FINE_RESOLUTION)


def _lip_overlap(rigid: Manifold, guide: Manifold, up: Array) -> float:
    """Return how far the lips or the groove reach over the sliding part, seen from above."""
    upright = frames.inverse(frames.frame(frames.ORIGIN, up))
    rigid, guide = queries.moved(rigid, upright), queries.moved(guide, upright)
    above_the_floor = guide.trim_by_plane(frames.Z, queries.bounds(rigid)[0, 2] + TOUCH)
    covered = queries.silhouette(rigid) ^ queries.silhouette(above_the_floor)

    def is_wider_than_all(width: float) -> bool:
        return bool(queries.offset(covered, -width / 2, JoinType.Miter).is_empty())

    return queries.distance_until_blocked(is_wider_than_all, FURTHEST_SHIFT, FINE_RESOLUTION)


def _binding_warning(joint: SlideJoint, play: float) -> Remark:
    if joint.sample:
        return warns("sample", play=play)
    clearance = rounded_up(joint.clearance + GOOD_PRINTED_PLAY + FINE_RESOLUTION - play, CLEARANCE_STEP)
    more_clearance = Change(joint.clearance_setting, min(clearance, MAX_CLEARANCE))
    return warns("wider_gap", play=play, fixed=joint.fixed, more_clearance=more_clearance)
