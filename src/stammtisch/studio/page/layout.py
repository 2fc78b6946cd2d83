"""The page of one tab: its start page, its editor and its alerts, which are refreshed as the tab changes."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from nicegui import ui

from stammtisch.base import names
from stammtisch.base.errors import Problem
from stammtisch.base.messages import Language
from stammtisch.checks.summary import tally
from stammtisch.kit.colours import GREEN
from stammtisch.settings.profiles import printer_names
from stammtisch.studio.page import results
from stammtisch.studio.page.elements import (
    ReactiveBox,
    box,
    button,
    icon_button,
    message,
    set_prop,
    status_icon,
    text,
)
from stammtisch.studio.page.files import Uploader
from stammtisch.studio.page.form import Form
from stammtisch.studio.page.header import HeaderBar
from stammtisch.studio.page.threads import ThreadPage
from stammtisch.studio.page.viewer import Viewer
from stammtisch.studio.state.addresses import address_of
from stammtisch.studio.state.builder import ShownKit, field_of
from stammtisch.studio.state.loading import MAX_ZIP_BYTES, ready_made_design, ready_made_names
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.state.threads import THREAD_ADDRESS
from stammtisch.studio.words import LANGUAGES, Wording, preferred_language, problems_of

_LANGUAGE_COOKIE, _PRINTER_COOKIE = "stammtisch_language", "stammtisch_printer"
_MOST_FILES = 3  # A recipe, a logo and a font.


def language_of(cookies: Mapping[str, str], accept_language: str) -> Language:
    """Return the language that the user switched to, or else the browser's."""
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
        self._opener.accept_drops_on(self._root)
        self._lay_out()
        self._refresh()
        tab.on_change = self._on_tab_change

    def _lay_out(self) -> None:
        tab = self._tab
        self._language, self._screen = tab.language, tab.screen
        with self._root.clear():
            self._header = HeaderBar(tab, self._opener)
            self._editor: Editor | ThreadPage | None = None
            if tab.screen == "editor":
                self._editor = Editor(tab)
            elif tab.screen == "threads":
                self._editor = ThreadPage(tab, self._opener)
            else:
                show_start(tab.say, self._opener, self._last_printer)
            self._alerts = Alerts(tab)

    def _on_tab_change(self) -> None:
        """Bring the page, the browser's history and the cookies up to date with the tab."""
        tab = self._tab
        if tab.language != self._language:
            self._call_javascript("remember", _LANGUAGE_COOKIE, tab.language)
            self._call_javascript("document.documentElement.setAttribute", "lang", tab.language)
        # The browser's Back button leads to the previous game, or to the start page.
        if tab.screen == "threads" and self._screen != "threads":
            self._call_javascript("history.pushState", None, "", THREAD_ADDRESS)
        if tab.screen == "editor" and (self._screen != "editor" or tab.design.game != self._game):
            self._game = tab.design.game
            self._call_javascript("history.pushState", None, "", address_of(tab.design))
        if (self._language, self._screen) != (tab.language, tab.screen):
            self._lay_out()
        self._refresh()
        # Browsers limit how often the address may change, so it waits for a pause in the typing.
        if tab.screen == "editor" and not tab.builder.is_validating:
            self._update_browser()

    def _refresh(self) -> None:
        self._header.refresh()
        self._alerts.refresh()
        if self._editor:
            self._editor.refresh()

    def _update_browser(self) -> None:
        """Write the design to the browser's URL, and the chosen printer to a cookie."""
        design = self._tab.design
        if (address := address_of(design)) != self._address:
            self._address = address
            self._call_javascript("history.replaceState", None, "", address)
        if design.chosen_printer not in (None, self._last_printer):
            self._last_printer = str(design.chosen_printer)
            self._call_javascript("remember", _PRINTER_COOKIE, self._last_printer)

    def _call_javascript(self, function: str, *arguments: object) -> None:
        self._client.run_javascript(f"{function}(...{json.dumps(arguments)})")


def show_start(say: Wording, opener: Uploader, last_printer: str) -> None:
    printer = names.find(last_printer, printer_names())
    with box("start", "main"):
        text(say("start.heading"), tag="h1")
        text(say("start.lead"), "lead", "p")
        with box("cards"):
            for name in ready_made_names():
                design = ready_made_design(name)
                if printer:
                    design.change("printer", printer)
                with box("card", "a", href=address_of(design), data_model=name):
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


