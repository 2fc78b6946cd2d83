"""Colours that run into each other without an edge, as in a gradient or a shadow, are shades of one tint."""

import numpy as np
from numpy.typing import NDArray

from stammtisch.base.frames import Array

_Image = NDArray[np.uint8]

# In the picture's own pixels, on each side of the place where two colours meet.
_NEAR, _FAR = 2, 8
# The change over the near stretch: by the distance of the two colours, and by the change over the far one.
_GRADIENT = 0.1
_BLUR = 0.45
_MOSTLY = 0.7
_MORE_THAN_CHANCE = 150
_LEAST_LEFT = 0.002
_TOO_SMALL_FOR_A_BLUR = 5
_OPAQUE = 230


def shades_joined(labels: _Image, pixels: _Image, colours: Array, scale: float) -> _Image:
    """`scale` says how much the picture has been enlarged."""
    in_a_gradient, in_a_blur = _soft_meetings(labels, pixels, colours, scale)
    is_opaque = colours[:, 3] >= _OPAQUE
    # What fades out to nothing is no shadow, if it is opaque in its middle.
    may_join = is_opaque[:, None] == is_opaque
    joined = _joined((in_a_gradient | in_a_blur) & may_join, colours)[labels]
    if np.bincount(joined.ravel()).max() > (1 - _LEAST_LEFT) * joined.size or scale > _TOO_SMALL_FOR_A_BLUR:
        # The whole picture is blurred.
        return _joined(in_a_gradient & may_join, colours)[labels]
    return joined


def _soft_meetings(
    labels: _Image, pixels: _Image, colours: Array, scale: float
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each pair of colours: do they mostly meet in a gradient, and in a blurred edge?"""
    apart = np.linalg.norm(colours[:, None] - colours, axis=2)
    meetings, in_a_gradient, in_a_blur = np.zeros((3, *apart.shape))
    for tints, values in ((labels, pixels), (labels.T, pixels.transpose(1, 0, 2))):
        rows, columns = np.nonzero(tints[:-1] != tints[1:])
        # The smoothed edge of a line may have the colour of a shade, but is narrow.
        before, after = _around(tints, rows, columns, round(_NEAR * scale) + 1)
        is_broad = (before == tints[rows, columns]) & (after == tints[rows + 1, columns])
        rows, columns = rows[is_broad], columns[is_broad]
        pairs = tints[rows, columns], tints[rows + 1, columns]
        near, far = (_change(values, rows, columns, round(reach * scale)) for reach in (_NEAR, _FAR))
        is_gradual = near < _GRADIENT * apart[pairs]
        np.add.at(meetings, pairs, 1)
        np.add.at(in_a_gradient, pairs, is_gradual)
        np.add.at(in_a_blur, pairs, is_gradual | (near < _BLUR * far))
    most = np.maximum(_MOSTLY * (meetings + meetings.T), _MORE_THAN_CHANCE)
    return in_a_gradient + in_a_gradient.T > most, in_a_blur + in_a_blur.T > most


def _around(image: _Image, rows: NDArray[np.intp], columns: NDArray[np.intp], reach: int) -> list[_Image]:
    """The pixels so far above and below the lower edges of these."""
    return [image[each.clip(0, len(image) - 1), columns] for each in (rows + 1 - reach, rows + reach)]


def _change(pixels: _Image, rows: NDArray[np.intp], columns: NDArray[np.intp], reach: int) -> Array:
    before, after = _around(pixels, rows, columns, reach)
    return np.asarray(np.linalg.norm(before.astype(float) - after, axis=1))


def _joined(pairs: NDArray[np.bool_], colours: Array) -> _Image:
    """Each colour's new label: that of the clearest of its shades, and else of the first."""
    joined = np.arange(len(colours), dtype=np.uint8)
    for pair in np.argwhere(pairs):
        kept, given_up = sorted(joined[pair].tolist(), key=lambda tint: (colours[tint, 3], tint))
        joined[joined == given_up] = kept
    return joined
