"""Take the photos of the README, the manual and the studio, with the renderer of a kit's preview.png."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import get_args

from PIL import Image

from pictures import IMAGES
from stammtisch.artwork.logo.picture import bitmap_of
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point, Size
from stammtisch.cad.cup_sizes import Pattern
from stammtisch.drawing.line_drawing import Body, Camera
from stammtisch.drawing.photo.rendering import photograph
from stammtisch.drawing.stage import Stage, side_by_side
from stammtisch.formats.close_ups import close_up
from stammtisch.formats.png import cover_bodies
from stammtisch.kit.pips import pip_frames
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for
from stammtisch.printing.rules import FELT
from stammtisch.settings.cups import MOUTH_DOWN
from stammtisch.studio.state.loading import MODELS, PICTURES, ready_made_names

# So that a finger slot shows the stack.
_SLOT_FORWARD = frames.turn(-50)
_CREST = MODELS / "crest.svg"
_PANEL = (400, 400)
_CARD, _CARD_QUALITY = (720, 540), 86
_FROM_THE_SEAT = Camera(azimuth=4, elevation=36)
_ONTO_THE_HANDLE = Camera(azimuth=68, elevation=28)


def stage(game: str, **settings: object) -> Stage:
    built = make(request_for(game, settings))
    return Stage(built.manifest, built.meshes)


def coloured(game: str, **settings: object) -> Stage:
    """A kit in the usual colour of each role, with its lettering inlaid."""
    return stage(game, plates="by-colour", inlay=True, **settings)


def standing(kit: Stage, place: Array, pose: str | None = None, without: Container[str] = ()) -> list[Body]:
    posed = (bodies for name, bodies in kit.posed(pose).items() if name not in without)
    return [replace(body, matrix=place @ body.matrix) for bodies in posed for body in bodies]


def lying(kit: Stage, part: str, x: float, y: float, degrees: float = 0) -> list[Body]:
    return kit.part(part, frames.move(x, y) @ frames.turn(degrees))


def thrown(kit: Stage, number: int, spot: Size, degrees: float) -> list[Body]:
    """A printed die that shows this number."""
    edge = kit.manifest.part("die").size[2]
    face_up = frames.inverse(next(pip_frames(number, edge=0)))
    centred = frames.move(z=edge / 2) @ face_up @ frames.move(z=-edge / 2)
    return kit.part("die", frames.move(*spot) @ frames.turn(degrees) @ centred)


def for_four() -> Stage:
    return stage(
        str(MODELS / "shut-the-box-10-for-4.toml"), print_dice=True, inlay=True, colour="die=off-white"
    )


def in_mid_game(kit: Stage, place: Array) -> list[Body]:
    shut = {1: (3, 4, 9), 2: (1, 6, 7), 3: (2, 5, 8, 10), 4: (4, 8)}
    flaps = [f"flap-{number}-player-{player}" for player, numbers in shut.items() for number in numbers]
    posed = kit.posed() | kit.posed("packed", flaps)
    bodies = [body for name, each in posed.items() if not name.startswith("die") for body in each]
    felt = kit.manifest.matrices()["felt"][2, 3] + FELT / 2
    bodies += thrown(kit, 6, (-25, 25, felt), 35) + thrown(kit, 3, (18, 5, felt), -20)
    return [replace(body, matrix=place @ body.matrix) for body in bodies]


def kits() -> list[Body]:
    box = coloured("schocken", label="Zum Löwen", print_dice=True)
    tray = coloured("shut-the-box", label="Stammtisch", print_dice=True)
    cup = coloured("schocken", style="cup", pattern="diamond", label="Prost!")
    five = coloured("five-dice", pattern="staves", label="Fünf Würfel")
    shut = tray.posed("packed")
    in_play = tray.posed() | {flap: shut[flap] for flap in ("flap-2", "flap-7")}
    del in_play["die-1"], in_play["die-2"]
    bodies = [body for each in in_play.values() for body in each]
    felt = tray.manifest.matrices()["felt"][2, 3] + FELT / 2
    bodies += thrown(tray, 4, (-22, -12, felt), 25) + thrown(tray, 5, (16, -2, felt), -12)
    bodies += standing(
        box, frames.move(-160, 35) @ _SLOT_FORWARD, without=("lid", "disc-marked-1", "disc-13")
    )
    bodies += lying(box, "lid", -222, -15) + lying(box, "disc-marked", -140, -45, 20)
    bodies += lying(box, "disc", -188, -72)
    bodies += in_mid_game(for_four(), frames.move(0, 275))
    bodies += standing(cup, frames.move(150, 40)) + standing(five, frames.move(235, 20))
    for number, x, y, degrees in ((1, 135, -45, 20), (1, 165, -35, 50), (6, 160, -68, 170)):
        bodies += thrown(box, number, (x, y, 0), degrees)
    return bodies


def patterns() -> list[Body]:
    bodies = []
    for index, pattern in enumerate(get_args(Pattern)):
        kit, x = coloured("schocken", pattern=pattern, cups=1), 135 * index
        bodies += standing(kit, frames.move(x, 0) @ _SLOT_FORWARD, without=("cup-1", "felt-cup-1"))
        bodies += lying(kit, "cup", x + 55, 62) + lying(kit, "disc", x + 50, -48)
    return bodies


def schocken_styles() -> list[Body]:
    box, cup, spindle = (coloured("schocken", style=style) for style in ("box", "cup", "spindle"))
    bodies = standing(box, _SLOT_FORWARD) + standing(spindle, frames.move(370))
    bodies += standing(cup, frames.move(105)) + standing(cup, frames.move(192, -10), without=("lid",))
    return bodies + lying(cup, "lid", 272, 15)


def caddy() -> list[Body]:
    kit = stage(str(MODELS / "schocken-caddy.toml"), inlay=True, colour="lettering=gold")
    bodies = standing(kit, frames.move()) + standing(kit, frames.move(150, 20) @ frames.turn(-70))
    emptied = ("base", "lid", *(copy.id for copy in kit.manifest.assembly if "disc" in copy.id))
    away = [name for name in kit.manifest.matrices() if name not in emptied]
    bodies += standing(kit, frames.move(370, 50) @ frames.turn(-30), without=away)
    for x, y in ((480, 20), (320, -50)):
        bodies += kit.part("cup", frames.move(x, y) @ MOUTH_DOWN)
    for number, x, y, degrees in ((1, 400, -55, 20), (1, 430, -45, 50), (6, 425, -78, 170)):
        bodies += thrown(kit, number, (x, y, 0), degrees)
    return bodies


def board_styles() -> list[Body]:
    bodies = []
    for x, style in ((0, "tray"), (235, "case")):
        kit = coloured("shut-the-box", style=style, lid=True, label="Stammtisch")
        bodies += standing(kit, frames.move(x), without=("lid",)) + standing(
            kit, frames.move(x, 215), "packed"
        )
    return bodies


def boards_in_pieces() -> list[Body]:
    four = for_four()
    two = coloured("shut-the-box", players=2, flaps=12, label="Stammtisch")
    pieces = four.posed("apart", [f"board-{number + 1}" for number in range(4)])
    bodies = [body for each in pieces.values() for body in each]
    return bodies + in_mid_game(four, frames.move(335)) + standing(two, frames.move(630))


def gift(cups: Sequence[Point] = ((-165, 0), (-85, 25), (85, 25), (165, 0))) -> list[Body]:
    kit = stage(str(MODELS / "gift.toml"))
    bodies = lying(kit, "disc", -62, -62, 10) + lying(kit, "disc-marked", 58, -66, 15)
    bodies += kit.part("lid", kit.manifest.matrices()["lid"]) + lying(kit, "base", 0, 0)
    for number, (x, y) in enumerate(cups, start=1):
        bodies += kit.part(f"named-cup-{number}", frames.move(x, y) @ MOUTH_DOWN)
    for number, x, y, degrees in ((1, -8, -62, 20), (1, 12, -80, 50), (6, -14, -90, 170)):
        bodies += thrown(kit, number, (x, y, 0), degrees)
    return bodies


def faces() -> list[Body]:
    label = "Zum Löwen\nseit 1987"
    box = coloured("schocken", label=label, logo=_CREST)
    tray = coloured("shut-the-box", label=label, logo=_CREST, lid=True, logo_on=["lid", "board"])
    five = coloured("five-dice", label=label, logo=_CREST, pattern="staves", logo_on=["lid", "cup"])
    bodies = standing(tray, frames.move(0, -40), without=("lid",)) + standing(
        tray, frames.move(0, 125), "packed"
    )
    return bodies + standing(box, frames.move(-150, -40)) + standing(five, frames.move(160, -30))


def logo_kinds() -> Image.Image:
    """The file, and then what becomes of it."""
    file = bitmap_of(_CREST.read_bytes()).image.convert("RGBA")
    file.thumbnail((_PANEL[0] * 3 // 4, _PANEL[1] * 3 // 4))
    panels = [Image.new("RGB", _PANEL, "white")]
    panels[0].paste(file, ((_PANEL[0] - file.width) // 2, (_PANEL[1] - file.height) // 2), file)
    for part, is_inverted in (("cup", False), ("cup", True), ("lid", True)):
        built = make(request_for("five-dice", {"logo": _CREST, "logo_on": part, "logo_invert": is_inverted}))
        (inscription,) = (each.inscription for each in built.request.plan.parts if each.name == part)
        assert inscription
        panels.append(close_up(Stage(built.manifest, built.meshes), part, inscription.lettering, _PANEL))
    return side_by_side(panels)


def card(name: str) -> Image.Image:
    """For the studio's start page."""
    if name == "gift":
        return photograph(gift(cups=((-80, 25), (80, 25), (-45, 125), (45, 125))), _CARD, _FROM_THE_SEAT)
    kit = stage(str(MODELS / f"{name}.toml"))
    if name == "schocken-caddy":
        return photograph(standing(kit, frames.move()), _CARD, _ONTO_THE_HANDLE)
    return photograph(cover_bodies(kit), _CARD)


if __name__ == "__main__":
    for name in ready_made_names():
        card(name).save(PICTURES / f"{name}.jpg", quality=_CARD_QUALITY, optimize=True)
    scenes = {kits: 820, patterns: 520, schocken_styles: 520, board_styles: 900, gift: 700, faces: 800}
    scenes |= {boards_in_pieces: 470, caddy: 700}
    for scene, height in scenes.items():
        photo = photograph(scene(), (1600, height), _FROM_THE_SEAT)
        photo.save(IMAGES / f"{scene.__name__.replace('_', '-')}.png", optimize=True)
    logo_kinds().save(IMAGES / "logo-kinds.png", optimize=True)
