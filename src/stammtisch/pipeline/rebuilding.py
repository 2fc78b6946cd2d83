"""What a build must take care of when its folder holds an earlier kit."""

import itertools
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from stammtisch.base import names
from stammtisch.base.errors import InputError
from stammtisch.base.files import Attachment
from stammtisch.base.message_arguments import Change
from stammtisch.kit.files import RECIPE_FILE, digest
from stammtisch.kit.manifest import Inventory
from stammtisch.pipeline.request import Request
from stammtisch.settings.recipes import parse_recipe, with_values


def files_read_from(folder: Path, request: Request) -> dict[str, str]:
    """Return the digests of the folder's files that the request came from, and so holds."""
    files = request.settings.files().values()
    read = {file.path_in_kit: (file.origin, digest(file.data)) for file in files}
    if request.recipe and not request.recipe.may_be_misread:
        read[RECIPE_FILE] = request.recipe.place.resolve(), request.recipe.digest
    return {name: each for name, (origin, each) in read.items() if origin == (folder / name).resolve()}


def other_design(request: Request, earlier: Inventory) -> str | None:
    """Return the line of a recipe that gives parts for the earlier kit, if the new parts do not fit it."""
    settings = request.settings
    name = settings.design_setting
    if name is None or earlier.game != request.game.name:
        return None
    design = earlier.settings.get(name, dict(settings.format_1_values).get(name))
    return None if design == getattr(settings, name) else f"{name} = {names.quote(design)}"


def dropped_settings(request: Request, earlier_recipe: bytes) -> list[Change]:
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
    in_effect = dict(settings) | settings.chosen_for_the_user()
    return [
        Change(name, value)
        for name, value in given_in(earlier.choices).items()
        if value not in (None, given.get(name), in_effect[name])
        and not (declared[name].is_numeric and name in request.flagged)
    ]


def with_artwork_for(folder: Path, request: Request) -> Request:
    """Rename the request's logo and font where the folder holds another file of that name."""
    files = {name: _under_a_free_name(file, folder) for name, file in request.settings.files().items()}
    if files == request.settings.files():
        return request
    text = with_values(request.recipe_text, {name: file.path_in_kit for name, file in files.items()})
    return replace(request, settings=request.settings.changed(**files), recipe_text=text)


def _under_a_free_name(file: Attachment, folder: Path) -> Attachment:
    path = PurePosixPath(file.path_in_kit)
    numbered = (replace(file, name=f"{path.stem}-{number}{path.suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([file], numbered) if _may_lie_in(folder, each))


def _may_lie_in(folder: Path, file: Attachment) -> bool:
    path = folder / file.path_in_kit
    try:
        return path.stat().st_size == len(file.data) and path.read_bytes() == file.data
    except OSError:
        return not os.path.lexists(path)
