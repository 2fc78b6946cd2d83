"""Undo an editor's side effects on a part: other units, another position, separate shells.

The files stay as they are. Only the meshes that are measured are corrected.
"""

from collections.abc import Iterator

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.checks.edits.placing import PartPlacer
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Limit, Report, fails, warns
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, is_solid, make_mesh, unite_shells
from stammtisch.measuring.queries import TOUCH, boxes_meet

_MM_PER_INCH = 25.4
_SCALES = {
    10: "scale.centimetres",
    _MM_PER_INCH: "scale.inches",
    1000: "scale.metres",
    1 / 10: "scale.read_as_centimetres",
    1 / _MM_PER_INCH: "scale.read_as_inches",
}
# No two scales are so close that both could come within this factor of a part's size.
_SAME_SIZE = 1.55
_MAX_SHRINK_FACTOR = 4
_SAME_SCALE = 0.003
# A mesh's round faces stray from their place by less than this.
_FACET_ERROR = 0.05
_ROUNDING = 0.005


class EditedKit:
    """A kit from disk. `edited` names the parts whose files differ from those that were built."""

    def __init__(self, manifest: Manifest, meshes: dict[str, Mesh], edited: frozenset[str]) -> None:
        self.manifest, self.meshes, self.edited = manifest, meshes, edited
        self.variants = manifest.variants()

    def restore(self) -> Iterator[Finding]:
        """Move the edited parts to where the assembly expects them, and yield findings on what that took."""
        if not self.edited:
            return
        parts = [part for part in self.manifest.parts if part.name in self.edited]
        for part in parts:
            mesh = self.meshes[part.name]
            scale, finding = _detect_units(part, mesh)
            if finding:
                yield finding
                mesh = make_mesh(scale * mesh.vertices, mesh.faces)
            self.meshes[part.name] = unite_shells(mesh)
        if not all(map(is_solid, self.meshes.values())):
            return
        unplaced = set(self.edited)
        for part in parts:
            unplaced.remove(part.name)
            scene = Scene(self.variants.get(part.name, self.manifest), self.meshes)
            self.meshes[part.name], findings = PartPlacer(scene, part, unplaced).put_back()
            yield from findings
        self.manifest = self._rearranged(self.manifest)
        self.variants = {name: self._rearranged(variant) for name, variant in self.variants.items()}

    def _rearranged(self, manifest: Manifest) -> Manifest:
        """Return the kit with its joints realigned, and with loose things where gravity puts them."""
        edited = manifest.copies_of(self.edited)
        for joint in (each for each in manifest.joints if edited & {each.moving, each.fixed}):
            scene = Scene(manifest, self.meshes)
            if (motion := joint.realignment(scene)) is not None:
                matrix = motion @ scene.matrix(joint.moving, joint.pose)
                manifest = manifest.moved({joint.moving: matrix}, joint.pose)
        loose = {copy.id for copy in manifest.assembly} | {item.id for item in manifest.bought if item.is_die}
        loose -= {joint.moving for joint in manifest.joints}
        # What stands in a socket or in a cup is no pile, and stays where it was built.
        for contents in (each for each in manifest.contents if not each.tilt):
            if loose.issuperset(contents.items) and edited & {*contents.items, *contents.container}:
                pile = _Pile(Scene(manifest, self.meshes), contents)
                manifest = manifest.moved(pile.settled_matrices(), contents.pose)
        return manifest

    def scaling_warnings(self) -> Iterator[Finding]:
        """Warn of parts scaled alike in width and depth. That is no fault, but it may explain one."""
        for part in (each for each in self.manifest.parts if each.name in self.edited):
            x_scale, y_scale, _ = np.ptp(self.meshes[part.name].bounds, axis=0) / part.size
            if abs(x_scale - y_scale) < _SAME_SCALE < abs(x_scale - 1):
                report, percent = Report("mesh", part.name), 100 * x_scale
                remark = warns("scaled", file=part.stl, percent=percent)
                yield report.finding("scale", percent, Limit("about", 100), "%", remark)


