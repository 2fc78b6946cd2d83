"""The form, and beside it what the form gives."""

from collections.abc import Iterator
from functools import partial

from stammtisch.checks.summary import tally
from stammtisch.studio.page.elements import Redrawn, box, set_prop, status_icon, text
from stammtisch.studio.page.form import Form
from stammtisch.studio.page.parts import amount_to_print, show_parts
from stammtisch.studio.page.results import notes_on, overall_status, show_checks, show_joint
from stammtisch.studio.page.viewer import Viewer
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording


class Editor:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._form: Form | None = None
        with box("editor", "main"):
            self._form_area = box("form")
            with box("results") as self._results:
                with box("stack"):
                    with box("panel stage"), Viewer(tab) as self._viewer:
                        self._badges = Redrawn("badges", role="status")
                    self._parts = Redrawn("panel parts", "section")
                with box("stack"):
                    self._joint = Redrawn("panel joint", "section")
                    self._checks = Redrawn("panel checks", "section")

    def fill(self) -> None:
        tab, builder = self._tab, self._tab.builder
        if not (self._form and self._form.game == tab.design.game):
            if self._form:  # What had the focus is about to go.
                self._form_area.client.run_javascript("reveal('[data-setting=game]', '[aria-pressed=true]')")
            with self._form_area.clear():
                self._form = Form(tab)
        self._form.fill()
        state = "building" if builder.is_busy else "current" if builder.current else "outdated"
        set_prop(self._results, "data-state", state)
        kit = builder.shown
        self._badges.show([state, kit], partial(self._draw_badges, state))
        if kit:
            self._viewer.show(kit)
            self._joint.show([kit], partial(show_joint, kit, tab))
            self._parts.show([kit], partial(show_parts, kit, tab))
            self._checks.show([kit], partial(show_checks, kit, tab.say))

    def _draw_badges(self, state: str) -> None:
        """The figures that the form changes, on the one panel that a small screen always shows."""
        say, kit = self._tab.say, self._tab.builder.shown
        if state != "current" or kit is None:
            # Words, because without a graphics card a spinner takes the processor from the build.
            text(say(state if kit or state == "building" else "nothing_built"), f"badge {state}")
            return
        with box("badge", "button", type="button", data_testid="badge") as badge:
            status_icon(overall_status(kit))
            text(" · ".join(_headlines(kit, say)), tag="span")
        badge.on("click", js_handler="() => reveal('.summary')")
        text(amount_to_print(kit.snapshot.manifest, say), "badge")


def _headlines(kit: ShownKit, say: Wording) -> Iterator[str]:
    section = kit.snapshot.section
    if section:
        yield say("badge", verdict=say(f"verdicts.{section.verdict}"), play=section.play)
    else:
        yield say.of(tally(kit.snapshot.manifest.checks))
    count = len(notes_on(kit)) + sum(each.status != "pass" for each in kit.snapshot.manifest.checks)
    # The verdict is reason enough for a warning sign.
    if count and (section is None or section.verdict == "good"):
        yield say("one_note" if count == 1 else "notes", count=count)
