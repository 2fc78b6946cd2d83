"""Turn the settings `cups` and `names` into dice cups."""

from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.cup import dice_cup, lettered_cup
from stammtisch.cad.cup_sizes import DICE_CUP, Finish
from stammtisch.cad.inscribing import wrapped_face
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Spec
from stammtisch.kit.records import Bought
from stammtisch.printing.rules import FELT
from stammtisch.settings.common import NAMED_CUP, GameSettings
from stammtisch.settings.inscriptions import inscription_on

# This turns a cup over where it stands, with its lettering still towards the front.
MOUTH_DOWN = frames.move(z=DICE_CUP.height) @ frames.turn(180, frames.Y)
_WALL_THAT_SHOWS_IN_A_STACK = replace(DICE_CUP.wall, bottom=DICE_CUP.height - DICE_CUP.ridge_top)


def extra_cups(settings: GameSettings, game_has_a_cup: bool = False) -> dict[str, Part]:
    """Return the extra and the named cups, by the ids of their copies."""
    blank = Spec(dice_cup, Finish.suiting(settings.pattern, settings.process))
    wall = DICE_CUP.wall if settings.cups_lie_loose else _WALL_THAT_SHOWS_IN_A_STACK
    face = replace(wrapped_face(wall, settings.process), is_inverted=settings.cups_stand_mouth_down)

    def cup(name: str, text: str = "", series: str | None = None) -> Part:
        inscription = inscription_on(face, settings, text, "names", (series, name) if series else (name,))
        spec = blank if inscription.is_blank else Spec(lettered_cup, blank, inscription)
        return Part(name, Role.CUP, spec, DICE_CUP.bounds, inscription, series)

    plain = cup("extra-cup" if game_has_a_cup else "cup")
    named = [cup(f"{NAMED_CUP}-{number}", text, NAMED_CUP) for number, text in enumerate(settings.names, 1)]
    plain_copies = {f"{plain.name}-{number + 1}": plain for number in range(settings.plain_cups)}
    return plain_copies | {each.name: each for each in named}


def felt_in(cup_id: str, cup_matrix: Array) -> Bought:
    size = (DICE_CUP.felt_diameter, DICE_CUP.felt_diameter, FELT)
    matrix = cup_matrix @ frames.move(z=DICE_CUP.floor + FELT / 2)
    return Bought(id=f"felt-{cup_id}", item="felt", shape="cylinder", size=size, matrix=matrix)
