"""Find where an edited part belongs, from the features with which it meets the others.

A thread gives an axis, and an axle hole or a disc's bore a line. The rest is put to the vote: the part goes
where most of its flat faces lie on landmarks, the planes where the built part should have had them. In a tie,
the first placement that collides with no neighbour wins, and the part as it was saved comes first.
"""

import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.kit.findings import Finding, Report, fails, warns
from stammtisch.kit.locator import UprightAxis
from stammtisch.kit.manifest import PartEntry
from stammtisch.kit.records import ZONE_MARGIN
from stammtisch.kit.scene import Scene, local_mesh
from stammtisch.measuring import queries
from stammtisch.measuring.features import (
    SAME_LEVEL,
    Level,
    Shifts,
    levels_along,
    resting_rotations,
    squaring_rotations,
    through_holes,
    vote_on_shifts,
)
from stammtisch.measuring.meshes import Mesh, Placed, make_mesh
from stammtisch.measuring.queries import boxes_meet

_CLEAR_LEAD = 2
_MAX_TRIALS = 48
_SAME_SIZE_MM = 1
_SAME_DEGREES = 0.05
_FAR_BETTER_FOOTING = 2
_PARALLEL = 0.999


@dataclass(frozen=True)
class _Candidate:
    """One way of turning the part, with the likeliest shifts along each axis first."""

    rotation: Array
    votes: int
    shifts: tuple[list[float], list[float], list[float]]
    axis: UprightAxis | None


