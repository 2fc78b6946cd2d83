"""Small things that every part of the page is made of."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from nicegui import ui

from stammtisch.kit.findings import Status
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import RenderedText

_ICONS = {"pass": "check_circle", "warn": "warning", "fail": "error"}


def box(classes: str = "", tag: str = "div", **attributes: object) -> ui.element:
    """An attribute's underscores stand for dashes. Its value is never parsed."""
    element = ui.element(tag).classes(classes)
    element.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return element


def text(words: str, classes: str = "", tag: str = "div", **attributes: object) -> ui.label:
    label = ui.label(words).classes(classes)
    label.tag = tag
    label.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return label


def set_prop(element: ui.element, name: str, value: str) -> None:
    """The page is filled after every key, and only what has changed is to travel."""
    if element.props.get(name) != value:
        element.props[name] = value


def button(
    title: str, on_click: Callable[..., object] | None, icon: str | None = None, look: str = "flat"
) -> ui.button:
    """`look` is one of Quasar's: flat, outline or unelevated."""
    made = ui.button(title, icon=icon, on_click=on_click).props(f"no-caps no-wrap {look} :ripple=false")
    made.props["aria-label"] = title
    return made


def icon_button(title: str, on_click: Callable[..., object], icon: str) -> ui.button:
    made = button("", on_click, icon).props("dense round size=sm")
    made.props.update({"aria-label": title, "title": title})
    return made


def segments(titles: dict[Any, str], name: str, value: object = None) -> ui.toggle:
    """A row of buttons, one of which is pressed."""
    toggle = ui.toggle(titles, value=value).props("no-caps unelevated spread :ripple=false").classes("choice")
    toggle.props["aria-label"] = name
    return toggle


def folded_away(title: str) -> ui.expansion:
    fold = ui.expansion(title).props("dense :duration=0").classes("more")
    fold.props["toggle-aria-label"] = title
    return fold


def status_icon(status: Status) -> ui.icon:
    return ui.icon(_ICONS[status]).classes(f"status {status}")


def swatch(colour: str) -> ui.element:
    return box("swatch", "span").style(f"background: {colour}")


def message(said: RenderedText, tab: Tab, classes: str) -> None:
    """With a button for each value that it advises."""
    with box(f"message {classes}"):
        text(said.text)
        for title, texts in dict(said.suggestions).items():
            if tab.would_change(texts):
                text(title, "advice", "button", type="button").on(
                    "click", partial(tab.take_advice, texts), []
                )


class Redrawn:
    """A box that is filled anew only when what it shows has changed, so that no focus or click is lost."""

    def __init__(self, classes: str, tag: str = "div", **attributes: object) -> None:
        self.box = box(classes, tag, **attributes)
        self._shown: list[object] | None = None

    def show(self, facts: Iterable[object], draw: Callable[[], None]) -> None:
        if (now := list(facts)) != self._shown:
            self._shown = now
            self.box.clear()
            with self.box:
                draw()
