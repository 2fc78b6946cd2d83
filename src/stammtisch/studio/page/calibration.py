"""The end of the calibration's form: print it, say which samples fit, and save the printer."""

from functools import partial

from nicegui import ui

from stammtisch.base import names
from stammtisch.studio.page.elements import ReactiveBox, box, button, expander, segments, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import save
from stammtisch.studio.state.calibrating import Answer, Saving, samples_of
from stammtisch.studio.state.downloads import KIT_ZIP
from stammtisch.studio.state.tab import Tab


class CalibrationResult:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._calibration, say = tab, tab.calibration, tab.say
        self._rows: dict[str, tuple[ui.toggle, ui.label]] = {}
        with box("panel group", "section", data_topic="print"):
            text(say("calibration.print_heading"), tag="h2")
            text(say("calibration.print"))
            button(say("calibration.download"), partial(save, tab, KIT_ZIP), "download", "outline")
        with box("panel group", "section", data_topic="result"):
            text(say("calibration.result_heading"), tag="h2")
            self._samples = ReactiveBox("samples")
            with expander(say("calibration.unclear")):
                for advice in ("binds", "rattles", "marked"):
                    text(say(f"calibration.advice.{advice}"))
            with box("field"):
                text(say("calibration.name"), "title")
                self._name = ui.input().props(f"{OUTLINED} autocomplete=off")
                self._name.props["aria-label"] = say("calibration.name")
                self._name.on_value_change(lambda event: self._on_name(event.value))
            button(say("calibration.save"), lambda: self._save(), "save", "unelevated")
            self._outcome = ReactiveBox("outcome", role="status")

    def refresh(self) -> None:
        calibration = self._calibration
        if settings := calibration.settings:
            samples, found = samples_of(settings), calibration.found
            self._samples.show(samples.items(), partial(self._draw_samples, samples))
            for setting, (pick, earlier) in self._rows.items():
                pick.value = found[setting] if found[setting] in samples[setting] else None
                is_no_sample = pick.value != found[setting]
                earlier.text = (
                    self._tab.say("calibration.earlier", clearance=found[setting]) if is_no_sample else ""
                )
            self._name.value = calibration.name
        answer = calibration.answer
        self._outcome.show([answer], partial(self._draw_answer, answer))

    def _draw_samples(self, samples: dict[str, dict[float, str]]) -> None:
        say, self._rows = self._tab.say, {}
        for setting, numbers in samples.items():
            title = say(f"calibration.{setting}.title")
            with box("field", data_found=setting):
                text(title, "title")
                pick = segments(numbers, title).props("clearable")
                # Unlike `on_value_change`, this is not called when a refresh sets the value.
                pick.on("update:model-value", partial(self._on_pick, setting, pick), [])
                self._rows[setting] = pick, text("", "quiet strong")
                text(say(f"calibration.{setting}.help"), "quiet")

    def _on_pick(self, setting: str, pick: ui.toggle) -> None:
        self._calibration.pick(setting, pick.value)
        self.refresh()

    def _on_name(self, name: str | None) -> None:
        if (name or "") != self._calibration.name:
            self._calibration.type_name(name or "")
            self.refresh()

    def _save(self, agreed_to: Saving | None = None) -> None:
        self._calibration.save(agreed_to)
        self.refresh()
        self._outcome.box.client.run_javascript(f"reveal('#{self._outcome.box.html_id}', '.go-on')")

    def _draw_answer(self, answer: Answer | None) -> None:
        say, workspace = self._tab.say, self._tab.workspace
        for problem in answer.problems if answer else ():
            text(say.problem(problem).text, "message problem")
        if not (answer and (saving := answer.saving)):
            return
        name = names.quote(saving.name)
        if answer.kind == "saved":
            text(say("calibration.saved", name=name), "message good")
            go_on = partial(workspace.switch_game, workspace.last_kit)
            button(say("calibration.use"), go_on, "arrow_forward", "unelevated").classes("go-on")
        elif answer.kind == "asks" and (earlier := saving.replaces):
            kind = "replaces_results" if earlier.is_calibrated else "replaces"
            text(
                say(f"calibration.{kind}", name=name, process=earlier.calibrated_at.description),
                "message caution",
            )
            button(say("calibration.replace"), partial(self._save, saving), "save", "outline")
