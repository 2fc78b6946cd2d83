"""Restore the lines that are finer than a pixel, and are therefore drawn faintly."""

import numpy as np
from scipy import ndimage

from stammtisch.artwork.logo.pixels import OPAQUE, Pixels, border_colour, difference

# These are widths in pixels: that of a hairline once it is restored, and the least of a bold stroke.
_RESTORED, _BOLD = 3, 5
# A line needs restoring if it has less than this share of the drawing's contrast.
_FAINT = 0.75
# A hairline runs on for at least so many pixels. A shorter one is noise, or the tip of a corner.
_SHORTEST = 24


def with_hairlines_restored(pixels: Pixels, faintest: int) -> Pixels:
    """Draw the faint, fine lines on the picture's ground at full strength, and a few pixels wide."""
    ground = border_colour(pixels)
    contrast = difference(pixels, ground)
    bold = ndimage.grey_opening(contrast, _BOLD)
    fullest = int(bold.max()) if bold.max() >= faintest else OPAQUE
    strongest_nearby = ndimage.maximum_filter(contrast, _RESTORED)
    is_a_line = (bold < faintest) & (contrast >= faintest) & (contrast >= strongest_nearby / 2)
    is_a_line &= strongest_nearby < _FAINT * fullest
    numbers, _ = ndimage.label(is_a_line, np.ones((3, 3)))
    lengths = (max(side.stop - side.start for side in box) for box in ndimage.find_objects(numbers))
    is_a_line = np.array([False, *(length >= _SHORTEST for length in lengths)])[numbers]
    if not is_a_line.any():
        return pixels
    distance, (rows, columns) = ndimage.distance_transform_edt(~is_a_line, return_indices=True)
    widened = (distance < _RESTORED / 2) & (contrast < _FAINT * fullest)
    source = rows[widened], columns[widened]
    change = (pixels[source].astype(np.float32) - ground) * (fullest / contrast[source])[:, None]
    restored = pixels.copy()
    restored[widened] = (ground + change).round().clip(0, OPAQUE)
    return restored
