"""The board with high walls, and the cover that slides into them."""

from __future__ import annotations

from dataclasses import replace

from stammtisch.artwork.faces import FlatFace, WallFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import OVERSHOOT, chamfer_ends, placed, prism, rounded_rectangle, subtract
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.shut_the_box import board
from stammtisch.games.shut_the_box.solo_size import CaseSize
from stammtisch.games.shut_the_box.split import BoardPiece
from stammtisch.games.shut_the_box.wall_thinning import thinning_cutters
from stammtisch.joints.slide.solids import Slide
from stammtisch.printing.process import Process
from stammtisch.printing.rules import EASED_EDGE, MOVING_GAP

_CORNER_RADIUS = 4.0
_THINNED_BELOW_COVER = 2.0
_LABEL_MARGIN = 5.0
_TALLEST_LABEL = 12.0
_COVER_GRIPS = 3
_PANEL = 1.2
_PANEL_FRAME = 9.0
_PANEL_FROM_END = 18.0


def cover_home(size: CaseSize) -> Array:
    """Return the transform of the closed cover, which slides in from the back."""
    return frames.move(0, size.depth / 2 - size.cover.length, size.stop_top)


def label_face(size: CaseSize) -> WallFace:
    return WallFace(
        centre=(0, -size.depth / 2, size.height / 2),
        length=size.width - 2 * (_CORNER_RADIUS + _LABEL_MARGIN),
        breadth=size.height - 2 * _LABEL_MARGIN,
        tallest=_TALLEST_LABEL,
    )


def case(size: CaseSize, label: Inscription) -> Workpiece:
    half_width, half_depth = size.width / 2, size.depth / 2
    footprint = rounded_rectangle((-half_width, -half_depth), (half_width, half_depth), _CORNER_RADIUS)
    body = subtract(
        chamfer_ends(prism(footprint, "xy", 0, size.height)),
        board.well(size),
        *thinning_cutters(size, size.stop_top - _THINNED_BELOW_COVER, label),
        *_eased_edges(size),
    )
    channel = (placed(cutter, cover_home(size)) for cutter in Slide(size.cover).channel())
    body = subtract(board.with_banks(size, body, size.rows), *channel)
    return board.with_holes_and_label(body, BoardPiece(size, 0, 0), label)


def _eased_edges(size: CaseSize) -> list[cq.Shape]:
    """Return chamfer cutters for the two long edges that the cover's channel lays bare, where wrists rest."""
    inner, back = size.inner_width / 2, size.depth / 2
    rebate = size.well_front - size.COVER_REBATE - MOVING_GAP
    wedges = (
        [(back, size.stop_top - EASED_EDGE), (back, size.stop_top), (back - EASED_EDGE, size.stop_top)],
        [(rebate, size.height - EASED_EDGE), (rebate, size.height), (rebate - EASED_EDGE, size.height)],
    )
    return [prism(wedge, "yz", -inner, inner) for wedge in wedges]


def cover_face(size: CaseSize, process: Process) -> FlatFace:
    """Return the face on the cover's panel, at a height that leaves the panel thick enough for a logo."""
    cover = size.cover
    far_margin = size.COVER_MARGIN + _PANEL_FROM_END - _PANEL_FRAME
    breadth = cover.length - size.COVER_MARGIN - far_margin
    return FlatFace(
        centre=(0, size.COVER_MARGIN + breadth / 2, max(_PANEL, process.lettered_floor)),
        length=cover.width - 2 * size.COVER_MARGIN,
        breadth=breadth,
        tallest=_TALLEST_LABEL,
        largest_logo=size.LARGEST_LOGO,
    )


def cover(slide: Slide, inscription: Inscription) -> Workpiece:
    """Make the cover: a thin panel in a frame, which has the edges, the springs and the grip."""
    size = slide.size
    half = size.width / 2 - _PANEL_FRAME
    outline = rounded_rectangle((-half, _PANEL_FRAME), (half, size.length - _PANEL_FROM_END), _CORNER_RADIUS)
    _, _, lettered_panel = inscription.face.centre
    panel = _PANEL if inscription.is_blank else lettered_panel
    recess = prism(outline, "xy", panel, size.thickness + OVERSHOOT)
    sloped = chamfer_ends(recess, bottom=size.thickness - panel + OVERSHOOT / 2, top=0)
    lettered = inscribed(subtract(slide.plate(_COVER_GRIPS), sloped), inscription)
    return replace(lettered, zones=slide.springs())
