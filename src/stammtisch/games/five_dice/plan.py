"""The travel cup, its lid, and the dice inside."""

from stammtisch.games.five_dice import parts
from stammtisch.games.five_dice.dimensions import DICE, DIE_PLAY
from stammtisch.games.five_dice.settings import Settings
from stammtisch.toolkit import (
    APART,
    Assembly,
    Box,
    Contents,
    Dice,
    Finish,
    Part,
    Placement,
    Plan,
    Role,
    Spec,
    bought_die,
    frames,
)

_APART_GAP = 10.0


def plan(settings: Settings) -> Plan:
    size, edge = settings.size, settings.dice_size
    dice = tuple(bought_die(n, edge, *spot) for n, spot in enumerate(size.dice_spots(edge), start=1))
    step = 2 * size.lid_radius + _APART_GAP
    apart = {"lid": frames.move(step)} | {
        die.id: frames.move(index * (edge + _APART_GAP / 2), -step / 2 - edge, edge / 2)
        for index, die in enumerate(dice)
    }
    layout = Assembly(
        assembly=(
            Placement(id="cup", part="cup", matrix=frames.move()),
            Placement(id="lid", part="lid", matrix=parts.upside_down(size)),
        ),
        bought=dice,
        poses={APART: apart},
        joints=(parts.screw(size, settings.lid_clearance).joint("lid", "cup"),),
        contents=(
            Contents(
                name="dice",
                items=tuple(die.id for die in dice),
                container=("cup",),
                lids=("lid",),
                held="loose",
                headroom=DIE_PLAY,
                settings=("dice_size",),
            ),
        ),
    )
    finish = Finish.suiting(settings.pattern, settings.process)
    cup = Part(
        "cup",
        Role.CUP,
        Spec(parts.cup, size, finish),
        Box.round_a_cylinder(size.thread.major_radius, size.height),
    )
    lid = Part(
        "lid",
        Role.LID,
        Spec(parts.lid, size, settings.lid_clearance, finish.least_wall, settings.label, settings.process),
        Box.round_a_cylinder(size.lid_radius, size.lid_top - size.lid_bottom),
        parts.label_face(size),
    )
    return Plan((cup, lid), layout, Dice(DICE, edge, printed=True))