class Alerts:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        with box("alerts"):
            self._news = ReactiveBox("alert", role="status", data_testid="news")
            self._refusals = ReactiveBox("alert refused", role="alert", data_testid="refusals")

    def refresh(self) -> None:
        tab = self._tab
        problems = list(tab.validation.problems if tab.validation else ())
        if error := tab.builder.error:
            problems += problems_of(error)
        if tab.screen != "editor":
            problems = []
        # The settings in effect decide which suggestions still get a button.
        in_effect = tab.validation.in_effect if tab.validation else None
        self._news.show([tab.news, tab.complaints, in_effect], self._draw_news)
        self._refusals.show(problems, partial(self._draw_refusals, problems))

    def _draw_news(self) -> None:
        tab = self._tab
        if not (tab.news or tab.complaints):
            return
        if tab.complaints:
            status_icon("fail")
        else:
            ui.icon("info").classes("status")
        with box("lines"):
            for problem in tab.complaints:
                message(tab.say.problem(problem), tab, "problem")
            for words in tab.news:
                message(tab.say.render(words), tab, "")
        icon_button(tab.say("close"), tab.dismiss, "close")

    def _draw_refusals(self, problems: list[Problem]) -> None:
        tab = self._tab
        if not problems:
            return
        status_icon("fail")
        with box("lines"):
            for problem in problems:
                message(tab.say.problem(problem), tab, "problem")
        if (setting := field_of(problems[0])) in tab.design.declarations:
            target = json.dumps(f"[data-setting={setting}]")
            show_field = button(tab.say("show_field"), None).props("dense")
            show_field.on("click", js_handler=f"() => reveal({target})")


class Editor:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._form: Form | None = None
        with box("editor", "main"):
            self._form_area = box("form")
            with box("results") as self._results:
                with box("stack"):
                    with box("panel stage"), Viewer(tab) as self._viewer:
                        self._badges = ReactiveBox("badges", role="status")
                    self._parts = ReactiveBox("panel parts", "section")
                with box("stack"):
                    self._joint = ReactiveBox("panel joint", "section")
                    self._checks = ReactiveBox("panel checks", "section")

    def refresh(self) -> None:
        tab, builder = self._tab, self._tab.builder
        if not (self._form and self._form.game == tab.design.game):
            if self._form:  # The element with the focus is about to be deleted.
                self._form_area.client.run_javascript("reveal('[data-setting=game]', '[aria-pressed=true]')")
            with self._form_area.clear():
                self._form = Form(tab)
        self._form.refresh()
        state = "building" if builder.is_busy else "current" if builder.current else "outdated"
        set_prop(self._results, "data-state", state)
        kit = builder.shown
        self._badges.show([state, kit], partial(self._draw_badges, state))
        if kit:
            self._viewer.show(kit)
            self._joint.show([kit], partial(results.show_joint, kit, tab))
            self._parts.show([kit], partial(results.show_parts, kit, tab))
            self._checks.show([kit], partial(results.show_checks, kit, tab.say))

    def _draw_badges(self, state: str) -> None:
        """Draw the key figures over the 3D view, the one panel that a small screen always shows."""
        say, kit = self._tab.say, self._tab.builder.shown
        if state != "current" or kit is None:
            # This is text, because without a graphics card a spinner takes the processor from the build.
            text(say(state if kit or state == "building" else "nothing_built"), f"badge {state}")
            return
        with box("badge", "button", type="button", data_testid="badge") as badge:
            status_icon(results.overall_status(kit))
            text(" · ".join(_headlines(kit, say)), tag="span")
        badge.on("click", js_handler="() => reveal('.summary')")
        text(results.amount_to_print(kit.snapshot.manifest, say), "badge")


def _headlines(kit: ShownKit, say: Wording) -> Iterator[str]:
    section = kit.snapshot.section
    if section:
        yield say("badge", verdict=say(f"verdicts.{section.verdict}"), play=section.play)
    else:
        yield say.of(tally(kit.snapshot.manifest.checks))
    count = len(results.notes_on(kit)) + sum(each.status != "pass" for each in kit.snapshot.manifest.checks)
    # The verdict is reason enough for a warning sign.
    if count and (section is None or section.verdict == "good"):
        yield say("one_note" if count == 1 else "notes", count=count)
