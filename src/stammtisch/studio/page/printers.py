"""The field in which the printer is chosen."""

from nicegui import ui

from stammtisch.base import names
from stammtisch.printing.models import DEFAULT_PRINTER, find_model, known_models
from stammtisch.settings.profiles import saved_profiles
from stammtisch.studio.page.elements import text
from stammtisch.studio.page.fields import OUTLINED, FormField
from stammtisch.studio.words import model_title

# No printer can have this name.
_OF_THE_RECIPE = "*"


class PrinterField(FormField):
    def lay_out(self) -> None:
        self._select = ui.select({}, with_input=True).props(f"{OUTLINED} options-dense behavior=menu")
        self._select.props["aria-label"] = self.title
        self._select.on_value_change(lambda event: self._chosen(event.value))
        self._bed = text("", "quiet strong")

    def show(self, typed: str | None, in_effect: object) -> None:
        titles, stored = self._titles(), self.tab.design.stored_printer
        asked = typed or (_OF_THE_RECIPE if stored else DEFAULT_PRINTER)
        model = find_model(asked)
        chosen = names.find(asked, titles) or (model.id if model else asked)
        if chosen not in titles:
            titles[chosen] = typed or self.say("printer_of_the_recipe", name=stored["printer"])
        if titles != self._select.options:
            self._select.set_options(titles, value=chosen)
        self._select.value = chosen
        if judgement := self.tab.judgement:
            kind = "own_bed" if "bed" in self.tab.design.given else "bed"
            self._bed.text = self.say(kind, bed=judgement.settings.machine.said_bed)

    def _chosen(self, printer: str | None) -> None:
        if printer and printer != _OF_THE_RECIPE:
            self.changed(printer)

    def _titles(self) -> dict[str, str]:
        """Saved ones come first, and hide a model of their name."""
        titles = {name: self.say("saved_printer", name=name) for name in saved_profiles()}
        for model in known_models().values():
            titles.setdefault(model.id, self.say.of(model_title(model)))
        return titles
