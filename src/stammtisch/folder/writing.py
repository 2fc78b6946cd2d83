"""Put a kit's files into its folder so that nothing of the user's is lost, whenever the process ends.

The new files are first written to a staging folder. Then a journal is put in place, kit.json is taken away,
the files are swapped one by one, and kit.json comes last. An error or Ctrl-C takes all of that back. After a
kill the journal stays: the kit counts as unfinished, and the next build learns which files are its own.
"""

import contextlib
import errno
import hashlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.errors import WriteError
from stammtisch.base.files import ARTWORK_FOLDER
from stammtisch.base.message_arguments import SettingValue
from stammtisch.base.messages import Message
from stammtisch.base.names import as_argument
from stammtisch.base.safe_writing import OWN_PREFIX, locked, scratch_name, try_to_write_in, write_durably
from stammtisch.folder import reading
from stammtisch.folder.moves import Move, make_all
from stammtisch.folder.reading import Journal, PreviousBuild, Version
from stammtisch.kit.files import JOURNAL_FILE, MANIFEST_FILE, RECIPE_FILE, digest, has_valid_checksum
from stammtisch.kit.manifest import Inventory
from stammtisch.kit.migrations import is_untouched_kit_json_of_0_1

_STAGED_SUFFIX = ".part"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_IN_USE = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)
_IN_THE_WAY = (errno.EEXIST, errno.ENOTDIR)


@dataclass(frozen=True)
class Written:
    """`kept` pairs each file of the user's that stood in the way with the name that it has now.

    `saved_manifest` is the new name of a kit.json of which nobody can tell whether it was edited.
    `other_design` says how to get parts for the earlier kit, if the new ones do not fit it.
    `dropped` has the settings that the user gave for the earlier kit, and that this one lacks.
    """

    folder: Path
    digests: Mapping[str, str]
    earlier: PreviousBuild | None
    removed: tuple[str, ...]
    kept: tuple[tuple[str, str], ...]
    saved_manifest: str | None
    other_design: str | None = None
    dropped: Sequence[SettingValue] = ()

    def notices(self) -> Iterator[Message]:
        if self.other_design:
            yield Message("folder.other_design", folder=self.folder, setting=self.other_design)
        for name, kept_as in self.kept:
            if name != RECIPE_FILE:
                yield Message("folder.kept", path=self.folder / name, name=kept_as)
                continue
            kept = Message("folder.kept_recipe", name=kept_as, recipe=as_argument(self.folder / kept_as))
            yield Message("folder.dropped", settings=self.dropped, kept=kept) if self.dropped else kept


# Given the earlier build: the setting that it had otherwise, if its parts do not go with the new ones.
OtherDesign = Callable[[Inventory], str | None]
# Given the earlier recipe: its settings that the new one lacks.
Dropped = Callable[[bytes], Sequence[SettingValue]]


def refuse_if_unwritable(folder: Path) -> None:
    """Raise the WriteError that `write_kit` would, so that nobody waits for a build first."""
    try:
        try_to_write_in(folder)
    except OSError as error:
        raise WriteError(_explain(error, folder)) from None


def write_kit(
    folder: Path,
    files: Mapping[str, bytes],
    replaceable: Mapping[str, str],
    other_design: OtherDesign = lambda _: None,
    dropped: Dropped = lambda _: (),
) -> Written:
    """`replaceable` has the digests of files that need no keeping: they live on in the new ones."""
    try:
        with locked(folder), _staging_folder(folder) as staging:
            return _Swap(folder, staging).run(files, replaceable, other_design, dropped)
    except OSError as error:
        raise WriteError(_explain(error, folder)) from None


def _explain(error: OSError, folder: Path) -> Message:
    cause = error.strerror or str(error)
    file = Path(str(error.filename or folder))
    if error.errno in _IN_USE and os.path.isfile(file) and OWN_PREFIX not in str(file):  # noqa: PTH113
        in_use = Message("folder.in_use", file=file, cause=cause.rstrip("."))
        is_whole = not os.path.lexists(folder / JOURNAL_FILE)
        return Message("folder.still_whole", trouble=in_use) if is_whole else in_use
    if error.errno in _NO_ROOM:
        return Message("folder.no_room", folder=folder, cause=cause)
    if error.errno in _IN_THE_WAY:
        return Message("folder.file_in_the_way", folder=folder, cause=cause, file=file)
    return Message("folder.not_written", folder=folder, cause=cause)


@contextlib.contextmanager
def _staging_folder(folder: Path) -> Iterator[Path]:
    staging = scratch_name(folder)
    try:
        staging.mkdir()
        yield staging
    finally:
        # Under the lock, any other one is left from a build that was killed.
        for each in list(folder.glob(f"{OWN_PREFIX}*")):
            if each.is_dir() and not each.is_symlink():
                with contextlib.suppress(OSError):
                    for staged in list(each.glob(f"*{_STAGED_SUFFIX}")):
                        staged.unlink()
                    each.rmdir()


