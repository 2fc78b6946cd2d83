"""The colours of parts by their role, and the names by which people type and read colours."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, get_args

from stammtisch.base import names
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Language, Message, is_in_catalogue, look_up

if TYPE_CHECKING:
    from PIL import ImageColor
else:
    ImageColor = LazyModule("PIL.ImageColor")

GREEN = "#3f7d5c"
AMBER = "#d9a441"
CREAM = "#eadfc4"
RED = "#b8433a"
BROWN = "#96633c"
WHITE = "#f4f2ec"
INK = "#26221e"

# Below this ratio of brightness, large letters are hard to read (WCAG 2).
_MIN_CONTRAST = 3
# These are in 8-bit levels. Black and ink black lie 59 apart, and white and cream 70.
_LEAST_DISTANCE = 75
_BLACK_PLASTIC, _WHITE_PLASTIC = 62, 238
_HEX_CODE = re.compile(r"#[0-9a-f]{6}", re.IGNORECASE)
_OWN_NAMES = {
    "bottlegreen": GREEN,
    "amber": AMBER,
    "cream": CREAM,
    "brickred": RED,
    "oakbrown": BROWN,
    "offwhite": WHITE,
    "inkblack": INK,
    # In CSS, dark grey is lighter than grey, brown is red, and beige is nearly white.
    "darkgrey": "#4a4d52",
    "darkgray": "#4a4d52",
    "brown": "#6b4226",
    "beige": "#d9c3a0",
}
# The studio's palette has these, in rows of eight.
FILAMENT_COLOURS = (
    *("white", "offwhite", "lightgrey", "silver", "grey", "darkgrey", "inkblack", "black"),
    *("ivory", "cream", "beige", "yellow", "gold", "amber", "oakbrown", "brown"),
    *("orange", "red", "brickred", "darkred", "pink", "purple", "navy", "blue"),
    *("lightgreen", "green", "bottlegreen", "darkgreen", "olive", "turquoise", "lightblue", "steelblue"),
)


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


@dataclass(frozen=True)
class Palette:
    """The colour codes that the user chose: one for a role, or one for each player.

    A role that is not `named` takes the colour of `main`, which is the role of the kit's first part. If
    none is named and the palette is `by_role`, each has its usual colour.
    """

    named: Mapping[str, Sequence[str]]
    main: Role
    by_role: bool = False

    def of(self, role: Role, player: int = 1) -> str:
        """Return the colour code of a role, for a player counted from 1."""
        if self.by_role:
            return COLOURS[role]
        codes = self.named.get(role) or self.named.get(self.main) or [COLOURS[self.main]]
        return codes[player - 1 if len(codes) > 1 else 0]

    def lettering_on(self, body: str, lettered: Collection[str]) -> str:
        """Return the colour for lettering on the colour `body`.

        To save a spool, prefer a filament that the kit has anyway, and then one for all `lettered` bodies.
        """
        if Role.LETTERING in self.named or self.by_role:
            return self.of(Role.LETTERING)
        spools = sorted(code for codes in self.named.values() for code in codes)
        at_hand = max(spools, key=lambda colour: contrast(colour, body), default=body)
        if contrast(at_hand, body) >= _MIN_CONTRAST:
            return at_hand

        def weakest_contrast(colour: str) -> float:
            return min(contrast(colour, each) for each in lettered)

        better, other = sorted((INK, WHITE), key=weakest_contrast, reverse=True)
        return better if contrast(better, body) >= _MIN_CONTRAST else other


def contrast(first: str, second: str) -> float:
    """Return the WCAG 2 contrast ratio, from 1 for equal colours to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def look_alike(first: str, second: str) -> bool:
    """Say whether two colours are so near that lettering in one hardly shows on the other."""
    return math.dist(channels(first), channels(second)) < _LEAST_DISTANCE


def as_plastic(code: str) -> tuple[int, ...]:
    """Return the red, green and blue in which a filament is drawn.

    No plastic is quite black or white, and a part that was drawn so would lose its shading.
    """
    levels = channels(code)
    lift, scale = max(_BLACK_PLASTIC - max(levels), 0), _WHITE_PLASTIC / max(*levels, _WHITE_PLASTIC)
    return tuple(round(level * scale + lift) for level in levels)


def plastic_code(code: str) -> str:
    """Return the code of the colour in which a filament is drawn."""
    return "#" + bytes(as_plastic(code)).hex()


def blended(code: str, other: str, share: float) -> str:
    """Return a colour with this share of the other one mixed in."""
    pairs = zip(channels(code), channels(other), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def channels(code: str) -> bytes:
    return bytes.fromhex(code.removeprefix("#"))


def _luminance(code: str) -> float:
    shares = (each / 255 for each in channels(code))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _codes_by_name() -> Mapping[str, str]:
    """Return the code of each of our colour names and those of CSS. Translated names come first."""
    of_css = {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in list(ImageColor.colormap)}
    codes = of_css | _OWN_NAMES
    return {name: codes[name] for name in (*look_up("colours", "en"), *codes)}


def colour_spellings() -> dict[str, str]:
    """Map each colour name that may be typed, in any language, to the name that is stored."""
    spellings = {name: name for name in _codes_by_name()}
    for language in get_args(Language):
        spellings |= {words: name for name, words in look_up("colours", language).items()}
    return spellings


def find_colour(typed: str) -> str | None:
    """Return the code or name to store for a typed colour, or None if it is unknown."""
    if _HEX_CODE.fullmatch(typed):
        return typed.lower()
    spellings = colour_spellings()
    found = names.find(typed, spellings)
    return spellings[found] if found else None


def code_of(colour: str) -> str:
    return colour if _HEX_CODE.fullmatch(colour) else _codes_by_name()[colour]


def name_of(code: str) -> str:
    """Return the name of a colour code, or the code itself if it has none."""
    return next((name for name, each in _codes_by_name().items() if each == code), code)


def colour_name(code: str) -> Message:
    """Return what a colour is called. A name that has no translation is shown in English only."""
    name = name_of(code)
    return (
        Message(f"colours.{name}")
        if is_in_catalogue(f"colours.{name}")
        else Message("colour.unlisted", name=name, code=code)
    )
