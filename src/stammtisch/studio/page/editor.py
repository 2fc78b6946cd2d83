"""The editor: the form, and beside it the 3D view and the panels with the results."""

from collections.abc import Iterator
from functools import partial

from stammtisch.checks.summary import distinct_faults, tally
from stammtisch.studio.page import fit, results
from stammtisch.studio.page.elements import ReactiveBox, box, set_prop, status_icon, text
from stammtisch.studio.page.form import Form
from stammtisch.studio.page.viewer import Viewer
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.section import Section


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
        if not (self._form and self._form.game == tab.form.game):
            if self._form:  # The element with the focus is about to be deleted.
                self._form_area.client.run_javascript("reveal('[data-setting=game]', '[aria-pressed=true]')")
            with self._form_area.clear():
                self._form = Form(tab)
        self._form.refresh()
        state = "building" if builder.is_busy else "current" if builder.current else "outdated"
        set_prop(self._results, "data-state", state)
        kit, estimate = builder.shown, tab.estimate
        self._badges.show([state, kit, estimate], partial(self._draw_badges, state, estimate))
        if kit:
            self._viewer.show(kit)
            self._joint.show([kit, estimate], partial(fit.show_joint, kit, estimate, tab))
            self._parts.show([kit], partial(results.show_parts, kit, tab))
            self._checks.show([kit], partial(results.show_checks, kit, tab.say))

    def _draw_badges(self, state: str, estimate: Section | None) -> None:
        """Draw the key figures above the 3D view, the one panel that a small screen always shows."""
        say, kit = self._tab.say, self._tab.builder.shown
        if state != "current" or kit is None:
            if estimate:
                text(
                    say("estimate.badge", verdict=say(f"verdicts.{estimate.verdict}"), play=estimate.play),
                    "badge",
                )
            # This is text, because without a graphics card a spinner takes the processor from the build.
            text(say(state if kit or state == "building" else "nothing_built"), f"badge {state}")
            return
        with box("badge", "button", type="button", data_testid="badge") as badge:
            status_icon(fit.overall_status(kit))
            text(" · ".join(_headlines(kit, say)), tag="span")
        badge.on("click", js_handler="() => reveal('.summary')")
        text(results.amount_to_print(kit.snapshot.manifest, say), "badge amount")


def _headlines(kit: ShownKit, say: Wording) -> Iterator[str]:
    section = kit.snapshot.section
    if section:
        yield say("badge", verdict=say(f"verdicts.{section.verdict}"), play=section.play)
    else:
        yield say.of(tally(kit.snapshot.manifest.checks))
    count = len(fit.notes_on(kit)) + len(distinct_faults(kit.snapshot.manifest.checks))
    # The verdict is reason enough for a warning sign.
    if count and (section is None or section.verdict == "good"):
        yield say("one_note" if count == 1 else "notes", count=count)
