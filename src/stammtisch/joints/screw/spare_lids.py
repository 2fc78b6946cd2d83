"""Spare lids with other clearances: how they are added to a plan, and which one to advise."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.lettering import Mark
from stammtisch.base.messages import Phrases
from stammtisch.base.numerals import as_marked
from stammtisch.base.sizes import rounded_down
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.fit_window import as_a_range, measured_fit
from stammtisch.joints.screw.sizes import thickest_layer_for
from stammtisch.kit.assembly import Spare
from stammtisch.kit.joints import ScrewJoint
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Part, Plan, Spec
from stammtisch.printing.process import Process
from stammtisch.printing.rules import FitWindow
from stammtisch.settings.common import ScrewLidSettings

_LID = "lid"
_LEAST_NUMBER_HEIGHT = 6.0
_NUMBER_HEIGHT_PER_STROKE = 7


_LAYER_STEP = 0.01


def number_height(process: Process) -> float:
    return max(_LEAST_NUMBER_HEIGHT, _NUMBER_HEIGHT_PER_STROKE * process.min_stroke)


def with_spare_lids(
    plan: Plan, settings: ScrewLidSettings, lid_with: Callable[[float], Spec], hidden_face: FlatFace
) -> Plan:
    """`lid_with` gives the plan's lid for any clearance."""
    if not settings.spare_lids:
        return plan
    lid = next(part for part in plan.parts if part.name == _LID)
    parts, spares = [], []
    for clearance in settings.spare_lids:
        number = as_marked(clearance)
        spec = Spec(numbered, lid_with(clearance), Inscription(hidden_face, settings.process, number))
        # It declares no inscription: what is said of the user's words on the lid holds for it too.
        parts.append(Part(f"{_LID}-{number}", lid.role, spec, lid.bounds, mark=Mark(number, hidden_face)))
        spares.append(Spare(part=parts[-1].name, replaces=_LID, clearance=clearance, setting="spare_lids"))
    return replace(plan, parts=(*plan.parts, *parts), layout=plan.layout.changed(spares=spares))


def numbered(lid: Workpiece, number: Inscription) -> Workpiece:
    """The number stays out of the relief, or it would be inlaid and cost a second filament."""
    marked = inscribed(lid.solid, number)
    return replace(lid, solid=marked.solid, zones=(*lid.zones, *marked.relief.zones))


class LidChoice(NamedTuple):
    """`thickest_layer` leaves it good play. It `may_skip` if it holds on one side only, or by few turns."""

    part: PartEntry
    clearance: float
    thickest_layer: float | None
    window: FitWindow | None
    may_skip: bool

    @property
    def is_spare(self) -> bool:
        return not self.part.quantity

    @property
    def number(self) -> str:
        return as_marked(self.clearance)


def lid_choices(manifest: Manifest) -> list[LidChoice]:
    """The tightest first, with the kit's own among them. A kit without spares offers no choice."""
    if not manifest.spares:
        return []
    kits = (manifest, *manifest.variants().values())
    lids = {manifest.spares[0].replaces, *(spare.part for spare in manifest.spares)}
    choices = [
        _choice(kit, joint)
        for kit in kits
        for joint in kit.joints
        if isinstance(joint, ScrewJoint) and joint.moving in lids
    ]
    return sorted(choices, key=lambda each: each.clearance)


def _choice(kit: Manifest, screw: ScrewJoint) -> LidChoice:
    (part,) = kit.parts_of([screw.moving])
    fit = measured_fit(kit, screw)
    return LidChoice(
        kit.part(part),
        screw.clearance,
        thickest_layer_for(screw.clearance, kit.process),
        fit.window,
        fit.may_skip,
    )


def own_lid(manifest: Manifest) -> LidChoice:
    return next(each for each in lid_choices(manifest) if not each.is_spare)


def first_to_try(manifest: Manifest) -> LidChoice:
    """The kit's own, unless it is too tight for the kit's layers and a spare is not."""
    own = own_lid(manifest)
    suited = [
        each for each in lid_choices(manifest) if (each.thickest_layer or 0) >= manifest.process.layer_height
    ]
    return own if own in suited else next((each for each in suited if not each.may_skip), own)


def next_to_try(manifest: Manifest, after: LidChoice) -> dict[str, LidChoice]:
    """By trouble, "tight" or "loose": the nearest lid that mends it, if there is one."""
    choices = lid_choices(manifest)
    looser = [each for each in choices if each.clearance > after.clearance]
    tighter = [each for each in reversed(choices) if each.clearance < after.clearance]
    return {trouble: lids[0] for trouble, lids in (("tight", looser), ("loose", tighter)) if lids}


def called(lid: LidChoice, phrases: Phrases) -> str:
    return phrases("lids.marked" if lid.is_spare else "lids.unmarked", number=lid.number)


def lid_advice(manifest: Manifest, phrases: Phrases) -> Iterator[str]:
    first = first_to_try(manifest)
    start = "lids.start_with_spare" if first.is_spare else "lids.start"
    sentences = [phrases(start, lid=called(first, phrases), layer=manifest.process.layer_height)]
    for trouble, lid in next_to_try(manifest, first).items():
        sentences.append(phrases(f"lids.if_{trouble}", lid=called(lid, phrases)))
    yield " ".join(sentences)
    yield phrases("lids.instead")


def lid_table(manifest: Manifest, phrases: Phrases) -> list[tuple[str, ...]]:
    """With its headings. The second column has the files."""
    rows = [phrases.each("lids.columns")]
    for lid in lid_choices(manifest):
        number = lid.number if lid.is_spare else phrases("lids.no_number", number=lid.number)
        suits = (
            phrases("lids.up_to", layer=lid.thickest_layer)
            if lid.thickest_layer
            else phrases("lids.no_layer")
        )
        if lid.may_skip:
            suits = phrases("lids.may_skip", suits=suits)
        holes = as_a_range(lid.window, "holes").words(phrases.language) if lid.window else ""
        rows.append((number, lid.part.stl, suits, holes))
    return rows


def table_notes(manifest: Manifest, phrases: Phrases) -> str:
    process = manifest.process
    notes = [phrases("lids.notes", layer=process.layer_height)]
    step = manifest.finding(own_lid(manifest).part.name, "printability", "thread step")
    if step and step.measured:
        sags_above = rounded_down(process.layer_height * step.limit / step.measured, _LAYER_STEP)
        if any((lid.thickest_layer or 0) > sags_above for lid in lid_choices(manifest)):
            notes.append(phrases("lids.sagging", nozzle=process.nozzle, layer=sags_above))
    return " ".join(notes)
