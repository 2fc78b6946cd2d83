"""The Schocken box, put together."""

from stammtisch.games.schocken import base, discs, lids
from stammtisch.games.schocken.dimensions import DIE_PLAY, BaseSize, PostBore
from stammtisch.games.schocken.settings import DICE_PER_THROW, Settings
from stammtisch.toolkit import (
    APART,
    Array,
    Assembly,
    Bought,
    Box,
    Contents,
    Dice,
    Finish,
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
_DIE_PASSAGE_PLAY = 0.3
_APART_GAP = 10.0
_APART_DISC_GAP = 1.5


def plan(settings: Settings) -> Plan:
    size = settings.base
    lid, onto_the_seat = _lid(settings)
    stack = _stack(settings)
    copies = [
        Placement(id=disc_id, part=part.name, matrix=frames.move(z=size.deck + level * size.disc.thickness))
        for level, (disc_id, part) in enumerate(stack.items())
    ]
    dice = _dice(size)
    screw = base.screw(size, settings.lid_clearance).joint("lid", "base")
    layout = Assembly(
        assembly=(
            Placement(id="base", part="base", matrix=frames.move()),
            Placement(id="lid", part=lid.name, matrix=frames.move(z=size.seat) @ onto_the_seat),
            *copies,
        ),
        bought=dice,
        poses={APART: _apart(size, copies, dice)},
        joints=(screw.changed(nut_floor=-size.thread_start) if size.style == "cup" else screw,),
        contents=_contents(size, copies, dice),
    )
    return Plan((_base(settings), lid, *dict.fromkeys(stack.values())), layout, _played_with(settings))


def _played_with(settings: Settings) -> Dice:
    """Each cup comes with a throw of printed dice."""
    count = DICE_PER_THROW * max(1, settings.cups_to_throw_with)
    return Dice(count, settings.dice_size, printed=settings.print_dice or settings.cups > 0)


def _base(settings: Settings) -> Part:
    size, bore = settings.base, PostBore.suiting(settings.process)
    specs = {
        "box": Spec(base.box, size, bore, Finish.suiting(settings.pattern, settings.process)),
        "spindle": Spec(base.spindle, size, bore),
        "cup": Spec(base.foot, size, bore),
    }
    return Part("base", Role.BASE, specs[size.style], Box.round_a_cylinder(size.outer_radius, size.height))


def _lid(settings: Settings) -> tuple[Part, Array]:
    """And the way from the bed to a seat at z = 0."""
    label, process, clearance = settings.label, settings.process, settings.lid_clearance
    if settings.style == "cup":
        cup = settings.base.cup_lid
        blank = Spec(lids.cup_blank, cup, Finish.suiting(settings.pattern, process), label, process)
        spec = Spec(lids.cup_lid, cup, clearance, blank)
        return Part("lid", Role.LID, spec, cup.cup.bounds, lids.floor_face(cup)), lids.upside_down(cup)
    plate = settings.base.lid
    spec = Spec(lids.plate_lid, plate, clearance, Spec(lids.plate_blank, plate, label, process))
    bounds = Box.round_a_cylinder(plate.radius, plate.height)
    return Part("lid", Role.LID, spec, bounds, lids.ring_face(plate)), frames.move()


def _stack(settings: Settings) -> dict[str, Part]:
    """From the bottom up. Marked discs lie on top, where they show."""
    size, process = settings.disc, settings.process
    bounds = Box.round_a_cylinder(size.radius, size.thickness)
    recess, mark = discs.recess_depth(size, settings.pattern, process), discs.mark(size, process)
    plain = Part("disc", Role.DISC, Spec(discs.disc, size, recess), bounds)
    marked_spec = Spec(discs.marked_disc, size, recess, mark, process)
    marked = Part("disc-marked", Role.DISC_MARKED, marked_spec, bounds, mark=mark)
    stack = {f"disc-{n + 1}": plain for n in range(settings.discs - settings.marked)}
    return stack | {f"disc-marked-{n + 1}": marked for n in range(settings.marked)}


def _dice(size: BaseSize) -> tuple[Bought, ...]:
    centre = size.die_inner_radius + size.die_edge / 2
    return tuple(
        bought_die(number, size.die_edge, centre, 0, size.floor, degrees + 180 / size.bays)
        for number, degrees in enumerate(base.rib_degrees(size)[: size.dice], start=1)
    )


def _contents(size: BaseSize, copies: list[Placement], dice: tuple[Bought, ...]) -> tuple[Contents, ...]:
    disc_ids = tuple(disc.id for disc in copies)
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
        reach=tuple(map(_way_out, dice)) if size.style == "cup" else (),
        settings=("dice_size",),
    )
    return stack, bay


def _way_out(die: Bought) -> Volume:
    """A die slides straight out from under the stack, to twice its edge."""
    edge = die.size[0]
    passage = (3 * edge, edge + 2 * _DIE_PASSAGE_PLAY, edge)
    return Volume(size=frames.triple(passage), matrix=die.matrix @ frames.move(edge))


def _apart(size: BaseSize, copies: list[Placement], dice: tuple[Bought, ...]) -> dict[str, Array]:
    """The stack beside the base, the lid between them, and the dice in a row."""
    step = 2 * size.outer_radius + _APART_GAP
    pitch = size.disc.thickness + _APART_DISC_GAP
    pose = {disc.id: frames.move(step, 0, level * pitch) for level, disc in enumerate(copies)}
    # A cup would hide the rest.
    pose["lid"] = frames.move(step / 2, step if size.style == "cup" else -step)
    for index, die in enumerate(dice):
        row, column = divmod(index, 3)
        spacing = size.die_edge + _APART_GAP / 2
        pose[die.id] = frames.move(
            -spacing * (row + 0.5), -step / 2 - spacing * (column + 0.5), size.die_edge / 2
        )
    return pose
