"""The field in which colours are picked."""

from functools import partial

from nicegui import ui

from stammtisch.base.messages import look_up, named
from stammtisch.kit.colours import code_of, colour_name
from stammtisch.settings.values import read_colours
from stammtisch.studio.page.elements import ReactiveBox, box, button, set_prop, swatch, text
from stammtisch.studio.page.fields import FormField
from stammtisch.studio.state.colouring import ColourSlot, colour_slots, with_colour
from stammtisch.studio.words import as_text


class ColourField(FormField):
    """The colour picker: a chip for each kind of part, which opens the palette when it is clicked."""

    def lay_out(self) -> None:
        self._slots: dict[ColourSlot, str] = {}
        self._open: ColourSlot | None = None
        self._chips, self._palette = ReactiveBox("chips"), ReactiveBox("palette")
        self._reset = button(self.say("colours.reset"), lambda: self.changed(""), "undo").props("dense")
        self._reset.classes("aside")

    def show(self, typed: str | None, in_effect: object) -> None:
        self._named = read_colours(typed or "")
        self._slots = colour_slots(self._named, self.tab.builder.shown_request(self.tab.design.game))
        if self._open not in self._slots:
            self._open = None
        self._reset.visible = bool(self._named)
        self.hint.text = self.say("colours.chosen" if self._named else "colours.not_chosen")
        self._draw()

    def _draw(self) -> None:
        self._chips.show(self._slots, self._draw_chips)
        for slot, (chip, dot) in self._chip_elements.items():
            set_prop(chip, "aria-expanded", as_text(slot == self._open))
            dot.style(f"background: {self._slots[slot]}")
        self._palette.show([self._open], self._draw_palette)
        for code, pot in self._pots.items():
            is_picked = self._open is not None and code == self._slots[self._open]
            set_prop(pot, "aria-pressed", as_text(is_picked))

    def _draw_chips(self) -> None:
        self._chip_elements = {}
        for slot, code in self._slots.items():
            role = named("studio.roles", slot.role)
            with box("chip", "button", type="button") as chip:
                self._chip_elements[slot] = chip, swatch(code)
                if slot.player:
                    text(self.say("colours.of_player", role=role, player=slot.player), tag="span")
                else:
                    text(self.say.of(role), tag="span")
            chip.on("click", partial(self._toggle, slot), [])

    def _draw_palette(self) -> None:
        self._pots: dict[str, ui.element] = {}
        if not self._open:
            return
        for name in look_up("colours", "en"):
            code = code_of(name)
            title = self.say.of(colour_name(code))
            pot = self._pots[code] = box("pot", "button", type="button", title=title, aria_label=title)
            pot.style(f"background: {code}").on("click", partial(self._pick, name), [])
        with box("other", "label"):
            self._other = box("", "input", type="color", value=self._slots[self._open])
            text(self.say("colours.other"), tag="span")
        self._other.on(
            "change", lambda event: self._pick(event.args), js_handler="(event) => emit(event.target.value)"
        )

    def _toggle(self, slot: ColourSlot) -> None:
        self._open = None if slot == self._open else slot
        self._draw()

    def _pick(self, colour: str) -> None:
        if self._open:
            self._other.props["value"] = code_of(colour)
            self.changed(as_text(with_colour(self._named, self._slots, self._open, colour)))
