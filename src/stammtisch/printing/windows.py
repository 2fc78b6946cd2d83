"""The range of printers on which a joint works. docs/checks.md defines printer error and gives sources."""

from collections.abc import Collection
from typing import NamedTuple

# Two parts hold each other while their beads overlap by this much.
MIN_OVERLAP = 0.1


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


def letting_go_at(play: float, overlap: float) -> float:
    """Return the printer error at which a part that is pushed to one side loses its hold on the other.

    The error counts twice: it widens the play, and it narrows the overlap.
    """
    return (MIN_OVERLAP + play - overlap) / 2
