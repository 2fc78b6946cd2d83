"""The range of printers on which a joint works. docs/reference/checks.md defines printer error."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from stammtisch.base.messages import Message
from stammtisch.base.sizes import rounded_down

# Two parts hold each other while their beads overlap by this much.
MIN_OVERLAP = 0.1
_SHOWN_STEP = 0.01


class FitWindow(NamedTuple):
    """The printer errors between which a joint both moves and holds.

    Printer error is how much narrower than drawn a gap prints in x and y, counting both of its sides.
    """

    loose: float
    tight: float

    @staticmethod
    def common_to(windows: "Collection[FitWindow]") -> "FitWindow":
        return FitWindow(max(each.loose for each in windows), min(each.tight for each in windows))


DESIGN_WINDOW = FitWindow(loose=-0.10, tight=0.25)


def error_at_release(play: float, overlap: float) -> float:
    """Return the printer error at which a part that is pushed to one side loses its hold on the other.

    The error counts twice: it widens the play, and it narrows the overlap.
    """
    return (MIN_OVERLAP + play - overlap) / 2


def describe_range(window: FitWindow, openings: Literal["holes", "gaps"]) -> Message:
    """Return a message that says from how much too small to how much too large these openings may print."""
    tight = "too_small" if window.tight > 0 else "too_large"
    loose = "too_large" if window.loose < 0 else "too_small"
    return Message(
        "windows.between",
        tight=Message(f"windows.{openings}.{tight}", by=diameter_error(window.tight)),
        loose=Message(f"windows.{openings}.{loose}", by=diameter_error(-window.loose)),
    )


def diameter_error(margin: float) -> float:
    """Turn printer error into what calipers show across a hole, rounded so that it promises no more."""
    return abs(rounded_down(2 * margin, _SHOWN_STEP))
