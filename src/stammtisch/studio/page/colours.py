"""The field in which colours are picked."""

from collections.abc import Mapping, Sequence
from functools import partial

from nicegui import ui

from stammtisch.kit.colours import FILAMENT_COLOURS, Role, code_of, colour_name
from stammtisch.settings.values import read_colours
from stammtisch.studio.page.elements import ReactiveBox, box, button, set_prop, swatch, text
from stammtisch.studio.page.fields import FormField
from stammtisch.studio.state.colouring import ColourSlot, colour_slots, inlay_colours, with_colour
from stammtisch.studio.words import as_text


class ColourField(FormField):
    """The colour picker: a chip for each kind of part, which opens the palette when it is clicked."""

    def lay_out(self) -> None:
        self._slots: dict[ColourSlot, str] = {}
        self._shown: dict[ColourSlot, list[str]] = {}
        self._chip_elements: dict[ColourSlot, tuple[ui.element, ui.element]] = {}
        self._open: ColourSlot | None = None
        self._chips, self._palette = ReactiveBox("chips"), ReactiveBox("palette")
        self._reset = button(self.say("colours.reset"), lambda: self.changed(""), "undo").props("dense")
        self._reset.classes("aside")

    def show(self, typed: str | None, in_effect: object) -> None:
        self._named = read_colours(typed or "")
        kit = self.tab.builder.shown_of(self.tab.form.game)
        self._slots = colour_slots(self._named, kit.request if kit else None)
        self._shown = {slot: [code] for slot, code in self._slots.items()}
        if kit and Role.LETTERING not in self._named and (inlays := inlay_colours(kit.snapshot.manifest)):
            self._shown[ColourSlot(Role.LETTERING)] = inlays
        if self._open not in self._slots:
            self._open = None
        self._reset.visible = bool(self._named)
        self.hint.text = self.say("colours.chosen" if self._named else "colours.not_chosen")
        self._draw()

    def _draw(self) -> None:
        say = self.tab.say
        titles = {
            slot: say("colours.of_player", role=say.part(slot.role), player=slot.player)
            if slot.player
            else say.part(slot.role)
            for slot in self._slots
        }
        self._chips.show(titles.items(), partial(self._draw_chips, titles))
        for slot, (chip, dot) in self._chip_elements.items():
            set_prop(chip, "aria-expanded", as_text(slot == self._open))
            dot.style(f"background: {_pie(self._shown[slot])}")
        self._palette.show([self._open], self._draw_palette)
        for code, pot in self._pots.items():
            is_picked = self._open is not None and code in self._shown[self._open]
            set_prop(pot, "aria-pressed", as_text(is_picked))

    def _draw_chips(self, titles: Mapping[ColourSlot, str]) -> None:
        self._chip_elements = {}
        for slot, title in titles.items():
            with box("chip", "button", type="button", data_role=slot.role) as chip:
                self._chip_elements[slot] = chip, swatch(self._slots[slot])
                text(title, tag="span")
            chip.on("click", partial(self._toggle, slot), [])

    def _draw_palette(self) -> None:
        self._pots: dict[str, ui.element] = {}
        if not self._open:
            return
        for name in FILAMENT_COLOURS:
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


def _pie(codes: Sequence[str]) -> str:
    """Return a CSS background with an equal slice of each colour."""
    slices = (f"{code} 0 {100 * number / len(codes):.0f}%" for number, code in enumerate(codes, start=1))
    return f"conic-gradient({', '.join(slices)})" if codes[1:] else codes[0]
