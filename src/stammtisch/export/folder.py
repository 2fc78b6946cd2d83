"""Put a kit's files into its folder so that nothing of the user's is lost, whenever the process ends.

The new files are first written to a staging folder. Then a journal is written, kit.json is removed, the
files are swapped one by one, and kit.json comes last. While the journal exists the kit counts as unfinished,
and the next build learns from it which files are its own.
"""

import contextlib
import hashlib
import itertools
import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from stammtisch.core.assembly import Record
from stammtisch.core.atomic import write_durably
from stammtisch.core.errors import InputError, WriteError
from stammtisch.core.kitfolder import JOURNAL_FILE, MANIFEST_FILE, MAX_MANIFEST_BYTES, digest
from stammtisch.core.textfile import read_limited

_STAGING = ".staging"
_LOCK = ".lock"


class _Count(Record):
    name: str
    quantity: int


class Earlier(Record):
    """As much of the last build's kit.json as a rebuild needs."""

    generator: str
    files: Mapping[str, str]
    inputs: tuple[str, ...] = ()
    settings: Mapping[str, object] = {}
    parts: tuple[_Count, ...] = ()


@dataclass(frozen=True)
class Written:
    """`kept` maps each file of the user's that stood in the way to the name that it has now."""

    folder: Path
    digests: Mapping[str, str]
    earlier: Earlier | None
    removed: tuple[str, ...]
    kept: Mapping[str, str]

    def notices(self) -> Iterator[str]:
        for name, kept_as in self.kept.items():
            yield f"{self.folder / name} held work of yours, and is kept as {kept_as}."


def write_kit(folder: Path, files: Mapping[str, bytes], absorbed: Mapping[str, str]) -> Written:
    """`absorbed` has the digests of files whose contents live on in the new ones, and so need no keeping."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder), _staged(folder, files) as staging:
            return _swap(folder, staging, files, absorbed)
    except OSError as error:
        cause = error.strerror or str(error)
        raise WriteError(
            f"{folder} could not be written: {cause}. Free some space, check the permissions, "
            "or name another folder with -o, and build again."
        ) from None


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A second build waits here. The system frees the lock of a process that is killed."""
    with FileLock(folder / _LOCK):
        try:
            yield
        finally:
            # Safe while it is held: a waiting process notices, and makes a new one.
            with contextlib.suppress(OSError):
                (folder / _LOCK).unlink()


@contextlib.contextmanager
def _staged(folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)  # A killed build may have left one.
    try:
        for name, data in files.items():
            write_durably(staging / f"{name}.part", data)
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _swap(folder: Path, staging: Path, files: Mapping[str, bytes], absorbed: Mapping[str, str]) -> Written:
    earlier = _read_earlier(folder / MANIFEST_FILE)
    ours = _journalled(folder) | set(absorbed.items())
    if earlier:
        # A recipe that was built in place is the only copy of what it says.
        ours |= {(name, each) for name, each in earlier.files.items() if name not in earlier.inputs}
        ours.add((MANIFEST_FILE, _digest_of(folder / MANIFEST_FILE)))
    fresh = {name: digest(data) for name, data in files.items()}
    ours |= set(fresh.items())
    for name in files:
        _make_parents(folder, name)
    journal = staging / JOURNAL_FILE
    write_durably(journal, json.dumps(sorted(ours)).encode())
    journal.replace(folder / JOURNAL_FILE)

    kept = {}
    obsolete = sorted({name for name, _ in ours} - set(files))
    for name in (MANIFEST_FILE, *obsolete, *(name for name in files if name != MANIFEST_FILE)):
        path = folder / name
        if _stays_inside(folder, name) and (path.exists() or path.is_symlink()):
            if (name, _digest_of(path)) not in ours:
                kept[name] = _set_aside(path).relative_to(folder).as_posix()
            elif name == MANIFEST_FILE or name not in files:
                path.unlink()
        if name in files and name != MANIFEST_FILE:
            (staging / f"{name}.part").replace(path)
    _remove_empty_folders(folder, obsolete)
    (staging / f"{MANIFEST_FILE}.part").replace(folder / MANIFEST_FILE)
    (folder / JOURNAL_FILE).unlink()
    return Written(folder, fresh, earlier, tuple(obsolete), kept)


def _read_json(path: Path) -> object:
    try:
        return json.loads(read_limited(path, MAX_MANIFEST_BYTES))
    except (InputError, ValueError, RecursionError):
        return None


def _read_earlier(manifest: Path) -> Earlier | None:
    try:
        return Earlier.model_validate(_read_json(manifest))
    except ValidationError:
        return None


def _journalled(folder: Path) -> set[tuple[str, str]]:
    entries = _read_json(folder / JOURNAL_FILE)
    pairs = entries if isinstance(entries, list) else []
    return {(str(pair[0]), str(pair[1])) for pair in pairs if isinstance(pair, list) and len(pair) == 2}


def _digest_of(path: Path) -> str:
    """A link or a folder is never something that a build wrote."""
    if path.is_symlink() or not path.is_file():
        return "not a file"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _stays_inside(folder: Path, name: str) -> bool:
    """An old kit.json may name any path."""
    path = folder / name
    try:
        return (
            path.parent.resolve().is_relative_to(folder.resolve())
            and not Path(name).name.startswith(".")
            and path != folder
        )
    except ValueError:
        return False


def _make_parents(folder: Path, name: str) -> None:
    if not _stays_inside(folder, name):
        raise WriteError(
            f"{(folder / name).parent} is a link that leads out of the kit. Make it a real folder."
        )
    (folder / name).parent.mkdir(parents=True, exist_ok=True)


def _set_aside(path: Path) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    candidates = (path.with_name(f"{path.stem}.edited{suffix}{path.suffix}") for suffix in suffixes)
    return path.rename(next(each for each in candidates if not (each.exists() or each.is_symlink())))


def _remove_empty_folders(folder: Path, removed: list[str]) -> None:
    parents = {
        parent for name in removed if _stays_inside(folder, name) for parent in Path(name).parents[:-1]
    }
    for parent in sorted(parents, reverse=True):
        if _stays_inside(folder, str(parent)):
            with contextlib.suppress(OSError):
                (folder / parent).rmdir()
