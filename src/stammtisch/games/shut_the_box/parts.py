"""The parts of Shut the Box: the board or its pieces, and the cover."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from stammtisch.artwork.faces import WallFace
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.shapes import OVERSHOOT
from stammtisch.games.shut_the_box import board, case, multiplayer, tray
from stammtisch.games.shut_the_box.choosing import Splittable
from stammtisch.games.shut_the_box.dimensions import FRONT, BoardSize
from stammtisch.games.shut_the_box.multiplayer_size import MultiplayerSize
from stammtisch.games.shut_the_box.settings import Settings
from stammtisch.games.shut_the_box.solo_size import CaseSize, TraySize
from stammtisch.games.shut_the_box.split import BoardPiece, pieces_of
from stammtisch.joints.seam.sizes import HalfSeam
from stammtisch.joints.slide.cap import Cap
from stammtisch.joints.slide.solids import Slide
from stammtisch.kit.colours import Role
from stammtisch.kit.joint import Joint
from stammtisch.kit.plan import Part, Spec
from stammtisch.kit.records import Placement
from stammtisch.settings.inscriptions import inscription_on

PACKED = "packed"

_TABLE_GAP = 12.0
_LABEL_MARGIN = 2.0
_LABEL_FROM_SEAM = HalfSeam.RIB_WIDTH + HalfSeam.CLASP_FINGER + 2 * _LABEL_MARGIN


class Cover(NamedTuple):
    part: Part
    on_the_table: Array
    closed: Array
    joint: Joint


def board_parts(size: Splittable | CaseSize, settings: Settings) -> list[tuple[Part, Placement]]:
    if isinstance(size, CaseSize):
        front = inscription_on(case.label_face(size), settings, settings.label, logo_as=("board",))
        spec = Spec(case.case, size.without_flap_clearance, front)
        part = Part("board", Role.BOARD, spec, size.bounds, front)
        return [(part, Placement(id="board", part="board", matrix=frames.move()))]
    return _tray_parts(size.without_flap_clearance, settings)


def _tray_parts(size: Splittable, settings: Settings) -> list[tuple[Part, Placement]]:
    """Return the part and placement of each piece of a tray. Identical pieces share one spec."""
    carrier, face = front_face(size)
    front = inscription_on(face, settings, settings.label, logo_as=("board",))
    shell = Spec(tray.shell, size, front) if isinstance(size, TraySize) else Spec(multiplayer.shell, size)
    is_split = size.piece_count > 1
    clearance, series = (settings.slide_gap, "board") if is_split else (0, None)
    placed = []
    for piece in pieces_of(size):
        inscription = front if piece == carrier else None
        label = None if front.is_blank else inscription
        original, turn = (piece, 0) if label else piece.original()
        spec = Spec(board.piece, original, shell, clearance, label)
        part = Part(piece.name, Role.BOARD, spec, original.bounds, inscription, series)
        placed.append((part, Placement(id=piece.name, part=piece.name, matrix=frames.turn(turn))))
    return placed


def cover_of(size: BoardSize, settings: Settings) -> Cover | None:
    if settings.lid and isinstance(size, TraySize):
        return _clicking_cover(size, settings)
    if settings.lid and isinstance(size, CaseSize):
        return _sliding_cover(size, settings)
    return None


def _clicking_cover(size: TraySize, settings: Settings) -> Cover:
    top = inscription_on(tray.cover_face(size), settings, setting="", logo_as=("lid",))
    shell = size.cover
    if not top.is_blank:
        shell = replace(shell, roof=max(shell.roof, settings.process.lettered_floor))
    cap = Cap(shell, settings.slide_gap, settings.process)
    return Cover(
        Part("lid", Role.LID, Spec(tray.cover, cap, top), shell.bounds(cap.clearance), top),
        frames.move(size.width + _TABLE_GAP) @ cap.turned_over(shell.height),
        cap.turned_over(size.height + shell.roof),
        cap.joint("lid", "board", PACKED),
    )


def _sliding_cover(size: CaseSize, settings: Settings) -> Cover:
    top = inscription_on(case.cover_face(size, settings.process), settings, setting="", logo_as=("lid",))
    slide, closed = Slide(size.cover, settings.slide_gap, settings.process), case.cover_home(size)
    return Cover(
        Part("lid", Role.LID, Spec(case.cover, slide, top), size.cover.bounds, top),
        frames.move((size.width + size.cover.width) / 2 + _TABLE_GAP, -size.cover.length / 2),
        closed,
        slide.joint("lid", "board", closed, PACKED),
    )


def front_face(size: TraySize | MultiplayerSize) -> tuple[BoardPiece, WallFace]:
    """Return the piece with the longest stretch of front wall, and the face for a label on that stretch."""
    if isinstance(size, TraySize):
        end, height = size.width / 2 - TraySize.FRONT_RADIUS - OVERSHOOT, size.rim
    else:
        end, height = size.rows[0].inner_width / 2, size.rows[0].deck
    seams = size.seams_in(FRONT)
    lefts = [-end, *(seam + _LABEL_FROM_SEAM for seam in seams)]
    rights = [*(seam - _LABEL_FROM_SEAM for seam in seams), end]
    column = max(range(size.columns), key=lambda each: round(rights[each] - lefts[each]))
    left, right = lefts[column], rights[column]
    face = WallFace(
        centre=((left + right) / 2, -size.depth / 2, height / 2),
        length=right - left,
        breadth=height - 2 * _LABEL_MARGIN,
        tallest=tray.TALLEST_LABEL,
    )
    return BoardPiece(size, 0, column), face
