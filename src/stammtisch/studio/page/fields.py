"""One field for each kind of setting."""

from collections.abc import Iterable, Sequence
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from stammtisch.base import names
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.values import MOST_ENTRIES
from stammtisch.studio.page.elements import ReactiveBox, box, icon_button, message, segments, set_prop, text
from stammtisch.studio.page.files import Uploader
from stammtisch.studio.state.tab import TYPING_PAUSE_SECONDS, Tab
from stammtisch.studio.words import RenderedText, as_text

OUTLINED = "outlined dense hide-bottom-space"
_KINDS_WITH_A_RANGE = ("count", "number", "numbers", "bed")


class FormField:
    """The base of all fields. Each keystroke goes to the server at once, so no download can overtake it."""

    has_a_heading = True

    def __init__(self, declared: Declaration, tab: Tab) -> None:
        self.declared, self.tab, self.say = declared, tab, tab.say
        self.title = self.say.of(declared.title)
        self._is_refreshing = False
        with box("field", data_setting=declared.name, role="group") as self.box:
            if self.has_a_heading:
                text(self.title, "title")
            self.lay_out()
            self._problems = ReactiveBox("problems")
            self.hint = text(self._help_text(), "quiet")

    def lay_out(self) -> None:
        raise NotImplementedError

    def show(self, typed: str | None, in_effect: object) -> None:
        """Show what was typed, or else the value in effect."""
        raise NotImplementedError

    def refresh(self, typed: str | None, in_effect: object, problems: Sequence[RenderedText]) -> None:
        def draw() -> None:
            for each in problems:
                message(each, self.tab, "problem")

        self._is_refreshing = True
        self.show(typed, in_effect)
        self._is_refreshing = False
        self._problems.show(problems, draw)

    def picked_value(self, typed: str | None, in_effect: object) -> object:
        """Return the parsed choice, or the value in effect if nothing or "auto" was picked."""
        value = self.declared.read(typed) if typed else None
        return in_effect if value is None else value

    def changed(self, value: str, pause: float = 0) -> None:
        """Pass the user's input to the tab. Changes that a refresh makes are ignored."""
        if not self._is_refreshing:
            self.tab.change(self.declared.name, value, pause)

    def watch(self, control: ValueElement[Any], pause: float = 0) -> None:
        control.props["aria-label"] = self.title
        control.on_value_change(lambda event: self.changed(as_text(event.value), pause))

    def _help_text(self) -> str:
        hint, declared = self.say.of(self.declared.help), self.declared
        if declared.kind in _KINDS_WITH_A_RANGE:
            hint += " " + self.say("allowed", values=declared.allowed)
        return hint


class TextField(FormField):
    def lay_out(self) -> None:
        is_lines = self.declared.kind == "lines"
        self.input = ui.textarea().props("autogrow") if is_lines else ui.input()
        self.input.props(f"{OUTLINED} autocomplete=off").props["suffix"] = self.declared.unit
        self.watch(self.input, TYPING_PAUSE_SECONDS)

    def show(self, typed: str | None, in_effect: object) -> None:
        """Show the typed text, even if it is empty, with the value in effect as the placeholder."""
        applies, is_automatic = self.say.value(self.declared, in_effect), self.declared.is_automatic
        if not typed:  # An update while the user types could swallow a key.
            placeholder = self.say("automatic", value=applies) if is_automatic and applies else applies
            set_prop(self.input, "placeholder", placeholder)
        self.input.value = typed if typed is not None else "" if is_automatic else applies


class NumberField(TextField):
    def lay_out(self) -> None:
        declared = self.declared
        with box("number"):
            super().lay_out()
            self.input.props("inputmode=decimal")
            self._slider = ui.slider(min=declared.low, max=declared.high, step=declared.step)
        self._slider.props["aria-label"] = self.say("slider", title=declared.title)
        self._slider.on_value_change(
            lambda event: self.changed(self.say.value(declared, event.value), TYPING_PAUSE_SECONDS)
        )

    def show(self, typed: str | None, in_effect: object) -> None:
        super().show(typed, in_effect)
        # A value that is refused, or half typed, leaves the slider where it is.
        if in_effect is not None and (not typed or self.declared.name in self.tab.workspace.effect.values):
            self._slider.value = in_effect


