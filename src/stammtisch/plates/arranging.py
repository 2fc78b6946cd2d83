"""Arrange every copy of every part on as few plates as will do."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.records import Placement, Plate, Spot
from stammtisch.plates.filaments import (
    Band,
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
    """The room that a plate may use, and the cautions that the user then gets."""

    room: Room
    cautions: tuple[str, ...] = ()
    centred: bool = True


class _Copy(NamedTuple):
    id: str
    part: PartEntry
    filaments: tuple[str, ...]
    band: Band | None


class _Load(NamedTuple):
    """A trial plate. `packing` is indexed like `copies`, not all of which may have found room."""

    copies: Sequence[_Copy]
    packing: Packing
    cautions: tuple[str, ...]


def arrange(
    placements: Sequence[Placement], parts: Sequence[PartEntry], settings: GameSettings
) -> tuple[Plate, ...]:
    # When plating by colour, parts whose lettering needs a filament change get plates of their own.
    lettering = settings.lettering_colour if settings.plate_rule == "by-colour" else None
    copies = [
        _Copy(each.id, part, part.colours_of(each), needed_band(part, part.colours_of(each)[0], lettering))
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
    """List the ways to use a bed, from the one that asks nothing of the user to the most demanding."""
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
    """Fills one plate after another. If `shares` is set, bodies of several colours may share a plate."""

    settings: GameSettings
    allowances: Sequence[_Allowance]
    shares: bool

    def plates(self, copies: Sequence[_Copy]) -> tuple[Plate, ...]:
        waiting, plates = sorted(copies, key=self._difficulty, reverse=True), []
        while waiting:
            load = self._best_load(waiting)
            if share := self._even_share(waiting, load):
                load = self._best_load(share)
            plates.append(_to_plate(load))
            placed = {spot.id for spot in plates[-1].spots}
            waiting = [copy for copy in waiting if copy.id not in placed]
        return tuple(plates)

    def _best_load(self, waiting: Sequence[_Copy]) -> _Load:
        return next(load for load in self._loads(waiting) if load.packing.slots)

    def _even_share(self, waiting: Sequence[_Copy], full: _Load) -> Sequence[_Copy]:
        """Return one plate's share, if only copies of one part are left for it and they need several."""
        copies, room = self._compatible_copies(waiting), len(full.packing.slots)
        if len(copies) == room or len({(copy.part.name, copy.filaments) for copy in copies}) > 1:
            return ()
        return copies[: math.ceil(len(copies) / math.ceil(len(copies) / room))]

    def _difficulty(self, copy: _Copy) -> tuple[int, int]:
        """Rank a copy by the number of allowances that are too tight for it, and then by its area."""
        too_tight = sum(not each.room.holds_in_the_middle(copy.part.footprint) for each in self.allowances)
        return too_tight, round(copy.part.footprint.area)

    def _loads(self, waiting: Sequence[_Copy]) -> Iterator[_Load]:
        """Yield trial plates for the first copy, best first. A plate is empty if that copy has no room."""
        first = waiting[0]
        compatible = self._compatible_copies(waiting)
        alike = [copy for copy in compatible if set(copy.filaments) <= set(first.filaments)]
        needs_a_tower = len(set(first.filaments)) > 1
        for allowance in self.allowances:
            if allowance.centred or not needs_a_tower:
                options = [(compatible, tower) for tower in self._tower_patches(compatible)]
                yield _fullest(options if needs_a_tower else [*options, (alike, None)], allowance)
        for allowance in self.allowances:
            yield _fullest([(alike, None)], allowance._replace(cautions=(*allowance.cautions, "tower")))
        # A part that outgrew its plan lies alone. The checks say if it is too large.
        alone = Slot(first.part.footprint, *self.settings.machine.area.middle)
        yield _Load([first], Packing({0: alone}), ("skirt",))

    def _compatible_copies(self, waiting: Sequence[_Copy]) -> list[_Copy]:
        """Return the copies that the printer can print on one plate with the first."""
        first = waiting[0]
        loaded, compatible = set(first.filaments), []
        shares = self.shares and not first.band
        for copy in waiting:
            has_extruders = len(loaded | set(copy.filaments)) <= self.settings.filament_count
            suits_colour = shares or copy.filaments[0] == first.filaments[0]
            if has_extruders and suits_colour and copy.band == first.band:
                loaded |= set(copy.filaments)
                compatible.append(copy)
        return compatible

    def _tower_patches(self, copies: Sequence[_Copy]) -> list[Footprint]:
        count, height = len(_colours_by_extruder(copies)), max(copy.part.size[2] for copy in copies)
        return tower_patches(count, height, self.settings.process) if count > 1 else []


def _to_plate(load: _Load) -> Plate:
    slots = [(load.copies[index], slot) for index, slot in load.packing.slots.items()]
    colours = _colours_by_extruder([copy for copy, _ in slots])
    return Plate(
        spots=tuple(_to_spot(copy, slot, colours) for copy, slot in slots),
        colours=colours,
        tower=load.packing.tower if len(colours) > 1 else None,
        cautions=load.cautions,
    )


def _fullest(options: Sequence[tuple[Sequence[_Copy], Footprint | None]], allowance: _Allowance) -> _Load:
    """Pack each option, a pair of copies and tower patch, and return the load with the most area."""
    loads = []
    for copies, tower in options:
        packing = pack([copy.part.footprint for copy in copies], allowance.room, tower, allowance.centred)
        loads.append(_Load(copies, packing, allowance.cautions))
        if len(packing.slots) == len(copies):
            break
    return max(loads, key=lambda load: load.packing.area)


def _colours_by_extruder(copies: Sequence[_Copy]) -> tuple[str, ...]:
    """Return the copies' distinct colours: those of the bodies first, then those of the inlays."""
    of_bodies = [copy.filaments[0] for copy in copies]
    of_inlays = [colour for copy in copies for colour in copy.filaments[1:]]
    return tuple(dict.fromkeys(of_bodies + of_inlays))


def _to_spot(copy: _Copy, slot: Slot, colours: Sequence[str]) -> Spot:
    x, y = round(slot.x, _DECIMALS), round(slot.y, _DECIMALS)
    extruders = tuple(colours.index(colour) + 1 for colour in copy.filaments)
    return Spot(id=copy.id, part=copy.part.name, x=x, y=y, turned=slot.turned, extruders=extruders)
