"""Sort a picture's pixels into its few tints. All shades of one gradient are one tint."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from stammtisch.artwork.logo.picture import FAINTEST_CONTRAST, SIDE
from stammtisch.base.frames import Array

Labels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_MOST_COLOURS = 16
# Colours differ if they lie so far apart, of 255 levels, or by this share of a faint picture's contrast.
_DISTINCT = 60.0
_DISTINCT_SHARE = 0.4
_RAREST = 0.001
_NO_NOISE = 0.9
_HALF_CLEAR = 128
_LEVELS_IN_A_BIN = 4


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


@dataclass(frozen=True)
class LabelledImage:
    """Each pixel's tint, and each tint's RGBA colour."""

    labels: Labels
    colours: Array

    @property
    def clear(self) -> list[int]:
        return [tint for tint, alpha in enumerate(self.colours[:, 3]) if alpha < _HALF_CLEAR]

    def lightness(self, tint: int) -> float:
        return float(self.colours[tint, :3].mean() / 255)

    def where(self, tints: list[int]) -> Mask:
        return np.isin(np.arange(len(self.colours)), tints)[self.labels]


def tinted(image: Image.Image) -> LabelledImage:
    """A small picture is enlarged, which lets its smoothed edges say where they lie."""
    colours, distinct = _palette(_at_full_strength(image))
    scale = SIDE / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    pixels = _at_full_strength(image.resize(size, Image.Resampling.BICUBIC))
    bins, _, bin_of = _binned(pixels.reshape(-1, 4))
    _, on_an_edge = _as_mixtures(bins, colours)
    nearest = np.linalg.norm(bins[:, None] - colours, axis=2).argmin(axis=1)
    is_even = _is_even(pixels, distinct / max(1, scale))
    labels = np.where(is_even, nearest[bin_of], on_an_edge[bin_of]).astype(np.uint8).reshape(pixels.shape[:2])
    return LabelledImage(shades_joined(labels, pixels, colours, max(1, scale)), colours)


def _is_even(pixels: NDArray[np.uint8], distinct: float) -> Mask:
    steps = ndimage.morphological_gradient(pixels, size=(3, 3, 1)).max(axis=2)
    return np.asarray(steps < distinct / 4).ravel()


def _at_full_strength(image: Image.Image) -> NDArray[np.uint8]:
    """A picture that is half clear all over, as a watermark is, counts as opaque."""
    pixels = np.asarray(image)
    strongest = max(int(pixels[..., 3].max()), 1)
    return pixels if strongest == 255 else (pixels * (255 / strongest)).clip(0, 255).astype(np.uint8)


def _binned(pixels: NDArray[np.uint8]) -> tuple[Array, NDArray[np.intp], NDArray[np.intp]]:
    """The colours that occur, how often each does, and which of them each pixel has."""
    keys = np.ascontiguousarray(pixels // _LEVELS_IN_A_BIN).view(np.uint32).ravel()
    _, first, bin_of, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return pixels[first].astype(np.float64), counts, bin_of


def _palette(pixels: NDArray[np.uint8]) -> tuple[Array, float]:
    """The colours of even areas, then those of lines that no mixture explains, and their least distance."""
    bins, counts, bin_of = _binned(pixels.reshape(-1, 4))
    distinct = _distinct(bins, counts)
    is_even = _is_even(pixels, distinct)
    # A shadow or a glow is no tint of its own.
    is_plain = (bins[:, 3] < _HALF_CLEAR / 8) | (bins[:, 3] > _HALF_CLEAR)
    even_counts = np.bincount(bin_of[is_even], minlength=len(bins)) * is_plain
    rarest = _RAREST * counts.sum()

    colours = [bins[(even_counts if even_counts.any() else counts).argmax()]]
    while len(colours) < _MOST_COLOURS:
        distance = np.linalg.norm(bins[:, None] - np.array(colours), axis=2).min(axis=1)
        left_over = even_counts * (distance > distinct)
        if left_over.sum() < rarest:
            break
        colours.append(bins[left_over.argmax()])
    while len(colours) < _MOST_COLOURS:
        distance, _ = _as_mixtures(bins, np.array(colours))
        if counts[distance > distinct].sum() < rarest:
            break
        colours.append(bins[_purest(distance, counts * (distance > distinct))])
    return np.array(colours), distinct


def _purest(distance: Array, counts: NDArray[np.intp]) -> int:
    """A thin line shows its colour only in its middle. The very farthest pixels may be noise."""
    order = distance.argsort(kind="stable")
    return int(order[np.searchsorted(counts[order].cumsum(), _NO_NOISE * counts.sum())])


def _distinct(bins: Array, counts: NDArray[np.intp]) -> float:
    """Beside a clear ground, a faint picture's contrast is that among its opaque pixels."""
    opaque_counts = counts * (bins[:, 3] == 255)
    distance = np.linalg.norm(bins - bins[opaque_counts.argmax()], axis=1)
    order = distance.argsort(kind="stable")
    reached = opaque_counts[order].cumsum()
    contrast = distance[order[np.searchsorted(reached, (1 - 5 * _RAREST) * reached[-1])]]
    return float(np.clip(_DISTINCT_SHARE * contrast, FAINTEST_CONTRAST, _DISTINCT))


def _as_mixtures(bins: Array, colours: Array) -> tuple[Array, NDArray[np.intp]]:
    """An edge mixes two colours. Gives the distance to the nearest mixture, and that one's main colour."""
    distances = np.linalg.norm(bins[:, None] - colours, axis=2)
    distance, nearest = distances.min(axis=1), distances.argmin(axis=1)
    for first, second in combinations(range(len(colours)), 2):
        way, offsets = colours[second] - colours[first], bins - colours[first]
        share = (offsets @ way / (way @ way)).clip(0, 1)
        # A pure colour goes before a mixture that only happens to pass it.
        off = np.linalg.norm(offsets - share[:, None] * way, axis=1) + FAINTEST_CONTRAST
        is_nearer = off < distance
        distance[is_nearer] = off[is_nearer]
        nearest[is_nearer] = np.where(share[is_nearer] < 0.5, first, second)
    return distance, nearest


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
