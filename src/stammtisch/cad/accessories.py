"""Printed dice and extra cups, which any game can have."""

from collections.abc import Iterable, Iterator

import numpy as np

from stammtisch.base import frames
from stammtisch.cad.cup import plain_cup
from stammtisch.cad.die import die
from stammtisch.kit.placements import Placement
from stammtisch.kit.plan import Kit, Part
from stammtisch.settings.common import GameSettings

_TABLE_GAP = 10.0
_COLUMN_LENGTH = 190.0


def with_accessories(kit: Kit, settings: GameSettings) -> Kit:
    """The kit with its bought dice turned into printed ones, and with spare dice and cups beside it."""
    spares: list[tuple[str, Part]] = []
    if settings.prints_dice and settings.dice_needed:
        printed = die(settings.die_edge)
        present = sum(item.item == "die" for item in kit.layout.bought)
        kit = _print_the_dice(kit, printed, settings.die_edge)
        spares += [(f"die-{number + 1}", printed) for number in range(present, settings.dice_needed)]
    if settings.cups:
        taken = {part.name for part in kit.parts}
        cup = plain_cup("extra-cup" if "cup" in taken else "cup")
        kit = Kit((*kit.parts, cup), kit.layout)
        spares += [(f"{cup.name}-{number + 1}", cup) for number in range(settings.cups)]
    if not spares:
        return kit
    copies = (*kit.layout.assembly, *beside(spares, _right_edge(kit)))
    return Kit(kit.parts, kit.layout.changed(assembly=copies))


def beside(copies: Iterable[tuple[str, Part]], right_edge: float) -> Iterator[Placement]:
    """Lay copies on the table, in columns to the right of `right_edge`."""
    left, y, widest = right_edge + _TABLE_GAP, 0.0, 0.0
    front = -_COLUMN_LENGTH / 4
    for copy_id, part in copies:
        box = part.solid.BoundingBox()
        if y and y + box.ylen > _COLUMN_LENGTH:
            left, y, widest = left + widest + _TABLE_GAP, 0, 0
        matrix = frames.move(round(left - box.xmin, 1), round(front + y - box.ymin, 1))
        yield Placement(id=copy_id, part=part.name, matrix=matrix)
        y, widest = y + box.ylen + _TABLE_GAP, max(widest, box.xlen)


def _print_the_dice(kit: Kit, printed: Part, edge: float) -> Kit:
    layout = kit.layout
    dice = {item.id: item for item in layout.bought if item.item == "die"}
    centring = frames.move(z=-edge / 2)
    copies = [
        Placement(id=item.id, part=printed.name, matrix=item.matrix @ centring) for item in dice.values()
    ]
    layout = layout.changed(
        assembly=(*layout.assembly, *copies),
        bought=tuple(item for item in layout.bought if item.id not in dice),
        poses={
            name: {each: matrix @ centring if each in dice else matrix for each, matrix in pose.items()}
            for name, pose in layout.poses.items()
        },
    )
    return Kit((*kit.parts, printed), layout)


def _right_edge(kit: Kit) -> float:
    """How far the kit reaches towards +x, in any of its poses."""
    boxes = {part.name: part.solid.BoundingBox() for part in kit.parts}
    reaches = []
    for pose in (None, *kit.layout.poses):
        matrices = kit.layout.matrices(pose)
        for copy in kit.layout.assembly:
            box = boxes[copy.part]
            corners = np.meshgrid((box.xmin, box.xmax), (box.ymin, box.ymax), (box.zmin, box.zmax))
            reaches.append(frames.apply(matrices[copy.id], np.reshape(corners, (3, -1)).T)[:, 0].max())
    return float(max(reaches))
