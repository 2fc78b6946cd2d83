"""Draw each reading of a logo, for the user to pick from."""

import numpy as np

from stammtisch.artwork.logo.source import Logo
from stammtisch.base.errors import BadValueError

_SIDE = 400


def reading_pictures(logo: Logo) -> dict[str, str]:
    """Return an SVG for each reading that shows anything. A file that is refused has none."""
    try:
        readings = logo.readings()
    except BadValueError:
        return {}
    pictures: dict[str, str] = {}
    for ink, motif in readings.items():
        corners = (np.rint(_SIDE * (polygon * (1, -1) + 0.5)).astype(int) for polygon in motif.polygons)
        path = "".join(f"M{' '.join(map(str, each.ravel().tolist()))}Z" for each in corners)
        pictures[ink] = f'<svg viewBox="0 0 {_SIDE} {_SIDE}" aria-hidden="true"><path d="{path}"/></svg>'
    return pictures
