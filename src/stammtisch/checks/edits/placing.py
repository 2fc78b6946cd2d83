"""Find where an edited part belongs, from the features with which it meets the others.

A thread gives an axis, and an axle hole or a disc's bore a line. The rest is put to the vote: the part goes
where most of its flat faces lie on their landmarks. Between equals, the first that leaves its mates their
room wins, and the part as it was saved comes first.
"""

import math
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.checks.edits.mates import Mates
from stammtisch.joints.screw.locating import Thread, find_thread
from stammtisch.kit.findings import Finding, Report, fails, warns
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.scene import Placed
from stammtisch.measuring import budget, queries
from stammtisch.measuring.flat_faces import SAME_LEVEL, Level, levels_along, ways_round, ways_up
from stammtisch.measuring.holes import Shifts, onto_axle, onto_post
from stammtisch.measuring.meshes import Mesh

_VOTES_OF_A_THREAD = 3
_CLEAR_LEAD = 2
_MOST_TRIALS = 48
_SAME_SIZE_MM = 1
_SAME_DEGREES = 0.05
_FAR_BETTER_FOOTING = 2


@dataclass(frozen=True)
class _Candidate:
    """One way of turning the part, with the likeliest shifts along each axis first."""

    rotation: Array
    votes: int
    shifts: tuple[list[float], list[float], list[float]]
    thread: Thread | None


