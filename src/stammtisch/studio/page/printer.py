"""The field in which the printer is chosen, and a saved one is renamed or deleted."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from stammtisch.base import names
from stammtisch.base.errors import StammtischError
from stammtisch.base.message_arguments import SettingValue
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.settings.profiles import printer_named, saved_profiles, search_printers
from stammtisch.studio.page.elements import ReactiveBox, advice_button, box, button, set_prop, text
from stammtisch.studio.page.fields import OUTLINED, FormField
from stammtisch.studio.state.borrowing import borrowed_values
from stammtisch.studio.words import printer_title, problems_of


class _Picker(ui.element, component="picker.js"):
    pass


class PrinterField(FormField):
    def lay_out(self) -> None:
        tab, say = self.tab, self.say
        self._picker = _Picker()
        self._picker.props.update({"name": self.title, "nothing": say("printer.not_listed"), "options": []})
        self._picker.on("search", lambda event: self._search(str(event.args)))
        self._picker.on("choose", lambda event: tab.workspace.choose_printer(str(event.args)))
        self._picker.on("commit", lambda event: tab.type_printer(str(event.args)))
        self._search("")
        self._bed = text("", "quiet strong")
        self._borrowed = ReactiveBox("problems", data_testid="borrowed")
        self._actions = ReactiveBox("actions")
        self._dialogue = ui.dialog()

    def show(self, typed: str | None, in_effect: object) -> None:
        workspace = self.tab.workspace
        form, chosen = workspace.form, (printer_named(typed) or typed) if typed else DEFAULT_PRINTER
        title = self._title_of(chosen)
        if form.stored_printer and not typed:
            title = self.say("printer.of_the_recipe", name=form.stored_printer["printer"])
        set_prop(self._picker, "title", title)
        if settings := workspace.effect.settings:
            kind = "own_bed" if "bed" in form.given else "bed"
            self._bed.text = self.say(kind, bed=settings.machine.bed_description)
        borrowed, has_own = borrowed_values(workspace.design, workspace.user), workspace.user.has_a_printer
        self._borrowed.show([borrowed, has_own], partial(self._draw_borrowed, borrowed, has_own))
        saved = chosen if chosen in saved_profiles() else None
        self._actions.show([saved], partial(self._draw_actions, saved))

    def _title_of(self, name: str) -> str:
        return (
            self.say("printer.saved", name=name)
            if name in saved_profiles()
            else self.say.of(printer_title(name))
        )

    def _search(self, typed: str) -> None:
        """List the printers that a text may mean, or else all. Saved ones come first."""
        found = (
            search_printers(typed) if typed.strip() else dict.fromkeys([*saved_profiles(), *known_models()])
        )
        self._picker.props["options"] = [{"value": name, "label": self._title_of(name)} for name in found]

    def _draw_borrowed(self, values: list[SettingValue], has_own: bool) -> None:
        workspace = self.tab.workspace
        if not values:
            return
        with box("message"):
            text(self.say("printer.borrowed", entries=values))
            if has_own:
                advice_button(self.say("printer.use_own"), workspace.use_own_printer)
            if not workspace.design.stored_printer:
                advice_button(self.say("printer.adopt"), workspace.adopt_printer)

    def _draw_actions(self, saved: str | None) -> None:
        if saved:
            button(self.say("printer.rename"), partial(self._ask_for_a_name, saved), "edit").props("dense")
            button(self.say("printer.delete"), partial(self._ask_to_delete, saved), "delete").props("dense")

    def _ask_for_a_name(self, name: str) -> None:
        with self._dialogue.clear(), box("panel dialogue"):
            text(self.say("printer.rename_heading", name=names.quote(name)), tag="h2")
            field = ui.input(value=name).props(f"{OUTLINED} autofocus autocomplete=off")
            field.props["aria-label"] = self.say("calibration.name")
            field.on(
                "keydown.enter",
                self._confirm("rename", lambda: self.tab.rename_printer(name, field.value or "")),
                [],
            )

    def _ask_to_delete(self, name: str) -> None:
        with self._dialogue.clear(), box("panel dialogue"):
            text(self.say("printer.delete_heading", name=names.quote(name)), tag="h2")
            text(self.say("printer.delete_warning"))
            self._confirm("delete", partial(self.tab.delete_printer, name))

    def _confirm(self, action: str, act: Callable[[], None]) -> Callable[[], None]:
        """End the dialogue with its buttons, and open it. Return what its main button does."""
        problems = box("problems", role="alert")

        def confirm() -> None:
            try:
                act()
            except StammtischError as error:
                with problems.clear():
                    for problem in problems_of(error):
                        text(self.say.problem(problem).text, "message problem")
            else:
                self._dialogue.close()

        with box("buttons"):
            button(self.say("cancel"), self._dialogue.close)
            button(self.say(f"printer.{action}"), confirm, look="unelevated")
        self._dialogue.open()
        return confirm
