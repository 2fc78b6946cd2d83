"""What the user must not miss. It lies over the page, wherever that is scrolled to."""

import json
from functools import partial

from nicegui import ui

from stammtisch.base.errors import Problem
from stammtisch.studio.page.elements import Redrawn, box, button, icon_button, message, status_icon
from stammtisch.studio.state.builder import field_of
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import problems_of


class Alerts:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        with box("alerts"):
            self._news = Redrawn("alert", role="status", data_testid="news")
            self._refusals = Redrawn("alert refused", role="alert", data_testid="refusals")

    def fill(self) -> None:
        tab = self._tab
        problems = list(tab.validation.problems if tab.validation else ())
        if trouble := tab.builder.trouble:
            problems += problems_of(trouble)
        # Which advice is still worth a button follows the settings.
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
            button(tab.say("show_field"), None).props("dense").on(
                "click", js_handler=f"() => reveal({target})"
            )
