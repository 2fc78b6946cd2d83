"""The whole page of one tab, which follows whatever that tab does."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from nicegui import ui

from stammtisch.base import names
from stammtisch.base.messages import Language
from stammtisch.kit.colours import GREEN
from stammtisch.settings.profiles import printer_names
from stammtisch.studio.page.alerts import Alerts
from stammtisch.studio.page.editor import Editor
from stammtisch.studio.page.elements import box, button, text
from stammtisch.studio.page.files import Uploader
from stammtisch.studio.page.header import HeaderBar
from stammtisch.studio.state.addresses import address_of
from stammtisch.studio.state.loading import MAX_ZIP_BYTES, ready_made, ready_made_design
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import LANGUAGES, Wording, preferred_language

_LANGUAGE_COOKIE, _PRINTER_COOKIE = "stammtisch_language", "stammtisch_printer"
# A recipe, a logo and a font.
_MOST_FILES = 3


def language_of(cookies: Mapping[str, str], accept_language: str) -> Language:
    """The one that was switched to, or else the browser's."""
    chosen = (each for each in LANGUAGES if each == cookies.get(_LANGUAGE_COOKIE))
    return next(chosen, None) or preferred_language(accept_language)


class StudioPage:
    def __init__(self, tab: Tab, cookies: Mapping[str, str]) -> None:
        self._tab, self._client = tab, ui.context.client
        self._last_printer = unquote(cookies.get(_PRINTER_COOKIE, ""))
        self._address: str | None = None
        self._game = tab.design.game
        ui.colors(primary=GREEN)
        ui.add_css(Path(__file__).with_name("studio.css"))
        ui.add_head_html(f"<script>{Path(__file__).with_name('page.js').read_text('utf-8')}</script>")
        self._opener = Uploader(tab, tab.open_files, MAX_ZIP_BYTES, _MOST_FILES)
        self._root = box("studio")
        self._opener.serves(self._root)
        self._lay_out()
        self._fill()
        tab.on_change = self._follow

    def _lay_out(self) -> None:
        tab = self._tab
        self._language, self._was_at_the_start = tab.language, tab.is_at_the_start
        with self._root.clear():
            self._header = HeaderBar(tab, self._opener)
            self._editor = None if tab.is_at_the_start else Editor(tab)
            if tab.is_at_the_start:
                show_start(tab.say, self._opener, self._last_printer)
            self._alerts = Alerts(tab)

    def _follow(self) -> None:
        tab = self._tab
        if tab.language != self._language:
            self._call("remember", _LANGUAGE_COOKIE, tab.language)
            self._call("document.documentElement.setAttribute", "lang", tab.language)
        # The browser's Back leads to the game before, or to the start page.
        if not tab.is_at_the_start and (self._was_at_the_start or tab.design.game != self._game):
            self._game = tab.design.game
            self._call("history.pushState", None, "", address_of(tab.design))
        if (self._language, self._was_at_the_start) != (tab.language, tab.is_at_the_start):
            self._lay_out()
        self._fill()
        # Browsers limit how often the address may change, so it waits for a pause in the typing.
        if not (tab.is_at_the_start or tab.builder.is_validating):
            self._keep_the_address()

    def _fill(self) -> None:
        self._header.fill()
        self._alerts.fill()
        if self._editor:
            self._editor.fill()

    def _keep_the_address(self) -> None:
        design = self._tab.design
        if (address := address_of(design)) != self._address:
            self._address = address
            self._call("history.replaceState", None, "", address)
        if design.chosen_printer not in (None, self._last_printer):
            self._last_printer = str(design.chosen_printer)
            self._call("remember", _PRINTER_COOKIE, self._last_printer)

    def _call(self, function: str, *arguments: object) -> None:
        self._client.run_javascript(f"{function}(...{json.dumps(arguments)})")


def show_start(say: Wording, opener: Uploader, last_printer: str) -> None:
    printer = names.find(last_printer, printer_names())
    with box("start", "main"):
        text(say("start.heading"), tag="h1")
        text(say("start.lead"), "lead", "p")
        with box("cards"):
            for name in ready_made():
                design = ready_made_design(name)
                if printer:
                    design.change("printer", printer)
                with box("card", "a", href=address_of(design), data_model=name):
                    box("", "img", src=f"/pictures/{name}.jpg", alt="")
                    text(say(f"models.{name}.title"), tag="h2")
                    text(say(f"models.{name}.about"), tag="p")
        with box("own"):
            opener.opens_from(button(say("start.open"), None, "folder_open", "outline"))
            text(say("start.drop"), "quiet")
        text(say("start.not_printed"), "quiet", "p")
