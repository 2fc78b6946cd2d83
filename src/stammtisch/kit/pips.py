"""The positions and sizes of a die's pips."""

from collections.abc import Iterator

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import exact

_CENTRE = ((0, 0),)
_DIAGONAL = ((-1, -1), (1, 1))
_CORNERS = (*_DIAGONAL, (-1, 1), (1, -1))

# Pips lie on a grid from −1 to 1, whose step is this share of the die's edge.
PIP_STEP = 0.25
PIP_RADIUS = {1: 0.175, 2: 0.125, 3: 0.1, 4: 0.1, 5: 0.1, 6: 0.1}
PIP_LAYOUT = {
    1: _CENTRE,
    2: _DIAGONAL,
    3: _DIAGONAL + _CENTRE,
    4: _CORNERS,
    5: _CORNERS + _CENTRE,
    6: (*_CORNERS, (-1, 0), (1, 0)),
}

# Opposite faces add up to seven, and 1, 2, 3 run anticlockwise round their corner.
_NORMALS = {1: (0, 0, 1), 2: (0, -1, 0), 3: (1, 0, 0), 4: (-1, 0, 0), 5: (0, 1, 0), 6: (0, 0, -1)}


def pip_rim(edge: float) -> float:
    """Return the least distance from a pip to the die's side. The two has the widest pips off centre."""
    return exact((0.5 - PIP_STEP - PIP_RADIUS[2]) * edge)


def pip_frames(number: int, edge: float) -> Iterator[Array]:
    """Yield a frame for each pip of a face, with z outwards, on a die that is centred on the origin."""
    face = frames.frame(frames.ORIGIN, _NORMALS[number])
    for x, y in PIP_LAYOUT[number]:
        yield face @ frames.move(x * PIP_STEP * edge, y * PIP_STEP * edge, edge / 2)