def _detect_units(part: PartEntry, mesh: Mesh) -> tuple[float, Finding | None]:
    """Return the factor that takes a mesh to millimetres, and a finding if it seems to be in other units."""
    report, size = Report("mesh", part.name), np.ptp(mesh.bounds, axis=0)
    shrunk = float(np.linalg.norm(part.size) / np.linalg.norm(size))
    for scale, cause in _SCALES.items():
        if 1 / _SAME_SIZE < shrunk / scale < _SAME_SIZE:
            remark = warns("other_unit", file=part.stl, cause=Message(cause), percent=100.0 * scale)
            return scale, report.finding("units", scale, Limit("about", 1), "×", remark)
    if shrunk > _MAX_SHRINK_FACTOR:
        remark = fails("no_unit", file=part.stl, size=tuple(size), built=part.size)
        return 1, report.finding("units", shrunk, Limit("at most", _MAX_SHRINK_FACTOR), "×", remark)
    return 1, None


class _Pile:
    """The loose items of a container, which settle on each other and on its floor after an edit."""

    def __init__(self, scene: Scene, contents: Contents) -> None:
        self._scene, self._pose, self._items = scene, contents.pose, contents.items
        self._floor = contents.container[0]
        self._stored = {name: scene.stored_bounds(name, contents.pose) for name in contents.items}
        self._boxes = {name: scene.bounds(name, contents.pose) for name in contents.items}

    def settled_matrices(self) -> dict[str, Array]:
        shifts = self._shifts_apart()
        tops: dict[str, float] = {}
        for name in sorted(self._items, key=lambda each: self._stored[each][0, 2]):
            beneath = [top for other, top in tops.items() if self._lies_on(name, self._stored[other])]
            bottom, top = self._boxes[name][:, 2]
            shifts[name][2] = (max(beneath) if beneath else self._resting_height(name, shifts[name])) - bottom
            built = np.ptp(self._stored[name][:, 2])
            # An export's rounding would add up over a stack.
            height = built if abs(top - bottom - built) < _ROUNDING else top - bottom
            tops[name] = bottom + shifts[name][2] + height
        return {
            name: frames.move(*shift) @ self._scene.matrix(name, self._pose) for name, shift in shifts.items()
        }

    def _lies_on(self, name: str, box: Array) -> bool:
        """Say whether an item, as it was built, rested on this bounding box."""
        lowered = self._stored[name] - (0, 0, _FACET_ERROR)
        return bool(lowered[0, 2] > box[0, 2]) and boxes_meet(lowered, box)

    def _shifts_apart(self) -> dict[str, Array]:
        """Return shifts that move items apart if they stood side by side and have grown into each other."""
        lowest = min(box[0, 2] for box in self._stored.values())
        first, *others = (name for name in self._items if self._stored[name][0, 2] < lowest + _FACET_ERROR)
        growth = 0.0
        if any(boxes_meet(self._boxes[first], self._boxes[other]) for other in others):
            growth = max(0, np.ptp(self._boxes[first][:, 0]) / np.ptp(self._stored[first][:, 0]) - 1)
        middle = np.mean([self._stored[name] for name in (first, *others)], axis=(0, 1))
        return {name: growth * (box.mean(axis=0) - middle) for name, box in self._stored.items()}

    def _resting_height(self, name: str, shift: Array) -> float:
        """Return the z of the nearest floor with room for an item. Without one, it stays for the checks."""
        bottom, top = self._boxes[name][:, 2]
        halfway_up = self._scene.bounds(self._floor, self._pose)[:, 2].mean()
        starts, ends = np.reshape(self._spans_in_shaft(name, shift), (-1, 2)).T

        def has_room_on(floor: float) -> bool:
            return not ((starts < floor + top - bottom) & (ends > floor + TOUCH)).any()

        nearest_first = sorted(ends[ends < halfway_up].tolist(), key=lambda floor: abs(floor - bottom))
        return float(next(filter(has_room_on, nearest_first), bottom))

    def _spans_in_shaft(self, name: str, shift: Array) -> list[Array]:
        """Return the z ranges that the container, or a lining such as felt, fills above and below an item."""
        scene, pose = self._scene, self._pose
        low, high = scene.bounds(self._floor, pose)[:, 2]
        outline = queries.offset(queries.silhouette(scene.solid(name, pose)), -_FACET_ERROR)
        shaft = queries.shifted(outline.extrude(high - low), (shift[0], shift[1], low))
        boxes = [queries.bounds(piece) for piece in (shaft ^ scene.solid(self._floor, pose)).decompose()]
        linings = (scene.bounds(item.id, pose) for item in scene.manifest.bought if not item.is_die)
        boxes += [box for box in linings if self._lies_on(name, box)]
        return [box[:, 2] for box in boxes if np.isfinite(box).all()]
