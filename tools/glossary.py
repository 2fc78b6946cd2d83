"""Draw the pictures of docs/glossary.md. All but the last are cut from the default kits."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from drawing import FROM_ABOVE, FROM_THE_FRONT, FROM_THE_RIGHT, Drawing, Point
from pictures import IMAGES
from stammtisch.base import frames
from stammtisch.kit.colours import CREAM, INK, RED
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for

_AXLE_RADIUS = 1.75 / 2

_BY_ROLE: dict[str, object] = {"plates": "by-colour"}


def label(drawing: Drawing, origin: Point, words: Mapping[str, tuple[Point, Point]]) -> None:
    """Each word's target and its own place count from `origin`."""
    for word, places in words.items():
        drawing.point_at(word, *(tuple(np.add(origin, each)) for each in places))


def window(drawing: Drawing, origin: Point, low: Point, high: Point) -> None:
    drawing.frame(*(tuple(np.add(origin, each)) for each in (low, high)))


def thread(figure: Figure) -> None:
    kit = make(request_for("schocken", _BY_ROLE))
    whole, near = (Drawing(axes, kit) for axes in figure.subplots(1, 2))
    seat = (0, whole.scene.bounds("lid", None)[0, 2])
    whole.cut(FROM_THE_RIGHT)
    label(
        whole,
        seat,
        {
            "lid": ((-22, 1.5), (-42, 12)),
            "thread": ((5.6, 10), (26, 20)),
            "seat": ((30, 0), (44, 6)),
            "post": ((8, -25), (44, -20)),
            "discs": ((-18, -20), (-44, -20)),
            "die": ((-19, -53), (-44, -56)),
            "base": ((-30, -45), (-44, -45)),
        },
    )
    start = (0, kit.manifest.joints[0].origin[2])
    near.cut(FROM_THE_FRONT)
    window(near, start, (3.8, 2), (7.6, 7))
    label(
        near,
        start,
        {
            "crest": ((5.9, 6.225), (8.6, 6.6)),
            "flank": ((5.5, 5.83), (3, 6.4)),
            "clearance": ((6.25, 4.475), (8.8, 4.475)),
            "post": ((4.3, 2.4), (4.3, 1.4)),
            "lid": ((7.1, 2.4), (7.1, 1.4)),
        },
    )
    near.measure("pitch", (6, start[1] + 2.725), (6, start[1] + 4.475), x=3.3, decimals=2)


def hinge(figure: Figure) -> None:
    kit = make(request_for("shut-the-box", _BY_ROLE))
    side, above = (Drawing(axes, kit) for axes in figure.subplots(1, 2))
    x, y, z = kit.manifest.joints[0].origin
    side.cut(FROM_THE_RIGHT, x)
    window(side, (y, z), (-45, -30), (16, 32))
    label(
        side,
        (y, z),
        {
            "flap": ((10, 20), (-10, 26)),
            "knuckle": ((-1.2, 1.8), (-20, 12)),
            "axle": ((0, 0), (-24, 5)),
            "stop": ((5.8, 5.5), (22, 12)),
            "well": ((-38, -16), (-42, 2)),
            "felt": ((-36, -26.8), (-40, -35)),
        },
    )
    above.cut(FROM_ABOVE, z)
    window(above, (x, y), (-18, -24), (36, 14))
    label(
        above,
        (x, y),
        {
            "keeper": ((-15, -2.5), (-25, -8)),
            "axle": ((0, 0), (0, 20)),
            "cheek": ((-12, -17), (-24, -26)),
            "divider": ((10.2, -12), (10, -30)),
            "flap": ((22, 2.2), (24, 20)),
        },
    )


