"""A cut through a joint as its layers lay it down, for the guide and the studio to draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.beads import layer_middles
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE

_WINDOW_IN_PITCHES = (2.7, 1.8)
_WINDOW_IN_WIDEST_HOLES = (2.4, 1.6)
# Just beside the axis, where no seam of the mesh lies.
_OFF_AXIS = 0.003
# In pitches, from the post's crest in to where the flanks meet.
_FLANK_DEPTH = 0.2


class Bead(NamedTuple):
    """One printed line, cut across. Its sides are half circles."""

    left: float
    bottom: float
    width: float
    height: float


@dataclass(frozen=True)
class CutPart:
    colour: str
    ideal: list[Array]
    beads: list[Bead]


@dataclass(frozen=True)
class BeadSection:
    """In millimetres round the window's middle, with y up. What it holds reaches past the window."""

    width: float
    height: float
    parts: tuple[CutPart, ...]


def shown_screw(manifest: Manifest) -> ScrewJoint | None:
    """Of a row of samples, the middle one."""
    screws = [joint for joint in manifest.joints if isinstance(joint, ScrewJoint)]
    return screws[len(screws) // 2] if screws else None


def shown_joint(manifest: Manifest) -> ScrewJoint | HingeJoint | None:
    """The one that a section cuts through."""
    hinges = (joint for joint in manifest.joints if isinstance(joint, HingeJoint))
    return shown_screw(manifest) or next(hinges, None)


def flank_frame(screw: ScrewJoint) -> Array:
    """The joint's frame, moved to where the two threads meet, half way up."""
    return screw.frame @ frames.move(
        screw.diameter / 2 - _FLANK_DEPTH * screw.pitch, _OFF_AXIS, screw.turns * screw.pitch / 2
    )


def bead_section(manifest: Manifest, meshes: Mapping[str, Mesh], screw: ScrewJoint) -> BeadSection:
    """The nut is turned until its layers lie between the post's, where the beads come closest."""
    step = manifest.process.layer_height
    to_window = frames.inverse(flank_frame(screw) @ frames.turn(90, frames.X))
    post, nut = (manifest.matrices(screw.pose)[name] for name in (screw.fixed, screw.moving))

    def bed_of(matrix: Array) -> float:
        return float((to_window @ matrix)[1, 3])

    lift = (bed_of(post) - bed_of(nut) + step / 2) % step
    nut = screw.motion(lift / (screw.pitch * screw.turns)) @ nut
    width, height = (pitches * screw.pitch for pitches in _WINDOW_IN_PITCHES)
    halves = ((screw.fixed, post), (screw.moving, nut))
    cuts = (_cut(manifest, meshes, name, to_window @ matrix, width, height) for name, matrix in halves)
    return BeadSection(width, height, tuple(cuts))


def hole_section(manifest: Manifest, meshes: Mapping[str, Mesh], hinge: HingeJoint) -> BeadSection:
    """Across the moving half's axle hole, as that half lies on the bed."""
    as_printed = hinge.moved(frames.inverse(manifest.matrices(hinge.pose)[hinge.moving]))
    width, height = (diameters * (hinge.axle + 2 * MAX_CLEARANCE) for diameters in _WINDOW_IN_WIDEST_HOLES)
    cut = _cut(manifest, meshes, hinge.moving, frames.inverse(as_printed.frame), width, height)
    return BeadSection(width, height, (cut,))


def _cut(
    manifest: Manifest,
    meshes: Mapping[str, Mesh],
    copy_id: str,
    to_window: Array,
    width: float,
    height: float,
) -> CutPart:
    copy = next(each for each in manifest.assembly if each.id == copy_id)
    step, bed = manifest.process.layer_height, float(to_window[1, 3])
    surroundings = CrossSection.square((2 * width, 2 * height), True)
    cut = meshes[copy.part].solid.transform(to_window[:3]).slice(0) ^ surroundings
    ideal = [np.asarray(polygon) for polygon in cut.to_polygons()]
    middles = layer_middles(bed, -height / 2 - step, height / 2 + step, step).tolist()
    beads = [bead for y in middles for bead in _layer(ideal, y, manifest.process)]
    return CutPart(manifest.part(copy.part).colour, ideal, beads)


def _layer(outlines: list[Array], y: float, process: Process) -> Iterator[Bead]:
    """Beads side by side. The outer ones reach exactly as far as the part does at the layer's middle."""
    for left, right in _crossings(outlines, y).reshape(-1, 2).tolist():
        width = min(process.bead, right - left)
        count = 1 + round((right - left - width) / process.bead_pitch)
        for start in np.linspace(left, right - width, count).tolist():
            yield Bead(start, y - process.layer_height / 2, width, process.layer_height)


def _crossings(outlines: list[Array], y: float) -> Array:
    found = []
    for outline in outlines:
        ends = np.roll(outline, -1, axis=0)
        crosses = (outline[:, 1] < y) != (ends[:, 1] < y)
        (x0, y0), (x1, y1) = outline[crosses].T, ends[crosses].T
        found += (x0 + (x1 - x0) * (y - y0) / (y1 - y0)).tolist()
    return np.sort(found)
