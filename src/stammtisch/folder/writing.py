"""Put a kit's files into its folder so that nothing of the user's is lost, whenever the process ends.

The new files are first written to a staging folder. Then a journal is put in place, kit.json is removed,
the files are swapped one by one, and kit.json comes last. An error or Ctrl-C undoes all of that. After a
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
from stammtisch.base.safe_writing import OWN_PREFIX, check_writable, locked, scratch_name, write_durably
from stammtisch.folder import reading
from stammtisch.folder.moves import Move, move_all
from stammtisch.folder.reading import Journal, PreviousBuild, Version
from stammtisch.kit.files import (
    EARLIER,
    EDITED,
    JOURNAL_FILE,
    MANIFEST_FILE,
    RECIPE_FILE,
    digest,
    has_valid_checksum,
    set_aside_paths,
)
from stammtisch.kit.manifest import Inventory
from stammtisch.kit.migrations import is_untouched_kit_json_of_0_1

_STAGED_SUFFIX = ".part"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_IN_USE = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)
_IN_THE_WAY = (errno.EEXIST, errno.ENOTDIR)

# Takes the earlier build, and returns the setting that gives parts for it, if the new parts do not fit it.
OtherDesign = Callable[[Inventory], str | None]
# Takes the earlier recipe, and returns its settings that the new one lacks.
Dropped = Callable[[bytes], Sequence[SettingValue]]


@dataclass(frozen=True)
class Written:
    """The result of writing a kit to its folder.

    `set_aside` pairs each file of the user's that stood in the way with the name that it has now.
    `saved_manifest` is the new name of a kit.json of which nobody can tell whether it was edited.
    `other_design` says how to get parts for the earlier kit, if the new ones do not fit it.
    `dropped` has the settings that the user gave for the earlier kit, and that this one lacks.
    """

    folder: Path
    digests: Mapping[str, str]
    earlier: PreviousBuild | None
    removed: tuple[str, ...]
    set_aside: tuple[tuple[str, str], ...]
    saved_manifest: str | None
    other_design: str | None
    dropped: Sequence[SettingValue]

    def notices(self) -> Iterator[Message]:
        if self.other_design:
            yield Message("folder.other_design", folder=self.folder, setting=self.other_design)
        for name, kept_as in self.set_aside:
            if name != RECIPE_FILE:
                yield Message("folder.kept", path=self.folder / name, name=kept_as)
                continue
            kept = Message("folder.kept_recipe", name=kept_as, recipe=as_argument(self.folder / kept_as))
            yield Message("folder.dropped", settings=self.dropped, kept=kept) if self.dropped else kept


def refuse_if_unwritable(folder: Path) -> None:
    """Raise the WriteError that `write_kit` would, so that nobody waits for a build first."""
    try:
        check_writable(folder)
    except OSError as error:
        raise WriteError(_describe_error(error, folder)) from None


def write_kit(
    folder: Path,
    files: Mapping[str, bytes],
    replaceable: Mapping[str, str],
    other_design: OtherDesign = lambda _: None,
    dropped: Dropped = lambda _: (),
) -> Written:
    """Write a kit's files, and set aside any of the user's that are in the way.

    `replaceable` has the digests of files that may be overwritten, because the new ones hold their contents.
    """
    try:
        with locked(folder), _staging_folder(folder) as staging:
            return _Swap(folder, staging).run(files, replaceable, other_design, dropped)
    except OSError as error:
        raise WriteError(_describe_error(error, folder)) from None


def _describe_error(error: OSError, folder: Path) -> Message:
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
        # The folder is locked, so any other staging folder was left by a build that was killed.
        for each in list(folder.glob(f"{OWN_PREFIX}*")):
            if each.is_dir() and not each.is_symlink():
                with contextlib.suppress(OSError):
                    for staged in list(each.glob(f"*{_STAGED_SUFFIX}")):
                        staged.unlink()
                    each.rmdir()


class _Swap:
    """One replacement of a folder's files. It plans every move before it makes the first."""

    def __init__(self, folder: Path, staging: Path) -> None:
        self._folder = folder
        self._staging_paths = (staging / f"{number}{_STAGED_SUFFIX}" for number in itertools.count())
        self._set_aside: list[tuple[str, str]] = []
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
        old_manifest = reading.read_or_empty(folder / MANIFEST_FILE)
        earlier = reading.parse_previous_build(old_manifest)
        old_journal = reading.parse_journal(reading.read_or_empty(folder / JOURNAL_FILE))
        fresh = {name: digest(data) for name, data in files.items()}

        written_before = earlier.replaceable if earlier else set()
        if old_journal:
            written_before |= set(old_journal.replaceable)
            # The interrupted build set these files aside, but never told the user.
            self._set_aside += [pair for pair in old_journal.kept if os.path.lexists(folder / pair[1])]
        # A logo or a font is never replaced or removed: its original may be gone.
        written_before = {each for each in written_before if not each[0].startswith(f"{ARTWORK_FOLDER}/")}
        preserved = set(fresh.items()) | set(replaceable.items())

        design = other_design(earlier.inventory) if earlier else None
        recipe = self._version_of(RECIPE_FILE)
        lost = () if recipe in preserved else dropped(reading.read_or_empty(folder / RECIPE_FILE))
        if recipe in written_before and (design or lost):
            # Set that recipe aside, as it builds replacement parts for what has been printed.
            self._earlier_recipe = recipe
        ours = preserved | (written_before - {self._earlier_recipe})
        obsolete = sorted(name for name in dict(ours).keys() - set(files) if _stays_inside(folder, name))

        moves = self._plan_manifest_removal(old_manifest, is_from_a_build=earlier is not None)
        for name in obsolete:
            moves += self._plan_removal(name, is_ours=self._version_of(name) in ours)
        for name, data in files.items():
            if name != MANIFEST_FILE:
                moves += self._plan_replacement(name, data, is_ours=self._version_of(name) in ours)
        moves.append(self._stage_file(MANIFEST_FILE, files[MANIFEST_FILE]))

        # Only this build has read the replaceable files. To any other they are the user's, old or new.
        for_any_build = sorted(version for version in ours if version[0] not in replaceable)
        journal = Journal(replaceable=tuple(for_any_build), kept=tuple(self._set_aside))
        journal_data = journal.model_dump_json().encode()
        opening = self._plan_replacement(JOURNAL_FILE, journal_data, is_ours=old_journal is not None)
        closing = Move(folder / JOURNAL_FILE, folder / JOURNAL_FILE, next(self._staging_paths))
        try:
            _make_parents(folder, files)
            move_all([*opening, *moves, closing])
        finally:
            _remove_empty_folders(folder, [*obsolete, *files])
        set_aside = tuple(self._set_aside)
        return Written(folder, fresh, earlier, tuple(obsolete), set_aside, self._saved_manifest, design, lost)

    def _plan_manifest_removal(self, manifest: bytes, is_from_a_build: bool) -> list[Move]:
        is_untouched = has_valid_checksum(manifest) and not (self._folder / MANIFEST_FILE).is_symlink()
        if is_from_a_build and not is_untouched and is_untouched_kit_json_of_0_1(manifest):
            move = self._plan_setting_aside(MANIFEST_FILE, EARLIER)
            self._saved_manifest = move.target.name
            return [move]
        return self._plan_removal(MANIFEST_FILE, is_ours=is_untouched)

    def _plan_removal(self, name: str, is_ours: bool) -> list[Move]:
        """Plan to delete a file that a build wrote, or to set one of the user's aside."""
        path = self._folder / name
        if not os.path.lexists(path):
            return []
        if is_ours:
            return [Move(path, path, next(self._staging_paths))]
        is_earlier = name == RECIPE_FILE and self._earlier_recipe
        if is_earlier and (copy := self._find_recipe_copy()):
            self._set_aside.append((name, copy))
            return self._plan_removal(name, is_ours=True)
        move = self._plan_setting_aside(name, EARLIER if is_earlier else EDITED)
        self._set_aside.append((name, move.target.relative_to(self._folder).as_posix()))
        return [move]

    def _find_recipe_copy(self) -> str | None:
        """Return the name under which an identical recipe was set aside before, if one was."""
        recipe = reading.read_or_empty(self._folder / RECIPE_FILE)
        earlier = sorted(self._folder.glob(f"recipe.{EARLIER}*.toml"))
        copies = (each for each in earlier if not each.is_symlink())
        return next((each.name for each in copies if reading.read_or_empty(each) == recipe), None)

    def _plan_replacement(self, name: str, data: bytes, is_ours: bool) -> list[Move]:
        if is_ours:
            return [self._stage_file(name, data, backup=next(self._staging_paths))]
        return [*self._plan_removal(name, is_ours), self._stage_file(name, data)]

    def _stage_file(self, name: str, data: bytes, backup: Path | None = None) -> Move:
        staged = next(self._staging_paths)
        write_durably(staged, data)
        return Move(self._folder / name, staged, self._folder / name, backup)

    def _plan_setting_aside(self, name: str, label: str) -> Move:
        path = self._folder / name
        free = (each for each in set_aside_paths(path, label) if not os.path.lexists(each))
        return Move(path, path, next(free))

    def _version_of(self, name: str) -> Version | None:
        """Return a file's name and digest, or None for a link or a folder, which no build writes."""
        path = self._folder / name
        if path.is_symlink() or not path.is_file():
            return None
        with path.open("rb") as file:
            return name, hashlib.file_digest(file, "sha256").hexdigest()


def _stays_inside(folder: Path, name: str) -> bool:
    """Say whether a name lies inside the folder and is not hidden. An old kit.json may name any path."""
    path = folder / name
    try:
        is_inside = path.parent.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):  # A loop of links gives one of the first two.
        return False
    return is_inside and not Path(name).name.startswith(".") and path != folder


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
