"""The choice of which part of a picture is ink: the part that is sunk or inlaid."""

from typing import Literal, get_args

from stammtisch.base.errors import BadValueError

Ink = Literal["auto", "dark", "light", "outlines"]
INKS: tuple[Ink, ...] = get_args(Ink)


class InkError(BadValueError):
    """The picture is sound, but this reading of it gives nothing to print. Another reading may."""
