"""The form, made from a game's declarations."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from stammtisch.base import names
from stammtisch.base.attachments import MAX_ATTACHMENT_BYTES
from stammtisch.base.errors import Problem
from stammtisch.base.sizes import show_size
from stammtisch.settings.colours import show_colours
from stammtisch.settings.common import own_first
from stammtisch.settings.declarations import Declaration, Kind
from stammtisch.settings.profiles import printer_names
from stammtisch.settings.values import LONGEST_TEXT
from stammtisch.studio.uploads import file_picker
from stammtisch.studio.words import SAY

OnChange = Callable[[str, object], None]
_TYPING_PAUSE_MS = 200


def as_text(value: object, kind: Kind | None = None) -> str:
    """A value as a field or a URL holds it."""
    if kind == "numbers" and isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        if kind == "texts":
            return "\n".join(each.replace("\n", "\\n") for each in value)
        return ",".join(value)
    if isinstance(value, dict):
        return show_colours(value)
    if isinstance(value, tuple):
        return show_size(value, "x")
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


class _Field:
    def __init__(self, declared: Declaration, on_change: OnChange) -> None:
        self._declared, self._on_change = declared, on_change
        self._is_filling = False
        self._slider: ui.slider | None = None
        with ui.column().classes("w-full gap-0").props(f"data-setting={declared.name}"):
            self._control = self._make_control(declared.name.replace("_", " ").capitalize())
            self._control.on_value_change(lambda event: self._changed(event.value))
            self._error = ui.label().classes("problem").props("role=alert")
            limits = f"{declared.allowed}.".replace(" ", "\u00a0") if declared.is_numeric else ""
            ui.label(f"{declared.help} {limits}").classes("quiet")

    def _make_control(self, title: str) -> ValueElement[Any]:
        declared = self._declared
        if declared.kind == "switch":
            return ui.switch(title).props("dense").classes("pb-1")
        if choices := printer_names() if declared.name == "printer" else list(declared.choices):
            select = ui.select(choices, label=title, multiple=declared.kind == "choices")
            return select.props("outlined dense options-dense").classes("w-full")
        if declared.kind == "file":
            return self._file_field(title)
        if declared.kind in ("lines", "texts"):
            lines = ui.textarea(title).props(f"outlined dense autogrow debounce={_TYPING_PAUSE_MS}")
            return lines.classes("w-full")
        with ui.row().classes("w-full items-center no-wrap"):
            field = ui.input(title).props(
                f"outlined dense debounce={_TYPING_PAUSE_MS} maxlength={LONGEST_TEXT + 1}"
            )
            field.classes("w-36 shrink-0" if declared.is_numeric else "w-full")
            field.props["suffix"] = declared.unit
            if declared.default is None:
                field.props("stack-label")
            if declared.is_numeric:
                self._slider = ui.slider(min=declared.low, max=declared.high, step=declared.step).classes(
                    "pr-2"
                )
                self._slider.on_value_change(lambda event: self._slid(event.value))
        return field

    def _file_field(self, title: str) -> ui.input:
        def refuse() -> None:
            self._error.text = SAY("upload_too_large", mib=MAX_ATTACHMENT_BYTES >> 20)
            self._error.visible = True

        with ui.row().classes("w-full items-center no-wrap gap-1"):
            field = ui.input(title).props("outlined dense readonly").classes("grow")
            with field.add_slot("append"):
                remove = ui.button(icon="close", on_click=lambda: self._changed("")).props("flat dense round")
                remove.bind_visibility_from(field, "value", bool).props["aria-label"] = SAY("remove_file")
            file_picker(SAY("choose_file"), MAX_ATTACHMENT_BYTES, self._changed, refuse)
        return field

    def _slid(self, value: float | None) -> None:
        if not self._is_filling:
            self._control.value = as_text(value)

    def _changed(self, value: object) -> None:
        if not self._is_filling:
            self._on_change(self._declared.name, value)

    def fill(self, typed: str | None, in_effect: object, errors: Iterable[str]) -> None:
        """Show what was typed, or else the value that applies. An emptied field stays empty."""
        self._is_filling = True
        declared, control = self._declared, self._control
        if isinstance(control, ui.switch):
            control.value = bool(in_effect)
        elif declared.kind == "choices":
            control.value = [each for each in as_text(in_effect).split(",") if each]
        elif isinstance(control, ui.select):
            control.value = names.find(as_text(in_effect), control.options)
        else:
            automatic = declared.default is None
            if declared.kind == "file":
                in_effect = None
            if not typed:  # An update while the user types could swallow a key.
                shown = as_text(in_effect, declared.kind)
                control.props["placeholder"] = SAY("automatic", value=shown) if automatic and shown else shown
            control.value = (
                typed if typed is not None else "" if automatic else as_text(in_effect, declared.kind)
            )
        if self._slider and in_effect is not None:
            self._slider.value = in_effect
        self._error.text = " ".join(errors)
        self._error.visible = bool(self._error.text)
        self._is_filling = False


class Form:
    """The few settings that matter come first, and the rest fold away."""

    def __init__(self, declarations: Mapping[str, Declaration], on_change: OnChange) -> None:
        ordered = own_first(declarations)
        shown = [declarations["printer"], *(each for each in ordered if each.primary)]
        self._fields = {each.name: _Field(each, on_change) for each in shown}
        self._unfolded = set(self._fields)
        with ui.expansion(SAY("more_settings")).classes("w-full more").props("dense") as self._more:
            self._fields |= {each.name: _Field(each, on_change) for each in ordered if each not in shown}
        self._others = ui.label().classes("problem").props("role=alert")

    def fill(
        self, typed: Mapping[str, str], in_effect: Mapping[str, object], problems: Iterable[Problem] = ()
    ) -> None:
        found = list(problems)
        for name, field in self._fields.items():
            field.fill(
                typed.get(name), in_effect.get(name), (each.message for each in found if each.key == name)
            )
        if any(each.key in self._fields and each.key not in self._unfolded for each in found):
            self._more.open()
        self._others.text = " ".join(each.message for each in found if each.key not in self._fields)
