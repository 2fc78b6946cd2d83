"""The end of the calibration's form: print it, say which samples fit, and save the printer."""

from functools import partial

from nicegui import ui

from stammtisch.base.errors import InputError, StammtischError
from stammtisch.base.numerals import as_marked
from stammtisch.printing.models import DEFAULT_PRINTER
from stammtisch.settings.profiles import saved_profiles
from stammtisch.studio.page.elements import Redrawn, box, button, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.saving import save
from stammtisch.studio.state.addresses import first_game
from stammtisch.studio.state.calibrating import PrintedSample, samples_in
from stammtisch.studio.state.design import CALIBRATION
from stammtisch.studio.state.downloads import KIT_ZIP
from stammtisch.studio.state.tab import Tab


class CalibrationResult:
    def __init__(self, tab: Tab) -> None:
        self._tab, say = tab, tab.say
        self._picks: dict[str, ui.toggle] = {}
        self._printer: str | None = None
        with box("panel group", "section", data_topic="print"):
            text(say("calibration.print_heading"), tag="h2")
            text(say("calibration.print"))
            button(say("calibration.download"), partial(save, tab, KIT_ZIP), "download", "outline")
        with box("panel group", "section", data_topic="result"):
            text(say("calibration.result_heading"), tag="h2")
            self._samples = Redrawn("samples")
            with ui.expansion(say("calibration.unclear")).props("dense :duration=0").classes("more"):
                for advice in ("binds", "rattles", "marked"):
                    text(say(f"calibration.advice.{advice}"))
            with box("field"):
                text(say("calibration.name"), "title")
                self._name = ui.input().props(f"{OUTLINED} autocomplete=off")
                self._name.props["aria-label"] = say("calibration.name")
            button(say("calibration.save"), self._save, "save", "unelevated")
            self._outcome = box("outcome", role="status")

    def fill(self) -> None:
        kit = self._tab.builder.shown
        if kit and kit.request.game.name == CALIBRATION:
            samples = samples_in(kit.snapshot.manifest)
            self._samples.show(samples.items(), partial(self._draw_samples, samples))
            self._suggest_a_name(kit.request.settings.printer)

    def _draw_samples(self, samples: dict[str, list[PrintedSample]]) -> None:
        """An answer stays as long as its sample does."""
        say, earlier = self._tab.say, {setting: pick.value for setting, pick in self._picks.items()}
        for setting, row in samples.items():
            marks = {each.clearance: as_marked(each.clearance) + "!" * each.has_a_warning for each in row}
            title = say(f"calibration.{setting}.title")
            with box("field", data_found=setting):
                text(title, "title")
                pick = ui.toggle(
                    marks,
                    value=earlier.get(setting) if earlier.get(setting) in marks else None,
                    clearable=True,
                )
                pick.props("no-caps unelevated spread :ripple=false").classes("choice").props[
                    "aria-label"
                ] = title
                text(say(f"calibration.{setting}.help"), "quiet")
            self._picks[setting] = pick

    def _suggest_a_name(self, printer: str) -> None:
        if self._name.value in ("", self._name_for(self._printer)):
            self._name.value = self._name_for(printer)
        self._printer = printer

    def _name_for(self, printer: str | None) -> str:
        if printer is None or printer in saved_profiles():
            return printer or ""
        return self._tab.say(
            "calibration.my_printer" if printer == DEFAULT_PRINTER else "calibration.my", model=printer
        )

    async def _save(self) -> None:
        tab, say = self._tab, self._tab.say
        found = {setting: pick.value for setting, pick in self._picks.items() if pick.value is not None}
        self._outcome.clear()
        try:
            await tab.save_printer(self._name.value or "", found)
        except StammtischError as error:
            lines = (
                [say.problem(each).text for each in error.problems]
                if isinstance(error, InputError)
                else [say.of(error.said)]
            )
            with self._outcome:
                text(" ".join(lines), "message problem")
        else:
            with self._outcome:
                text(say("calibration.saved", name=tab.design.given["printer"]), "message good")
                go_on = partial(tab.switch_game, tab.design.last_kit or first_game())
                button(say("calibration.use"), go_on, "arrow_forward", "unelevated")
        self._outcome.client.run_javascript(f"reveal('#{self._outcome.html_id}')")
