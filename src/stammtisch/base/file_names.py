"""Names that a file can have on every system. Windows reserves some, such as "con" and "aux.png"."""

from typing import TYPE_CHECKING

from stammtisch.base.late import LoadedOnUse

if TYPE_CHECKING:
    import pathvalidate
else:
    pathvalidate = LoadedOnUse("pathvalidate")


def is_portable(name: str) -> bool:
    return name == portable(name)


def portable(name: str) -> str:
    """Return the name itself if every system can store it, and otherwise a similar one."""
    return str(pathvalidate.sanitize_filename(name, "_", platform="universal")).strip(". ") or "_"
