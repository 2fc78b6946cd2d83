"""Stack the cups in the caddy, mouth up, each with its own dice in it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.cup_sizes import DICE_CUP
from stammtisch.games.schocken.caddy_size import DICE_IN_A_CUP, CaddySize
from stammtisch.games.schocken.dimensions import FLOOR
from stammtisch.games.schocken.settings import Settings
from stammtisch.kit.assembly import APART, Contents
from stammtisch.kit.plan import Plan
from stammtisch.kit.records import Bought, Placement, bought_die
from stammtisch.printing.rules import FELT, MOVING_GAP
from stammtisch.settings.cups import MOUTH_DOWN, extra_cups, felt_in

_TILT_DEGREES = 45
_TABLE_GAP = 12.0
_DIE_GAP = 3.0


def with_cups(plan: Plan, size: CaddySize, settings: Settings) -> Plan:
    """Return the plan with the cups, their felt and their dice in the caddy."""
    parts, edge, numbers = extra_cups(settings), settings.dice_size, count(1)
    cups: list[Placement] = []
    bought: list[Bought] = []
    apart: dict[str, Array] = {}
    for index, (cup_id, part) in enumerate(parts.items()):
        level, side = divmod(index, len(size.sockets))
        stacked = frames.move(*size.sockets[side], FLOOR + level * DICE_CUP.ridge_top)
        cups.append(Placement(id=cup_id, part=part.name, matrix=stacked))
        felt, dice = felt_in(cup_id, stacked), [die.moved(stacked) for die in _dice_in_a_cup(edge, numbers)]
        bought += [felt, *dice]
        seat = _place_on_the_table(size, level, side, edge)
        apart |= {cup_id: seat @ MOUTH_DOWN, felt.id: felt_in(cup_id, seat @ MOUTH_DOWN).matrix}
        for column, die in enumerate(dice, start=-1):
            before_the_cup = -DICE_CUP.outer_radius - _DIE_GAP - edge / 2
            apart[die.id] = seat @ frames.move(column * (edge + _DIE_GAP), before_the_cup, edge / 2)
    carried = Contents(
        name="cups",
        items=(*parts, *(item.id for item in bought if item.is_die)),
        container=("base",),
        held="open",
        tilt=_TILT_DEGREES,
        settings=("cups",),
    )
    layout = plan.layout
    layout = layout.changed(
        assembly=(*layout.assembly, *cups),
        bought=(*layout.bought, *bought),
        poses={**layout.poses, APART: {**layout.poses[APART], **apart}},
        contents=(*layout.contents, carried),
    )
    return replace(plan, parts=(*plan.parts, *dict.fromkeys(parts.values())), layout=layout)


def _dice_in_a_cup(edge: float, numbers: Iterator[int]) -> Iterator[Bought]:
    pitch = edge + MOVING_GAP
    for x, y in DICE_IN_A_CUP:
        yield bought_die(next(numbers), edge, x * pitch, y * pitch, DICE_CUP.floor + FELT)


def _place_on_the_table(size: CaddySize, level: int, side: int, edge: float) -> Array:
    """Return the place of a cup that is taken out: beside the caddy, with room for its dice in front."""
    x, y = size.sockets[side]
    column, row = divmod(level, 2)
    step = 2 * DICE_CUP.outer_radius + _TABLE_GAP
    return frames.move(x + (column + 1) * step * (1 if x > 0 else -1), y + row * (step + edge))
