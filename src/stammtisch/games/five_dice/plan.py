"""The travel cup, its lid, and the dice inside."""

from functools import lru_cache

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.cup import cup_body
from stammtisch.cad.die import bought_die
from stammtisch.cad.relief import label
from stammtisch.cad.shapes import chamfer_ends, fluted_circle, placed, prism, revolved, subtract
from stammtisch.cad.thread import Screw
from stammtisch.games.five_dice.dimensions import DIE_PLAY, TravelCupSize
from stammtisch.games.five_dice.settings import Settings
from stammtisch.kit.assembly import Assembly, Contents
from stammtisch.kit.placements import Placement
from stammtisch.kit.plan import AMBER, APART, BROWN, Kit, Part
from stammtisch.printing.rules import EASED_EDGE

_FLUTES = 18
_APART_GAP = 10.0


def build(settings: Settings) -> Kit:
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
            Placement(id="lid", part="lid", matrix=_upside_down(size)),
        ),
        bought=dice,
        poses={APART: apart},
        joints=(_screw(size, settings.clearance).joint("lid", "cup"),),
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
    return Kit((_cup(size), _lid(size, settings.clearance, settings.label)), layout)


def _screw(size: TravelCupSize, clearance: float = 0) -> Screw:
    return Screw(size.thread, size.thread_start, clearance)


def _upside_down(size: TravelCupSize) -> Array:
    """The lid prints on its top. This takes it from the bed to the cup, and back again."""
    return frames.move(z=size.lid_top) @ frames.turn(180, frames.X)


@lru_cache(maxsize=2)
def _cup(size: TravelCupSize) -> Part:
    screw = _screw(size)
    return Part("cup", screw.thread_post(cup_body(size.cup, split_at=screw.start)), BROWN, (screw.zone(),))


@lru_cache(maxsize=2)
def _lid(size: TravelCupSize, clearance: float, text: str) -> Part:
    screw = _screw(size, clearance)
    bore, bottom, rim = screw.bore_radius, size.lid_bottom, size.cup.height
    grip = prism(fluted_circle(size.lid_radius, size.FLUTE_DEPTH, _FLUTES), "xy", bottom, size.lid_top)
    hollow = revolved(
        [(0, bottom), (bore + EASED_EDGE, bottom), (bore, bottom + EASED_EDGE), (bore, rim), (0, rim)]
    )
    lettering = label(text, size.label_space).moved(frames.move(z=size.lid_top))
    closed = screw.thread_nut(subtract(chamfer_ends(grip), hollow, *lettering.solids))
    to_bed = _upside_down(size)
    return lettering.moved(to_bed).on_part("lid", placed(closed, to_bed), AMBER, screw.zone(to_bed))
