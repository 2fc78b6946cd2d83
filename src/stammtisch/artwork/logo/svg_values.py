"""Rewrite CSS values in the plain form that resvg draws. It would skip any other, or paint it black."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import tinycss2
from tinycss2.color4 import parse_color

from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.base.names import quote

# These are tinycss2's tokens.
Value = list[Any]

PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color", "background", "background-color")
GEOMETRY = ("x", "y", "cx", "cy", "r", "rx", "ry", "width", "height")
SIZES = (*GEOMETRY, "stroke-width", "font-size", "opacity", "fill-opacity", "stroke-opacity")
REFERENCES = ("clip-path", "mask", "d")

_PAINT_WORDS = ("none", "inherit", "context-fill", "context-stroke")
_SRGB_SPACES = ("srgb", "hsl", "hwb")
_UNITS = ("px", "pt", "pc", "mm", "cm", "in", "em", "ex")
_TRANSFORMS = ("matrix", "translate", "scale", "rotate", "skewx", "skewy")
# resvg lacks these properties, which is harmless only with the value given here.
_LACKING = dict.fromkeys(("translate", "rotate", "scale", "mask-image", "offset-path"), "none")
_MOST_NESTED_VARIABLES = 8


def undrawable(feature: str) -> BadValueError:
    return BadValueError(Message("logo.undrawable", feature=quote(feature)))


def first_drawable(
    name: str, values: Sequence[Value], variables: Mapping[str, Value], elsewhere: Collection[str]
) -> str | None:
    """Return the first of a property's values that can be drawn, or None if a browser would ignore them all.

    `variables` are the custom properties that apply, and `elsewhere` has the names of all in the file. Raises
    BadValueError if only a browser could draw the property.
    """
    refusals = []
    for value in values:
        try:
            if plain := _plain(name, _substituted(value, variables, elsewhere, _MOST_NESTED_VARIABLES)):
                return plain
        except BadValueError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    return None


def _substituted(
    value: Value, variables: Mapping[str, Value], elsewhere: Collection[str], depth: int
) -> Value:
    """Replace var() by its value or its fallback, and light-dark() by its colour for a light page."""
    tokens = []
    for token in value:
        if token.type != "function":
            tokens.append(token)
            continue
        commas = (index for index, each in enumerate(token.arguments) if each == ",")
        comma = next(commas, len(token.arguments))
        first, rest = token.arguments[:comma], token.arguments[comma + 1 :]
        if token.lower_name == "var":
            name = tinycss2.serialize(first).strip()
            # A variable that is set elsewhere may reach this element through <use>.
            if not depth or (name not in variables and name in elsewhere):
                raise undrawable("var()")
            tokens += _substituted(variables.get(name, rest), variables, elsewhere, depth - 1)
        elif token.lower_name == "light-dark":
            tokens += _substituted(first, variables, elsewhere, depth)
        else:
            arguments = _substituted(token.arguments, variables, elsewhere, depth)
            tokens.append(tinycss2.ast.FunctionBlock(0, 0, token.name, arguments))
    return tokens


def _plain(name: str, value: Value) -> str:
    """Return a value as resvg reads it, or "" if it is invalid."""
    words = [token for token in value if token.type not in ("whitespace", "comment")]
    text: str = tinycss2.serialize(value).strip()
    if not words:
        return ""
    if name in PAINTS:
        return _plain_paint(words)
    if name == "transform":
        return " ".join(map(_plain_transform, words))
    if _LACKING.get(name, text) != text:
        raise undrawable(f"{name}: {text}")
    for token in words if name in (*SIZES, *REFERENCES) else ():
        if token.type == "function" and not _is_a_url(token):
            raise undrawable(f"{token.name}()")
        if token.type == "dimension" and token.lower_unit not in _UNITS:
            raise undrawable(token.serialize())
    return text


def _is_a_url(token: Any) -> bool:
    return bool(token.type == "url" or (token.type == "function" and token.lower_name == "url"))


def _plain_paint(words: Value) -> str:
    """Return a colour as rgba(), or a url() with its fallback. An ICC colour that follows is left out."""
    first, *others = words
    if _is_a_url(first):
        address = first.value if first.type == "url" else tinycss2.serialize(first.arguments).strip("\"' ")
        if not address.startswith("#") and not others:
            raise BadValueError(Message("logo.links_out", address=quote(address)))
        return f"url({address}) {_plain_paint(others) if others else ''}".strip()
    if first.type == "ident" and first.lower_value in _PAINT_WORDS:
        return str(first.lower_value)
    colour = parse_color(first)
    if isinstance(colour, str):
        return "currentColor"
    if colour and colour.space in _SRGB_SPACES:
        *shares, alpha = colour.to("srgb")
        return f"rgba({','.join(str(round(255 * min(max(each, 0), 1))) for each in shares)},{alpha})"
    if first.type == "function" and (colour or first.lower_name not in ("rgb", "rgba", "hsl", "hsla")):
        raise undrawable(first.serialize())
    return ""


def _plain_transform(step: Any) -> str:
    """Return one step of a CSS transform without its units, as in the attribute."""
    if step.type != "function":
        return ""
    numbers = [each for each in step.arguments if each.type != "whitespace" and each != ","]
    is_plain = (each.type == "number" or getattr(each, "lower_unit", "") in ("px", "deg") for each in numbers)
    if step.lower_name not in _TRANSFORMS or not all(is_plain):
        raise undrawable(step.serialize())
    return f"{step.name}({' '.join(str(each.value) for each in numbers)})"
