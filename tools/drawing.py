"""Sections of a kit's meshes, with dimension lines."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.colours import INK
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import without_inlays
from stammtisch.pipeline.making import BuiltKit

Point = tuple[float, float]

# Each has the drawing's x and y as its own.
FROM_ABOVE = frames.move()
FROM_THE_FRONT = frames.turn(90, frames.X)
FROM_THE_RIGHT = frames.turn(90) @ FROM_THE_FRONT

_BOUGHT = "#c3c7cc"
_OFF_SEAM = 0.01
_TEXT = {"color": INK, "fontsize": 9, "ha": "center", "va": "center"}


class Drawing:
    def __init__(self, axes: Axes, built: BuiltKit) -> None:
        self.axes = axes
        self.scene = Scene(built.manifest, without_inlays(built.meshes))
        axes.set_aspect("equal")
        axes.set_axis_off()

    def cut(self, view: Array, depth: float = 0, pose: str | None = None) -> None:
        """Draw everything that the plane `depth` towards the viewer passes through."""
        manifest = self.scene.manifest
        colours = {copy.id: manifest.part(copy.part).colour for copy in manifest.assembly}
        for name in self.scene.ids:
            outlines = self.scene.solid(name, pose, view).slice(depth + _OFF_SEAM).to_polygons()
            closed = [Path(np.vstack([outline, outline[:1]]), closed=True) for outline in outlines]
            if closed:
                fill = colours.get(name, _BOUGHT)
                self.axes.add_patch(PathPatch(Path.make_compound_path(*closed), fc=fill, ec=INK, lw=0.5))
        self.axes.autoscale()

    def measure(
        self,
        name: str,
        start: Point,
        end: Point,
        *,
        x: float | None = None,
        y: float | None = None,
        decimals: int = 1,
    ) -> None:
        """The height between two points on a line at `x`, or their distance across on a line at `y`."""
        ends = np.array([(across if x is None else x, up if y is None else y) for across, up in (start, end)])
        for point, on_line in zip((start, end), ends, strict=True):
            self.axes.plot(*np.array([point, on_line]).T, color=INK, lw=0.4)
        arrow = {
            "arrowstyle": "<|-|>",
            "color": INK,
            "lw": 0.7,
            "shrinkA": 0,
            "shrinkB": 0,
            "mutation_scale": 6,
        }
        self.axes.annotate("", ends[0], ends[1], arrowprops=arrow)
        text = f"{name} {round(float(np.linalg.norm(ends[1] - ends[0])), decimals):g}".strip()
        middle = ends.mean(axis=0)
        outwards = np.sign(ends[0] - start + ends[1] - end) * 8
        self.axes.annotate(
            text, middle, outwards, textcoords="offset points", rotation=0 if x is None else 90, **_TEXT
        )

    def frame(self, low: Point, high: Point) -> None:
        """Show only this window of what was drawn."""
        window = Rectangle(low, *np.subtract(high, low), transform=self.axes.transData)
        for patch in self.axes.patches:
            patch.set_clip_path(window)
        self.axes.ignore_existing_data_limits = True
        self.axes.update_datalim([low, high])
        self.axes.autoscale()

    def point_at(self, text: str, target: Point, text_place: Point) -> None:
        self.axes.annotate(
            text, target, text_place, arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.5}, **_TEXT
        )
        self.axes.update_datalim([text_place])
        self.axes.autoscale()
