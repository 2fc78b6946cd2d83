"""Sort a picture's pixels into its few colours, called tints. All shades of one gradient are one tint."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from stammtisch.artwork.logo.pixels import FAINTEST_CONTRAST, SIDE, Mask, at_full_opacity, at_full_size
from stammtisch.base.frames import Array

Labels = NDArray[np.uint8]
_Image = NDArray[np.uint8]
_Indices = NDArray[np.intp]

_MOST_COLOURS = 16
# Colours differ if they lie so far apart, of 255 levels, or by this share of a faint picture's contrast.
_DISTINCT = 60.0
_DISTINCT_SHARE = 0.4
_RAREST_SHARE = 0.001
_NOISE_QUANTILE = 0.9
_HALF_OPAQUE = 128
_LEVELS_IN_A_BIN = 4
_LEAST_SIDE = 64

# The change of colour is measured so many of the picture's own pixels to each side of a border.
_NEAR, _FAR = 2, 8
# In a gradient, the near change is below this share of the distance between the two colours.
_GRADIENT = 0.1
# In a blurred edge, the near change is below this share of the far change.
_BLUR = 0.45
_MOSTLY = 0.7
_MORE_THAN_CHANCE = 150
_LEAST_LEFT = 0.002
_TOO_SMALL_FOR_A_BLUR = 5
_OPAQUE = 230


@dataclass(frozen=True)
class LabelledImage:
    """A picture as each pixel's tint (`labels`), and each tint's RGBA colour."""

    labels: Labels
    colours: Array

    @property
    def transparent(self) -> list[int]:
        return [tint for tint, alpha in enumerate(self.colours[:, 3]) if alpha < _HALF_OPAQUE]

    def lightness(self, tint: int) -> float:
        return float(self.colours[tint, :3].mean() / 255)

    def mask_of(self, tints: list[int]) -> Mask:
        return np.isin(np.arange(len(self.colours)), tints)[self.labels]


def label_tints(image: Image.Image) -> LabelledImage:
    """Label each pixel with its tint. A small picture is enlarged, as anti-aliasing locates its edges."""
    pixels, sharp = at_full_size(image), _at_its_true_size(image)
    colours, distinct = _palette(at_full_opacity(sharp))
    scale = SIDE / max(sharp.size)
    bins, _, bin_of = _bin_colours(pixels.reshape(-1, 4))
    _, on_an_edge = _nearest_mixtures(bins, colours)
    nearest = np.linalg.norm(bins[:, None] - colours, axis=2).argmin(axis=1)
    is_even = _is_even(pixels, distinct / max(1, scale))
    labels = np.where(is_even, nearest[bin_of], on_an_edge[bin_of]).astype(np.uint8).reshape(pixels.shape[:2])
    return LabelledImage(_merge_shades(labels, pixels, colours, max(1, scale)), colours)


def _at_its_true_size(image: Image.Image) -> Image.Image:
    """Shrink an enlarged or blurred picture until its edges are sharp, or they would pass for tints."""
    pixels = np.asarray(image)
    steepest = max(np.abs(np.diff(pixels.astype(np.int16), axis=axis)).max(initial=1) for axis in (0, 1))
    factor = np.ptp(pixels, axis=(0, 1)).max() / steepest
    return image.reduce(max(1, min(int(factor), max(image.size) // _LEAST_SIDE)))


def _is_even(pixels: _Image, distinct: float) -> Mask:
    """Say for each pixel, in a flat array, whether its neighbours have nearly its colour."""
    steps = ndimage.morphological_gradient(pixels, size=(3, 3, 1)).max(axis=2)
    return np.asarray(steps < distinct / 4).ravel()


def _bin_colours(pixels: _Image) -> tuple[Array, _Indices, _Indices]:
    """Return the colours that occur, how often each does, and which of them each pixel has."""
    keys = np.ascontiguousarray(pixels // _LEVELS_IN_A_BIN).view(np.uint32).ravel()
    _, first, bin_of, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return pixels[first].astype(np.float64), counts, bin_of


def _palette(pixels: _Image) -> tuple[Array, float]:
    """Return the picture's main colours, and the distance at which two colours count as different."""
    bins, counts, bin_of = _bin_colours(pixels.reshape(-1, 4))
    distinct = _distinct_distance(bins, counts)
    is_even = _is_even(pixels, distinct)
    # A shadow or a glow is no tint of its own.
    is_plain = (bins[:, 3] < _HALF_OPAQUE / 8) | (bins[:, 3] > _HALF_OPAQUE)
    even_counts = np.bincount(bin_of[is_even], minlength=len(bins)) * is_plain
    rarest = _RAREST_SHARE * counts.sum()

    # The colours of even areas come first, and then those of lines that no mixture explains.
    colours = [bins[(even_counts if even_counts.any() else counts).argmax()]]
    while len(colours) < _MOST_COLOURS:
        distance = np.linalg.norm(bins[:, None] - np.array(colours), axis=2).min(axis=1)
        left_over = even_counts * (distance > distinct)
        if left_over.sum() < rarest:
            break
        colours.append(bins[left_over.argmax()])
    while len(colours) < _MOST_COLOURS:
        distance, _ = _nearest_mixtures(bins, np.array(colours))
        if counts[distance > distinct].sum() < rarest:
            break
        # A thin line shows its colour only in its middle, but the very farthest pixels may be noise.
        colours.append(bins[_bin_at_quantile(distance, counts * (distance > distinct), _NOISE_QUANTILE)])
    return np.array(colours), distinct


