"""Settings that name a file. Only a `Path` is read, which no recipe or address holds by itself."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import InstanceOf, PlainSerializer

from stammtisch.base import names
from stammtisch.base.attachments import ARTWORK_FOLDER, MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.settings.values import NONE

_MOST_SUGGESTED = 3

File = Annotated[InstanceOf[Attachment], PlainSerializer(lambda file: file.path_in_kit)]


def with_paths(typed: Mapping[str, object], file_settings: Iterable[str], folder: Path) -> dict[str, object]:
    """With the names of files as paths that count from a folder, and so may be read."""
    located = dict(typed)
    for key, value in typed.items():
        if (
            names.find(key, file_settings)
            and isinstance(value, str | os.PathLike)
            and not names_no_file(value)
        ):
            located[key] = folder / os.path.expanduser(value)  # noqa: PTH111 (Path's raises on an unknown user.)
    return located


def names_no_file(value: object) -> bool:
    return value is None or (isinstance(value, str) and names.fold(value) in ("", NONE))


def read_file(value: object) -> Attachment | None:
    if isinstance(value, Attachment):
        return value
    if names_no_file(value):
        return None
    if not isinstance(value, Path):
        raise BadValueError(Message("value.not_uploaded" if isinstance(value, str) else "value.not_a_path"))
    try:
        if not value.is_file():
            raise BadValueError(_missing(value))
        if value.stat().st_size > MAX_ATTACHMENT_BYTES:
            raise BadValueError(Message("value.file_too_large", mib=MAX_ATTACHMENT_BYTES >> 20))
        return Attachment(value.name, value.read_bytes(), value.resolve())
    except OSError as error:
        raise BadValueError(Message("value.unreadable", cause=error.strerror)) from None


def _missing(path: Path) -> Message:
    beside_it = (
        [each.name for each in path.parent.iterdir() if each.is_file()] if path.parent.is_dir() else []
    )
    if meant := names.nearest(path.name, beside_it):
        advice = Message("suggestion.nearest", names=list(map(names.printable, meant[:_MOST_SUGGESTED])))
    else:
        advice = Message("value.bring_artwork" if path.parent.name == ARTWORK_FOLDER else "value.give_a_path")
    return Message("value.no_such_file", path=names.printable(str(path.absolute())), advice=advice)
