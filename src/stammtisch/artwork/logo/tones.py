"""Find the ink of a picture by its tones alone, with no guess at what it shows."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from stammtisch.artwork.logo.pixels import (
    FAINTEST_CONTRAST,
    OPAQUE,
    PAPER,
    Mask,
    Pixels,
    Shades,
    border_of,
    difference,
    lightness,
)

# A colour is a third tone if it lies this share of the contrast from both tones, or from all their mixtures.
_ANOTHER_SHADE, _ANOTHER_HUE = 0.14, 0.2
# A third tone counts if it covers this share of the drawing.
_RAREST = 0.004
# A JPEG smears hues over so many of its own pixels. No smear is wider than the second, once it is enlarged.
_SMEAR, _WIDEST_SMEAR = 4, 16
# In an even area, the shade changes by less than this share of the contrast within so many pixels.
_EVEN, _EVEN_WITHIN = 0.04, 5
# A JPEG's noise may spot a border that is all of one tone.
_WHOLE_BORDER = 0.995
# A colour that is darker than this, on average over red, green and blue, passes for black.
_NEARLY_BLACK = 0.25
_LEVELS_IN_A_BIN = 8
_SAMPLED = 3


class TwoTones(NamedTuple):
    """A picture's two colours, the darker first, and how far each pixel lies from that one to the other."""

    darker: Pixels
    lighter: Pixels
    shades: Shades

    @property
    def is_opaque(self) -> bool:
        return bool(min(self.darker[3], self.lighter[3]) > OPAQUE / 2)

    @property
    def dark(self) -> Mask:
        return self.shades < 0.5

    @property
    def ink(self) -> Mask:
        """The tone that is not transparent, or else the darker, unless that is all round and most of it."""
        if not self.is_opaque:
            return self.dark if self.darker[3] > self.lighter[3] else ~self.dark
        is_the_ground = border_of(self.dark).mean() >= _WHOLE_BORDER and self.dark.mean() > 0.5
        return ~self.dark if is_the_ground else self.dark


def two_tones(pixels: Pixels, enlarged: float = 1) -> TwoTones | None:
    """Return a picture's tones if it has only two, apart from their mixtures along the edges.

    `enlarged` is the factor by which the pixels were scaled from those of the file.
    """
    first = _commonest(pixels[::_SAMPLED, ::_SAMPLED].reshape(-1, 4))
    apart = difference(pixels, first)
    others = apart[apart >= FAINTEST_CONTRAST]
    if not len(others):
        return None
    second = _commonest(pixels[apart >= 0.8 * np.quantile(others, 0.98)])
    darker, lighter = sorted((first, second), key=lambda colour: float(lightness(colour)))
    way, offsets = lighter.astype(np.float32) - darker, pixels.astype(np.float32) - darker
    shades = offsets @ way / (way @ way)
    # An enlarged picture overshoots its tones beside an edge.
    beside = offsets - shades.clip(-_ANOTHER_SHADE, 1 + _ANOTHER_SHADE)[..., None] * way
    has_another_hue = np.einsum("ijk,ijk->ij", beside, beside) > _ANOTHER_HUE**2 * (way @ way)
    is_between = np.abs(shades - 0.5) < 0.5 - _ANOTHER_SHADE
    is_even = ndimage.morphological_gradient(shades, _EVEN_WITHIN) < _EVEN
    smear = min(round(_SMEAR * enlarged), _WIDEST_SMEAR)
    is_a_third = ndimage.minimum_filter(has_another_hue, smear) | (is_between & is_even)
    drawing = min(np.count_nonzero(shades < 0.5), np.count_nonzero(shades >= 0.5))
    return TwoTones(darker, lighter, shades) if is_a_third.sum() <= _RAREST * drawing else None


def is_black_and_white(pixels: Pixels) -> bool:
    """Say whether a picture has only white and one very dark colour, besides what is transparent."""
    on_paper = pixels + (OPAQUE - pixels[..., 3:]).clip(0, OPAQUE - pixels)
    tones = two_tones(on_paper)
    if tones is None:
        return False
    return bool(lightness(tones.lighter) > PAPER and tones.darker[:3].mean() < _NEARLY_BLACK * OPAQUE)


def dark_parts(pixels: Pixels) -> Mask:
    """Return the darker part of a picture that lies on white paper."""
    shades = lightness(pixels, backdrop=1)
    return shades < _dividing_shade(shades)


def light_parts(pixels: Pixels) -> Mask:
    """Return the lighter part of a picture that lies on black."""
    shades = lightness(pixels, backdrop=0)
    return shades > _dividing_shade(shades)


def _dividing_shade(shades: Shades) -> float:
    """Return the shade halfway between the dark and the light pixels' means, or NaN if all are alike."""
    darkest, lightest = float(shades.min()), float(shades.max())
    if (lightest - darkest) * OPAQUE < FAINTEST_CONTRAST:
        return np.nan
    counts, levels = np.histogram(shades, OPAQUE, (darkest, lightest))
    sums = counts * (levels[:-1] + levels[1:]) / 2
    darker, lighter = counts.cumsum()[:-1], counts[::-1].cumsum()[-2::-1]
    dark_mean, light_mean = sums.cumsum()[:-1] / darker, sums[::-1].cumsum()[-2::-1] / lighter
    # This is Otsu's method: the split with the largest variance between its two sides.
    best = (darker * lighter * (light_mean - dark_mean) ** 2).argmax()
    return float(dark_mean[best] + light_mean[best]) / 2


def _commonest(colours: Pixels) -> Pixels:
    keys = np.ascontiguousarray(colours // _LEVELS_IN_A_BIN).view(np.uint32).ravel()
    distinct, counts = np.unique(keys, return_counts=True)
    return np.asarray(np.median(colours[keys == distinct[counts.argmax()]], axis=0), dtype=np.uint8)
