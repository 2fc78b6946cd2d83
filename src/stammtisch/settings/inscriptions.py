"""Turn the settings into the text and the logo that a face carries."""

from stammtisch.artwork.faces import Face
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.logo.source import Logo
from stammtisch.base import names
from stammtisch.settings.common import GameSettings


def logo_of(settings: GameSettings) -> Logo | None:
    return Logo(settings.logo, settings.logo_ink, settings.logo_invert) if settings.logo else None


def inscription_on(
    face: Face, settings: GameSettings, text: str = "", setting: str = "label", logo_as: tuple[str, ...] = ()
) -> Inscription:
    """Return a face's inscription, without the font or logo if the face does not use them.

    `logo_as` holds the names by which `logo_on` can select this face.
    """
    is_picked = any(names.find(part, logo_as) for part in settings.logo_parts)
    logo = logo_of(settings) if is_picked else None
    font = settings.font if text else None
    inlay = bool(logo) and settings.inlay
    return Inscription(face, settings.process, text, setting, font, logo_as, logo, inlay)
