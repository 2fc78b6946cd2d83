"""Printed dice, extra cups and cups with a name, which any game can have."""

from collections.abc import Mapping
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Box
from stammtisch.cad.die import die
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Plan, Spec
from stammtisch.kit.records import Placement, die_id
from stammtisch.kit.table_layout import beside, right_edge
from stammtisch.settings.common import GameSettings
from stammtisch.settings.cups import MOUTH_DOWN, extra_cups, felt_in


def with_accessories(plan: Plan, settings: GameSettings) -> Plan:
    """Return the plan with printed dice in place of bought ones if wanted, and extra dice and cups."""
    extras: list[tuple[str, Part]] = []
    if (dice := plan.dice) and dice.printed:
        bounds = Box.centred(dice.edge, dice.edge, dice.edge)
        printed = Part("die", Role.DIE, Spec(die, dice.edge, settings.process), bounds)
        present = sum(item.is_die for item in plan.layout.bought)
        plan = replace(plan, parts=(*plan.parts, printed), layout=_with_printed_dice(plan.layout, printed))
        extras += [(die_id(number + 1), printed) for number in range(present, dice.count)]
    cups = (
        extra_cups(settings, game_has_a_cup=any(part.name == "cup" for part in plan.parts))
        if settings.cups_lie_loose
        else {}
    )
    plan = replace(plan, parts=(*plan.parts, *dict.fromkeys(cups.values())))
    extras += cups.items()
    if not extras:
        return plan
    copies = list(beside(extras, right_edge(plan)))
    if settings.cups_stand_mouth_down:
        copies = [
            copy.changed(matrix=copy.matrix @ MOUTH_DOWN) if copy.id in cups else copy for copy in copies
        ]
    felts = [felt_in(copy.id, copy.matrix) for copy in copies if copy.id in cups]
    layout = plan.layout
    layout = layout.changed(assembly=(*layout.assembly, *copies), bought=(*layout.bought, *felts))
    return replace(plan, layout=layout)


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
