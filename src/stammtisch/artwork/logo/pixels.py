"""Pictures as arrays of RGBA pixels. Alpha is premultiplied, so that all transparent pixels are alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# A picture is read with a longer side of so many pixels. On a logo of 50 mm, ten make the finest stroke.
SIDE = 800
OPAQUE = 255
WHITE = (OPAQUE,) * 4
# A smaller difference, of 255 levels, is no more than the noise of a JPEG.
FAINTEST_CONTRAST = 10
# A colour that is lighter than this counts as white.
PAPER = 0.9

Pixels = NDArray[np.uint8]
Shades = NDArray[np.float32]
Mask = NDArray[np.bool_]

# The shares of red, green and blue in a colour's lightness, by ITU-R BT.601.
_LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)


def at_full_size(image: Image.Image) -> Pixels:
    """Return the pixels at the size for reading. Anti-aliasing locates the edges of a smaller picture."""
    scale = SIDE / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return at_full_opacity(image.resize(size, Image.Resampling.BICUBIC))


def at_full_opacity(image: Image.Image) -> Pixels:
    """Return the pixels, scaled to full opacity, in case all of the picture is faint like a watermark."""
    pixels = np.asarray(image)
    strongest = max(int(pixels[..., 3].max()), 1)
    return pixels if strongest == OPAQUE else (pixels * (OPAQUE / strongest)).clip(0, OPAQUE).astype(np.uint8)


def lightness(colours: NDArray[np.number], backdrop: float = 1) -> Shades:
    """Return how light colours look, from 0 to 1, on a backdrop of a given lightness."""
    shares = colours.astype(np.float32) / OPAQUE
    return np.asarray(shares[..., :3] @ _LUMA + backdrop * (1 - shares[..., 3]))


def difference(pixels: Pixels, colour: Pixels) -> Pixels:
    """Return each pixel's largest difference from a colour, in any channel."""
    apart = np.maximum(pixels, colour) - np.minimum(pixels, colour)
    return np.asarray(np.maximum.reduce([apart[..., channel] for channel in range(4)]))


def border_of(picture: NDArray[Any]) -> NDArray[Any]:
    """Return the outermost pixels, in one row."""
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def border_colour(pixels: Pixels) -> Pixels:
    """Return the median colour of the outermost pixels."""
    return np.asarray(np.quantile(border_of(pixels), 0.5, axis=0, method="higher"), dtype=np.uint8)
