"""Write a built kit into its folder, without losing anything of an earlier kit there."""

import itertools
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from stammtisch.base import names
from stammtisch.base.errors import CheckError, InputError
from stammtisch.base.files import Attachment
from stammtisch.base.message_arguments import Change
from stammtisch.base.messages import Message
from stammtisch.engine.cache import CACHE
from stammtisch.engine.workers import stopping_workers_on_ctrl_c
from stammtisch.folder.writing import Written, refuse_if_unwritable, write_kit
from stammtisch.formats.table import FORMATS, REQUIRED_FORMAT, Files, collect_files
from stammtisch.kit.files import MANIFEST_FILE, RECIPE_FILE, digest
from stammtisch.kit.manifest import Inventory
from stammtisch.kit.migrations import settings_of_format_1, unrecorded_sizes_of_kit_json_1
from stammtisch.pipeline.making import BuiltKit, Progress, quietly, recorded_settings
from stammtisch.pipeline.request import Request
from stammtisch.settings.recipes import parse_recipe, with_values


@stopping_workers_on_ctrl_c()
def write(
    kit: BuiltKit, parent: Path | None, formats: set[str], force: bool, progress: Progress = quietly
) -> tuple[BuiltKit, Written]:
    """Write a kit into its folder. The returned kit has the names that its logo and font got there."""
    folder = kit.request.folder(parent)
    if not (kit.manifest.passed or force):
        raise CheckError(Message("errors.check_failed", folder=folder))
    refuse_if_unwritable(folder)
    request = _with_free_artwork_names(folder, kit.request)
    manifest = kit.manifest.changed(settings=recorded_settings(request.settings))
    kit = replace(kit, request=request, manifest=manifest)
    replaceable = _input_digests(folder, request)
    files = files_of(kit, formats, progress, inputs=list(replaceable))
    design, dropped = partial(_earlier_design, request), partial(_dropped_settings, request)
    return kit, write_kit(folder, files, replaceable, design, dropped)


@CACHE.pinned()
def files_of(
    kit: BuiltKit,
    formats: set[str],
    progress: Progress = quietly,
    inputs: Sequence[str] = (),
    in_studio: bool = False,
) -> dict[str, bytes]:
    """Return every file by its path in the kit's folder. `inputs` are those that it was built from."""
    export = kit.for_export(in_studio)

    def write_format(name: str) -> Files:
        progress(Message("progress.writing", format=name.upper()))
        return FORMATS[name].kit_files(export)

    files = {RECIPE_FILE: kit.request.recipe_text.encode()}
    files |= {file.path_in_kit: file.data for file in kit.request.settings.files().values()}
    files |= collect_files(write_format(name) for name in FORMATS if name in (REQUIRED_FORMAT, *formats))
    return files | {MANIFEST_FILE: kit.manifest.with_files(files, inputs).to_bytes()}


def _input_digests(folder: Path, request: Request) -> dict[str, str]:
    """Return the checksums of the folder's files that the request was read from, and so can restore."""
    files = request.settings.files().values()
    read = {file.path_in_kit: (file.origin, digest(file.data)) for file in files}
    if request.recipe and not request.recipe.may_be_misread:
        read[RECIPE_FILE] = request.recipe.place.resolve(), request.recipe.digest
    return {
        name: each for name, (origin, each) in read.items() if str(origin) == os.path.realpath(folder / name)
    }


def _earlier_design(request: Request, earlier: Inventory) -> str | None:
    """Return the recipe line that selects the earlier kit's design, if the new kit has another."""
    settings = request.settings
    name = settings.design_setting
    if name is None or earlier.game != request.game.name:
        return None
    design = earlier.settings.get(name, settings_of_format_1(earlier.game).get(name))
    if design != getattr(settings, name):
        return f"{name} = {names.quote(design)}"
    # The earlier release chose these sizes by other rules, which the new recipe would not bring back.
    for size, before in unrecorded_sizes_of_kit_json_1(earlier.game, earlier.settings).items():
        if settings.automatic_values().get(size, before) != before:
            return f"{size} = {before:g}"
    return None


def _dropped_settings(request: Request, earlier_recipe: bytes) -> list[Change]:
    """List what the user set in the earlier recipe and the new kit no longer has.

    A number that a flag sets anew is being tuned, and does not count.
    """
    try:
        earlier = parse_recipe(earlier_recipe, RECIPE_FILE)
    except InputError:
        return []  # No build wrote it, so it is kept in any case.
    if not names.find(earlier.game, [request.game.name]):
        return [Change("game", earlier.game)] if earlier.game else []
    settings, declared = request.settings, request.settings.declarations()

    def given_in(choices: Mapping[str, object]) -> dict[str, object]:
        paths = {name: choices.get(names.spelling(name, choices)) for name in settings.of_kind("file")}
        return settings.read(choices)[0] | {name: path for name, path in paths.items() if path}

    given = given_in(parse_recipe(request.recipe_text.encode(), RECIPE_FILE).choices)
    in_effect = dict(settings) | settings.automatic_settings()
    return [
        Change(name, value)
        for name, value in given_in(earlier.choices).items()
        if value not in (None, given.get(name), in_effect[name])
        and not (declared[name].is_numeric and name in request.flagged)
    ]


def _with_free_artwork_names(folder: Path, request: Request) -> Request:
    """Rename the request's logo and font where the folder holds another file of that name."""
    files = {name: _with_free_name(file, folder) for name, file in request.settings.files().items()}
    if files == request.settings.files():
        return request
    text = with_values(request.recipe_text, {name: file.path_in_kit for name, file in files.items()})
    return replace(request, settings=request.settings.changed(**files), recipe_text=text)


def _with_free_name(file: Attachment, folder: Path) -> Attachment:
    path = PurePosixPath(file.path_in_kit)
    numbered = (replace(file, name=f"{path.stem}-{number}{path.suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([file], numbered) if _is_free_or_identical(folder, each))


def _is_free_or_identical(folder: Path, file: Attachment) -> bool:
    path = folder / file.path_in_kit
    try:
        return path.stat().st_size == len(file.data) and path.read_bytes() == file.data
    except OSError:
        return not os.path.lexists(path)
