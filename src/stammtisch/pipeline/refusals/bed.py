"""Refuse a kit that is too large for the bed: by how much, and what would fit."""

import math
from collections.abc import Iterator

from stammtisch.base.errors import Problem
from stammtisch.base.sizes import Size, show_size
from stammtisch.pipeline.refusals.remedies import as_advice, single_changes
from stammtisch.printing.rules import BED_MARGIN
from stammtisch.settings.common import GameSettings


def bed_problems(settings: GameSettings) -> Iterator[Problem]:
    if settings.fits_the_bed():
        return
    machine = settings.machine
    sizes = settings.printed_sizes()
    part = max(sizes, key=lambda name: machine.excess(sizes[name]))
    remedies = dict(single_changes(settings, GameSettings.fits_the_bed))
    ways_out = as_advice(remedies) or list(_left_open(settings))
    ways_out.append(f"a bed of {show_size(_smallest_bed(settings))} mm")
    lengths = [name for name in remedies if settings.declarations()[name].default is None]
    yield Problem(
        f"the {part} measures {show_size(sizes[part])} mm, which is {machine.excess(sizes[part]):.1f} mm "
        f"too large for the {show_size(machine.bed)} mm bed with its {BED_MARGIN:g} mm margin. "
        f"It would fit with {' or '.join(ways_out)}.",
        key=next(iter([*lengths, *remedies]), "bed"),
    )


def _left_open(settings: GameSettings) -> Iterator[str]:
    """Where no single size helps, several that are chosen automatically may."""
    given = [name for name in settings.automatic_values() if getattr(settings, name) is not None]
    if given and settings.changed(**dict.fromkeys(given)).fits_the_bed():
        yield f"{' and '.join(given)} left out"


def _smallest_bed(settings: GameSettings) -> Size:
    machine, sizes = settings.machine, settings.printed_sizes().values()
    margins = (2 * BED_MARGIN + max((area[2] for area in machine.excluded), default=0), 2 * BED_MARGIN, 0)
    width, depth, height = (
        max(machine.bed[axis], *(math.ceil(size[axis] + margin) for size in sizes))
        for axis, margin in enumerate(margins)
    )
    return width, depth, height