class Placer:
    def __init__(
        self, manifest: Manifest, meshes: Mapping[str, Mesh], part: PartEntry, unplaced: Set[str]
    ) -> None:
        self._part, self._mesh = part, meshes[part.name]
        self._mates = Mates(manifest, meshes, part, unplaced)
        self._layer_height = manifest.process.layer_height
        self._stored = np.array(part.bounds)
        self._landmarks = [self._mates.landmarks(axis) for axis in range(3)]

    def put_back(self) -> tuple[Mesh, list[Finding]]:
        """The mesh in its place, and what the user should know of how it lay."""
        as_saved, *turned = self._candidates()
        best = self._best_of(as_saved, turned)
        # A part that fits nowhere is turned only on clear evidence, or the turn would get the blame.
        chosen = best[0] if best[0].votes >= as_saved.votes + _CLEAR_LEAD else as_saved
        matrix = next(self._placements(chosen))
        for candidate, trial in islice(self._trials(best), _MOST_TRIALS):
            if self._mates.leave_room_for(Placed.at(self._mesh, trial)):
                chosen, matrix = candidate, trial
                break
        mesh = Mesh(frames.apply(matrix, self._mesh.vertices), self._mesh.faces)
        return mesh, list(self._findings(chosen))

    def _best_of(self, as_saved: _Candidate, turned: list[_Candidate]) -> list[_Candidate]:
        if not as_saved.thread:
            # A turn that takes a part further from its built size is no way back.
            worst = self._size_mismatch(as_saved) + _SAME_SIZE_MM
            turned = [each for each in turned if self._size_mismatch(each) <= worst]
        candidates = [as_saved, *sorted(turned, key=self._size_mismatch)]
        most_votes = max(each.votes for each in candidates)
        best = [each for each in candidates if each.votes == most_votes]
        return self._well_footed(best) if self._mates.is_alone else best

    def _trials(self, candidates: list[_Candidate]) -> Iterator[tuple[_Candidate, Array]]:
        for candidate in candidates:
            # Without its axle hole, a part would find room only by dodging the axle.
            if not self._mates.hinge or self._onto_bore(candidate):
                yield from ((candidate, matrix) for matrix in self._placements(candidate))

    def _candidates(self) -> Iterator[_Candidate]:
        threaded = self._with_threads()
        for way_up, thread in threaded or [(way_up, None) for way_up in ways_up(self._mesh)]:
            is_nut = self._mates.screw and self._mates.moves_in(self._mates.screw)
            # A nut has no way round: it is turned into its thread later.
            for rotation in [way_up] if is_nut else ways_round(self._mesh, way_up):
                yield self._candidate(rotation, way_up, thread)

    def _with_threads(self) -> list[tuple[Array, Thread | None]]:
        """The two ways up in which its thread stands upright."""
        found: list[tuple[Array, Thread | None]] = []
        if screw := self._mates.screw:
            for way_up in ways_up(self._mesh):
                if thread := find_thread(self._turned(way_up), screw, self._mates.moves_in(screw)):
                    found.append((way_up, thread))
                if len(found) == 2:
                    break
        return found

    def _candidate(self, rotation: Array, way_up: Array, thread: Thread | None) -> _Candidate:
        levels = [levels_along(self._mesh, rotation[axis, :3]) for axis in range(3)]
        box = self._box(rotation)
        votes, heights = self._heights(levels[2], box[:, 2], thread)
        if thread and (screw := self._mates.screw):
            centre = frames.apply(rotation @ way_up.T, (thread.centre.real, thread.centre.imag, 0))
            x, y, _ = self._mates.frame_of(screw)[:3, 3] - centre
            return _Candidate(rotation, votes, ([x], [y], heights), thread)
        (x_votes, xs), (y_votes, ys) = (self._sideways(axis, levels[axis], box[:, axis]) for axis in (0, 1))
        return _Candidate(rotation, votes + x_votes + y_votes, (xs, ys, heights), None)

    def _heights(self, levels: list[Level], span: Array, thread: Thread | None) -> tuple[int, list[float]]:
        on_the_bed = float(self._stored[0, 2] - span[0])
        tally = _tally(levels, self._landmarks[2], [on_the_bed])
        screw = self._mates.screw
        if screw and self._mates.moves_in(screw):
            # However thick it has become, a nut goes down until its largest face meets the seat.
            seat = self._mates.seat(screw)
            seated = next((seat.at - each.at for each in levels if each.facing == seat.facing), on_the_bed)
            tally = {seated: _tally(levels, self._landmarks[2], [seated])[seated]}
        if thread and screw:
            middles = [zone.matrix[2, 3] for zone in self._part.zones if zone.is_thread]
            for shift in tally:
                if any(abs(thread.middle + shift - middle) < screw.pitch / 2 for middle in middles):
                    tally[shift] += _VOTES_OF_A_THREAD
        votes = max(tally.values())
        return votes, [shift for shift in tally if tally[shift] == votes]

    def _sideways(self, axis: int, levels: list[Level], span: Array) -> tuple[int, list[float]]:
        """Only two opposite sides make a vote: any tab has one flat end."""
        low_side, high_side = (float(shift) for shift in self._stored[:, axis] - span)
        centred = (low_side + high_side) / 2
        was_not_moved = min(abs(low_side), abs(high_side)) < SAME_LEVEL
        guesses = [*([0.0] if was_not_moved else []), centred, low_side, high_side]
        tally = _tally(levels, self._landmarks[axis], guesses)
        if both_sides := [shift for shift, votes in tally.items() if votes > 1]:
            return 2, both_sides
        return 0, list(islice(tally, len(guesses) + 1))

    def _placements(self, candidate: _Candidate) -> Iterator[Array]:
        shifts = list(candidate.shifts)
        for axis, shift in self._onto_bore(candidate).items():
            shifts[axis] = [shift]
        for x, y, z in product(*shifts):
            yield frames.move(x, y, z) @ candidate.rotation

    def _onto_bore(self, candidate: _Candidate) -> Shifts:
        mates = self._mates
        if mates.hinge:
            return onto_axle(self._turned(candidate.rotation), mates.hinge, mates.frame_of(mates.hinge))
        if mates.joints or mates.is_alone or self._part.balanced:
            return {}
        return onto_post(self._turned(candidate.rotation), self._stored.mean(axis=0))

    def _well_footed(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """A part without mates shows which way is up only by what it can stand on."""
        solids = (self._turned(each.rotation) for each in candidates)
        areas = [solid.slice(queries.bounds(solid)[0, 2] + self._layer_height / 2).area() for solid in solids]
        enough = max(areas) / _FAR_BETTER_FOOTING
        return [each for each, area in zip(candidates, areas, strict=True) if area >= enough]

    def _size_mismatch(self, candidate: _Candidate) -> int:
        return round(math.dist(np.ptp(self._box(candidate.rotation), axis=0), self._part.size))

    def _turned(self, rotation: Array) -> Manifold:
        return Placed.at(self._mesh, rotation).solid

    def _box(self, rotation: Array) -> Array:
        budget.spend(points=len(self._mesh.vertices))
        coordinates = rotation[:3, :3] @ self._mesh.vertices.T
        return frames.box_round(coordinates.T)

    def _findings(self, chosen: _Candidate) -> Iterator[Finding]:
        report, file = Report("mesh", self._part.name), self._part.stl
        tilt = math.degrees(math.acos(np.clip(chosen.rotation[2, 2], -1, 1)))
        turn = abs(math.degrees(math.atan2(chosen.rotation[1, 0], chosen.rotation[0, 0])))
        if tilt > _SAME_DEGREES:
            lies = {90: "tilt.side", 180: "tilt.flipped"}.get(round(tilt), "tilt.other")
            remark = warns("tilted", file=file, cause=Message(lies, degrees=tilt))
            yield report.at_most("orientation", tilt, 0, "°", remark)
        elif turn > _SAME_DEGREES:
            yield report.at_most("orientation", turn, 0, "°", warns("turned", file=file, degrees=turn))
        if chosen.thread and not chosen.thread.is_right_handed:
            yield report.fault("orientation", fails("mirrored", file=file))


def _tally(levels: list[Level], landmarks: list[Level], guesses: list[float]) -> dict[float, int]:
    """For the guesses, and each shift that brings a face onto a landmark: how many it brings there."""
    matches = np.array(
        [mark.at - level.at for level, mark in product(levels, landmarks) if level.facing == mark.facing]
    )
    budget.spend(points=len(matches) ** 2, rays=len(matches))
    shifts = np.concatenate([guesses, matches])
    votes = (np.abs(shifts[:, None] - matches) < SAME_LEVEL).sum(axis=1)
    tally: dict[int, tuple[float, int]] = {}
    for shift, count in zip(shifts.tolist(), votes.tolist(), strict=True):
        tally.setdefault(round(shift / SAME_LEVEL), (shift, count))
    return dict(tally.values())
