"""Where the label of a tray goes: on its front, and there on one piece."""

from stammtisch.games.shut_the_box.dimensions import FRONT
from stammtisch.games.shut_the_box.multiplayer_size import MultiplayerSize
from stammtisch.games.shut_the_box.solo_size import TraySize
from stammtisch.games.shut_the_box.split import BoardPiece
from stammtisch.toolkit import OVERSHOOT, HalfSeam, WallFace

TALLEST_LABEL = 10.0

_MARGIN = 2.0
_FROM_A_SEAM = HalfSeam.RIB_WIDTH + HalfSeam.CLASP_FINGER + 2 * _MARGIN


def front_face(size: TraySize | MultiplayerSize) -> tuple[BoardPiece, WallFace]:
    """The piece with the longest stretch of front wall, and that stretch."""
    if isinstance(size, TraySize):
        end, height = size.width / 2 - TraySize.FRONT_RADIUS - OVERSHOOT, size.rim
    else:
        end, height = size.rows[0].inner_width / 2, size.rows[0].deck
    seams = size.seams_in(FRONT)
    lefts = [-end, *(seam + _FROM_A_SEAM for seam in seams)]
    rights = [*(seam - _FROM_A_SEAM for seam in seams), end]
    column = max(range(size.columns), key=lambda each: round(rights[each] - lefts[each]))
    left, right = lefts[column], rights[column]
    face = WallFace(
        centre=((left + right) / 2, -size.depth / 2, height / 2),
        length=right - left,
        breadth=height - 2 * _MARGIN,
        tallest=TALLEST_LABEL,
    )
    return BoardPiece(size, 0, column), face
