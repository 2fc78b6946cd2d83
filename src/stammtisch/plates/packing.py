"""Pack circles and rectangles onto one bed, so that they still fit when a slicer centres them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.base.sizes import exact
from stammtisch.plates.spreading import points_apart
from stammtisch.printing.beds import Area, Footprint, Room
from stammtisch.printing.rules import PART_SPACING

# Places are tried on a grid of so many lines each way. An odd number has one through the middle.
_GRID_LINES, _GRID_LINES_FOR_A_TOWER = 121, 61

# Rates positions for a footprint: the lowest score wins. Coordinates are relative to the bed's middle.
Score = Callable[[Footprint, Array, Array], Array]
_TIE_BREAK = 1e-4
# An irregular pattern holds at most so many circles more than rows do.
_MOST_GAINED = 2


def _score_rows(footprint: Footprint, x: Array, y: Array) -> Array:
    return y + footprint.depth / 2 + _TIE_BREAK * x


def _score_columns(footprint: Footprint, x: Array, y: Array) -> Array:
    return x + footprint.width / 2 + _TIE_BREAK * y


def _score_middle_first(_: Footprint, x: Array, y: Array) -> Array:
    return x**2 + y**2


def _score_rim_first(_: Footprint, x: Array, y: Array) -> Array:
    return -(x**2) - y**2


def _score_corners_first(_: Footprint, x: Array, y: Array) -> Array:
    return -abs(x + y)


_FOR_RECTANGLES: Sequence[Score] = (_score_rows, _score_columns, _score_rim_first, _score_corners_first)
_FOR_ROUND_BEDS: Sequence[Score] = (_score_middle_first, _score_rim_first, _score_rows)


class Slot(NamedTuple):
    """A footprint's position on the bed. `footprint` is already rotated if `turned` is set."""

    footprint: Footprint
    x: float
    y: float
    turned: bool = False

    @property
    def bounds(self) -> Area:
        return self.footprint.at(self.x, self.y)


@dataclass(frozen=True)
class Packing:
    """A packed bed: the slots of the footprints that found room, by their index, and the tower's patch."""

    slots: dict[int, Slot]
    tower: Area | None = None

    @property
    def area(self) -> float:
        return round(sum(slot.footprint.area for slot in self.slots.values()), 3)


class _Packer:
    """A greedy packer that places footprints one by one in the given areas of a bed."""

    def __init__(self, room: Room, areas: Sequence[Area], grid_lines: int = _GRID_LINES) -> None:
        self._room, self._areas, self._grid_lines = room, areas, grid_lines
        self.taken: list[Slot] = []
        # A cache by footprint: its free positions, and how many slots had been taken when they were found.
        self._free_cache: dict[Footprint, tuple[Array, Array, int]] = {}

    def add(self, footprint: Footprint, score: Score, may_turn: bool = True) -> Slot | None:
        """Place a footprint at the free position with the best score. Return None if there is none."""
        middle_x, middle_y = self._room.bed.middle
        ways = [footprint, footprint.turned] if may_turn and not footprint.radius else [footprint]
        choices = []
        for way in dict.fromkeys(ways):
            x, y = self._free_places(way)
            if len(x):
                scores = score(way, x - middle_x, y - middle_y)
                best = scores.argmin()
                choices.append((scores[best], Slot(way, float(x[best]), float(y[best]), way != footprint)))
        if not choices:
            return None
        _, slot = min(choices, key=lambda choice: choice[0])
        self.taken.append(slot)
        return slot

    def _free_places(self, footprint: Footprint) -> tuple[Array, Array]:
        x, y, seen = self._free_cache.get(footprint) or (*self._grid_positions(footprint), 0)
        for slot in self.taken[seen:]:
            is_free = footprint.is_clear_of(slot.footprint, x - slot.x, y - slot.y, PART_SPACING)
            x, y = x[is_free], y[is_free]
        self._free_cache[footprint] = x, y, len(self.taken)
        return x, y

    def _grid_positions(self, footprint: Footprint) -> tuple[Array, Array]:
        places = [np.empty((2, 0))]
        steps = np.linspace(-0.5, 0.5, self._grid_lines)
        for area in filter(footprint.fits_into, self._areas):
            across, along = steps * (area.width - footprint.width), steps * (area.depth - footprint.depth)
            places.append(np.reshape(np.meshgrid(area.middle[0] + across, area.middle[1] + along), (2, -1)))
        x, y = np.concatenate(places, axis=1)
        if not self._room.is_round:
            return x, y
        is_on_the_bed = self._room.is_within_the_rim(footprint, x, y)
        return x[is_on_the_bed], y[is_on_the_bed]


