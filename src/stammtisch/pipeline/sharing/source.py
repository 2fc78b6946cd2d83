"""Read the kit or the recipe that is to be shared, and refuse it if it cannot be."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base import names
from stammtisch.base.errors import CheckError, InputError
from stammtisch.base.files import read_limited
from stammtisch.base.message_arguments import PartName
from stammtisch.base.messages import Message
from stammtisch.checks.folder import check_folder
from stammtisch.folder.reading import path_inside, read_manifest
from stammtisch.formats.table import FORMATS, REQUIRED_FORMAT
from stammtisch.kit.files import MANIFEST_FILE, RECIPE_FILE, digest, is_kit_folder
from stammtisch.kit.findings import Finding
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.mesh_files import MAX_STL_BYTES, stl_bytes
from stammtisch.pipeline.making import BuiltKit, recorded_settings
from stammtisch.pipeline.request import DEFAULT_OUTPUT, Request, request_for
from stammtisch.pipeline.sharing.archive_file import ArchiveFile
from stammtisch.pipeline.targets import find_game, unknown_targets
from stammtisch.settings.recipes import RECIPE_FORMAT

_MOST_FAILURES_SHOWN = 3
_REGENERATED_SUFFIXES = tuple(f".{name}" for name in FORMATS if name != REQUIRED_FORMAT)


@dataclass(frozen=True)
class Source:
    """The thing to be shared. `folder` and `manifest` are set only if it is a built kit."""

    request: Request
    folder: Path | None = None
    manifest: Manifest | None = None

    def archive_in(self, parent: Path | None) -> ArchiveFile:
        name, recipe = self.request.name, self.request.recipe
        if parent is None and self.folder:
            parent = self.folder.parent if self.folder.name == name else self.folder.resolve().parent
        origin = str(recipe.place.resolve()) if recipe else name
        return ArchiveFile((parent or DEFAULT_OUTPUT) / f"{name}.zip", origin)

    def check(self) -> None:
        """Check the files in the kit's folder, and raise CheckError if they fail."""
        if self.folder:
            refuse_if_failed(check_folder(self.folder), self.request.name)

    def edits_left_out(self) -> Iterator[Message]:
        """Yield a notice of generated files that were edited, since the ZIP lacks those edits."""
        if self.folder and self.manifest:
            generated = (name for name in self.manifest.files if name.endswith(_REGENERATED_SUFFIXES))
            present = [name for name in generated if os.path.lexists(self.folder / name)]
            if edited := _edited_files(self.folder, self.manifest, present):
                yield Message("share.edits_left_out", files=edited)

    def improvements(self, kit: BuiltKit) -> Iterator[Message]:
        """Yield a notice of parts that a later release makes differently from the same recipe."""
        if stored := self.manifest:
            digests = {part.name: stored.files.get(part.stl) for part in stored.parts}
            bodies = {name: meshes[0] for name, meshes in kit.meshes.items() if name in digests}
            if improved := [name for name in bodies if digest(stl_bytes(bodies[name])) != digests[name]]:
                yield Message("share.improved", parts=list(map(PartName, improved)), folder=self.folder)


def read_source(target: str | Path) -> Source:
    """Read the kit, recipe or game that a target names. A kit's folder wins over a game's name."""
    path = Path(target)
    folder = path.parent if path.name in (RECIPE_FILE, MANIFEST_FILE) else path
    if not _is_a_kit(folder):
        _refuse_what_has_no_recipe(target)
        return Source(shareable(request_for(target, {})))
    manifest = read_manifest(folder)
    recipe = folder / RECIPE_FILE
    meshes = [name for part in manifest.parts for name in part.mesh_files]
    if edited := _edited_files(folder, manifest, meshes):
        raise InputError(Message("share.edited", folder=folder, files=edited, recipe=recipe))
    request = shareable(request_for(folder, {}, as_stored=True))
    if changed := _changed_since_build(manifest, request):
        raise InputError(Message("share.changed", folder=folder, changed=changed, recipe=recipe))
    return Source(request, folder, manifest)


def refuse_if_failed(findings: Iterable[Finding], kit: str) -> None:
    if failures := [each.detail for each in findings if each.status == "fail"]:
        raise CheckError(Message("share.check_failed", kit=kit, failures=failures[:_MOST_FAILURES_SHOWN]))


def _is_a_kit(folder: Path) -> bool:
    try:
        return is_kit_folder(folder)
    except (OSError, ValueError):
        return False  # Reading it as a recipe then fails and reports the cause.


def _refuse_what_has_no_recipe(target: str | Path) -> None:
    if list(unknown_targets([target])):
        raise InputError(Message("share.no_such_kit", word=names.quote(target)))
    is_a_game = isinstance(target, str) and find_game(target)
    if os.path.isdir(target) and not is_a_game and not os.path.lexists(Path(target, RECIPE_FILE)):  # noqa: PTH112
        raise InputError(Message("folder.not_a_kit", folder=target))


def shareable(request: Request) -> Request:
    """Return the request, or raise InputError if its game cannot be shared."""
    if not request.settings.can_be_shared:
        raise InputError(Message("share.needs_commands", game=request.game.name))
    return request


def _edited_files(folder: Path, manifest: Manifest, files: Iterable[str]) -> list[str]:
    digests = {name: digest(read_limited(path_inside(folder, name), MAX_STL_BYTES)) for name in files}
    return [name for name in digests if digests[name] != manifest.files.get(name)]


def _changed_since_build(manifest: Manifest, request: Request) -> list[str]:
    """List the artwork files and the settings that have changed since the kit was built."""
    files = request.settings.files().values()
    changed = [
        each.path_in_kit for each in files if digest(each.data) != manifest.files.get(each.path_in_kit)
    ]
    if request.recipe and request.recipe.digest != manifest.files.get(RECIPE_FILE):
        settings, ignored = request.settings, ["printer"]
        if request.recipe.format < RECIPE_FORMAT:
            # The release that built it may have chosen other automatic values.
            ignored += [name for name in settings.automatic_values() if getattr(settings, name) is None]
        now = recorded_settings(settings)
        before = now | dict(manifest.settings)
        changed += [name for name in now if name not in ignored and before[name] != now[name]]
    return changed
