"""Arrange every copy of every part on as few plates as will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.records import Placement, Plate, Spot
from stammtisch.plates.filaments import (
    Band,
    filaments_of,
    needed_band,
    with_filament_changes,
    with_fixed_extruders,
)
from stammtisch.plates.packing import Packing, Slot, pack
from stammtisch.plates.prime_tower import tower_patches
from stammtisch.printing.beds import Footprint, Room
from stammtisch.printing.printers import Printer
from stammtisch.printing.rules import BED_MARGIN, START_LINE_GAP
from stammtisch.settings.common import GameSettings

_DECIMALS = 3


class _Allowance(NamedTuple):
    """The room that a plate may take, and what the user must then see to."""

    room: Room
    cautions: tuple[str, ...] = ()
    centred: bool = True


class _Copy(NamedTuple):
    id: str
    part: PartEntry
    filaments: tuple[str, ...]
    footprint: Footprint
    band: Band | None


class _Load(NamedTuple):
    """`packing` counts by `copies`, which may not all have found room."""

    copies: Sequence[_Copy]
    packing: Packing
    cautions: tuple[str, ...]


def arrange(
    placements: Sequence[Placement], parts: Sequence[PartEntry], settings: GameSettings
) -> tuple[Plate, ...]:
    filaments = filaments_of(placements, parts, settings)
    # Sorted by colour, parts whose lettering needs a filament change get plates of their own.
    lettering = settings.lettering_colour if settings.plate_rule == "by-colour" else None
    copies = [
        _Copy(
            each.id,
            part,
            filaments[each.id],
            part.footprint,
            needed_band(part, filaments[each.id][0], lettering),
        )
        for part in parts
        for each in placements
        if each.part == part.name
    ]
    allowances = _allowances(settings.machine)
    # Colours that share a plate waste filament at every layer, so by colour they share only to save a plate.
    if settings.plate_rule == "fewest":
        sharing = [True]
    else:
        sharing = [False, True] if settings.filament_count > 1 else [False]
    plates = min((_Arranger(settings, allowances, shares).plates(copies) for shares in sharing), key=len)
    plates = with_fixed_extruders(plates, settings.filament_count)
    return with_filament_changes(plates, parts, settings.lettering_colour, settings.process)


def _allowances(printer: Printer) -> list[_Allowance]:
    """From the one that asks nothing of the user to the one that asks most."""
    without_a_skirt = printer.room(BED_MARGIN, START_LINE_GAP)
    without_start_lines = printer.room(BED_MARGIN, None)
    return [
        _Allowance(printer.stock_room),
        _Allowance(without_a_skirt, ("skirt",)),
        _Allowance(without_start_lines, ("skirt", "start_lines")),
        _Allowance(without_a_skirt, ("skirt", "centring"), centred=False),
        _Allowance(without_start_lines, ("skirt", "start_lines", "centring"), centred=False),
    ]


@dataclass(frozen=True)
class _Arranger:
    """Fills one plate after another. Where it `shares`, bodies of several colours may lie on one."""

    settings: GameSettings
    allowances: Sequence[_Allowance]
    shares: bool

    def plates(self, copies: Sequence[_Copy]) -> tuple[Plate, ...]:
        waiting, plates = sorted(copies, key=self._difficulty, reverse=True), []
        while waiting:
            load = next(load for load in self._loads(waiting) if load.packing.slots)
            plates.append(_plate(load))
            placed = {spot.id for spot in plates[-1].spots}
            waiting = [copy for copy in waiting if copy.id not in placed]
        return tuple(plates)

    def _difficulty(self, copy: _Copy) -> tuple[int, int]:
        too_tight = sum(not each.room.holds_in_the_middle(copy.footprint) for each in self.allowances)
        return too_tight, round(copy.footprint.area)

    def _loads(self, waiting: Sequence[_Copy]) -> Iterator[_Load]:
        """Plates with the first copy on them, best first. Those on which it finds no room are empty."""
        first = waiting[0]
        mates = self._mates(waiting)
        alike = [copy for copy in mates if set(copy.filaments) <= set(first.filaments)]
        needs_a_tower = len(set(first.filaments)) > 1
        for allowance in self.allowances:
            if allowance.centred or not needs_a_tower:
                options = [(mates, tower) for tower in self._towers(mates)]
                yield _fullest(options if needs_a_tower else [*options, (alike, None)], allowance)
        for allowance in self.allowances:
            yield _fullest([(alike, None)], allowance._replace(cautions=(*allowance.cautions, "tower")))
        # A part that outgrew its plan lies alone. The checks say if it is too large.
        yield _Load(
            [first], Packing({0: Slot(first.footprint, *self.settings.machine.area.middle)}), ("skirt",)
        )

    def _mates(self, waiting: Sequence[_Copy]) -> list[_Copy]:
        """The copies that the printer can make at once with the first."""
        first = waiting[0]
        loaded, mates = set(first.filaments), []
        shares = self.shares and not first.band
        for copy in waiting:
            has_extruders = len(loaded | set(copy.filaments)) <= self.settings.filament_count
            if (
                has_extruders
                and copy.band == first.band
                and (shares or copy.filaments[0] == first.filaments[0])
            ):
                loaded |= set(copy.filaments)
                mates.append(copy)
        return mates

    def _towers(self, copies: Sequence[_Copy]) -> list[Footprint]:
        count, height = len(_colours(copies)), max(copy.part.size[2] for copy in copies)
        return tower_patches(count, height, self.settings.process) if count > 1 else []


def _plate(load: _Load) -> Plate:
    slots = [(load.copies[index], slot) for index, slot in load.packing.slots.items()]
    colours = _colours([copy for copy, _ in slots])
    return Plate(
        spots=tuple(_spot(copy, slot, colours) for copy, slot in slots),
        colours=colours,
        tower=load.packing.tower if len(colours) > 1 else None,
        cautions=load.cautions,
    )


def _fullest(options: Sequence[tuple[Sequence[_Copy], Footprint | None]], allowance: _Allowance) -> _Load:
    """Each option is the copies to choose from, and the patch to leave for their tower."""
    loads = []
    for copies, tower in options:
        packing = pack([copy.footprint for copy in copies], allowance.room, tower, allowance.centred)
        loads.append(_Load(copies, packing, allowance.cautions))
        if len(packing.slots) == len(copies):
            break
    return max(loads, key=lambda load: load.packing.area)


def _colours(copies: Sequence[_Copy]) -> tuple[str, ...]:
    """In the order of their extruders: the bodies first, and then the lettering."""
    of_bodies = [copy.filaments[0] for copy in copies]
    of_inlays = [colour for copy in copies for colour in copy.filaments[1:]]
    return tuple(dict.fromkeys(of_bodies + of_inlays))


def _spot(copy: _Copy, slot: Slot, colours: Sequence[str]) -> Spot:
    x, y = round(slot.x, _DECIMALS), round(slot.y, _DECIMALS)
    extruders = tuple(colours.index(colour) + 1 for colour in copy.filaments)
    return Spot(id=copy.id, part=copy.part.name, x=x, y=y, turned=slot.turned, extruders=extruders)
