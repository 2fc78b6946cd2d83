"""Read the settings that name a file. Only a `Path` is opened, never a plain string from a recipe or URL."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Annotated

from pydantic import InstanceOf, PlainSerializer

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import ARTWORK_FOLDER, MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.messages import Message
from stammtisch.settings.values import NONE

_MOST_SUGGESTED = 3
_ESCAPES_UNDONE = str.maketrans(
    {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r", "\x1b": r"\e"}
)
_WINDOWS_DRIVE = re.compile(r"(?<![^/\"])([A-Za-z]:|\\\\).*", re.DOTALL)

File = Annotated[InstanceOf[Attachment], PlainSerializer(lambda file: file.path_in_kit)]


def with_paths(typed: Mapping[str, object], file_settings: Iterable[str], folder: Path) -> dict[str, object]:
    """Turn the file settings' strings into paths relative to `folder`, which allows them to be read."""
    located = dict(typed)
    for key, value in typed.items():
        is_file_setting = names.find(key, file_settings)
        if is_file_setting and isinstance(value, str | os.PathLike) and not means_no_file(value):
            located[key] = _locate(os.fspath(value), folder)
    return located


def _locate(typed: str, folder: Path) -> Path:
    """Return the path as typed if that file exists, or else try it as a Windows path."""
    literal = folder / os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on an unknown user.)
    from_windows = windows_path(typed)
    if os.path.lexists(literal) or (from_windows.drive and os.name != "nt"):
        return literal
    return folder / os.path.expanduser(from_windows.as_posix())  # noqa: PTH111


def windows_path(typed: str) -> PureWindowsPath:
    r"""Parse a path with either kind of slash, without the quotes that Explorer's "Copy as path" adds.

    Between double quotes, TOML has read the `\n` of `art\new.svg` as a line break, which is undone here.
    """
    return PureWindowsPath(typed.strip('"').translate(_ESCAPES_UNDONE))


def means_no_file(value: object) -> bool:
    """Say whether the value means "no file"."""
    return value is None or (isinstance(value, str) and names.normalise_name(value) in ("", NONE))


def read_file(value: object, setting: str) -> Attachment | None:
    if isinstance(value, Attachment):
        return value
    if means_no_file(value):
        return None
    if not isinstance(value, Path):
        raise BadValueError(Message("value.not_uploaded" if isinstance(value, str) else "value.not_a_path"))
    try:
        if not value.is_file():
            raise BadValueError(_missing_file_message(value, setting))
        if value.stat().st_size > MAX_ATTACHMENT_BYTES:
            raise BadValueError(Message("value.file_too_large", mib=MAX_ATTACHMENT_BYTES >> 20))
        return Attachment(value.name, value.read_bytes(), value.resolve())
    except OSError as error:
        raise BadValueError(Message("value.unreadable", cause=error.strerror)) from None


def _missing_file_message(path: Path, setting: str) -> Message:
    if os.name != "nt" and (of_windows := _WINDOWS_DRIVE.search(str(path))):
        return Message("value.on_windows", name=names.quote(windows_path(of_windows[0]).name))
    siblings = [each.name for each in path.parent.iterdir() if each.is_file()] if path.parent.is_dir() else []
    if meant := names.nearest(path.name, siblings):
        advice = Message("suggestion.nearest", names=list(map(names.printable, meant[:_MOST_SUGGESTED])))
    elif path.parent.name == ARTWORK_FOLDER:
        advice = Message("value.bring_artwork", setting=setting)
    else:
        advice = Message("value.give_a_path")
    return Message("value.no_such_file", path=names.printable(str(path.absolute())), advice=advice)