def pack(footprints: Sequence[Footprint], room: Room, tower: Footprint | None, centred: bool) -> Packing:
    """Pack the first footprint and as much of the rest as fits. The result is empty if the first fails."""
    best = Packing({})
    for areas, slots in _attempts(footprints, room, tower, centred):
        # The last to come are left out, until the rest survives centring and leaves room for the tower.
        while 0 in slots and Packing(slots).area > best.area:
            placed = _centred(slots, room) if centred else slots
            if placed and (packing := _with_tower(placed, room, areas, tower)):
                best = packing
            slots = dict(list(slots.items())[:-1])
        if len(best.slots) == len(footprints):
            return best
    may_all_fit = centred and not tower and len(footprints) - len(best.slots) <= _MOST_GAINED
    return (may_all_fit and _pack_circles(footprints, room)) or best


def _pack_circles(footprints: Sequence[Footprint], room: Room) -> Packing | None:
    """Pack equal circles all at once. Their densest patterns are irregular, and no greedy rule finds them."""
    circle = footprints[0]
    if room.is_round or not circle.radius or len(set(footprints)) > 1:
        return None
    for area in filter(circle.fits_into, room.centred_areas()):
        sides = area.width - circle.width, area.depth - circle.depth
        if points := points_apart(len(footprints), sides, circle.width + PART_SPACING):
            slots = _centred({index: Slot(circle, *point) for index, point in enumerate(points)}, room)
            return Packing(slots) if slots else None
    return None


def _attempts(
    footprints: Sequence[Footprint], room: Room, tower: Footprint | None, centred: bool
) -> Iterator[tuple[Sequence[Area], dict[int, Slot]]]:
    """Yield the areas used and the slots found by each packing strategy."""
    scores = _FOR_ROUND_BEDS if room.is_round else _FOR_RECTANGLES
    choices = [[area] for area in room.centred_areas()] if centred else [room.free_areas()]
    # A slicer centres the parts without the tower. A patch in their midst moves with them, and stays free.
    for reserved_after in (None, 0, 1) if tower else (None,):
        for score in scores:
            for areas in choices:
                packer, slots = _Packer(room, areas), {}
                for index, footprint in enumerate(footprints):
                    if slot := packer.add(footprint, score):
                        slots[index] = slot
                    if tower and index == reserved_after:
                        packer.add(tower, score, may_turn=False)
                yield areas, slots


def _centred(slots: dict[int, Slot], room: Room) -> dict[int, Slot] | None:
    """Centre the slots' bounding box on the bed. Return None if that pushes one over the rim."""
    lefts, fronts, rights, backs = zip(*(slot.bounds for slot in slots.values()), strict=True)
    everything = Area(min(lefts), min(fronts), max(rights), max(backs))
    x, y = np.subtract(room.bed.middle, everything.middle).tolist()
    moved = {index: slot._replace(x=slot.x + x, y=slot.y + y) for index, slot in slots.items()}
    fits = all(room.is_within_the_rim(slot.footprint, slot.x, slot.y) for slot in moved.values())
    return moved if fits else None


def _with_tower(
    slots: dict[int, Slot], room: Room, areas: Sequence[Area], tower: Footprint | None
) -> Packing | None:
    """Return the packing with a patch for the tower, if one is needed, or None if it has no room."""
    if tower is None:
        return Packing(slots)
    packer = _Packer(room, areas, _GRID_LINES_FOR_A_TOWER)
    packer.taken += slots.values()
    # Slicers put the tower at the back right, so a patch near there means the shortest move.
    patch = packer.add(tower, lambda _, x, y: -x - y, may_turn=False)
    return Packing(slots, Area(*map(exact, patch.bounds))) if patch else None
