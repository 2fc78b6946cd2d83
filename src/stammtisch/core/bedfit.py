"""Refuse a kit that is too large for the bed: by how much, and what would fit."""

import math
from collections.abc import Iterator

from stammtisch.core.declarations import Declaration
from stammtisch.core.errors import Problem
from stammtisch.core.printing import BED_MARGIN
from stammtisch.core.settings import GameSettings
from stammtisch.core.values import show_size


def _fits(settings: GameSettings) -> bool:
    machine = settings.machine
    return all(machine.excess(size) <= 0 for size in settings.printed_sizes().values())


def _largest_that_fits(settings: GameSettings, declared: Declaration) -> float | None:
    """Bisect the setting's steps below its present value."""

    def value(steps: int) -> float:
        return round(declared.low + steps * declared.step, 6)

    present = getattr(settings, declared.name)
    if present is None or not _fits(settings.changed(**{declared.name: declared.low})):
        return None
    fitting, too_large = 0, math.ceil(round((present - declared.low) / declared.step, 6))
    while too_large - fitting > 1:
        middle = (fitting + too_large) // 2
        if _fits(settings.changed(**{declared.name: value(middle)})):
            fitting = middle
        else:
            too_large = middle
    return value(fitting)


def bed_problems(settings: GameSettings) -> Iterator[Problem]:
    if _fits(settings):
        return
    machine = settings.machine
    sizes = settings.printed_sizes()
    part = max(sizes, key=lambda name: machine.excess(sizes[name]))
    remedies = {
        name: largest
        for name, declared in settings.declarations().items()
        if declared.is_numeric and (largest := _largest_that_fits(settings, declared)) is not None
    }
    margins = (2 * BED_MARGIN + machine.corner[0], 2 * BED_MARGIN, 0)
    bed = tuple(
        max(machine.bed[axis], *(math.ceil(size[axis] + margin) for size in sizes.values()))
        for axis, margin in enumerate(margins)
    )
    ways_out = [*(f"{name} = {value:g}" for name, value in remedies.items()), f"a bed of {show_size(bed)} mm"]
    lengths = [name for name in remedies if settings.declarations()[name].default is None]
    yield Problem(
        f"the {part} measures {show_size(sizes[part])} mm, which is {machine.excess(sizes[part]):.1f} mm "
        f"too large for the {show_size(machine.bed)} mm bed with its {BED_MARGIN:g} mm margin. "
        f"It would fit with {' or '.join(ways_out)}.",
        key=next(iter([*lengths, *remedies]), "bed"),
    )
