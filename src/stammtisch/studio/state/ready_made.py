"""The recipes of models/, which the start page offers."""

from pathlib import Path

from stammtisch.base.attachments import Attachment
from stammtisch.base.messages import look_up
from stammtisch.settings.recipes import Recipe, parse_recipe

_PACKAGE = Path(__file__).parents[2]
# A wheel has them inside the package, and a checkout beside src/.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1] / "models"
PICTURES = MODELS / "pictures"


def ready_made() -> list[str]:
    """By name, in the order of the catalogues."""
    return list(look_up("studio.models", "en"))


def shipped_recipe(name: str) -> Recipe:
    path = MODELS / f"{name}.toml"
    return parse_recipe(path.read_bytes(), path.name)


def shipped_file(recipe: str, setting: str) -> Attachment | None:
    """Its path comes from our own recipe, and never from the caller."""
    if recipe in ready_made() and (name := shipped_recipe(recipe).choices.get(setting)):
        return Attachment(str(name), (MODELS / str(name)).read_bytes())
    return None
