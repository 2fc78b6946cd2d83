"""The Schocken box, put together."""

from stammtisch.games.schocken import parts
from stammtisch.games.schocken.dimensions import DIE_PLAY, FLOOR, BaseSize, PostBore
from stammtisch.games.schocken.settings import DICE_PER_THROW, Settings
from stammtisch.toolkit import (
    APART,
    Array,
    Assembly,
    Bought,
    Box,
    Contents,
    Dice,
    Part,
    Placement,
    Plan,
    Role,
    Spec,
    Volume,
    bought_die,
    frames,
)

_FINGER_WIDTH = 16.0
_FINGER_LENGTH = 20.0
_APART_GAP = 10.0
_APART_DISC_GAP = 1.5


def plan(settings: Settings) -> Plan:
    size = settings.base
    bounds = Box.round_a_cylinder(size.outer_radius, size.height)
    base = Part("base", Role.BASE, Spec(parts.base, size, PostBore.suiting(settings.process)), bounds)
    lid = _lid(settings)
    stack = _stack(settings)
    discs = [
        Placement(id=disc_id, part=part.name, matrix=frames.move(z=size.deck + level * size.disc.thickness))
        for level, (disc_id, part) in enumerate(stack.items())
    ]
    dice = _dice(size)
    layout = Assembly(
        assembly=(
            Placement(id="base", part=base.name, matrix=frames.move()),
            Placement(id="lid", part=lid.name, matrix=frames.move(z=size.seat)),
            *discs,
        ),
        bought=dice,
        poses={APART: _apart(size, discs, dice)},
        joints=(parts.screw(size, settings.lid_clearance).joint("lid", "base"),),
        contents=_contents(size, discs, dice),
    )
    return Plan((base, lid, *dict.fromkeys(stack.values())), layout, _played_with(settings))


def _played_with(settings: Settings) -> Dice:
    """Each cup comes with a throw of printed dice."""
    count = DICE_PER_THROW * max(1, settings.cups)
    return Dice(count, settings.dice_size, printed=settings.print_dice or settings.cups > 0)


def _lid(settings: Settings) -> Part:
    size = settings.base.lid
    blank = Spec(parts.lid_blank, size, settings.label, settings.process)
    spec = Spec(parts.lid, size, settings.lid_clearance, blank)
    return Part("lid", Role.LID, spec, Box.round_a_cylinder(size.radius, size.height), parts.label_face(size))


def _stack(settings: Settings) -> dict[str, Part]:
    """From the bottom up. Marked discs lie on top, where they show."""
    size = settings.disc
    bounds = Box.round_a_cylinder(size.radius, size.thickness)
    plain = Part("disc", Role.DISC, Spec(parts.disc, size), bounds)
    mark = parts.mark(size, settings.process)
    marked_spec = Spec(parts.marked_disc, size, mark, settings.process)
    marked = Part("disc-marked", Role.DISC_MARKED, marked_spec, bounds, mark=mark)
    stack = {f"disc-{n + 1}": plain for n in range(settings.discs - settings.marked)}
    return stack | {f"disc-marked-{n + 1}": marked for n in range(settings.marked)}


def _dice(size: BaseSize) -> tuple[Bought, ...]:
    centre = size.die_inner_radius + size.die_edge / 2
    return tuple(
        bought_die(number, size.die_edge, centre, 0, FLOOR, degrees + 180 / size.bays)
        for number, degrees in enumerate(parts.rib_degrees(size)[: size.dice], start=1)
    )


def _contents(size: BaseSize, discs: list[Placement], dice: tuple[Bought, ...]) -> tuple[Contents, ...]:
    disc_ids = tuple(disc.id for disc in discs)
    fingers = tuple(
        Volume(
            size=frames.triple((_FINGER_LENGTH, _FINGER_WIDTH, size.seat - size.deck)),
            matrix=frames.move(
                side * (size.disc.radius + _FINGER_LENGTH / 2), 0, (size.seat + size.deck) / 2
            ),
        )
        for side in (1, -1)
    )
    stack = Contents(
        name="discs",
        items=disc_ids,
        container=("base",),
        lids=("lid",),
        held="captive",
        headroom=size.headroom,
        lifts_out=True,
        thickest=Settings.declarations()["disc_thickness"].high,
        reach=fingers,
        settings=("disc_thickness", "disc_diameter"),
    )
    if not dice:
        return (stack,)
    bay = Contents(
        name="dice",
        items=tuple(die.id for die in dice),
        container=("base", *disc_ids),
        lids=("lid",),
        held="loose",
        headroom=DIE_PLAY,
        settings=("dice_size",),
    )
    return stack, bay


def _apart(size: BaseSize, discs: list[Placement], dice: tuple[Bought, ...]) -> dict[str, Array]:
    """The stack beside the base, the lid in front of it, and the dice in a row."""
    step = 2 * size.outer_radius + _APART_GAP
    pitch = size.disc.thickness + _APART_DISC_GAP
    pose = {disc.id: frames.move(step, 0, level * pitch) for level, disc in enumerate(discs)}
    pose["lid"] = frames.move(step / 2, -step)
    for index, die in enumerate(dice):
        row, column = divmod(index, 3)
        spacing = size.die_edge + _APART_GAP / 2
        pose[die.id] = frames.move(
            -spacing * (row + 0.5), -step / 2 - spacing * (column + 0.5), size.die_edge / 2
        )
    return pose
