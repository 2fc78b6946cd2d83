"""The plan of the Schocken box: its parts, and how they go together."""

from functools import partial

from stammtisch.artwork.inscription import Inscription, Mark
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Box
from stammtisch.cad.cup_sizes import Finish
from stammtisch.cad.inscribing import plaque_proud
from stammtisch.games.schocken import base, caddy, discs, lids
from stammtisch.games.schocken.caddy_cups import with_cups
from stammtisch.games.schocken.caddy_size import CaddySize
from stammtisch.games.schocken.dimensions import (
    DIE_PLAY,
    BaseSize,
    BoxSize,
    CupFootSize,
    PostBore,
    SpindleSize,
)
from stammtisch.games.schocken.settings import DICE_PER_THROW, HALF, Settings
from stammtisch.joints.screw.sizes import M12
from stammtisch.joints.screw.solids import Screw
from stammtisch.joints.screw.spare_lids import with_spare_lids
from stammtisch.kit.assembly import APART, Assembly, Contents
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Dice, Part, Plan, Spec
from stammtisch.kit.records import Bought, Placement, Volume, bought_die
from stammtisch.settings.inscriptions import inscription_on

_FINGER_WIDTH = 16.0
_FINGER_LENGTH = 20.0
_DIE_PASSAGE_PLAY = 0.3
_APART_GAP = 10.0
_APART_DISC_GAP = 1.5


def plan(settings: Settings) -> Plan:
    size = settings.base
    lid, onto_the_seat = _lid_part(settings, settings.lid_clearance)
    stack = _stack(settings)
    copies = [
        Placement(id=disc_id, part=part.name, matrix=frames.move(z=size.deck + level * size.disc.thickness))
        for level, (disc_id, part) in enumerate(stack.items())
    ]
    dice = _dice_in_bays(size)
    screw = base.screw(size, settings.lid_clearance).joint("lid", "base")
    if isinstance(size, CupFootSize):
        screw = screw.changed(nut_floor=-size.thread_start)
    layout = Assembly(
        assembly=(
            Placement(id="base", part="base", matrix=frames.move()),
            Placement(id="lid", part=lid.name, matrix=frames.move(z=size.seat) @ onto_the_seat),
            *copies,
        ),
        bought=dice,
        poses={APART: _exploded_pose(size, copies, dice)},
        joints=(screw,),
        contents=_contents_to_check(size, copies, dice),
    )
    parts = (_base_part(settings), lid, *dict.fromkeys(stack.values()))
    # Each cup comes with a throw of dice.
    cups = settings.cups_to_throw_with
    needed = Dice(
        DICE_PER_THROW * max(1, cups), settings.dice_size, settings.prints_dice, lacks_a_cup=not cups
    )
    kit = Plan(parts, layout, needed)
    return with_spare_lids(
        with_cups(kit, size, settings) if isinstance(size, CaddySize) else kit,
        settings.spare_lids,
        settings.process,
        lambda clearance: _lid_part(settings, clearance)[0].spec,
        lids.number_face(size, settings.process),
    )


def disc_ids(settings: Settings) -> tuple[list[str], list[str]]:
    """Return the ids of the plain discs, and those of the marked discs."""
    plain = [f"disc-{n + 1}" for n in range(settings.discs - settings.marked)]
    return plain, [f"disc-marked-{n + 1}" for n in range(settings.marked)]


def _label_is_on_the_wall(settings: Settings) -> bool:
    """Say whether the label goes on the box's wall, because the ring on its lid holds only one line."""
    return isinstance(settings.base, BoxSize) and "\n" in settings.label


def _base_part(settings: Settings) -> Part:
    size, bore = settings.base, PostBore.suiting(settings.process)
    if not isinstance(size, BoxSize):
        spec = Spec(base.spindle if isinstance(size, SpindleSize) else base.foot, size, bore)
        return Part("base", Role.BASE, spec, Box.round_a_cylinder(size.outer_radius, size.height))
    label = settings.label if _label_is_on_the_wall(settings) else ""
    wall = inscription_on(base.wall_face(size, settings.process), settings, label, logo_as=("base",))
    finish = Finish.suiting(settings.pattern, settings.process)
    radius = size.outer_radius + (0 if wall.is_blank else plaque_proud(settings.process))
    if isinstance(size, CaddySize):
        return Part("base", Role.BASE, Spec(caddy.caddy, size, bore, finish, wall), size.bounds(radius), wall)
    spec = Spec(base.box, size, bore, finish, wall)
    return Part("base", Role.BASE, spec, Box.round_a_cylinder(radius, size.height), wall)