def _bin_at_quantile(distance: Array, counts: _Indices, share: float) -> int:
    """Return the index of the bin whose distance this share of the pixels does not exceed."""
    order = distance.argsort(kind="stable")
    return int(order[np.searchsorted(counts[order].cumsum(), share * counts.sum())])


def _distinct_distance(bins: Array, counts: _Indices) -> float:
    """Return the distance at which two colours count as different, by the contrast among opaque pixels."""
    opaque_counts = counts * (bins[:, 3] == 255)
    distance = np.linalg.norm(bins - bins[opaque_counts.argmax()], axis=1)
    contrast = distance[_bin_at_quantile(distance, opaque_counts, 1 - 5 * _RAREST_SHARE)]
    return float(np.clip(_DISTINCT_SHARE * contrast, FAINTEST_CONTRAST, _DISTINCT))


def _nearest_mixtures(bins: Array, colours: Array) -> tuple[Array, _Indices]:
    """Return each bin's distance to the nearest mix of two colours, as on an edge, and its main colour."""
    distances = np.linalg.norm(bins[:, None] - colours, axis=2)
    distance, nearest = distances.min(axis=1), distances.argmin(axis=1)
    for first, second in combinations(range(len(colours)), 2):
        way, offsets = colours[second] - colours[first], bins - colours[first]
        share = (offsets @ way / (way @ way)).clip(0, 1)
        # The penalty lets a pure colour win over a mixture that only happens to pass it.
        off = np.linalg.norm(offsets - share[:, None] * way, axis=1) + FAINTEST_CONTRAST
        is_nearer = off < distance
        distance[is_nearer] = off[is_nearer]
        nearest[is_nearer] = np.where(share[is_nearer] < 0.5, first, second)
    return distance, nearest


def _merge_shades(labels: _Image, pixels: _Image, colours: Array, scale: float) -> _Image:
    """Give all shades of a gradient or a blur one label. `scale` is how much the picture was enlarged."""
    in_a_gradient, in_a_blur = _soft_borders(labels, pixels, colours, scale)
    is_opaque = colours[:, 3] >= _OPAQUE
    # A shape that fades out to nothing is not a shadow if it is opaque in its middle.
    may_join = is_opaque[:, None] == is_opaque
    joined = _merged_labels((in_a_gradient | in_a_blur) & may_join, colours)[labels]
    if np.bincount(joined.ravel()).max() > (1 - _LEAST_LEFT) * joined.size or scale > _TOO_SMALL_FOR_A_BLUR:
        # The whole picture is blurred.
        return _merged_labels(in_a_gradient & may_join, colours)[labels]
    return joined


def _soft_borders(labels: _Image, pixels: _Image, colours: Array, scale: float) -> tuple[Mask, Mask]:
    """Say for each pair of colours whether they mostly meet in a gradient, and whether in a blurred edge."""
    apart = np.linalg.norm(colours[:, None] - colours, axis=2)
    meetings, in_a_gradient, in_a_blur = np.zeros((3, *apart.shape))
    for tints, values in ((labels, pixels), (labels.T, pixels.transpose(1, 0, 2))):
        rows, columns = np.nonzero(tints[:-1] != tints[1:])
        # The smoothed edge of a line may have the colour of a shade, but is narrow.
        before, after = _either_side(tints, rows, columns, round(_NEAR * scale) + 1)
        is_broad = (before == tints[rows, columns]) & (after == tints[rows + 1, columns])
        rows, columns = rows[is_broad], columns[is_broad]
        pairs = tints[rows, columns], tints[rows + 1, columns]
        near, far = (_colour_change(values, rows, columns, round(reach * scale)) for reach in (_NEAR, _FAR))
        is_gradual = near < _GRADIENT * apart[pairs]
        np.add.at(meetings, pairs, 1)
        np.add.at(in_a_gradient, pairs, is_gradual)
        np.add.at(in_a_blur, pairs, is_gradual | (near < _BLUR * far))
    most = np.maximum(_MOSTLY * (meetings + meetings.T), _MORE_THAN_CHANCE)
    return in_a_gradient + in_a_gradient.T > most, in_a_blur + in_a_blur.T > most


def _either_side(image: _Image, rows: _Indices, columns: _Indices, reach: int) -> list[_Image]:
    """Return the pixels that lie `reach` above and below the lower edges of the given pixels."""
    return [image[each.clip(0, len(image) - 1), columns] for each in (rows + 1 - reach, rows + reach)]


def _colour_change(pixels: _Image, rows: _Indices, columns: _Indices, reach: int) -> Array:
    before, after = _either_side(pixels, rows, columns, reach)
    return np.asarray(np.linalg.norm(before.astype(float) - after, axis=1))


def _merged_labels(pairs: Mask, colours: Array) -> _Image:
    """Return each colour's label once the pairs are merged: that of its most transparent, or first, shade."""
    joined = np.arange(len(colours), dtype=np.uint8)
    for pair in np.argwhere(pairs):
        survivor, absorbed = sorted(joined[pair].tolist(), key=lambda tint: (colours[tint, 3], tint))
        joined[joined == absorbed] = survivor
    return joined