class _Swap:
    """Plans every move before it makes the first."""

    def __init__(self, folder: Path, staging: Path) -> None:
        self._folder = folder
        self._spare_paths = (staging / f"{number}{_STAGED_SUFFIX}" for number in itertools.count())
        self._kept: list[tuple[str, str]] = []
        self._saved_manifest: str | None = None
        self._earlier_recipe: Version | None = None

    def run(
        self,
        files: Mapping[str, bytes],
        replaceable: Mapping[str, str],
        other_design: OtherDesign,
        dropped: Dropped,
    ) -> Written:
        folder = self._folder
        old_manifest = reading.read_bytes(folder / MANIFEST_FILE)
        earlier = reading.parse_previous_build(old_manifest)
        old_journal = reading.parse_journal(reading.read_bytes(folder / JOURNAL_FILE))
        fresh = {name: digest(data) for name, data in files.items()}

        written_before = earlier.replaceable if earlier else set()
        if old_journal:
            written_before |= set(old_journal.replaceable)
            # The build that set these aside had no time to say so.
            self._kept += [pair for pair in old_journal.kept if os.path.lexists(folder / pair[1])]
        # A logo or a font is never replaced or removed: its original may be gone.
        written_before = {each for each in written_before if not each[0].startswith(f"{ARTWORK_FOLDER}/")}
        living_on = set(fresh.items()) | set(replaceable.items())

        design = other_design(earlier.inventory) if earlier else None
        recipe = self._version_of(RECIPE_FILE)
        lost = () if recipe in living_on else dropped(reading.read_bytes(folder / RECIPE_FILE))
        if recipe in written_before and (design or lost):
            # That recipe is the way to spare parts for what has been printed.
            self._earlier_recipe = recipe
        ours = living_on | (written_before - {self._earlier_recipe})
        obsolete = sorted(name for name in dict(ours).keys() - set(files) if _stays_inside(folder, name))

        moves = self._retire_manifest(old_manifest, is_a_kits=earlier is not None)
        for name in obsolete:
            moves += self._remove(name, is_ours=self._version_of(name) in ours)
        for name, data in files.items():
            if name != MANIFEST_FILE:
                moves += self._put(name, data, is_ours=self._version_of(name) in ours)
        moves.append(self._add(MANIFEST_FILE, files[MANIFEST_FILE]))

        # Only this build has read the replaceable files. To any other they are the user's, old or new.
        for_any_build = sorted(version for version in ours if version[0] not in replaceable)
        journal = Journal(replaceable=tuple(for_any_build), kept=tuple(self._kept))
        opening = self._put(JOURNAL_FILE, journal.model_dump_json().encode(), is_ours=old_journal is not None)
        try:
            _make_parents(folder, files)
            make_all([*opening, *moves, *self._finish()])
        finally:
            _remove_empty_folders(folder, [*obsolete, *files])
        return Written(
            folder, fresh, earlier, tuple(obsolete), tuple(self._kept), self._saved_manifest, design, lost
        )

    def _retire_manifest(self, manifest: bytes, is_a_kits: bool) -> list[Move]:
        is_untouched = has_valid_checksum(manifest) and not (self._folder / MANIFEST_FILE).is_symlink()
        if is_a_kits and not is_untouched and is_untouched_kit_json_of_0_1(manifest):
            move = self._rename(MANIFEST_FILE, "earlier")
            self._saved_manifest = move.target.name
            return [move]
        return self._remove(MANIFEST_FILE, is_ours=is_untouched)

    def _remove(self, name: str, is_ours: bool) -> list[Move]:
        path = self._folder / name
        if not os.path.lexists(path):
            return []
        if is_ours:
            return [Move(path, path, next(self._spare_paths))]
        is_earlier = name == RECIPE_FILE and self._earlier_recipe
        if is_earlier and (twin := self._twin_of_the_recipe()):
            self._kept.append((name, twin))
            return self._remove(name, is_ours=True)
        move = self._rename(name, "earlier" if is_earlier else "edited")
        self._kept.append((name, move.target.relative_to(self._folder).as_posix()))
        return [move]

    def _twin_of_the_recipe(self) -> str | None:
        """Return the name under which the same recipe was kept before, if it was."""
        recipe = reading.read_bytes(self._folder / RECIPE_FILE)
        kept = sorted(self._folder.glob("recipe.earlier*.toml"))
        return next(
            (each.name for each in kept if not each.is_symlink() and reading.read_bytes(each) == recipe), None
        )

    def _put(self, name: str, data: bytes, is_ours: bool) -> list[Move]:
        if is_ours:
            return [self._add(name, data, backup=next(self._spare_paths))]
        return [*self._remove(name, is_ours), self._add(name, data)]

    def _add(self, name: str, data: bytes, backup: Path | None = None) -> Move:
        staged = next(self._spare_paths)
        write_durably(staged, data)
        return Move(self._folder / name, staged, self._folder / name, backup)

    def _finish(self) -> list[Move]:
        journal = self._folder / JOURNAL_FILE
        return [Move(journal, journal, next(self._spare_paths))]

    def _rename(self, name: str, mark: str) -> Move:
        path = self._folder / name
        numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        candidates = (path.with_name(f"{path.stem}.{mark}{number}{path.suffix}") for number in numbers)
        return Move(path, path, next(each for each in candidates if not os.path.lexists(each)))

    def _version_of(self, name: str) -> Version | None:
        """A link or a folder is never something that a build wrote."""
        path = self._folder / name
        if path.is_symlink() or not path.is_file():
            return None
        with path.open("rb") as file:
            return name, hashlib.file_digest(file, "sha256").hexdigest()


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


def _make_parents(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if not _stays_inside(folder, name):
            raise WriteError(Message("folder.link_leads_out", path=(folder / name).parent))
        (folder / name).parent.mkdir(parents=True, exist_ok=True)


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    parents = {parent for name in names for parent in Path(name).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        if _stays_inside(folder, str(parent)):
            with contextlib.suppress(OSError):
                (folder / parent).rmdir()
