"""Cut through a joint and lay its layers out as beads, for the guide and the studio to draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.kit.colours import AMBER, GREEN
from stammtisch.kit.joint import Joint, SectionView, group_joints_by_kind
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import Mesh, as_solid
from stammtisch.printing.beads import layer_middles
from stammtisch.printing.process import Process


class Bead(NamedTuple):
    """The cross-section of one printed line. Its sides are half circles."""

    left: float
    bottom: float
    width: float
    height: float


@dataclass(frozen=True)
class CutPart:
    """The cross-section of one part: its designed outlines, and the beads that print it."""

    colour: str
    ideal: list[Array]
    beads: list[Bead]


@dataclass(frozen=True)
class BeadSection:
    """A section through a joint, in millimetres from the window's centre, y up. It overlaps the window."""

    width: float
    height: float
    parts: tuple[CutPart, ...]


def shown_joint(manifest: Manifest) -> tuple[Joint, SectionView] | None:
    """Return the joint that pictures cut through, and its view. Of a row of samples, take the middle one."""
    for joints in group_joints_by_kind(manifest.joints).values():
        joint = joints[len(joints) // 2 if joints[0].sample else 0]
        if view := joint.section_view(manifest):
            return joint, view
    return None


def bead_section(manifest: Manifest, meshes: Mapping[str, Mesh], view: SectionView) -> BeadSection:
    """Slice the parts in a view, and fill their cross-sections with beads."""
    *_, moving = view.to_window
    parts = []
    for copy_id, to_window in view.to_window.items():
        copy = next(each for each in manifest.assembly if each.id == copy_id)
        cut = as_solid(meshes[copy.part]).transform(to_window[:3]).slice(0)
        # The kit's own colours may be equal, or as white as the gap.
        colour = AMBER if copy_id == moving else GREEN
        parts.append(cut_part(cut, view.window, float(to_window[1, 3]), manifest.process, colour))
    return BeadSection(*view.window, tuple(parts))


def cut_part(cut: CrossSection, window: Point, bed: float, process: Process, colour: str) -> CutPart:
    """Fill a cross-section with beads, as far as a window round the origin shows. Layers count from `bed`."""
    (width, height), step = window, process.layer_height
    surroundings = CrossSection.square((2 * width, 2 * height), True)
    ideal = [np.asarray(polygon) for polygon in (cut ^ surroundings).to_polygons()]
    middles = layer_middles(bed, -height / 2 - step, height / 2 + step, step).tolist()
    return CutPart(colour, ideal, [bead for y in middles for bead in _layer_beads(ideal, y, process)])


def _layer_beads(outlines: list[Array], y: float, process: Process) -> Iterator[Bead]:
    """Yield the beads of one layer. The outer ones reach as far as the part does at the layer's middle."""
    for left, right in _crossings(outlines, y).reshape(-1, 2).tolist():
        width = min(process.bead, right - left)
        count = 1 + round((right - left - width) / process.bead_pitch)
        for start in np.linspace(left, right - width, count).tolist():
            yield Bead(start, y - process.layer_height / 2, width, process.layer_height)


def _crossings(outlines: list[Array], y: float) -> Array:
    """Return the x of each point where the outlines cross a height, in ascending order."""
    found = []
    for outline in outlines:
        ends = np.roll(outline, -1, axis=0)
        crosses = (outline[:, 1] < y) != (ends[:, 1] < y)
        (x0, y0), (x1, y1) = outline[crosses].T, ends[crosses].T
        found += (x0 + (x1 - x0) * (y - y0) / (y1 - y0)).tolist()
    return np.sort(found)
