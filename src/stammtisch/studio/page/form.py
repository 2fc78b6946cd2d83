"""The form, made from a game's declarations."""

from collections.abc import Mapping
from functools import partial
from typing import get_args

from nicegui import ui

from stammtisch.base.messages import named
from stammtisch.games import all_games
from stammtisch.settings.common import own_settings_first
from stammtisch.settings.declarations import Declaration, Kind, Topic
from stammtisch.studio.page import fields
from stammtisch.studio.page.calibration import CalibrationResult
from stammtisch.studio.page.colours import ColourField
from stammtisch.studio.page.elements import box, button, expander, segments, set_prop, text
from stammtisch.studio.page.printer import PrinterField
from stammtisch.studio.page.readings import ReadingsField
from stammtisch.studio.state.design import CALIBRATION, field_of
from stammtisch.studio.state.tab import Tab

_FIELDS: Mapping[Kind, type[fields.FormField]] = {
    "switch": fields.SwitchField,
    "count": fields.NumberField,
    "number": fields.NumberField,
    "price": fields.TextField,
    "choice": fields.ChoiceField,
    "choices": fields.TickField,
    "parts": fields.TickField,
    "texts": fields.ListField,
    "file": fields.FileField,
    "colours": ColourField,
}
_OWN_FIELDS: Mapping[str, type[fields.FormField]] = {"printer": PrinterField, "logo_ink": ReadingsField}
_PRINT_TOPICS: tuple[Topic, ...] = ("printer", "fit")


class Form:
    """The form, with a group for each topic. Primary settings come first in it, and the rest fold away."""

    def __init__(self, tab: Tab) -> None:
        self._tab, self.game = tab, tab.form.game
        self._fields: dict[str, fields.FormField] = {}
        self._folds: list[tuple[ui.expansion, list[str]]] = []
        self._is_calibration = self.game == CALIBRATION
        ordered = sorted(own_settings_first(tab.form.declarations), key=lambda each: each.name != "printer")
        for topic in get_args(Topic):
            if declared := [each for each in ordered if self._topic_of(each) == topic]:
                self._lay_out_group(topic, declared)
        self._result = CalibrationResult(tab) if self._is_calibration else None

    def refresh(self) -> None:
        tab = self._tab
        typed = {name: str(value) for name, value in tab.form.values.items()}
        given, validation = tab.form.given, tab.validation
        problems = validation.problems if validation else ()
        in_effect = self._in_effect()
        for name, field in self._fields.items():
            of_the_field = [tab.say.problem(each) for each in problems if field_of(each) == name]
            field.refresh(typed.get(name), in_effect[name], of_the_field)
        for fold, folded in self._folds:
            set_prop(fold, "caption", ", ".join(self._fields[name].title for name in folded if name in given))
            if any(field_of(each) in folded for each in problems):
                fold.open()
        if self._result:
            self._result.refresh()

    def _in_effect(self) -> Mapping[str, object]:
        """Return the values that apply. An invalid form takes its automatic values from the kit in view."""
        kit = self._tab.builder.shown_of(self.game)
        defaults = {name: field.declared.default for name, field in self._fields.items()}
        effect = self._tab.workspace.effect
        automatic = kit.request.settings.automatic_settings() if kit and not effect.settings else {}
        return {**defaults, **automatic, **effect.values}

    def _topic_of(self, declared: Declaration) -> Topic:
        """Return a setting's group. The calibration print has one for all decoration, which few will want."""
        return "game" if self._is_calibration and declared.topic not in _PRINT_TOPICS else declared.topic

    def _is_unfolded(self, declared: Declaration) -> bool:
        return declared.primary and (declared.topic in _PRINT_TOPICS or not self._is_calibration)

    def _lay_out_group(self, topic: Topic, declared: list[Declaration]) -> None:
        say, is_of_samples = self._tab.say, self._is_calibration and topic == "fit"
        with box("panel group", "section", data_topic=topic):
            text(say("topics.samples" if is_of_samples else f"topics.{topic}"), tag="h2")
            if topic == "game":
                self._lay_out_games()
            for each in filter(self._is_unfolded, declared):
                self._add_field(each)
            if topic == "fit" and not self._is_calibration:
                calibrate = partial(self._tab.workspace.switch_game, CALIBRATION)
                button(say("calibration.start"), calibrate, "tune", "outline")
            if folded := [each for each in declared if not self._is_unfolded(each)]:
                with expander(say("more.samples" if is_of_samples else f"more.{topic}")) as fold:
                    for each in folded:
                        self._add_field(each)
                self._folds.append((fold, [each.name for each in folded]))

    def _lay_out_games(self) -> None:
        say, games = self._tab.say, all_games()
        # The standard set comes first, and the calibration last.
        order = sorted(games, key=lambda name: (name == CALIBRATION, not games[name].settings.standard_kits))
        titles = {name: say.of(named("studio.games", name)) for name in order}
        with box("field", data_setting="game"):
            toggle = segments(titles, say("topics.game"), self.game).props(remove="spread").classes("games")
            toggle.on_value_change(lambda event: self._tab.workspace.switch_game(event.value))
            about = named("studio.about", self.game)
            text(games[self.game].summary if about == self.game else say.of(about), "quiet")

    def _add_field(self, declared: Declaration) -> None:
        kind = _OWN_FIELDS.get(declared.name) or _FIELDS.get(declared.kind, fields.TextField)
        self._fields[declared.name] = kind(declared, self._tab)
