"""The records that say how parts go together, and what they hold."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from stammtisch.base.frames import Array
from stammtisch.kit.joint import AnyJoint
from stammtisch.kit.records import (
    MAX_ENTRIES,
    Bought,
    Ids,
    Length,
    Matrix,
    Placement,
    Play,
    Position,
    Record,
    Volume,
)

APART = "apart"  # The pose that pictures show as "taken apart".


class Contents(Record):
    """Things that a container holds, with z up.

    `held` says how they are kept in: "captive" things can only shift, "loose" ones tumble freely, and
    "open" ones need room but are not shut in. With `lifts_out` they come out upwards once the `lids` are
    off. `reach` lists the spaces that fingers need. `settings` are what a user changes if they do not fit.
    A stack has a `thickest`, which is the most that the first of these can make an item.
    Dice must be readable from each eye in `seen_from`, once the lids are off: wherever they lie in the well,
    or in its middle, as `seen_in` says. With a `tilt`, the items stand in sockets or in each other, and must
    stay there when the container is tilted by so many degrees.
    """

    name: str
    items: Annotated[Ids, Field(min_length=1)]
    container: Annotated[Ids, Field(min_length=1)]
    lids: Ids = ()
    pose: str | None = None
    held: Literal["captive", "loose", "open"]
    headroom: Play = 0
    lifts_out: bool = False
    thickest: Length | None = None
    reach: Annotated[tuple[Volume, ...], Field(max_length=MAX_ENTRIES)] = ()
    seen_from: Annotated[tuple[Position, ...], Field(max_length=8)] = ()
    seen_in: Literal["well", "middle"] = "well"
    tilt: Annotated[float, Field(ge=0, le=90)] = 0
    settings: Annotated[Ids, Field(min_length=1)]

    @property
    def ids(self) -> tuple[str, ...]:
        return *self.items, *self.container, *self.lids


class Spare(Record):
    """A part that may be printed in place of the copy that it `replaces`, whose screw then has this play."""

    part: str
    replaces: str
    clearance: Play
    setting: str


class Assembly(Record):
    """A kit without its shapes: its placements, bought items, poses, joints, contents and spares."""

    assembly: Annotated[tuple[Placement, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
    bought: Annotated[tuple[Bought, ...], Field(max_length=MAX_ENTRIES)] = ()
    poses: Annotated[Mapping[str, Mapping[str, Matrix]], Field(max_length=50)] = {}
    joints: Annotated[tuple[AnyJoint, ...], Field(max_length=MAX_ENTRIES)] = ()
    contents: Annotated[tuple[Contents, ...], Field(max_length=50)] = ()
    spares: Annotated[tuple[Spare, ...], Field(max_length=50)] = ()

    def matrices(self, pose: str | None = None) -> dict[str, Array]:
        """Return the matrix of every copy and bought item in a pose, by id."""
        placed: tuple[Placement | Bought, ...] = (*self.assembly, *self.bought)
        return {each.id: each.matrix for each in placed} | dict(self.poses.get(pose or "", {}))

    def moved(self, matrices: Mapping[str, Array], pose: str | None) -> Self:
        """Return a copy with these ids moved in a pose, and in all poses that share their place."""
        overrides = self.poses.get(pose or "", {})
        shared = {name: matrix for name, matrix in matrices.items() if name not in overrides}

        def move(each: Placement | Bought) -> Placement | Bought:
            return each.changed(matrix=shared[each.id]) if each.id in shared else each

        poses = self.poses
        if pose:
            poses = {**poses, pose: {name: matrices.get(name, matrix) for name, matrix in overrides.items()}}
        assembly, bought = tuple(map(move, self.assembly)), tuple(map(move, self.bought))
        return self.model_copy(update={"assembly": assembly, "bought": bought, "poses": poses})

    def clearance_of(self, moving: str) -> float:
        return next(joint.clearance for joint in self.joints if joint.moving == moving)

    def variants(self) -> dict[str, Self]:
        """Return the kit with each spare in its place, by the spare's name, which is also its copy's id."""
        return {spare.part: self._with_spare(spare) for spare in self.spares}

    def _with_spare(self, spare: Spare) -> Self:
        def renamed(name: str) -> str:
            return spare.part if name == spare.replaces else name

        copies = [
            copy.changed(id=spare.part, part=spare.part) if copy.id == spare.replaces else copy
            for copy in self.assembly
        ]
        fit = {"clearance": spare.clearance, "clearance_setting": spare.setting, "automatic": False}
        changes = {
            "assembly": tuple(copies),
            "poses": {
                name: {renamed(each): matrix for each, matrix in pose.items()}
                for name, pose in self.poses.items()
            },
            "joints": tuple(
                joint.changed(moving=spare.part, **fit) if joint.moving == spare.replaces else joint
                for joint in self.joints
            ),
            "contents": tuple(each.changed(lids=tuple(map(renamed, each.lids))) for each in self.contents),
            "spares": (),
        }
        return self.model_copy(update=changes)

    @property
    def jointed_ids(self) -> set[str]:
        """The ids of the copies that joints hold together in the assembled kit."""
        return {half for joint in self.joints if not joint.pose for half in (joint.moving, joint.fixed)}

    def joined_to(self, copy_id: str, before_step: float = math.inf) -> tuple[str, ...]:
        """Return a copy's id, followed by those of the pieces that seams have joined to it before a step."""
        neighbours = defaultdict(list)
        for joint in self.joints:
            if joint.joining_step and joint.joining_step < before_step:
                neighbours[joint.moving].append(joint.fixed)
                neighbours[joint.fixed].append(joint.moving)
        joined, waiting = {copy_id: None}, [copy_id]
        while waiting:
            found = [piece for piece in neighbours[waiting.pop()] if piece not in joined]
            joined |= dict.fromkeys(found)
            waiting += found
        return tuple(joined)

    @property
    def axles(self) -> list[Bought]:
        return [item for item in self.bought if item.item in ("filament", "rod")]

    def copies_of(self, parts: Container[str]) -> set[str]:
        return {copy.id for copy in self.assembly if copy.part in parts}

    def quantity(self, part: str) -> int:
        return sum(placement.part == part for placement in self.assembly)
