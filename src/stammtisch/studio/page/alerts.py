"""The alerts that stay in sight: what the last action did or why it was refused, and what the form lacks."""

import json
from functools import partial

from nicegui import ui

from stammtisch.base.errors import Problem
from stammtisch.studio.page.elements import (
    ReactiveBox,
    advice_button,
    box,
    button,
    icon_button,
    message,
    status_icon,
    text,
)
from stammtisch.studio.state.design import field_of
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import problems_of


class Alerts:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        with box("alerts"):
            self._news = ReactiveBox("alert", role="status", data_testid="news")
            self._refusals = ReactiveBox("alert refused", role="alert", data_testid="refusals")

    def refresh(self) -> None:
        tab, workspace = self._tab, self._tab.workspace
        problems = list(tab.validation.problems if tab.validation else ())
        if error := tab.builder.error:
            problems += problems_of(error)
        if workspace.screen != "editor":
            problems = []
        # The values in effect decide which suggestions still get a button.
        in_effect = workspace.effect.values if workspace.notes else None
        self._news.show(
            [tab.complaints, workspace.notes, workspace.offer, workspace.changes, in_effect], self._draw_news
        )
        self._refusals.show(problems, partial(self._draw_refusals, problems))

    def _draw_news(self) -> None:
        tab, workspace, say = self._tab, self._tab.workspace, self._tab.say
        if not (tab.complaints or workspace.notes or workspace.offer or workspace.changes):
            return
        if tab.complaints:
            status_icon("fail")
        else:
            ui.icon("info").classes("status")
        with box("lines"):
            for problem in tab.complaints:
                message(say.problem(problem), tab, "problem")
            for note in workspace.notes[:1]:
                message(say.render(note), tab, "")
            if workspace.offer:
                with box("message"):
                    text(say("printer.made_for", entries=list(workspace.offer.values)))
                    advice_button(say("printer.borrow"), workspace.take_offer)
            for note in workspace.notes[1:]:
                message(say.render(note), tab, "")
            if workspace.changes:
                with box("message changes", data_testid="changes"):
                    text(say("changed"), "title")
                    for change in workspace.changes:
                        text(say("stated", statement=change))
        icon_button(say("close"), tab.dismiss, "close")

    def _draw_refusals(self, problems: list[Problem]) -> None:
        tab = self._tab
        if not problems:
            return
        status_icon("fail")
        with box("lines"):
            for problem in problems:
                message(tab.say.problem(problem), tab, "problem")
        if (setting := field_of(problems[0])) in tab.form.declarations:
            target = json.dumps(f"[data-setting={setting}]")
            show_field = button(tab.say("show_field"), None).props("dense")
            show_field.on("click", js_handler=f"() => reveal({target})")
