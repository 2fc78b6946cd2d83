"""Advice on which of a kit's lids suits which printer, for both the guide and the listing."""

from collections.abc import Iterator
from typing import NamedTuple

from stammtisch.base.messages import Phrasebook
from stammtisch.base.names import format_clearance
from stammtisch.base.sizes import rounded_down
from stammtisch.joints.fit_window import measured_fit
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.sizes import thickest_layer_for
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.printing.fit_window import FitWindow, describe_range

_LAYER_STEP = 0.01


class LidChoice(NamedTuple):
    """One of a kit's lids, with the printers that it suits.

    `thickest_layer` is the thickest that leaves it good play. It `may_skip` if it holds on one side only, or
    by few turns.
    """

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
        return format_clearance(self.clearance)


def lid_choices(manifest: Manifest) -> list[LidChoice]:
    """Return the kit's own lid and its spares, the tightest first, or nothing if it has no spares."""
    if not manifest.spares:
        return []
    kits = (manifest, *manifest.variants().values())
    lids = {manifest.spares[0].replaces, *(spare.part for spare in manifest.spares)}
    screws = ((kit, joint) for kit in kits for joint in kit.joints if isinstance(joint, ScrewJoint))
    choices = [_lid_choice(kit, screw) for kit, screw in screws if screw.moving in lids]
    return sorted(choices, key=lambda each: each.clearance)


def _lid_choice(kit: Manifest, screw: ScrewJoint) -> LidChoice:
    (part,) = kit.parts_of([screw.moving])
    fit, layer = measured_fit(kit, screw), thickest_layer_for(screw.clearance, kit.process)
    return LidChoice(kit.part(part), screw.clearance, layer, fit.window, fit.may_skip)


def own_lid(manifest: Manifest) -> LidChoice:
    return next(each for each in lid_choices(manifest) if not each.is_spare)


def first_to_try(manifest: Manifest) -> LidChoice:
    """Return the kit's own lid, unless it is too tight for the kit's layers and a spare is not."""
    own, layer_height = own_lid(manifest), manifest.process.layer_height
    suited = [each for each in lid_choices(manifest) if (each.thickest_layer or 0) >= layer_height]
    return own if own in suited else next((each for each in suited if not each.may_skip), own)


def next_to_try(manifest: Manifest, after: LidChoice) -> dict[str, LidChoice]:
    """Return the lid to try next if `after` is "tight" and if it is "loose", where there is one."""
    choices = lid_choices(manifest)
    looser = [each for each in choices if each.clearance > after.clearance]
    tighter = [each for each in reversed(choices) if each.clearance < after.clearance]
    return {trouble: lids[0] for trouble, lids in (("tight", looser), ("loose", tighter)) if lids}


def lid_name(lid: LidChoice, phrases: Phrasebook) -> str:
    """Return the phrase that names a lid for the reader."""
    return phrases("lids.marked" if lid.is_spare else "lids.unmarked", number=lid.number)


def lid_advice(manifest: Manifest, phrases: Phrasebook) -> Iterator[str]:
    """Yield the paragraphs that say which lid to print first, and which to try next."""
    first = first_to_try(manifest)
    start = "lids.start_with_spare" if first.is_spare else "lids.start"
    sentences = [phrases(start, lid=lid_name(first, phrases), layer=manifest.process.layer_height)]
    for trouble, lid in next_to_try(manifest, first).items():
        sentences.append(phrases(f"lids.if_{trouble}", lid=lid_name(lid, phrases)))
    yield " ".join(sentences)
    yield phrases("lids.instead")


def lid_table(manifest: Manifest, phrases: Phrasebook) -> list[tuple[str, ...]]:
    """Return the rows of the table of lids, headings first. The second column has the file names."""
    rows = [phrases.each("lids.columns")]
    for lid in lid_choices(manifest):
        number = lid.number if lid.is_spare else phrases("lids.no_number", number=lid.number)
        layer = lid.thickest_layer
        suits = phrases("lids.up_to", layer=layer) if layer else phrases("lids.no_layer")
        if lid.may_skip:
            suits = phrases("lids.may_skip", suits=suits)
        holes = describe_range(lid.window, "holes").translate(phrases.language) if lid.window else ""
        rows.append((number, lid.part.stl, suits, holes))
    return rows


def table_notes(manifest: Manifest, phrases: Phrasebook) -> str:
    process = manifest.process
    notes = [phrases("lids.notes", layer=process.layer_height)]
    step = manifest.finding(own_lid(manifest).part.name, "printability", "thread step")
    if step and step.measured:
        sags_above = rounded_down(process.layer_height * step.limit / step.measured, _LAYER_STEP)
        if any((lid.thickest_layer or 0) > sags_above for lid in lid_choices(manifest)):
            notes.append(phrases("lids.sagging", nozzle=process.nozzle, layer=sags_above))
    return " ".join(notes)
