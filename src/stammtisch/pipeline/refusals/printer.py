"""Refuse a part that is too large for the bed, or a mark that is too fine for the nozzle."""

import math
from collections.abc import Iterator

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, CombinedChanges, Miss, PartName, SettingName
from stammtisch.base.messages import Message
from stammtisch.pipeline.refusals.candidates import Candidate, Goal, Way, other_designs, single_changes, works
from stammtisch.printing.beds import Area
from stammtisch.printing.printers import Printer
from stammtisch.printing.rules import BED_MARGIN
from stammtisch.settings.values import AUTO


def bed_problems(candidate: Candidate) -> Iterator[Problem]:
    if candidate.fits_the_bed():
        return
    machine = candidate.settings.machine
    part = max(candidate.plan.parts, key=candidate.excess)
    remedies = single_changes(candidate, Candidate.fits_the_bed)
    ways: list[Way] = [Change(name, value) for name, value in remedies.items()]
    left_open = [] if remedies else _sizes_to_unset(candidate)
    if left_open:
        unset = CombinedChanges(Change(name, AUTO) for name in left_open)
        ways.append(Message("bed.left_out", settings=list(map(SettingName, left_open)), way=unset))
    designs = other_designs(candidate, Candidate.fits_the_bed)
    ways += designs
    why_whole, to_split = _splitting_advice(candidate)
    if to_split and to_split != designs:
        ways.append(Message("bed.all_of", changes=CombinedChanges(to_split)))
    ways.append(Message("bed.larger", bed=_smallest_printer(candidate).bed_description))
    message = Message(
        "bed.too_small",
        part=PartName(part.name),
        size=part.bounds.size,
        excess=Miss.of(candidate.excess(part), 0),
        bed=machine.bed_description,
        margin=BED_MARGIN,
        ways=ways,
    )
    if why_whole:
        message = Message("bed.explained", refusal=message, cause=why_whole)
    automatic = [name for name in remedies if name in candidate.settings.automatic_values()]
    blamed, *_ = [*automatic, *remedies, "bed"]
    yield Problem(message, blamed, depends_on=("printer", "bed", *remedies, *left_open))


def _splitting_advice(candidate: Candidate) -> tuple[Message | None, list[Change]]:
    """Return why the part is not made in pieces, and the changes that split it, if they help."""
    if found := candidate.settings.in_pieces():
        cause, changes = found
        if not changes or works(candidate.changed(**changes), candidate, Candidate.fits_the_bed):
            return cause, [Change(*change) for change in changes.items()]
    return None, []


def _sizes_to_unset(candidate: Candidate) -> list[str]:
    """Return the sizes that the user set, if the kit fits once they are all chosen automatically."""
    settings = candidate.settings
    given = [name for name in settings.automatic_values() if getattr(settings, name) is not None]
    return given if given and candidate.changed(**dict.fromkeys(given)).fits_the_bed() else []


def _smallest_printer(candidate: Candidate) -> Printer:
    """Return the printer with its bed enlarged to hold every part right of all excluded areas."""
    machine = candidate.settings.machine
    excluded_width = max((Area.between(corners).right for corners in machine.excluded), default=0)
    widths, depths, heights = zip(*(part.bounds.size for part in candidate.plan.parts), strict=True)
    needed = (max(widths) + 2 * BED_MARGIN + excluded_width, max(depths) + 2 * BED_MARGIN, max(heights))
    if machine.is_round:
        radius = max(part.bounds.radius for part in candidate.plan.parts)
        diameter = 2 * (radius + BED_MARGIN + excluded_width)
        needed = (diameter, diameter, max(heights))
    bed = (max(side, math.ceil(least)) for side, least in zip(machine.bed, needed, strict=True))
    return machine.model_copy(update={"bed": tuple(bed)})


def mark_problems(candidate: Candidate) -> Iterator[Problem]:
    nozzle = candidate.settings.nozzle
    if marks := {part.name: part.mark for part in candidate.illegible_parts() if part.mark}:
        part = min(marks, key=lambda name: marks[name].finest_stroke)
        text, stroke = marks[part].text, marks[part].finest_stroke
        ways, causes = _ways_out(candidate, lambda trial: not trial.illegible_parts())
        message = Message(
            "process.mark_too_fine", text=text, part=PartName(part), stroke=stroke, nozzle=nozzle, ways=ways
        )
        yield Problem(message, "nozzle", depends_on=causes)
    if candidate.plan.dice and not candidate.pips_fit():
        ways, causes = _ways_out(candidate, Candidate.pips_fit)
        message = Message("process.dice_too_small", edge=candidate.plan.dice.edge, nozzle=nozzle, ways=ways)
        yield Problem(message, "nozzle", depends_on=causes)


def _ways_out(candidate: Candidate, goal: Goal) -> tuple[list[Way], tuple[str, ...]]:
    """Return the suggestions that reach the goal, and the settings that can reach it on their own."""
    remedies = single_changes(candidate, goal)
    ways: list[Way] = [Change(name, value) for name, value in remedies.items()]
    # A finer nozzle alone may not suit the layer height. The default process prints every mark.
    usual = {name: candidate.settings.declarations()[name].default for name in ("nozzle", "layer_height")}
    if "nozzle" not in remedies and (not ways or works(candidate.changed(**usual), candidate, goal)):
        ways.append(Message("process.both", changes=CombinedChanges(Change(*each) for each in usual.items())))
    return ways, tuple(remedies)
