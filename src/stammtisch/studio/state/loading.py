"""Load a design from an uploaded recipe or kit's ZIP, or from a ready-made recipe.

No file that an uploaded recipe names is read from disk.
"""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath

from stammtisch.base import names
from stammtisch.base.errors import InputError, refuse
from stammtisch.base.files import MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.messages import Message, look_up
from stammtisch.base.zip_files import unzipped
from stammtisch.kit.files import RECIPE_FILE, RECIPE_ZIP
from stammtisch.pipeline.request import game_of
from stammtisch.printing.models import DEFAULT_PRINTER
from stammtisch.settings.common import GameSettings
from stammtisch.settings.files import means_no_file, windows_path
from stammtisch.settings.precedence import resolve_settings
from stammtisch.settings.profiles import printer_named, saved_profiles
from stammtisch.settings.recipes import Recipe, parse_recipe, without_its_printer
from stammtisch.settings.tomlfile import MAX_TOML_BYTES
from stammtisch.studio.state.design import PRINTER_KEYS, Design, unlike_any_saved
from stammtisch.studio.words import as_text

# Room for a logo and a font of the largest size, and for the parts.
MAX_ZIP_BYTES = 80 * 1024 * 1024

_FILE_SETTINGS = GameSettings.of_kind("file")
_ZIP_MAGIC = b"PK"
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_MAC_METADATA = "__MACOSX"
_NOTICES_ON_THE_FILE = ("recipe.not_unicode", "notice.inverted_before")

_PACKAGE = Path(__file__).parents[2]
# A wheel has the ready-made recipes inside the package, and a checkout beside src/.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1] / "models"
PICTURES = MODELS / "pictures"


@dataclass(frozen=True)
class LoadedRecipe:
    """A recipe as a design, on the printer that it was made for. `name` is its file's, in quotes.

    `saved_namesake` is the user's saved printer that has the name of the recipe's.
    """

    name: str
    design: Design
    notices: tuple[Message, ...]
    was_built: bool
    saved_namesake: str | None = None

    def with_files(self, files: Mapping[str, Attachment]) -> "LoadedRecipe":
        return replace(self, design=self.design.with_values(files))


def load(file: Attachment) -> LoadedRecipe:
    """Parse an uploaded recipe or ZIP, or raise an InputError whose problems name the file."""
    try:
        return _load_zip(file) if file.data.startswith(_ZIP_MAGIC) else _load_toml(file)
    except InputError as error:
        raise InputError(*(each.found_in(names.printable(file.name)) for each in error.problems)) from None


def ready_made_design(name: str) -> Design:
    """Return the design of a ready-made recipe, which is for any printer."""
    files = {setting: file for setting in _FILE_SETTINGS if (file := shipped_file(name, setting))}
    return _convert_recipe(shipped_recipe(name)).with_files(files).design.without_its_printer()


