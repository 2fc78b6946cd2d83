"""What kit.json and the other parts tell of one part, in that part's own coordinates."""

from collections.abc import Iterator, Mapping, Set
from functools import cached_property

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.joints import HingeJoint, Joint, Motion, ScrewJoint
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import ZONE_MARGIN
from stammtisch.kit.scene import Placed, Scene, boxes_meet
from stammtisch.kit.volumes import local_mesh
from stammtisch.measuring import queries
from stammtisch.measuring.flat_faces import SAME_LEVEL, Level
from stammtisch.measuring.meshes import Mesh

_ALONG = 0.999


class Mates:
    """The part's first copy stands for all. The meshes of `unplaced` parts are not yet where they belong."""

    def __init__(
        self, manifest: Manifest, meshes: Mapping[str, Mesh], part: PartEntry, unplaced: Set[str]
    ) -> None:
        self._scene = Scene(manifest, meshes)
        self._part = part
        self._copy = next((copy.id for copy in manifest.assembly if copy.part == part.name), "")
        self._unplaced = manifest.copies_of({part.name, *unplaced})
        self.joints = [
            joint
            for joint in manifest.joints
            if isinstance(joint, Motion) and self._copy in (joint.moving, joint.fixed)
        ]
        self._contents = [each for each in manifest.contents if self._copy in each.ids]

    @property
    def is_alone(self) -> bool:
        return not self.joints and not self._contents

    @cached_property
    def screw(self) -> ScrewJoint | None:
        """Its screw joint, if that stands upright on the bed."""
        screws = (joint for joint in self.joints if isinstance(joint, ScrewJoint))
        return next((joint for joint in screws if abs(self.frame_of(joint)[2, 2]) > _ALONG), None)

    @cached_property
    def hinge(self) -> HingeJoint | None:
        return next((joint for joint in self.joints if isinstance(joint, HingeJoint)), None)

    def moves_in(self, joint: Joint) -> bool:
        return joint.moving == self._copy

    def frame_of(self, joint: Motion) -> Array:
        return self._to_part(joint.pose) @ joint.frame

    def landmarks(self, axis: int) -> list[Level]:
        """Where flat faces are expected: at its bounds, and in z under lettering and where things rest."""
        low, high = np.array(self._part.bounds)[:, axis]
        levels = {Level(low, -1), Level(high, 1)}
        if axis == 2 and not self._part.balanced:
            for name, pose in self._bodies():
                bottom, top = self._stored_heights(name, pose)
                levels |= {Level(bottom, 1), Level(top, -1)}
            for zone in self._part.lettering:
                if abs(facing := zone.matrix[2, 2]) > _ALONG:
                    floor = zone.matrix[2, 3] - facing * (zone.size[2] / 2 - ZONE_MARGIN)
                    levels.add(Level(floor, round(facing)))
        inside = (level for level in levels if low - SAME_LEVEL <= level.at <= high + SAME_LEVEL)
        landmarks = sorted({Level(round(float(level.at), 3), level.facing) for level in inside})
        # The seat counts twice, since it decides where the lid is.
        return [*landmarks, self.seat(self.screw)] if axis == 2 and self.screw else landmarks

    def seat(self, joint: ScrewJoint) -> Level:
        """Its face that stops the screw. A cap stops on the post's end, and any other nut with its own."""
        opening = round(self.frame_of(joint)[2, 2])
        if joint.nut_floor is not None and self.moves_in(joint):
            # A cup stops on its narrow rim, so its wide floor stands in for that.
            return Level(float(self.frame_of(joint)[2, 3]) + opening * joint.nut_floor, -opening)
        nut_start, nut_end = self._stored_heights(joint.moving, joint.pose)[::opening]
        _, post_end = self._stored_heights(joint.fixed, joint.pose)[::opening]
        is_a_cap = opening * (nut_end - post_end) > SAME_LEVEL
        return Level(post_end if is_a_cap else nut_start, -opening if self.moves_in(joint) else opening)

    def leave_room_for(self, placed: Placed) -> bool:
        return not any(
            boxes_meet(placed.bounds, other.bounds) and queries.collides(placed.solid, other.solid)
            for other in self._obstacles
        )

    @cached_property
    def _obstacles(self) -> list[Placed]:
        """The smallest come first. A screw's other half is left out, because it turns to suit."""
        screwed = {self.screw.moving, self.screw.fixed} if self.screw else set()
        obstacles = [
            self._scene.placed(name, pose, seen_from=self._scene.matrix(self._copy, pose))
            for name, pose in self._bodies()
            if name not in self._unplaced | screwed
        ]
        obstacles += [
            Placed.at(local_mesh(finger), self._to_part(contents.pose) @ finger.matrix)
            for contents in self._contents
            if self._copy in contents.container
            for finger in contents.reach
        ]
        return sorted(dict.fromkeys(obstacles), key=lambda each: len(each.mesh.faces))

    def _bodies(self) -> Iterator[tuple[str, str | None]]:
        """Everything that shares a joint or a container with it, and the pose in which it does."""
        groups = [((joint.moving, joint.fixed), joint.pose) for joint in self.joints]
        bodies = {(name, pose): None for names, pose in groups for name in names}
        for each in self._contents:
            bodies |= {(name, each.pose): None for name in each.ids}
        if self.hinge:
            bodies |= {(item.id, self.hinge.pose): None for item in self._scene.manifest.bought}
        return ((name, pose) for name, pose in bodies if name != self._copy)

    def _stored_heights(self, name: str, pose: str | None) -> tuple[float, float]:
        bottom, top = self._scene.stored_bounds(name, pose, self._scene.matrix(self._copy, pose))[:, 2]
        return float(bottom), float(top)

    def _to_part(self, pose: str | None) -> Array:
        return frames.inverse(self._scene.matrix(self._copy, pose))
