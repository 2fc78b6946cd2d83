"""The end of the calibration's form: print it, say which samples fit, and save the printer."""

from functools import partial

from nicegui import events, ui

from stammtisch.base import names
from stammtisch.base.errors import StammtischError
from stammtisch.games.calibration.settings import Settings
from stammtisch.printing.models import DEFAULT_PRINTER
from stammtisch.settings.profiles import saved_profiles
from stammtisch.studio.page.elements import ReactiveBox, box, button, expander, segments, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import save
from stammtisch.studio.state.addresses import first_game
from stammtisch.studio.state.builder import KIT_ZIP
from stammtisch.studio.state.calibrating import samples_of
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import problems_of


class CalibrationResult:
    def __init__(self, tab: Tab) -> None:
        self._tab, say = tab, tab.say
        self._suggested = ""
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
            button(say("calibration.save"), self._save, "save", "unelevated")
            self._outcome = box("outcome", role="status")

    def refresh(self) -> None:
        kit, answers = self._tab.builder.shown, self._tab.design.answers
        if kit and isinstance(settings := kit.request.settings, Settings):
            self._samples.show([settings, id(answers)], partial(self._draw_samples, settings))
            self._suggested = self._suggest_name(settings.printer)
            self._name.value = self._suggested if answers.name is None else answers.name

    def _draw_samples(self, settings: Settings) -> None:
        """Draw a row of buttons for each kind of sample, and drop any answer whose sample is gone."""
        say, found = self._tab.say, self._tab.design.answers.found
        samples = samples_of(settings)
        for setting in [name for name, number in found.items() if number not in samples.get(name, ())]:
            del found[setting]
        for setting, numbers in samples.items():
            title = say(f"calibration.{setting}.title")
            with box("field", data_found=setting):
                text(title, "title")
                pick = segments(numbers, title, found.get(setting)).props("clearable")
                pick.on_value_change(partial(self._on_pick, setting))
                text(say(f"calibration.{setting}.help"), "quiet")

    def _on_pick(self, setting: str, event: events.ValueChangeEventArguments[float | None]) -> None:
        found = self._tab.design.answers.found
        found.pop(setting, None)
        if event.value is not None:
            found[setting] = event.value

    def _on_name(self, name: str | None) -> None:
        self._tab.design.answers.name = None if name == self._suggested else name or ""

    def _suggest_name(self, printer: str) -> str:
        if printer in saved_profiles():
            return printer
        kind = "calibration.my_printer" if printer == DEFAULT_PRINTER else "calibration.my"
        return self._tab.say(kind, model=printer)

    async def _save(self) -> None:
        tab, say = self._tab, self._tab.say
        self._outcome.clear()
        try:
            await tab.save_printer(self._name.value or "")
        except StammtischError as error:
            with self._outcome:
                for problem in problems_of(error):
                    text(say.problem(problem).text, "message problem")
        else:
            with self._outcome:
                text(say("calibration.saved", name=names.quote(tab.design.given["printer"])), "message good")
                go_on = partial(tab.switch_game, tab.design.last_kit or first_game())
                button(say("calibration.use"), go_on, "arrow_forward", "unelevated")
        self._outcome.client.run_javascript(f"reveal('#{self._outcome.html_id}')")
