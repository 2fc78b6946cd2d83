"""Refuse a numeral, a sign or a die's pips that the nozzle is too wide for."""

from collections.abc import Iterator

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.base.terms import Change, PartName, Together
from stammtisch.pipeline.refusals.draft import Draft
from stammtisch.pipeline.refusals.remedies import Goal, Way, single_changes, works


def mark_problems(draft: Draft) -> Iterator[Problem]:
    nozzle = draft.settings.nozzle
    if marks := {part.name: part.mark for part in draft.illegible_parts() if part.mark}:
        part = min(marks, key=lambda name: marks[name].finest_stroke)
        text, stroke = marks[part].text, marks[part].finest_stroke
        ways, causes = _ways_out(draft, lambda trial: not trial.illegible_parts())
        message = Message(
            "process.mark_too_fine", text=text, part=PartName(part), stroke=stroke, nozzle=nozzle, ways=ways
        )
        yield Problem(message, "nozzle", depends_on=causes)
    if draft.plan.dice and not draft.pips_fit():
        ways, causes = _ways_out(draft, Draft.pips_fit)
        message = Message("process.dice_too_small", edge=draft.plan.dice.edge, nozzle=nozzle, ways=ways)
        yield Problem(message, "nozzle", depends_on=causes)


def _ways_out(draft: Draft, goal: Goal) -> tuple[list[Way], tuple[str, ...]]:
    """And the settings that they change."""
    remedies = single_changes(draft, goal)
    ways: list[Way] = [Change(name, value) for name, value in remedies.items()]
    # The usual process draws every mark, where a finer nozzle alone could not lay the layers.
    usual = {name: draft.settings.declarations()[name].default for name in ("nozzle", "layer_height")}
    if "nozzle" not in remedies and (not ways or works(draft.changed(**usual), draft, goal)):
        ways.append(Message("process.both", changes=Together(Change(*each) for each in usual.items())))
    return ways, tuple(remedies)
