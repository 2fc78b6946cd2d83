"""The lights of a photo, the look of plastic under them, and the ambient occlusion in grooves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Array
from stammtisch.drawing.photo.vectors import Float32s, dot, float32s, normalised, sunflower

FULL = 255
GAMMA = 2.2

# In degrees round from the camera and up from the table. The key light rakes the walls, to show their relief.
_KEY_PLACE = (-64, 43)
_FILL_PLACE = (70, 15)
_KEY_RADIUS = np.tan(np.radians(15))
_LOWEST_SKY = np.radians(25)
_KEY_RAYS, _SKY_RAYS = 28, 36

_KEY, _FILL = 0.86, 0.12
# The ambient light on an upright wall, and the extra on a level face.
_AMBIENT, _AMBIENT_FROM_ABOVE = 0.27, 0.15
# This share of the ambient light bounces off the walls, and reaches even a closed corner.
_BOUNCED = 0.25
_SHEEN, _SHEEN_FOCUS = 0.24, 40
# Any surface reflects this much at a grazing angle.
_RIM, _RIM_FOCUS = 0.10, 4
# Brighter light is compressed from here on, so that a white part stays darker than the paper.
_SHOULDER, _BRIGHTEST = 0.7, 0.92

# Ambient occlusion compares each spot with this many pairs of opposite neighbours.
_PAIRS = 14
# In millimetres: the radius of those neighbours, and the depth behind them that gives half of the shade.
_RADIUS, _DEEP = 1.8, 0.4
# A neighbour that is this far in front shades half as much, or every part would have a halo.
_DETACHED = 8
_DARKEST = 0.65


@dataclass(frozen=True)
class Lamps:
    """The key, fill and sky lights, which turn with the camera. Directions point towards the light."""

    azimuth: float

    @cached_property
    def key(self) -> Array:
        return self._direction(*_KEY_PLACE)

    @cached_property
    def fill(self) -> Array:
        return self._direction(*_FILL_PLACE)

    @property
    def key_rays(self) -> Array:
        """The directions to points all over the key light, which is a disc."""
        across, along = sunflower(_KEY_RAYS) * _KEY_RADIUS
        rays = frames.level_frame(frames.ORIGIN, self.key)[:3, :3] @ [across, along, np.ones(_KEY_RAYS)]
        return np.asarray(rays / np.linalg.norm(rays, axis=0)).T

    @property
    def sky_rays(self) -> Array:
        x, y = sunflower(_SKY_RAYS) * np.cos(_LOWEST_SKY)
        return np.column_stack([x, y, np.sqrt(1 - x**2 - y**2)])

    def shade(self, colours: Float32s, normals: Float32s, to_eye: Float32s, reach: Float32s) -> Float32s:
        """Return the light reflected to the eye. `reach` holds the visible shares of key light and sky."""
        key_reach, sky_reach = reach
        key, fill = float32s(self.key), float32s(self.fill)
        openness = _BOUNCED + (1 - _BOUNCED) * sky_reach
        ambient = _AMBIENT + _AMBIENT_FROM_ABOVE * normals[2] + _FILL * dot(normals, fill).clip(0)
        matt = _KEY * key_reach * dot(normals, key).clip(0) + openness * ambient

        # Seen from above, a wall cannot mirror the lamp, but it does mirror the lamp's glare on the table.
        glare = key * float32s((1, 1, -1))
        sheen = _SHEEN * key_reach * (_highlight(normals, to_eye, key) + _highlight(normals, to_eye, glare))
        rim = _RIM * sky_reach * (1 - dot(normals, to_eye).clip(0, 1)) ** _RIM_FOCUS
        # Pure white highlights would look chalky, so they take on some of the colour.
        return _tone_mapped(colours * matt + (sheen + rim) * np.sqrt(colours))

    def _direction(self, azimuth: float, elevation: float) -> Array:
        turned = frames.turn(self.azimuth + azimuth) @ frames.turn(-elevation, frames.X)
        return -turned[:3, 1]


def to_light(levels: ArrayLike) -> Float32s:
    """Convert 8-bit colour levels to linear light."""
    return float32s(np.divide(levels, FULL) ** GAMMA)


def to_levels(light: Float32s) -> NDArray[np.uint8]:
    """Convert linear light to 8-bit colour levels."""
    return np.asarray(np.rint(FULL * light ** (1 / GAMMA)), dtype=np.uint8)


def _highlight(normals: Float32s, to_eye: Float32s, to_light: Float32s) -> Float32s:
    halfway = normalised(to_eye + to_light[:, None])
    return float32s(np.exp(_SHEEN_FOCUS * (dot(normals, halfway) - 1)))


def _tone_mapped(light: Float32s) -> Float32s:
    room = _BRIGHTEST - _SHOULDER
    excess = (light - _SHOULDER).clip(0)
    return float32s(light - excess + room * np.tanh(excess / room))


def ambient_occlusion(
    nearness: Float32s, samples_per_mm: float, rows: Integers, columns: Integers
) -> Float32s:
    """Return the share of its light that each sample keeps. The background's nearness must be 0."""
    width = nearness.shape[1]
    places = rows * width + columns
    own = nearness.take(places)
    millimetres_per_nearness = 1 / np.square(own)
    shade = np.zeros_like(own)
    for right, down in np.rint(_RADIUS * samples_per_mm * sunflower(_PAIRS)).astype(int).T:
        # On a plane of any slope, the mean of two opposite neighbours is the spot itself.
        step = down * width + right
        around = (nearness.take(places + step, mode="clip") + nearness.take(places - step, mode="clip")) / 2
        behind = np.maximum(around - own, 0) * millimetres_per_nearness
        shade += behind / (behind + _DEEP) / (1 + behind / _DETACHED)
    return float32s(1 - _DARKEST * shade / _PAIRS)