def slide(figure: Figure) -> None:
    kit = make(request_for("shut-the-box", _BY_ROLE))
    face, end = (Drawing(axes, kit) for axes in figure.subplots(1, 2))
    x, y, z = face.scene.matrix("keeper-2", None)[:3, 3]
    face.cut(FROM_THE_RIGHT, x + 0.6)
    window(face, (y, z), (-12, -3), (12, 26))
    label(
        face,
        (y, z),
        {
            "keeper": ((0, 4), (-17, 2)),
            "spring": ((-6.3, 13), (-17, 12)),
            "detent": ((-7.5, 21.5), (-17, 23)),
            "notch": ((8.5, 21.5), (17, 24)),
            "axle's end,\nbehind it": ((2.5, 18.3), (19, 17)),
            "slit": ((4.2, 12), (16, 10)),
            "board": ((10, 2), (17, 2)),
        },
    )
    _, axle_y, axle_z = face.scene.matrix("axle", None)[:3, 3]
    face.axes.add_patch(Circle((axle_y, axle_z), _AXLE_RADIUS, fill=False, ec=INK, ls="--", lw=0.8))
    arrow = {"arrowstyle": "-|>", "color": INK}
    face.axes.annotate("slides down", (y, z + 21), (y, z + 29), arrowprops=arrow, fontsize=9, ha="center")
    end.cut(frames.turn(90), z + 3)
    window(end, (y, -x), (-11, -4), (11, 4))
    label(
        end,
        (y, -x),
        {
            "keeper": ((0, -1), (0, -7)),
            "lip": ((7.3, -2.2), (9, -7)),
            "play": ((-7.65, -0.5), (-10, 6)),
        },
    )


def seam(figure: Figure) -> None:
    kit = make(request_for("shut-the-box", {"players": 2, "printer": "prusa-mini"} | _BY_ROLE))
    above, floor = (Drawing(axes, kit) for axes in figure.subplots(1, 2, width_ratios=(2, 1)))
    wall = (kit.manifest.part("board-2").bounds[1][0] - 7, 0)
    above.cut(FROM_ABOVE, 3.1)
    window(above, wall, (-42, -12), (9, 12))
    label(
        above,
        wall,
        {
            "seam": ((-40, 0), (-40, 17)),
            "latch": ((-22, -1.3), (-24, -17)),
            "rib": ((2, 1.5), (-4, 17)),
            "clasp": ((5.5, -1), (10, -17)),
        },
    )
    floor.cut(FROM_THE_FRONT, 20)
    window(floor, (0, 0), (-5, -0.1), (5, 3.3))
    label(
        floor,
        (0, 0),
        {"tongue": ((0.3, 1.6), (-2.5, 5)), "groove": ((1, 1), (3, -2)), "floor": ((-4, 1), (-4, -2))},
    )


def printing(figure: Figure) -> None:
    """A made-up part from the side, drawn line by line."""
    axes = figure.subplots()
    axes.set_aspect("equal")
    axes.set_axis_off()
    height = 0.5
    for layer in range(14):
        right = 22 + max(0, layer - 5) * height
        spans = [(0, 3), (13, right)] if layer < 8 else [(0, right)]
        for left, end in spans:
            axes.add_patch(Rectangle((left, layer * height), end - left, height, fc=CREAM, ec=INK, lw=0.4))
    axes.add_patch(Rectangle((15, 12 * height), 3, 2 * height, fc=RED, ec=INK, lw=0.4))
    axes.plot((-3, 30), (0, 0), color=INK, lw=2)
    for word, target, place in (
        ("layer", (1.5, 5.75), (-4, 7)),
        ("wall", (1.5, 2), (-4, 3)),
        ("bridge", (8, 4), (8, 1.8)),
        ("overhang", (24, 4.6), (28.5, 3)),
        ("inlay", (16.5, 6.6), (19, 9)),
        ("bed", (8, 0), (8, -2)),
    ):
        line = {"arrowstyle": "-", "color": INK, "lw": 0.5}
        axes.annotate(word, target, place, arrowprops=line, color=INK, fontsize=9, ha="center", va="center")


if __name__ == "__main__":
    for draw in (thread, hinge, slide, seam, printing):
        sheet = Figure(figsize=(8, 3.8), dpi=110)
        draw(sheet)
        sheet.savefig(IMAGES / f"glossary-{draw.__name__}.png", bbox_inches="tight")