class SwitchField(FormField):
    has_a_heading = False

    def lay_out(self) -> None:
        self._switch = ui.switch(self.title).props("dense").classes("title")
        self.watch(self._switch)

    def show(self, typed: str | None, in_effect: object) -> None:
        self._switch.value = bool(self.picked_value(typed, in_effect))


class ChoiceField(FormField):
    def lay_out(self) -> None:
        titles = {choice: self.say.of(self.declared.title_of(choice)) for choice in self.declared.choices}
        self._toggle = segments(titles, self.title)
        self.watch(self._toggle)

    def show(self, typed: str | None, in_effect: object) -> None:
        self._toggle.value = as_text(self.picked_value(typed, in_effect)) or None


class TickField(FormField):
    """Checkboxes for a setting's choices, or for the kit's parts."""

    def lay_out(self) -> None:
        self._boxes = ReactiveBox("ticks")

    def show(self, typed: str | None, in_effect: object) -> None:
        ticked = [each.strip() for each in (typed or as_text(in_effect)).split(",") if each.strip()]
        titles = self._titles(ticked)

        def draw() -> None:
            self._ticks = {choice: ui.checkbox(title).props("dense") for choice, title in titles.items()}
            for tick in self._ticks.values():
                tick.on_value_change(self._on_tick)

        self._boxes.show(titles.items(), draw)
        for choice, tick in self._ticks.items():
            tick.value = names.find(choice, ticked) is not None

    def _on_tick(self) -> None:
        self.changed(",".join(choice for choice, tick in self._ticks.items() if tick.value))

    def _titles(self, ticked: Iterable[str]) -> dict[str, str]:
        if self.declared.kind == "choices":
            return {choice: self.say.of(self.declared.title_of(choice)) for choice in self.declared.choices}
        kit = self.tab.builder.shown
        parts = kit.request.plan.logo_carriers if kit else []
        parts += [each for each in ticked if not names.find(each, parts)]
        return {part: self.tab.say.part(part) for part in parts}


class ListField(FormField):
    """A list with a row for each text, and an empty row for the next."""

    def lay_out(self) -> None:
        self._list = box("list")
        self._rows: list[tuple[ui.input, ui.button]] = []

    def show(self, typed: str | None, in_effect: object) -> None:
        entries = typed.split("\n")[: 2 * MOST_ENTRIES] if typed else []
        while len(self._rows) <= len(entries):
            self._add_row()
        for index, (row, remove) in enumerate(self._rows):
            row.value = entries[index] if index < len(entries) else ""
            row.visible = index < len(entries) or index == len(entries) < MOST_ENTRIES
            remove.visible = index < len(entries)

    def _add_row(self) -> None:
        index = len(self._rows)
        with self._list, ui.input(placeholder=self.say("add_entry")) as row:
            row.props(f"{OUTLINED} autocomplete=off")
            row.props["aria-label"] = f"{self.title} {index + 1}"
            with row.add_slot("append"):
                remove = icon_button(self.say("remove"), lambda: self._on_edit(without=index), "close")
                remove.props("tabindex=-1")  # Tab leads to the next row. Emptying one removes its name too.
        row.on("keydown.enter", js_handler="(event) => focusNextRow(event.target)")
        row.on_value_change(lambda: self._on_edit())
        self._rows.append((row, remove))

    def _on_edit(self, without: int | None = None) -> None:
        entries = [row.value or "" for index, (row, _) in enumerate(self._rows) if index != without]
        self.changed("\n".join(entries).rstrip("\n"), TYPING_PAUSE_SECONDS)


class FileField(FormField):
    def lay_out(self) -> None:
        name = self.declared.name
        uploader = Uploader(self.tab, lambda files: self.tab.change(name, files[0]), MAX_ATTACHMENT_BYTES)
        with box("drop") as zone:
            with box("pick", "button", type="button") as pick:
                ui.icon("upload_file")
                self._name = text("", "name", "span")
            self._remove = icon_button(self.say("remove"), lambda: self.changed(""), "close")
        uploader.open_on_click(pick)
        uploader.accept_drops_on(zone)

    def show(self, typed: str | None, in_effect: object) -> None:
        self._name.text = typed or self.say("choose_or_drop")
        self._remove.visible = bool(typed)