def _load_toml(file: Attachment) -> LoadedRecipe:
    if file.name.lower().endswith(".json") or file.data.lstrip().startswith(b"{"):
        raise InputError(Message("studio.not_the_recipe", recipe=RECIPE_FILE))
    if len(file.data) > MAX_TOML_BYTES:
        raise InputError(Message("studio.recipe_too_large", kib=MAX_TOML_BYTES // 1024, recipe=RECIPE_FILE))
    return _convert_recipe(parse_recipe(file.data, names.printable(file.name)))


def _load_zip(file: Attachment) -> LoadedRecipe:
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as outer, _innermost_zip(outer) as archive:
            path = _find_recipe(archive)
            recipe = parse_recipe(_read_member(archive, path, MAX_TOML_BYTES), names.printable(file.name))
            members = {name: path.parent / each.as_posix() for name, each in _named_files(recipe).items()}
            files = {
                name: Attachment(member.name, _read_member(archive, member, MAX_ATTACHMENT_BYTES))
                for name, member in members.items()
                if str(member) in archive.namelist()
            }
    except InputError:
        raise
    except _DAMAGED:
        raise InputError(Message("studio.damaged_zip", recipe=RECIPE_FILE)) from None
    return _convert_recipe(recipe).with_files(files)


def _innermost_zip(archive: zipfile.ZipFile) -> zipfile.ZipFile:
    """Return the inner ZIP of a shared kit, or else the archive itself."""
    if RECIPE_ZIP not in archive.namelist():
        return archive
    return zipfile.ZipFile(io.BytesIO(_read_member(archive, PurePosixPath(RECIPE_ZIP), MAX_ZIP_BYTES)))


def _find_recipe(archive: zipfile.ZipFile) -> PurePosixPath:
    paths = [PurePosixPath(name) for name in archive.namelist() if not name.startswith(_MAC_METADATA)]
    recipes = [path for path in paths if path.name == RECIPE_FILE and str(path) in archive.namelist()]
    if len(recipes) != 1:
        raise InputError(Message("studio.several_kits" if recipes else "studio.no_kit", recipe=RECIPE_FILE))
    return recipes[0]


def _read_member(archive: zipfile.ZipFile, path: PurePosixPath, limit: int) -> bytes:
    entry = archive.getinfo(str(path))
    if entry.file_size > limit:
        raise InputError(Message("file.too_large", path=names.printable(path.name), kib=limit // 1024))
    return unzipped(archive, entry)


def _named_files(recipe: Recipe) -> dict[str, PureWindowsPath]:
    named = {names.find(key, _FILE_SETTINGS): str(value) for key, value in recipe.choices.items()}
    return {name: windows_path(path) for name, path in named.items() if name and not means_no_file(path)}


def _convert_recipe(recipe: Recipe) -> LoadedRecipe:
    """Convert a recipe to the form's texts. Conflicting sizes are accepted, to be corrected in the form."""
    game = game_of(recipe)
    keys = {key: value for key, value in recipe.choices.items() if not names.find(key, _FILE_SETTINGS)}
    parsed, _ = game.settings.read(keys)
    named = parsed.get("printer") or game.settings.read(recipe.resolved)[0].get("printer")
    resolution = resolve_settings(
        game.settings, _apart_from_profiles(replace(recipe, choices=keys), named), {}
    )
    # A problem with the printer that the recipe names is no reason to refuse it: the user can choose another.
    refuse(each for each in resolution.problems if not (each.key == "printer" and "printer" in parsed))

    stored = {key: value for key, value in resolution.resolved.items() if key in PRINTER_KEYS}
    values = {}
    for name, declared in game.settings.declarations().items():
        value = getattr(resolution.settings, name)
        if name not in stored and (name in parsed or value != declared.default):
            values[name] = as_text(value, declared.kind)
    if recipe.was_built:  # Otherwise its guide would take the page's language.
        values["language"] = resolution.settings.language
    design = Design(game.name, values)
    if named or any(names.find(key, PRINTER_KEYS) for key in recipe.resolved):
        by_name = design.with_values({"printer": printer_named(named or DEFAULT_PRINTER) or str(named)})
        is_enough = resolution.problems or _gives_the_same(by_name, resolution.settings)
        design = by_name if is_enough else replace(design, stored_printer=stored)
    design = design.with_values({name: path.name for name, path in _named_files(recipe).items()})
    # The form has its own notices on the printer that it ends up with.
    notices = tuple(each for each in resolution.notices if each.id in _NOTICES_ON_THE_FILE)
    namesake = names.find(named, saved_profiles()) if named else None
    return LoadedRecipe(names.quote(recipe.source), design, notices, recipe.was_built, namesake)


def _apart_from_profiles(recipe: Recipe, printer: str | None) -> Recipe:
    """Rename a printer that the recipe has stored, if a saved one of that name would be mixed into it."""
    is_stored = names.find("printer", recipe.resolved) and names.find(
        "bed", {**recipe.choices, **recipe.resolved}
    )
    if not (printer and is_stored and (name := unlike_any_saved(printer)) != printer):
        return recipe
    recipe = without_its_printer(recipe)
    return replace(recipe, resolved={**recipe.resolved, "printer": name})


def _gives_the_same(design: Design, settings: GameSettings) -> bool:
    """Say whether a design has these settings, whatever its printer is called."""
    resolution = design.resolution()
    return not resolution.problems and resolution.settings.changed(printer=settings.printer) == settings


def ready_made_names() -> list[str]:
    """Return the names of the ready-made recipes, in the order of the catalogues."""
    return list(look_up("studio.models", "en"))


@cache
def shipped_recipe(name: str) -> Recipe:
    path = MODELS / f"{name}.toml"
    return parse_recipe(path.read_bytes(), path.name)


def recipe_that_ships(setting: str, file: Attachment) -> str | None:
    """Return the name of a ready-made recipe that has this very file."""
    return next((name for name in ready_made_names() if shipped_file(name, setting) == file), None)


def shipped_file(recipe: str, setting: str) -> Attachment | None:
    """Return a ready-made recipe's logo or font. The path comes from that recipe, never from the caller."""
    if recipe in ready_made_names() and (name := shipped_recipe(recipe).choices.get(setting)):
        return Attachment(str(name), (MODELS / str(name)).read_bytes())
    return None
