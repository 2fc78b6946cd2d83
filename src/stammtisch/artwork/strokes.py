"""How fine the lines of an outline are."""

import numpy as np
from manifold3d import CrossSection, JoinType

from stammtisch.artwork.outlines import Outline

# In capital heights, widest first.
_PENS = tuple(hundredths / 100 for hundredths in range(18, 3, -1))
_INK_KEPT = 0.9
_PINCH = 0.002


def finest_stroke(outline: Outline) -> float:
    """The widest pen that still draws every piece; 0 if none does."""
    ink = CrossSection.non_zero([np.array(polygon) for polygon in outline.polygons()])
    # Contours that touch in a point give no solid. Growing or shrinking them changes their number.
    if any(ink.offset(delta).num_contour() != len(outline.contours) for delta in (-_PINCH, _PINCH)):
        return 0
    pieces = ink.decompose()
    return next((pen for pen in _PENS if all(_draws(pen, piece) for piece in pieces)), 0)


def _draws(pen: float, piece: CrossSection) -> bool:
    drawn = piece.offset(-pen / 2).offset(pen / 2, JoinType.Miter)
    return bool(drawn.area() >= _INK_KEPT * piece.area())
