"""Find the part of a picture that holds its drawing. Only an empty margin is ever left out."""

import numpy as np

from stammtisch.artwork.logo.pixels import (
    OPAQUE,
    PAPER,
    Mask,
    Pixels,
    border_colour,
    border_of,
    difference,
    lightness,
)
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

# These are left, top, right and bottom, in pixels.
Box = tuple[int, int, int, int]

# The margin that stays is this share of the drawing's longer side.
_MARGIN = 0.06
# A dark ground keeps this share of the picture, or it would be taken for a frame.
_DARK_GROUND = 0.6
# A transparent strip beside an opaque picture is an accident of its export if it is under this share.
_SLIVER = 0.03


def content_box(pixels: Pixels, faintest: int) -> Box:
    """Return the box round all that differs from the ground by `faintest` levels, with a small margin."""
    left, top, right, bottom = _sheet(pixels)
    x0, y0, x1, y1 = _without_margin(pixels[top:bottom, left:right], faintest)
    return left + x0, top + y0, left + x1, top + y1


def _sheet(pixels: Pixels) -> Box:
    """Return the box of an opaque picture that lies on a transparent page, or else that of the whole."""
    height, width = pixels.shape[:2]
    is_opaque = pixels[..., 3] == OPAQUE
    if is_opaque.any():
        left, top, right, bottom = _bounds(is_opaque)
        sheet = pixels[top:bottom, left:right]
        is_alone = np.count_nonzero(pixels[..., 3]) <= (right - left + 2) * (bottom - top + 2)
        is_white = lightness(border_of(sheet)).min() > PAPER and lightness(sheet).min() < PAPER
        if is_alone and sheet[..., 3].min() == OPAQUE and (is_white or is_opaque.mean() > 1 - _SLIVER):
            return left, top, right, bottom
    return 0, 0, width, height


def _without_margin(pixels: Pixels, faintest: int) -> Box:
    height, width = pixels.shape[:2]
    ground = border_colour(pixels)
    differs = difference(pixels, ground) >= faintest
    if not differs.any():
        raise BadValueError(Message("logo.blank"))
    is_dark = ground[3] > 0 and lightness(ground) < lightness(pixels[differs]).mean()
    if ground[3] > 0 and border_of(differs).mean() > (0 if is_dark else 0.5):
        return 0, 0, width, height  # The border's colour may be part of the drawing.
    left, top, right, bottom = _bounds(differs)
    step = 2 + round(_MARGIN * max(right - left, bottom - top))
    for margin in range(step, max(width, height) + step, step):
        x0, y0 = max(left - margin, 0), max(top - margin, 0)
        x1, y1 = min(right + margin, width), min(bottom + margin, height)
        if not is_dark or differs[y0:y1, x0:x1].mean() < 1 - _DARK_GROUND:
            break
    return x0, y0, x1, y1


def _bounds(mask: Mask) -> Box:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
