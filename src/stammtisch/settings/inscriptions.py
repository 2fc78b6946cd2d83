"""From the settings to what a face carries."""

from stammtisch.artwork.faces import Face
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.logo.source import Logo
from stammtisch.base import names
from stammtisch.settings.common import GameSettings


def inscription_on(
    face: Face, settings: GameSettings, text: str = "", setting: str = "label", logo_as: tuple[str, ...] = ()
) -> Inscription:
    """`logo_as` has the names by which `logo_on` picks the face. What it does not carry is left out of it."""
    is_picked = any(names.find(part, logo_as) for part in settings.logo_parts)
    logo = Logo(settings.logo, settings.logo_invert) if settings.logo and is_picked else None
    font = settings.font if text else None
    return Inscription(
        face, settings.process, text, setting, font, logo_as, logo, bool(logo) and settings.inlay
    )
