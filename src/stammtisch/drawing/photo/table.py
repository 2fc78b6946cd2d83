"""The table: white paper, of which only the shadows show."""

import numpy as np
from PIL import Image, ImageFilter

from stammtisch.drawing.photo.camera import Lens
from stammtisch.drawing.photo.lighting import FULL
from stammtisch.drawing.photo.shadows import ShadowCaster
from stammtisch.drawing.photo.vectors import Float32s, float32s

_KEY_SHADOW, _SKY_SHADOW = 0.28, 0.68
# In cells.
_TIGHT_BLUR, _WIDE_BLUR = 1.2, 5
# A shadow counts as faint up to about this share of the light.
_FAINT = 0.5
# A power that leaves the table white where only a little of the sky is hidden.
_CONTACT_FOCUS = 3
# The share of the sky that must be hidden for the key light's shadow to have its full depth.
_CLOSE_BY = 0.36
# Shares of the picture's shorter side: the border that is white, and the width of the fade towards it.
_WHITE_BORDER, _FADE = 0.02, 0.12


def table_picture(
    caster: ShadowCaster, key_reach: Float32s, sky_reach: Float32s, lens: Lens, size: tuple[int, int]
) -> Image.Image:
    """In grey, from the share of each light that gets to each of the caster's cells."""
    hidden_sky, cast = _softened(1 - sky_reach), _softened(1 - key_reach)
    # The cast shadow dies away with the distance from the parts, as the picture has no room for all of it.
    cast *= _eased(hidden_sky / _CLOSE_BY)
    darkness = 1 - (1 - _KEY_SHADOW * cast) * (1 - _SKY_SHADOW * hidden_sky**_CONTACT_FOCUS)

    x, y, height = caster.corner
    cells_to_plane = np.array([[caster.cell, 0, x], [0, caster.cell, y], [0, 0, 1]])
    pixels_to_cells = np.linalg.inv(lens.plane_to_picture(height) @ cells_to_plane)
    coefficients = (pixels_to_cells / pixels_to_cells[2, 2]).ravel()[:-1].tolist()
    seen = Image.fromarray(float32s(darkness)).transform(
        size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
    brightness = 1 - np.asarray(seen) * _vignette(size)
    return Image.fromarray(np.rint(FULL * brightness).astype(np.uint8))


def _softened(shadow: Float32s) -> Float32s:
    """Tight where it is deep, as it is close to a part. Where it is faint, single rays would show."""
    tight = _blurred(shadow, _TIGHT_BLUR)
    faint = _FAINT * np.tanh(tight / _FAINT)
    return float32s(tight - faint + _blurred(faint, _WIDE_BLUR)).clip(0, 1)


def _blurred(shares: Float32s, cells: float) -> Float32s:
    """In the picture's own steps of grey. scipy is exact, but takes as long to load as a photo to draw."""
    grey = Image.fromarray(np.rint(FULL * shares).astype(np.uint8))
    return float32s(np.asarray(grey.filter(ImageFilter.GaussianBlur(cells)))) / np.float32(FULL)


def _vignette(size: tuple[int, int]) -> Float32s:
    fades = []
    for length in size:
        from_edge = float32s(np.minimum(np.arange(length), np.arange(length)[::-1]) / min(size))
        fades.append(_eased((from_edge - _WHITE_BORDER) / _FADE))
    across, down = fades
    return float32s(np.outer(down, across))


def _eased(values: Float32s) -> Float32s:
    """From 0 to 1, without a kink at either end."""
    share = values.clip(0, 1)
    return float32s(share * share * (3 - 2 * share))
