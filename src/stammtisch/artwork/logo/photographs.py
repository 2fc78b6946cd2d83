"""Tell a photograph from a drawing, which has smooth areas and sharp edges, and little in between."""

import numpy as np
from PIL import Image
from scipy import ndimage

_SIDE = 200
# How far a pixel lies from the mean of its neighbours, and they from each other, by the whole contrast.
_SMOOTH = 0.005
_EDGE = 0.3
_ROUNDING = 1.0
_BESIDE_AN_EDGE = 3
_OUTLIERS_PERCENT = 0.2
_MOST_GRAIN = 0.26
_NEIGHBOURS = (3, 3, 1)


def grainy_share(image: Image.Image) -> float:
    """The pixels that lie on no edge, and in no even area or gradient either."""
    small = image.copy()
    small.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    pixels = np.asarray(small).astype(np.float32)
    is_drawn = pixels[..., 3] > 0
    darkest, lightest = np.percentile(pixels, (_OUTLIERS_PERCENT, 100 - _OUTLIERS_PERCENT), axis=(0, 1))
    contrast = (lightest - darkest).max()
    steps = ndimage.morphological_gradient(pixels, size=_NEIGHBOURS).max(axis=2)
    on_an_edge = ndimage.maximum_filter(steps > _EDGE * contrast, _BESIDE_AN_EDGE)
    grain = np.abs(pixels - ndimage.uniform_filter(pixels, _NEIGHBOURS)).max(axis=2)
    is_grainy = is_drawn & ~on_an_edge & (grain > max(_SMOOTH * contrast, _ROUNDING))
    return float(is_grainy.sum() / max(is_drawn.sum(), 1))


def is_photograph(image: Image.Image) -> bool:
    return grainy_share(image) > _MOST_GRAIN
