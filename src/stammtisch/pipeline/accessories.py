"""Printed dice and extra cups, which any game can have."""

from collections.abc import Mapping
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.phrases import Phrases
from stammtisch.base.sizes import Box
from stammtisch.cad.cup import dice_cup
from stammtisch.cad.cup_sizes import DICE_CUP, Finish
from stammtisch.cad.die import die
from stammtisch.cad.sizes import FELT
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.colours import Role
from stammtisch.kit.guide import Guide, Template
from stammtisch.kit.placements import Bought, Placement
from stammtisch.kit.plan import Part, Plan, Spec
from stammtisch.kit.table import beside, right_edge
from stammtisch.settings.common import GameSettings


def with_accessories(plan: Plan, settings: GameSettings) -> Plan:
    """The plan with its bought dice turned into printed ones, and with spare dice and cups beside it."""
    spares: list[tuple[str, Part]] = []
    if (dice := plan.dice) and dice.printed:
        bounds = Box.centred(dice.edge, dice.edge, dice.edge)
        printed = Part("die", Role.DIE, Spec(die, dice.edge, settings.process), bounds)
        present = sum(item.item == "die" for item in plan.layout.bought)
        plan = replace(plan, parts=(*plan.parts, printed), layout=_with_printed_dice(plan.layout, printed))
        spares += [(f"die-{number + 1}", printed) for number in range(present, dice.count)]
    if settings.cups:
        has_a_cup = any(part.name == "cup" for part in plan.parts)
        spec = Spec(dice_cup, Finish.suiting(settings.pattern, settings.process))
        cup = Part("extra-cup" if has_a_cup else "cup", Role.CUP, spec, DICE_CUP.bounds)
        plan = replace(plan, parts=(*plan.parts, cup))
        spares += [(f"{cup.name}-{number + 1}", cup) for number in range(settings.cups)]
    if not spares:
        return plan
    copies = list(beside(spares, right_edge(plan)))
    felts = [_felt_in(copy) for copy, (_, part) in zip(copies, spares, strict=True) if part.role == Role.CUP]
    layout = plan.layout
    layout = layout.changed(assembly=(*layout.assembly, *copies), bought=(*layout.bought, *felts))
    return replace(plan, layout=layout)


def guide_with_accessories(guide: Guide, settings: GameSettings) -> Guide:
    if not settings.cups:
        return guide
    title, diameter = Phrases("guide", settings.language)("template.cup_felt"), DICE_CUP.felt_diameter
    return replace(guide, templates=(*guide.templates, Template(title, diameter, diameter, is_round=True)))


def _felt_in(cup: Placement) -> Bought:
    size = (DICE_CUP.felt_diameter, DICE_CUP.felt_diameter, FELT)
    matrix = cup.matrix @ frames.move(z=DICE_CUP.floor + FELT / 2)
    return Bought(id=f"felt-{cup.id}", item="felt", shape="cylinder", size=size, matrix=matrix)


def _with_printed_dice(layout: Assembly, printed: Part) -> Assembly:
    dice = {item.id: item for item in layout.bought if item.item == "die"}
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
