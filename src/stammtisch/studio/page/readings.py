"""The field that shows the readings of a logo side by side."""

from functools import partial

from nicegui import ui

from stammtisch.studio.page.elements import ReactiveBox, box, set_prop, text
from stammtisch.studio.page.fields import FormField
from stammtisch.studio.words import as_text


class ReadingsField(FormField):
    """A button with a picture for each choice of `logo_ink`. It is hidden while there is no logo."""

    def lay_out(self) -> None:
        self._row = ReactiveBox("inks")
        self._buttons: dict[str, ui.element] = {}

    def show(self, typed: str | None, in_effect: object) -> None:
        pictures, picked = self.tab.builder.readings, self.picked_value(typed, in_effect)
        self.box.visible = "logo" in self.tab.form.given or picked != self.declared.default

        def draw() -> None:
            for choice in self.declared.choices:
                with box("ink", "button", type="button", data_ink=choice) as self._buttons[choice]:
                    # The SVG holds only numbers, so it needs no sanitising.
                    ui.html(pictures.get(choice, ""), sanitize=False)
                    text(self.say.of(self.declared.title_of(choice)), tag="span")
                self._buttons[choice].on("click", partial(self.changed, choice), [])

        self._row.show(pictures.items(), draw)
        for choice, button in self._buttons.items():
            set_prop(button, "aria-pressed", as_text(choice == picked))
