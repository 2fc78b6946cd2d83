"""Parts have roles, and roles have colours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

GREEN = "#3f7d5c"
AMBER = "#d9a441"
CREAM = "#eadfc4"
RED = "#b8433a"
BROWN = "#96633c"
WHITE = "#f4f2ec"
INK = "#26221e"


class Role(StrEnum):
    BASE = "base"
    LID = "lid"
    DISC = "disc"
    DISC_MARKED = "disc-marked"
    BOARD = "board"
    FLAP = "flap"
    KEEPER = "keeper"
    CUP = "cup"
    DIE = "die"
    LETTERING = "lettering"


COLOURS = {
    Role.BASE: GREEN,
    Role.LID: AMBER,
    Role.DISC: CREAM,
    Role.DISC_MARKED: RED,
    Role.BOARD: BROWN,
    Role.FLAP: CREAM,
    Role.KEEPER: AMBER,
    Role.CUP: BROWN,
    Role.DIE: WHITE,
    Role.LETTERING: INK,
}

# Below this ratio of brightness, large letters are hard to read (WCAG 2).
_LEAST_CONTRAST = 3


@dataclass(frozen=True)
class Palette:
    """The codes that the user `named`, for a kit whose first part has the role `main`.

    A role has one code, or one for each player.
    """

    named: Mapping[str, Sequence[str]]
    main: Role

    def of(self, role: Role, player: int = 1) -> str:
        if not self.named:
            return COLOURS[role]
        codes = self.named.get(role) or self.named.get(self.main) or [COLOURS[self.main]]
        return codes[player - 1 if len(codes) > 1 else 0]

    def lettering_on(self, body: str, lettered: Collection[str]) -> str:
        """A filament that the kit has anyway saves a spool, and so does one for all `lettered` bodies."""
        if Role.LETTERING in self.named or not self.named:
            return self.of(Role.LETTERING)
        spools = sorted(code for codes in self.named.values() for code in codes)
        at_hand = max(spools, key=lambda colour: contrast(colour, body))
        if contrast(at_hand, body) >= _LEAST_CONTRAST:
            return at_hand

        def weakest_contrast(colour: str) -> float:
            return min(contrast(colour, each) for each in lettered)

        better, other = sorted((INK, WHITE), key=weakest_contrast, reverse=True)
        return better if contrast(better, body) >= _LEAST_CONTRAST else other


def contrast(first: str, second: str) -> float:
    """From 1 for like colours to 21 for black and white, as WCAG 2 defines it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def blended(code: str, other: str, share: float) -> str:
    """With this share of the other colour in it."""
    pairs = zip(_channels(code), _channels(other), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def _channels(code: str) -> bytes:
    return bytes.fromhex(code.removeprefix("#"))


def _luminance(code: str) -> float:
    channels = (each / 255 for each in _channels(code))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
