"""The small elements that every part of the page is made of."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from nicegui import ui

from stammtisch.kit.findings import Status
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import RenderedText

_ICONS = {"pass": "check_circle", "warn": "warning", "fail": "error"}


def box(classes: str = "", tag: str = "div", **attributes: object) -> ui.element:
    """Add a plain HTML element. Underscores in attribute names become dashes, and values are never parsed."""
    element = ui.element(tag).classes(classes)
    element.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return element


def text(words: str, classes: str = "", tag: str = "div", **attributes: object) -> ui.label:
    label = ui.label(words).classes(classes)
    label.tag = tag
    label.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return label


def set_prop(element: ui.element, name: str, value: str) -> None:
    """Set a prop only if it has changed, so that a refresh after each keystroke sends little."""
    if element.props.get(name) != value:
        element.props[name] = value


def button(
    title: str, on_click: Callable[..., object] | None, icon: str | None = None, look: str = "flat"
) -> ui.button:
    """Add a button. `look` is one of Quasar's styles: flat, outline or unelevated."""
    element = ui.button(title, icon=icon, on_click=on_click).props(f"no-caps no-wrap {look} :ripple=false")
    element.props["aria-label"] = title
    return element


def icon_button(title: str, on_click: Callable[..., object], icon: str) -> ui.button:
    element = button("", on_click, icon).props("dense round size=sm")
    element.props.update({"aria-label": title, "title": title})
    return element


def segments(titles: dict[Any, str], name: str, value: object = None) -> ui.toggle:
    """Add a row of toggle buttons, of which one is pressed."""
    toggle = ui.toggle(titles, value=value).props("no-caps unelevated spread :ripple=false").classes("choice")
    toggle.props["aria-label"] = name
    return toggle


def expander(title: str) -> ui.expansion:
    fold = ui.expansion(title).props("dense :duration=0").classes("more")
    fold.props["toggle-aria-label"] = title
    return fold


def status_icon(status: Status) -> ui.icon:
    return ui.icon(_ICONS[status]).classes(f"status {status}")


def swatch(colour: str) -> ui.element:
    return box("swatch", "span").style(f"background: {colour}")


def message(rendered: RenderedText, tab: Tab, classes: str) -> None:
    """Add a message, with a button for each of its suggestions that would change the form."""
    with box(f"message {classes}"):
        text(rendered.text)
        for title, texts in dict(rendered.suggestions).items():
            if tab.would_change(texts):
                advice_button(title, partial(tab.workspace.change, texts))


def advice_button(title: str, on_click: Callable[[], None]) -> None:
    text(title, "advice", "button", type="button").on("click", on_click, [])


class ReactiveBox:
    """A box that is redrawn only when its data has changed, so that no focus or click is lost."""

    def __init__(self, classes: str, tag: str = "div", **attributes: object) -> None:
        self.box = box(classes, tag, **attributes)
        self._shown: list[object] | None = None

    def show(self, data: Iterable[object], draw: Callable[[], None]) -> None:
        """Clear the box and call `draw` in it, unless `data` is the same as last time."""
        if (now := list(data)) != self._shown:
            self._shown = now
            with self.box.clear():
                draw()
