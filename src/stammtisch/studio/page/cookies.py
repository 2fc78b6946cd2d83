"""What the browser remembers when the studio is stopped: the page's language and the user's printer."""

import re
import secrets
from collections.abc import Mapping
from urllib.parse import unquote

from stammtisch.base.messages import Language
from stammtisch.studio.state.design import SETUP
from stammtisch.studio.words import LANGUAGES, preferred_language

_PREFIX = "stammtisch_"
_BROWSER, LANGUAGE = f"{_PREFIX}browser", f"{_PREFIX}language"
_ID_BYTES = 12


def browser_id(cookies: Mapping[str, str]) -> str:
    """Return the id by which the tabs of one browser find their user. A new browser gets a new one."""
    stored = cookies.get(_BROWSER, "")
    return stored if re.fullmatch("[0-9a-f]+", stored) else secrets.token_hex(_ID_BYTES)


def language_in(cookies: Mapping[str, str], accept_language: str) -> Language:
    """Return the language that the user switched to, or else the browser's."""
    chosen = (each for each in LANGUAGES if each == cookies.get(LANGUAGE))
    return next(chosen, None) or preferred_language(accept_language)


def setup_in(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: unquote(text) for name in SETUP if (text := cookies.get(_PREFIX + name))}


def of_the_user(browser: str, setup: Mapping[str, str]) -> dict[str, str]:
    return {_BROWSER: browser} | {_PREFIX + name: setup.get(name, "") for name in SETUP}