def _lid_part(settings: Settings, clearance: float) -> tuple[Part, Array]:
    """Return the lid with this clearance, and the transform from the bed to a seat at z = 0."""
    label = "" if _label_is_on_the_wall(settings) else settings.label
    size = settings.base
    nut = Screw(M12, size.thread_start, clearance, layer_height=settings.layer_height)
    if isinstance(size, CupFootSize):
        cup = size.cup_lid
        top = inscription_on(lids.floor_face(cup), settings, label, logo_as=("lid",))
        blank = Spec(lids.cup_blank, cup, Finish.suiting(settings.pattern, settings.process), top)
        spec = Spec(lids.cup_lid, cup, nut, blank)
        return Part("lid", Role.LID, spec, cup.cup.bounds, top), lids.upside_down(cup)
    plate = size.lid
    ring = inscription_on(lids.ring_face(plate), settings, label)
    spec = Spec(lids.plate_lid, plate, nut, Spec(lids.plate_blank, plate, ring))
    return Part("lid", Role.LID, spec, Box.round_a_cylinder(plate.radius, plate.height), ring), frames.move()


def _stack(settings: Settings) -> dict[str, Part]:
    """Map each disc's id to its part, from the bottom up. Marked discs lie on top, where they show."""
    size, text = settings.disc, settings.disc_label
    bounds = Box.round_a_cylinder(size.radius, size.thickness)
    recess = discs.recess_depth(size, settings.pattern, settings.process, is_lettered=bool(text))
    face = partial(discs.label_face, size, recess, settings.process)
    label = discs.clear_of_the_edges(inscription_on(face(), settings, text, "disc_label"), size.radius, face)
    plain = Part("disc", Role.DISC, Spec(discs.disc, size, recess, label), bounds, label)
    plain_ids, marked_ids = disc_ids(settings)
    return dict.fromkeys(plain_ids, plain) | dict.fromkeys(marked_ids, _marked_disc(settings, bounds))


def _marked_disc(settings: Settings, bounds: Box) -> Part:
    """Return the marked disc's part. The ½ is not user text: it keeps the shipped font, and may be finer."""
    size, process = settings.disc, settings.process
    recess = discs.recess_depth(size, settings.pattern, process)
    face = discs.mark_face(size, process)
    if settings.mark == HALF:
        spec = Spec(discs.marked_disc, size, recess, Inscription(face, process, HALF))
        return Part("disc-marked", Role.DISC_MARKED, spec, bounds, mark=Mark(HALF, face))
    sign = inscription_on(face, settings, settings.mark, "mark")
    rim = size.radius - discs.MARKED_FLUTE_DEPTH
    sign = discs.clear_of_the_edges(sign, rim, partial(discs.mark_face, size, process))
    return Part("disc-marked", Role.DISC_MARKED, Spec(discs.marked_disc, size, recess, sign), bounds, sign)


def _dice_in_bays(size: BaseSize) -> tuple[Bought, ...]:
    centre = size.die_inner_radius + size.die_edge / 2
    return tuple(
        bought_die(number, size.die_edge, centre, 0, size.floor, degrees + 180 / size.bays)
        for number, degrees in enumerate(base.rib_degrees(size)[: size.dice], start=1)
    )


def _contents_to_check(
    size: BaseSize, copies: list[Placement], dice: tuple[Bought, ...]
) -> tuple[Contents, ...]:
    stacked = tuple(disc.id for disc in copies)
    finger = frames.triple((_FINGER_LENGTH, _FINGER_WIDTH, size.seat - size.deck))
    x, z = size.disc.radius + _FINGER_LENGTH / 2, (size.seat + size.deck) / 2
    fingers = tuple(Volume(size=finger, matrix=frames.move(side * x, 0, z)) for side in (1, -1))
    stack = Contents(
        name="discs",
        items=stacked,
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
        container=("base", *stacked),
        lids=("lid",),
        held="loose",
        headroom=DIE_PLAY,
        reach=tuple(map(_way_out, dice)) if isinstance(size, CupFootSize) else (),
        settings=("dice_size",),
    )
    return stack, bay


def _way_out(die: Bought) -> Volume:
    """Return the space that a die needs to slide straight out from under the stack, by twice its edge."""
    edge = die.size[0]
    passage = (3 * edge, edge + 2 * _DIE_PASSAGE_PLAY, edge)
    return Volume(size=frames.triple(passage), matrix=die.matrix @ frames.move(edge))


def _exploded_pose(size: BaseSize, copies: list[Placement], dice: tuple[Bought, ...]) -> dict[str, Array]:
    """Lay the stack beside the base, the lid between them, and the dice in rows."""
    step = 2 * size.outer_radius + _APART_GAP
    pitch = size.disc.thickness + _APART_DISC_GAP
    # A caddy's sockets stand beside its box, so the stack comes forward.
    stack = frames.move(-step, -step) if isinstance(size, CaddySize) else frames.move(step)
    pose = {disc.id: frames.move(z=level * pitch) @ stack for level, disc in enumerate(copies)}
    # A cup goes behind the other parts, because it would hide them.
    pose["lid"] = frames.move(step / 2, step if isinstance(size, CupFootSize) else -step)
    for index, die in enumerate(dice):
        row, column = divmod(index, 3)
        spacing = size.die_edge + _APART_GAP / 2
        x, y = -spacing * (row + 0.5), -step / 2 - spacing * (column + 0.5)
        pose[die.id] = frames.move(x, y, size.die_edge / 2)
    return pose