class PartPlacer:
    """The search for one edited part's place. The meshes of `unplaced` parts are not yet in theirs."""

    def __init__(self, scene: Scene, part: PartEntry, unplaced: Set[str]) -> None:
        self._part, self._mesh = part, scene.meshes[part.name]
        self._neighbours = _Neighbours(scene, part, unplaced)
        self._locator = self._neighbours.locator
        self._layer_height = scene.manifest.process.layer_height
        self._stored = np.array(part.bounds)
        self._landmarks = [self._neighbours.landmarks(axis) for axis in range(3)]

    def put_back(self) -> tuple[Mesh, list[Finding]]:
        """Return the mesh moved into its place, and findings on how it lay in its file."""
        as_saved, *turned = self._candidate_rotations()
        best = self._best_of(as_saved, turned)
        # A part that fits nowhere is turned only on clear evidence, or the turn would get the blame.
        chosen = best[0] if best[0].votes >= as_saved.votes + _CLEAR_LEAD else as_saved
        matrix = next(self._placement_matrices(chosen))
        for candidate, trial in islice(self._trial_placements(best), _MAX_TRIALS):
            if self._neighbours.leave_room_for(Placed.at(self._mesh, trial)):
                chosen, matrix = candidate, trial
                break
        mesh = make_mesh(frames.apply(matrix, self._mesh.vertices), self._mesh.faces)
        return mesh, list(self._orientation_findings(chosen))

    def _best_of(self, as_saved: _Candidate, turned: list[_Candidate]) -> list[_Candidate]:
        """Return the candidates with the most votes, the likeliest first."""
        if not as_saved.axis:
            # A turn that takes a part further from its built size is no way back.
            worst = self._size_mismatch(as_saved) + _SAME_SIZE_MM
            turned = [each for each in turned if self._size_mismatch(each) <= worst]
        candidates = [as_saved, *sorted(turned, key=self._size_mismatch)]
        most_votes = max(each.votes for each in candidates)
        best = [each for each in candidates if each.votes == most_votes]
        return self._with_good_footing(best) if self._neighbours.is_alone else best

    def _trial_placements(self, candidates: list[_Candidate]) -> Iterator[tuple[_Candidate, Array]]:
        for candidate in candidates:
            # Without the hole for its axle, a part would find room only by dodging the axle.
            if self._shifts_onto_joint_hole(candidate) != {}:
                yield from ((candidate, matrix) for matrix in self._placement_matrices(candidate))

    def _candidate_rotations(self) -> Iterator[_Candidate]:
        turns_freely = self._locator and self._locator.turns_freely
        for way_up, axis in self._with_upright_axes() or [
            (way_up, None) for way_up in resting_rotations(self._mesh)
        ]:
            for rotation in [way_up] if turns_freely else squaring_rotations(self._mesh, way_up):
                yield self._score_rotation(rotation, way_up, axis)

    def _with_upright_axes(self) -> list[tuple[Array, UprightAxis | None]]:
        """Return the two ways up in which the joint's feature, such as a thread, stands upright."""
        if not (locator := self._locator):
            return []
        tried = (
            (way_up, locator.find_upright_axis(self._mesh, way_up))
            for way_up in resting_rotations(self._mesh)
        )
        return list(islice(((way_up, axis) for way_up, axis in tried if axis), 2))

    def _score_rotation(self, rotation: Array, way_up: Array, upright: UprightAxis | None) -> _Candidate:
        levels = [levels_along(self._mesh, rotation[axis, :3]) for axis in range(3)]
        box = queries.rotated_bounds(self._mesh, rotation)
        votes, heights = self._vote_on_height(levels[2], box[:, 2], upright)
        if upright and self._locator:
            x, y, _ = self._locator.frame[:3, 3] - frames.apply(rotation @ way_up.T, upright.middle)
            return _Candidate(rotation, votes, ([x], [y], heights), upright)
        (x_votes, xs), (y_votes, ys) = (
            self._vote_sideways(axis, levels[axis], box[:, axis]) for axis in (0, 1)
        )
        return _Candidate(rotation, votes + x_votes + y_votes, (xs, ys, heights), None)

    def _vote_on_height(
        self, levels: list[Level], span: Array, axis: UprightAxis | None
    ) -> tuple[int, list[float]]:
        """Return the most votes that any shift in z gets, and the shifts that get them."""
        on_the_bed, locator = float(self._stored[0, 2] - span[0]), self._locator
        tally = vote_on_shifts(levels, self._landmarks[2], [on_the_bed])
        if locator and locator.rests_on_its_seat and (seat := locator.seat):
            # However thick it has become, the part goes down until its largest face meets the seat.
            seated = next((seat.at - each.at for each in levels if each.facing == seat.facing), on_the_bed)
            tally = {seated: vote_on_shifts(levels, self._landmarks[2], [seated])[seated]}
        if locator and axis:
            tally = {lift: votes + locator.votes_for_height(axis, lift) for lift, votes in tally.items()}
        votes = max(tally.values())
        return votes, [shift for shift in tally if tally[shift] == votes]

    def _vote_sideways(self, axis: int, levels: list[Level], span: Array) -> tuple[int, list[float]]:
        """Return the votes and likeliest shifts in x or y. A vote takes two faces, as any tab has one."""
        low_side, high_side = (float(shift) for shift in self._stored[:, axis] - span)
        centred = (low_side + high_side) / 2
        was_not_moved = min(abs(low_side), abs(high_side)) < SAME_LEVEL
        guesses = [*([0.0] if was_not_moved else []), centred, low_side, high_side]
        tally = vote_on_shifts(levels, self._landmarks[axis], guesses)
        if both_sides := [shift for shift, votes in tally.items() if votes > 1]:
            return 2, both_sides
        return 0, list(islice(tally, len(guesses) + 1))

    def _placement_matrices(self, candidate: _Candidate) -> Iterator[Array]:
        shifts = list(candidate.shifts)
        for axis, shift in self._shifts_onto_bore(candidate).items():
            shifts[axis] = [shift]
        for x, y, z in product(*shifts):
            yield frames.move(x, y, z) @ candidate.rotation

    def _shifts_onto_bore(self, candidate: _Candidate) -> Shifts:
        """Return the shifts that put a flap's hole on its axle, or a disc's on its post."""
        neighbours = self._neighbours
        if neighbours.joints or neighbours.is_alone or self._part.balanced:
            return self._shifts_onto_joint_hole(candidate) or {}
        holes = list(through_holes(self._rotated_solid(candidate.rotation), along=2))
        return max(holes, key=lambda hole: hole.width).shifts_to(self._stored.mean(axis=0)) if holes else {}

    def _shifts_onto_joint_hole(self, candidate: _Candidate) -> Shifts | None:
        return (
            self._locator.shifts_onto_hole(self._rotated_solid(candidate.rotation)) if self._locator else None
        )

    def _with_good_footing(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return the candidates with a large area on the bed, which alone shows a lone part's way up."""
        solids = (self._rotated_solid(each.rotation) for each in candidates)
        areas = [
            queries.section(solid, queries.bounds(solid)[0, 2] + self._layer_height / 2).area()
            for solid in solids
        ]
        enough = max(areas) / _FAR_BETTER_FOOTING
        return [each for each, area in zip(candidates, areas, strict=True) if area >= enough]

    def _size_mismatch(self, candidate: _Candidate) -> int:
        size = np.ptp(queries.rotated_bounds(self._mesh, candidate.rotation), axis=0)
        return round(math.dist(size, self._part.size))

    def _rotated_solid(self, rotation: Array) -> Manifold:
        return Placed.at(self._mesh, rotation).solid

    def _orientation_findings(self, chosen: _Candidate) -> Iterator[Finding]:
        report, file = Report("mesh", self._part.name), self._part.stl
        tilt = math.degrees(math.acos(np.clip(chosen.rotation[2, 2], -1, 1)))
        turn = abs(math.degrees(math.atan2(chosen.rotation[1, 0], chosen.rotation[0, 0])))
        if tilt > _SAME_DEGREES:
            lies = {90: "tilt.side", 180: "tilt.flipped"}.get(round(tilt), "tilt.other")
            remark = warns("tilted", file=file, cause=Message(lies, degrees=tilt))
            yield report.at_most("orientation", tilt, 0, "°", remark)
        elif turn > _SAME_DEGREES:
            yield report.at_most("orientation", turn, 0, "°", warns("turned", file=file, degrees=turn))
        if chosen.axis and chosen.axis.is_mirrored:
            yield report.fault("orientation", fails("mirrored", file=file))


class _Neighbours:
    """The bodies that share a joint or a container with a part. Its first copy stands for all."""

    def __init__(self, scene: Scene, part: PartEntry, unplaced: Set[str]) -> None:
        self._scene, self._part = scene, part
        manifest = scene.manifest
        self._copy = next((copy.id for copy in manifest.assembly if copy.part == part.name), "")
        self._unplaced = manifest.copies_of({part.name, *unplaced})
        self.joints = [joint for joint in manifest.joints if self._copy in (joint.moving, joint.fixed)]
        self._contents = [each for each in manifest.contents if self._copy in each.ids]
        self.is_alone = not self.joints and not self._contents
        self.locator = next(filter(None, (joint.locator(scene, self._copy) for joint in self.joints)), None)

    def landmarks(self, axis: int) -> list[Level]:
        """Return where flat faces belong: at the bounds, and in z under lettering and where things rest."""
        low, high = np.array(self._part.bounds)[:, axis]
        levels = {Level(low, -1), Level(high, 1)}
        if axis == 2 and not self._part.balanced:
            for name, pose in self._bodies():
                bottom, top = self._scene.stored_bounds(name, pose, self._part_matrix(pose))[:, 2].tolist()
                levels |= {Level(bottom, 1), Level(top, -1)}
            for zone in self._part.lettering:
                if abs(facing := zone.matrix[2, 2]) > _PARALLEL:
                    floor = zone.matrix[2, 3] - facing * (zone.size[2] / 2 - ZONE_MARGIN)
                    levels.add(Level(floor, round(facing)))
        inside = (level for level in levels if low - SAME_LEVEL <= level.at <= high + SAME_LEVEL)
        landmarks = sorted({Level(round(float(level.at), 3), level.facing) for level in inside})
        # The seat counts twice, since it decides where the lid is.
        seat = self.locator.seat if self.locator and axis == 2 else None
        return [*landmarks, seat] if seat else landmarks

    def leave_room_for(self, placed: Placed) -> bool:
        return not any(
            boxes_meet(placed.bounds, other.bounds) and queries.collides(placed.solid, other.solid)
            for other in self._obstacles
        )

    @cached_property
    def _obstacles(self) -> list[Placed]:
        """The bodies that the part must not collide with, with the smallest meshes first."""
        yielding = self.locator.yielding if self.locator else set()
        obstacles = [
            self._scene.placed(name, pose, seen_from=self._part_matrix(pose))
            for name, pose in self._bodies()
            if name not in self._unplaced | yielding
        ]
        obstacles += [
            Placed.at(local_mesh(finger), frames.inverse(self._part_matrix(contents.pose)) @ finger.matrix)
            for contents in self._contents
            if self._copy in contents.container
            for finger in contents.reach
        ]
        return sorted(dict.fromkeys(obstacles), key=lambda each: len(each.mesh.faces))

    def _bodies(self) -> Iterable[tuple[str, str | None]]:
        """Return the id of each neighbour, and the pose in which it is one."""
        groups: list[tuple[Iterable[str], str | None]]
        groups = [((joint.moving, joint.fixed), joint.pose) for joint in self.joints]
        groups += [(each.ids, each.pose) for each in self._contents]
        if self.locator:
            groups.append((self.locator.obstacles, self.locator.pose))
        return dict.fromkeys((name, pose) for names, pose in groups for name in names if name != self._copy)

    def _part_matrix(self, pose: str | None) -> Array:
        return self._scene.matrix(self._copy, pose)
