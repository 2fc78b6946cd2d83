"""Draw a dimensioned picture of each game for the settings reference, and those of a shared kit."""

import io
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

from drawing import FROM_THE_FRONT, FROM_THE_RIGHT, Drawing
from stammtisch.drawing.line_drawing import Camera, render
from stammtisch.drawing.stage import Stage, side_by_side
from stammtisch.formats.table import FORMATS, collect_files
from stammtisch.games import all_games
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.pipeline.request import request_for

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_ASIDE = 7
_SHARED_REDUCTION = 4


def overall(figure: Figure, built: BuiltKit) -> None:
    """What a game gets that has no drawing of its own here."""
    drawing = Drawing(figure.subplots(), built)
    drawing.cut(FROM_THE_FRONT)
    (left, _, _), (right, _, top) = drawing.scene.bounds(built.manifest.assembly[0].id, None)
    drawing.measure("", (left, 0), (right, 0), y=-_ASIDE)
    drawing.measure("", (right, 0), (right, top), x=right + _ASIDE)


def schocken(figure: Figure, built: BuiltKit) -> None:
    drawing = Drawing(figure.subplots(), built)
    drawing.cut(FROM_THE_RIGHT)
    base, lowest, highest, die = (
        drawing.scene.bounds(name, None) for name in ("base", "disc-1", "disc-marked-1", "die-2")
    )
    outer, top, disc = base[1, 1], base[1, 2], lowest[1, 1]
    drawing.measure("", (-outer, 0), (outer, 0), y=-_ASIDE)
    drawing.measure("", (outer, 0), (0, top), x=outer + 3 * _ASIDE)
    drawing.measure("disc_diameter", (-disc, highest[1, 2]), (disc, highest[1, 2]), y=top + _ASIDE)
    drawing.measure("discs × disc_thickness", (disc, lowest[0, 2]), (disc, highest[1, 2]), x=outer + _ASIDE)
    drawing.measure("dice_size", (die[0, 1], die[0, 2]), (die[0, 1], die[1, 2]), x=-outer - _ASIDE)
    drawing.point_at("marked", (-disc, highest[:, 2].mean()), (-outer - 2 * _ASIDE, highest[0, 2] - _ASIDE))
    drawing.point_at(
        "clearance,\nround the M12 thread", (-6, top - _ASIDE), (-outer - 3 * _ASIDE, top - _ASIDE)
    )


def shut_the_box(figure: Figure, built: BuiltKit) -> None:
    side, front = (Drawing(axes, built) for axes in figure.subplots(2))
    board, shut = side.scene.bounds("board", None), side.scene.bounds("flap-1", "packed")
    _, axle_y, axle_z = side.scene.matrix("axle", None)[:3, 3]
    (left, near, _), (right, far, top) = board
    side.cut(FROM_THE_RIGHT, shut[:, 0].mean(), "packed")
    wall = shut[0, 1] - built.manifest.settings["well_depth"]
    side.measure("well_depth", (wall, top), (shut[0, 1], shut[1, 2]), y=top + _ASIDE)
    side.measure("flap_height", (shut[0, 1], shut[1, 2]), (shut[1, 1], axle_z), y=top + _ASIDE)
    felt, deck = side.scene.bounds("felt", None)[1, 2], shut[1, 2] - FlapSize.BLADE
    side.measure("deck_height", (wall, felt), (shut[0, 1], deck), x=near - _ASIDE)
    side.measure("", (near, 0), (far, 0), y=-_ASIDE)
    side.point_at("axle,\nhinge_clearance", (axle_y, axle_z), (far + 3 * _ASIDE, axle_z))
    front.cut(FROM_THE_FRONT, -axle_y, "packed")
    front.measure("flap_width", (shut[0, 0], shut[1, 2]), (shut[1, 0], shut[1, 2]), y=top + _ASIDE)
    front.measure("", (left, 0), (right, 0), y=-_ASIDE)
    front.measure("", (right, 0), (right, top), x=right + _ASIDE)


def five_dice(figure: Figure, built: BuiltKit) -> None:
    drawing = Drawing(figure.subplots(), built)
    die, lid, cup = (drawing.scene.bounds(name, None) for name in ("die-1", "lid", "cup"))
    drawing.cut(FROM_THE_FRONT, -die[:, 1].mean() / 4)
    mouth, outer = built.manifest.settings["cup_mouth"] / 2, lid[1, 0]
    drawing.measure("cup_mouth", (-mouth, cup[1, 2]), (mouth, cup[1, 2]), y=lid[1, 2] + _ASIDE)
    drawing.measure("cup_height", (mouth, 0), (mouth, cup[1, 2]), x=outer + _ASIDE)
    drawing.measure("dice_size", (die[0, 0], die[0, 2]), (die[0, 0], die[1, 2]), x=-outer - _ASIDE)
    drawing.point_at("clearance", (cup[0, 0], lid[:, 2].mean()), (-outer - 3 * _ASIDE, lid[0, 2]))


def calibration(figure: Figure, built: BuiltKit) -> None:
    """Its samples carry their own sizes, which no cut would show."""
    bodies = [body for each in Stage(built.manifest, built.meshes).posed(None).values() for body in each]
    axes = figure.subplots()
    axes.imshow(render(bodies, (1000, 800), Camera(azimuth=0, elevation=65)))
    axes.set_axis_off()


_DRAWINGS = {
    "schocken": schocken,
    "shut-the-box": shut_the_box,
    "five-dice": five_dice,
    "calibration": calibration,
}


def shared_pictures() -> Image.Image:
    """As `share` draws them, in a row."""
    built = make(request_for("schocken", {"label": "Zum Löwen", "plates": "by-colour"}))
    pictures = collect_files([FORMATS["png"].shared_files(built.for_export())]).values()
    return side_by_side([Image.open(io.BytesIO(data)).reduce(_SHARED_REDUCTION) for data in pictures])


if __name__ == "__main__":
    shared_pictures().save(IMAGES / "shared.png", optimize=True)
    for game in all_games():
        sheet = Figure(figsize=(8, 5.5), dpi=110)
        _DRAWINGS.get(game, overall)(sheet, make(request_for(game, {"plates": "by-colour"})))
        sheet.savefig(IMAGES / f"{game}.png", bbox_inches="tight")
