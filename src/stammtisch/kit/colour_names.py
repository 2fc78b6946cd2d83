"""Colours by the names that people type and read. A colour's code is its #rrggbb."""

import re
from collections.abc import Mapping
from typing import get_args

from stammtisch.base import names
from stammtisch.base.messages import Language, Words, look_up, named
from stammtisch.kit.colours import AMBER, BROWN, CREAM, GREEN, INK, RED, WHITE

_CODE = re.compile(r"#[0-9a-f]{6}", re.IGNORECASE)
_OWN = {
    "bottlegreen": GREEN,
    "amber": AMBER,
    "cream": CREAM,
    "brickred": RED,
    "oakbrown": BROWN,
    "offwhite": WHITE,
    "inkblack": INK,
}


def _codes() -> Mapping[str, str]:
    """Our own names and those of CSS. Where several mean one colour, a translated one comes first."""
    from PIL import ImageColor  # `--help` should not wait for it.

    of_css = {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in list(ImageColor.colormap)}
    codes = _OWN | of_css
    return {name: codes[name] for name in (*look_up("colours", "en"), *codes)}


def colour_spellings() -> dict[str, str]:
    """The name to store, by each name that may be typed."""
    spellings = {name: name for name in _codes()}
    for language in get_args(Language):
        spellings |= {words: name for name, words in look_up("colours", language).items()}
    return spellings


def find_colour(typed: str) -> str | None:
    """The code or name to store, if this is one."""
    if _CODE.fullmatch(typed):
        return typed.lower()
    spellings = colour_spellings()
    found = names.find(typed, spellings)
    return spellings[found] if found else None


def code_of(colour: str) -> str:
    return colour if _CODE.fullmatch(colour) else _codes()[colour]


def name_of(code: str) -> str:
    """Or the code itself, if it has none."""
    return next((name for name, each in _codes().items() if each == code), code)


def said_colour(code: str) -> Words:
    return named("colours", name_of(code))
