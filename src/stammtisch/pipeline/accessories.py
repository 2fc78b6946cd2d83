"""Printed dice, extra cups and cups with a name, which any game can have."""

from collections.abc import Mapping
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Phrasebook
from stammtisch.base.sizes import Box
from stammtisch.cad.cup import dice_cup, lettered_cup
from stammtisch.cad.cup_sizes import DICE_CUP, Finish
from stammtisch.cad.die import die
from stammtisch.cad.inscribing import wrapped_face
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.colours import Role
from stammtisch.kit.guide import Guide, Template
from stammtisch.kit.plan import Part, Plan, Spec
from stammtisch.kit.records import Bought, Placement, die_id
from stammtisch.kit.table_layout import beside, right_edge
from stammtisch.printing.rules import FELT
from stammtisch.settings.common import NAMED_CUP, GameSettings
from stammtisch.settings.inscriptions import inscription_on


def with_accessories(plan: Plan, settings: GameSettings) -> Plan:
    """Return the plan with printed dice in place of bought ones if wanted, and extra dice and cups."""
    extras: list[tuple[str, Part]] = []
    if (dice := plan.dice) and dice.printed:
        bounds = Box.centred(dice.edge, dice.edge, dice.edge)
        printed = Part("die", Role.DIE, Spec(die, dice.edge, settings.process), bounds)
        present = sum(item.is_die for item in plan.layout.bought)
        plan = replace(plan, parts=(*plan.parts, printed), layout=_with_printed_dice(plan.layout, printed))
        extras += [(die_id(number + 1), printed) for number in range(present, dice.count)]
    cups = _extra_cups(settings, game_has_a_cup=any(part.name == "cup" for part in plan.parts))
    plan = replace(plan, parts=(*plan.parts, *dict.fromkeys(cups.values())))
    extras += cups.items()
    if not extras:
        return plan
    copies = list(beside(extras, right_edge(plan)))
    felts = [_felt_in(copy) for copy, (_, part) in zip(copies, extras, strict=True) if part.role == Role.CUP]
    layout = plan.layout
    layout = layout.changed(assembly=(*layout.assembly, *copies), bought=(*layout.bought, *felts))
    return replace(plan, layout=layout)


def guide_with_accessories(guide: Guide, settings: GameSettings) -> Guide:
    if not settings.extra_cups:
        return guide
    say, diameter = Phrasebook("guide", settings.language), DICE_CUP.felt_diameter
    felt = Template(say("template.cup_felt"), diameter, diameter, is_round=True)
    named = say("named_cups", names=[name.replace("\n", " ") for name in settings.names])
    part_names = {**guide.part_names, NAMED_CUP: named}
    return replace(guide, templates=(*guide.templates, felt), part_names=part_names)


def _extra_cups(settings: GameSettings, game_has_a_cup: bool) -> dict[str, Part]:
    """Return the extra and the named cups, by the ids of their copies."""
    blank = Spec(dice_cup, Finish.suiting(settings.pattern, settings.process))
    face = wrapped_face(DICE_CUP.wall, settings.process)

    def cup(name: str, text: str = "", series: str | None = None) -> Part:
        inscription = inscription_on(face, settings, text, "names", (series, name) if series else (name,))
        spec = blank if inscription.is_blank else Spec(lettered_cup, blank, inscription)
        return Part(name, Role.CUP, spec, DICE_CUP.bounds, inscription, series)

    plain = cup("extra-cup" if game_has_a_cup else "cup")
    named = [cup(f"{NAMED_CUP}-{number}", text, NAMED_CUP) for number, text in enumerate(settings.names, 1)]
    plain_copies = {f"{plain.name}-{number + 1}": plain for number in range(settings.cups)}
    return plain_copies | {each.name: each for each in named}


def _felt_in(cup: Placement) -> Bought:
    size = (DICE_CUP.felt_diameter, DICE_CUP.felt_diameter, FELT)
    matrix = cup.matrix @ frames.move(z=DICE_CUP.floor + FELT / 2)
    return Bought(id=f"felt-{cup.id}", item="felt", shape="cylinder", size=size, matrix=matrix)


def _with_printed_dice(layout: Assembly, printed: Part) -> Assembly:
    dice = {item.id: item for item in layout.bought if item.is_die}
    # A bought die is placed by its centre, and a printed one by the face that it stands on.
    centring = frames.move(z=-printed.bounds.size[2] / 2)
    copies = [
        Placement(id=item.id, part=printed.name, matrix=item.matrix @ centring) for item in dice.values()
    ]

    def centred(pose: Mapping[str, Array]) -> dict[str, Array]:
        return {name: matrix @ centring if name in dice else matrix for name, matrix in pose.items()}

    return layout.changed(
        assembly=(*layout.assembly, *copies),
        bought=tuple(item for item in layout.bought if item.id not in dice),
        poses={name: centred(pose) for name, pose in layout.poses.items()},
    )
