"""The plan of the five-dice kit: the travel cup, its lid, and the dice inside."""

from stammtisch.base import frames
from stammtisch.base.sizes import Box
from stammtisch.cad.cup_sizes import Finish
from stammtisch.cad.inscribing import wrapped_face
from stammtisch.games.five_dice import parts
from stammtisch.games.five_dice.dimensions import DICE, DIE_PLAY
from stammtisch.games.five_dice.settings import Settings
from stammtisch.joints.screw.solids import Screw
from stammtisch.joints.screw.spare_lids import with_spare_lids
from stammtisch.kit.assembly import APART, Assembly, Contents
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Dice, Part, Plan, Spec
from stammtisch.kit.records import Placement, bought_die
from stammtisch.settings.inscriptions import inscription_on

_APART_GAP = 10.0


def plan(settings: Settings) -> Plan:
    size, edge = settings.size, settings.dice_size
    dice = tuple(bought_die(n, edge, *spot) for n, spot in enumerate(size.dice_spots(edge), start=1))
    step = 2 * size.lid_radius + _APART_GAP
    apart = {"lid": frames.move(step)} | {
        die.id: frames.move(index * (edge + _APART_GAP / 2), -step / 2 - edge, edge / 2)
        for index, die in enumerate(dice)
    }
    screw = _screw(settings, settings.lid_clearance)
    contents = Contents(
        name="dice",
        items=tuple(die.id for die in dice),
        container=("cup",),
        lids=("lid",),
        held="loose",
        headroom=DIE_PLAY,
        settings=("dice_size",),
    )
    layout = Assembly(
        assembly=(
            Placement(id="cup", part="cup", matrix=frames.move()),
            Placement(id="lid", part="lid", matrix=parts.upside_down(size)),
        ),
        bought=dice,
        poses={APART: apart},
        joints=(screw.joint("lid", "cup"),),
        contents=(contents,),
    )
    finish = Finish.suiting(settings.pattern, settings.process)
    wall_face = wrapped_face(size.wall, settings.process)
    on_the_wall = inscription_on(wall_face, settings, setting="", logo_as=("cup",))
    on_the_lid = inscription_on(parts.label_face(size), settings, settings.label, logo_as=("lid",))
    cup_bounds = Box.round_a_cylinder(size.thread.major_radius, size.height)
    cup = Part("cup", Role.CUP, Spec(parts.cup, size, finish, on_the_wall), cup_bounds, on_the_wall)
    blank = Spec(parts.lid_blank, size, finish.least_wall, on_the_lid)
    lid_bounds = Box.round_a_cylinder(size.lid_radius, size.lid_top - size.lid_bottom)
    lid = Part("lid", Role.LID, Spec(parts.lid, size, screw, blank), lid_bounds, on_the_lid)
    pad = parts.number_pad(size, on_the_lid)
    return with_spare_lids(
        Plan((cup, lid), layout, Dice(DICE, edge, settings.prints_dice)),
        settings.spare_lids,
        settings.process,
        lambda clearance: Spec(parts.lid, size, _screw(settings, clearance), blank, pad),
        parts.number_face(size, pad, settings.process),
    )


def _screw(settings: Settings, clearance: float) -> Screw:
    size = settings.size
    return Screw(size.thread, size.thread_start, clearance, layer_height=settings.layer_height)
