"""The page of one tab: its start page or its editor, which are refreshed as the tab changes."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

from nicegui import events, ui

from stammtisch.kit.colours import GREEN
from stammtisch.studio.page import cookies
from stammtisch.studio.page.alerts import Alerts
from stammtisch.studio.page.editor import Editor
from stammtisch.studio.page.elements import box, button, text
from stammtisch.studio.page.files import Uploader
from stammtisch.studio.page.header import HeaderBar
from stammtisch.studio.page.threads import ThreadPage
from stammtisch.studio.state.addresses import THREAD_ADDRESS, address_of
from stammtisch.studio.state.loading import MAX_ZIP_BYTES, ready_made_design, ready_made_names
from stammtisch.studio.state.tab import Tab

_MOST_FILES = 3  # A recipe, a logo and a font.


class StudioPage:
    def __init__(self, tab: Tab, browser: str) -> None:
        self._tab, self._workspace, self._client = tab, tab.workspace, ui.context.client
        self._browser = browser
        # These are what the browser was last told.
        self._entry, self._address = tab.workspace.entry, ""
        self._cookies: dict[str, str] = {}
        ui.colors(primary=GREEN)
        ui.add_css(Path(__file__).with_name("studio.css"))
        ui.add_head_html(f"<script>{Path(__file__).with_name('page.js').read_text('utf-8')}</script>")
        ui.on("travelled", self._on_back_or_forward)
        ui.on("resumed", lambda event: tab.workspace.resume(str(event.args)))
        self._call_javascript("nameEntry", self._entry)
        self._opener = Uploader(tab, tab.open_files, MAX_ZIP_BYTES, _MOST_FILES)
        self._root = box("studio")
        self._opener.accept_drops_on(self._root)
        self._lay_out()
        self._on_tab_change()
        tab.on_change = self._on_tab_change

    def _lay_out(self) -> None:
        tab = self._tab
        self._language, self._screen = self._workspace.language, self._workspace.screen
        with self._root.clear():
            self._header = HeaderBar(tab, self._opener)
            self._editor: Editor | ThreadPage | None = None
            if self._screen == "editor":
                self._editor = Editor(tab)
            elif self._screen == "threads":
                self._editor = ThreadPage(tab, self._opener)
            else:
                show_start(tab, self._opener)
            self._alerts = Alerts(tab)

    def _on_tab_change(self) -> None:
        """Bring the page, the browser's history and the cookies up to date with the tab."""
        workspace = self._workspace
        if workspace.language != self._language:
            self._call_javascript("remember", {cookies.LANGUAGE: workspace.language})
            self._call_javascript("document.documentElement.setAttribute", "lang", workspace.language)
        if (self._language, self._screen) != (workspace.language, workspace.screen):
            self._lay_out()
        self._header.refresh()
        self._alerts.refresh()
        if self._editor:
            self._editor.refresh()
        self._update_history()
        if (wanted := cookies.of_the_user(self._browser, workspace.user.setup)) != self._cookies:
            self._cookies = wanted
            self._call_javascript("remember", wanted)

    def _update_history(self) -> None:
        workspace = self._workspace
        if workspace.entry != self._entry:
            self._entry, self._address = workspace.entry, workspace.address
            self._call_javascript("history.pushState", {"entry": self._entry}, "", self._address)
        # Browsers limit how often the address may change, so it waits for a pause in the typing.
        elif not self._tab.builder.is_validating and (address := workspace.address) != self._address:
            self._address = address
            self._call_javascript("updateEntry", self._entry, address)

    def _on_back_or_forward(self, event: events.GenericEventArguments) -> None:
        entry, path, query = (str(event.args[key]) for key in ("entry", "path", "query"))
        self._entry, self._address = entry, ""
        self._workspace.go_to(entry, path, dict(parse_qsl(query, keep_blank_values=True)))

    def _call_javascript(self, function: str, *arguments: object) -> None:
        self._client.run_javascript(f"{function}(...{json.dumps(arguments)})")


def show_start(tab: Tab, opener: Uploader) -> None:
    say = tab.say
    with box("start", "main"):
        text(say("start.heading"), tag="h1")
        text(say("start.lead"), "lead", "p")
        with box("cards"):
            for name in ready_made_names():
                address = address_of(ready_made_design(name), tab.workspace.user)
                with box("card", "a", href=address, data_model=name):
                    box("", "img", src=f"/pictures/{name}.jpg", alt="")
                    text(say(f"models.{name}.title"), tag="h2")
                    text(say(f"models.{name}.about"), tag="p")
            with box("card tool", "a", href=THREAD_ADDRESS):
                ui.icon("build")
                text(say("threads.heading"), tag="h2")
                text(say("start.threads"), tag="p")
        with box("own"):
            opener.open_on_click(button(say("start.open"), None, "folder_open", "outline"))
            text(say("start.drop"), "quiet")
        text(say("start.not_printed"), "quiet", "p")
