"""Pack rectangles onto beds, each into the corner of a free area that suits it best."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from stammtisch.printing.areas import Area, without

# Footprints are measured on meshes, whose bounds are this inexact.
_SLACK = 0.001
_SCORE_DECIMALS = 3

# How badly a footprint in the corner of a free area suits it.
Score = Callable[[Area, Area], float]


def _reach_to_the_back(footprint: Area, _: Area) -> float:
    return footprint.back


def _narrower_leftover(footprint: Area, free: Area) -> float:
    return min(free.right - footprint.right, free.back - footprint.back)


def _wider_leftover(footprint: Area, free: Area) -> float:
    return max(free.right - footprint.right, free.back - footprint.back)


def _size_of_the_area(_: Area, free: Area) -> float:
    return free.width * free.depth


SCORES: tuple[Score, ...] = (_reach_to_the_back, _narrower_leftover, _size_of_the_area, _wider_leftover)


def has_room(footprint: Area, free: Iterable[Area]) -> bool:
    return any(area.grown(_SLACK).holds(footprint) for area in free)


class Slot(NamedTuple):
    footprint: Area
    turned: bool


class Packer:
    """One bed as it fills up."""

    def __init__(self, free: Iterable[Area], score: Score) -> None:
        self._free = list(free)
        self._score = score

    def add(self, width: float, depth: float) -> Slot | None:
        """Where the rectangle now lies, or None if there is no room."""
        choices = []
        for turned, (across, along) in ((False, (width, depth)), (True, (depth, width))):
            for area in self._free:
                if across <= area.width + _SLACK and along <= area.depth + _SLACK:
                    footprint = Area(area.left, area.front, area.left + across, area.front + along)
                    score = round(self._score(footprint, area), _SCORE_DECIMALS)
                    choices.append((score, Slot(footprint, turned)))
        if not choices:
            return None
        _, best = min(choices, key=lambda choice: choice[0])
        self._free = without(self._free, best.footprint)
        return best
