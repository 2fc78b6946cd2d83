"""Write a file whole or not at all, and one writer at a time."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from stammtisch.base.lazy_import import LazyModule

if TYPE_CHECKING:
    import filelock
    import tenacity
else:
    filelock, tenacity = LazyModule("filelock"), LazyModule("tenacity")

# Temporary files and folders have this prefix. Nothing without it is ever cleaned up.
OWN_PREFIX = ".stammtisch-"
_SECONDS_TO_WAIT_FOR_A_FILE = 2.0
_SECONDS_BETWEEN_TRIES = 0.05


def write_durably(path: Path, data: bytes) -> None:
    """Write a file and flush it to the disk, so that a full disk raises its error now."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def rename(source: Path, target: Path) -> None:
    """Rename a file, over any other. On Windows, a virus scanner may block that for a moment."""
    with_retries = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        stop=tenacity.stop_after_delay(_SECONDS_TO_WAIT_FOR_A_FILE),
        wait=tenacity.wait_fixed(_SECONDS_BETWEEN_TRIES),
        reraise=True,
    )
    with_retries(source.replace, target)


def scratch_name(folder: Path) -> Path:
    return folder / f"{OWN_PREFIX}{secrets.token_hex(6)}"


def check_writable(folder: Path) -> None:
    """Raise the OSError that making this folder, or a file in it, would raise. Nothing is left behind."""
    folder = Path(os.path.realpath(folder)) if ".." in folder.parts else folder
    existing = next(filter(os.path.lexists, (folder, *folder.parents)), Path(folder.anchor))
    scratch = scratch_name(existing)
    try:
        (scratch / folder.relative_to(existing)).mkdir(parents=True)
    except OSError as error:
        error.filename = str(existing)
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_atomically(path: Path, data: bytes, keeps_hard_links: bool = True) -> None:
    """Replace a file whole or not at all. Symbolic links and the file's permissions are preserved."""
    target = Path(os.path.realpath(path))
    draft = scratch_name(target.parent)
    try:
        write_durably(draft, data)
        if target.exists():
            if keeps_hard_links and target.stat().st_nlink > 1:
                # A rename would break the hard links, so write in place. The draft shows that there is room.
                write_durably(target, data)
                return
            shutil.copymode(target, draft)
        rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock a folder, so that a second writer waits. The system frees the lock of a killed process."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = folder / f"{OWN_PREFIX}lock"
    with filelock.FileLock(lock):
        try:
            yield
        finally:
            # The lock file can be deleted while it is held: a waiting process notices, and makes a new one.
            with contextlib.suppress(OSError):
                lock.unlink()
