"""Tell a photograph from a drawing."""

import numpy as np
from PIL import Image
from scipy import ndimage

_THUMBNAIL_SIDE = 200
# A pixel is smooth if it differs from its neighbours' mean by at most this share of the picture's contrast.
_SMOOTH = 0.005
# A pixel is on an edge if its neighbours differ from each other by more than this share of the contrast.
_EDGE = 0.3
_ROUNDING = 1.0
_BESIDE_AN_EDGE = 3
_OUTLIERS_PERCENT = 0.2
_MOST_GRAIN = 0.26
_NEIGHBOURS = (3, 3, 1)
# A picture is a drawing, whatever its grain, if a few colours make up this share of it.
_MOSTLY_FLAT = 0.8
# These are numbers of colours, and how far a pixel may lie from one, as a share of the contrast. The first
# pair suits a fine pattern, and the second a coarse JPEG of two tones.
_FEW_COLOURS = ((4, 0.03), (2, 0.12))


def is_photograph(image: Image.Image) -> bool:
    """Say whether a picture has many colours, and too many pixels that lie on no edge and yet are grainy."""
    small = image.copy()
    small.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), Image.Resampling.BOX)
    pixels = np.asarray(small).astype(np.float32)
    is_visible = pixels[..., 3] > 0
    darkest, lightest = np.percentile(pixels, (_OUTLIERS_PERCENT, 100 - _OUTLIERS_PERCENT), axis=(0, 1))
    contrast = (lightest - darkest).max()
    steps = ndimage.morphological_gradient(pixels, size=_NEIGHBOURS).max(axis=2)
    on_an_edge = ndimage.maximum_filter(steps > _EDGE * contrast, _BESIDE_AN_EDGE)
    grain = np.abs(pixels - ndimage.uniform_filter(pixels, _NEIGHBOURS)).max(axis=2)
    is_grainy = is_visible & ~on_an_edge & (grain > max(_SMOOTH * contrast, _ROUNDING))
    if is_grainy.sum() <= _MOST_GRAIN * is_visible.sum():
        return False
    sample = image.resize(small.size, Image.Resampling.NEAREST)
    return not any(_has_few_colours(sample, count, share * contrast) for count, share in _FEW_COLOURS)


def _has_few_colours(image: Image.Image, count: int, within: float) -> bool:
    """Say whether most of what is visible lies near to one of the `count` commonest colours."""
    pixels = np.asarray(image).reshape(-1, 4).astype(int)
    visible = others = pixels[pixels[:, 3] > 0]
    for _ in range(count):
        if len(others):
            colours, counts = np.unique(others, axis=0, return_counts=True)
            others = others[np.abs(others - colours[counts.argmax()]).max(axis=1) > within]
    return len(others) <= (1 - _MOSTLY_FLAT) * len(visible)
