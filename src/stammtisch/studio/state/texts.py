"""Values as a field or an address holds them."""

from stammtisch.settings.colours import show_colours
from stammtisch.settings.declarations import Kind


def as_text(value: object, kind: Kind | None = None) -> str:
    """The setting's reader makes the same value of it again."""
    if isinstance(value, list | tuple):
        if kind == "texts":
            return "\n".join(each.replace("\n", "\\n") for each in value)
        return {"numbers": ", ", "bed": "x"}.get(kind or "", ",").join(map(as_text, value))
    if isinstance(value, dict):
        return show_colours(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
