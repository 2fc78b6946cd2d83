"""The guide's advice on fit: what to do if a joint is tight or loose, and why."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from reportlab.lib.colors import HexColor, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from stammtisch.base.messages import Phrasebook
from stammtisch.base.sizes import exact, rounded_down
from stammtisch.drawing.section import BeadSection, bead_section, shown_joint
from stammtisch.drawing.stage import Stage
from stammtisch.formats.export import Edition
from stammtisch.formats.guide import style
from stammtisch.formats.guide.style import CELL, HEADING, SMALL, STRONG, grid, text
from stammtisch.joints.fit_window import joint_windows, measured_fit
from stammtisch.joints.screw.lid_advice import (
    LidChoice,
    first_to_try,
    lid_name,
    next_to_try,
    own_lid,
)
from stammtisch.kit.findings import Finding
from stammtisch.kit.joint import Joint, Trouble
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import without_inlays
from stammtisch.printing.process import Process
from stammtisch.printing.rules import CLEARANCE_STEP
from stammtisch.settings.declarations import as_flag

_TUNING_STEP = 0.1

_SECTION_WIDTH = 54 * mm
_GUTTER = 6 * mm
_BEAD_LINE, _IDEAL_LINE = 0.25, 0.5


def fit_remedies(manifest: Manifest, edition: Edition, phrases: Phrasebook, width: float) -> list[Flowable]:
    """Lay out the table of what to do if a joint is too tight or too loose."""
    remedies_for = (
        _remedies_without_rebuild if edition.is_shared else partial(_remedies_with_rebuild, edition)
    )
    # Samples are meant to be tight or loose.
    one_of_each_kind = {joint.name: joint for joint in manifest.joints if not joint.sample}.values()
    rows = [
        [text(symptom, STRONG), text(remedy, CELL)]
        for joint in one_of_each_kind
        for symptom, remedy in remedies_for(joint, manifest, phrases)
    ]
    if not rows:
        return []
    windows = [window.description.translate(phrases.language) for window in joint_windows(manifest)]
    return [
        text(phrases("fit.heading"), HEADING),
        text(" ".join(windows), CELL),
        Spacer(0, CELL.leading / 2),
        grid(rows, [width * 0.25, width * 0.75]),
        text(_caveat(manifest, edition, phrases), SMALL),
        Spacer(0, SMALL.leading),
    ]


def _remedies_without_rebuild(
    joint: Joint, manifest: Manifest, phrases: Phrasebook
) -> Iterator[tuple[str, str]]:
    """Yield each symptom with a remedy that needs no new build: a spare, or else work by hand."""
    lids = _spares_by_trouble(joint, manifest, first_to_try, phrases)
    for trouble in get_args(Trouble):
        remedy = joint.remedy(trouble, manifest, phrases, setting="", change="")
        cure = phrases(f"shared.spare.{trouble}", lid=lids[trouble]) if trouble in lids else remedy.by_hand
        yield remedy.symptom, cure


def _remedies_with_rebuild(
    edition: Edition, joint: Joint, manifest: Manifest, phrases: Phrasebook
) -> Iterator[tuple[str, str]]:
    """Yield each symptom with a remedy that says how to set the next clearance to try, if there is one."""
    lids = _spares_by_trouble(joint, manifest, own_lid, phrases)
    play = measured_fit(manifest, joint).play
    for trouble, value in next_clearances(joint, play, manifest.process).items():
        setting, clearance = joint.clearance_setting, round(value or 0.0, 3)
        if edition.fields:
            setting = phrases("studio.field", title=edition.fields[setting])
            change = phrases("studio.change", setting=setting, clearance=clearance)
        else:
            change = phrases("fit.change", flag=f"{as_flag(setting)} {clearance:g}")
        remedy = joint.remedy(trouble, manifest, phrases, setting, change)
        sentences = [remedy.cure, phrases("fit.at_the_limit") if value is None else remedy.rebuild]
        if trouble in lids:
            sentences.append(phrases("fit.or_a_spare", lid=lids[trouble]))
        yield remedy.symptom, " ".join(sentences)


def _spares_by_trouble(
    joint: Joint, manifest: Manifest, in_hand: Callable[[Manifest], LidChoice], phrases: Phrasebook
) -> dict[str, str]:
    """Name the lid to print next, for each trouble that the reader may have with the lid `in_hand`."""
    if not any(spare.replaces == joint.moving for spare in manifest.spares):
        return {}
    lids = next_to_try(manifest, in_hand(manifest))
    return {trouble: lid_name(lid, phrases) for trouble, lid in lids.items()}


def next_clearances(
    joint: Joint, printed_play: Finding | None, process: Process
) -> dict[Trouble, float | None]:
    """Return the clearance to try next for each trouble, or None if the joint would then bind or let go."""
    least, most = joint.clearance_range(process)
    # Do not advise less than the least play, unless the user chose a joint that binds, in order to re-cut it.
    if printed_play and printed_play.measured >= printed_play.limit:
        to_spare = rounded_down(printed_play.measured - printed_play.limit, CLEARANCE_STEP)
        least = max(joint.clearance - to_spare, least)
    present = exact(joint.clearance)
    more, less = exact(min(present + _TUNING_STEP, most)), exact(max(present - _TUNING_STEP, least))
    return {"tight": more if more > present else None, "loose": less if less < present else None}


def _caveat(manifest: Manifest, edition: Edition, phrases: Phrasebook) -> str:
    """Return the warning that the fit is only calculated, with the way to a matching calibration print."""
    if edition.is_shared or edition.in_studio:
        return phrases("shared.caveat" if edition.is_shared else "studio.caveat")
    flags = list(dict.fromkeys(filter(None, (joint.calibration_flags for joint in manifest.joints))))
    flags += [f"{as_flag(key)} {value}" for key, value in manifest.process if (key, value) not in Process()]
    return phrases("fit.caveat", flags="".join(f" {flag}" for flag in flags))


def bead_illustration(stage: Stage, edition: Edition, phrases: Phrasebook, width: float) -> list[Flowable]:
    """Lay out a section through the joint's printed beads, with a caption on its play."""
    manifest = stage.manifest
    if not (shown := shown_joint(manifest)):
        return []
    joint, view = shown
    if not (view.caption and (play := measured_fit(manifest, joint).play)):
        return []
    caption = phrases(
        view.caption, layer=manifest.process.layer_height, clearance=joint.clearance, play=play.measured
    )
    if not edition.is_shared:
        caption += " " + phrases("studio.other_layers" if edition.in_studio else "beads.rebuild")
    drawing = _DrawnBeads(bead_section(manifest, without_inlays(stage.meshes), view))
    words = [text(phrases("beads.heading"), STRONG), text(caption, CELL)]
    return [grid([[drawing, words]], [_SECTION_WIDTH + _GUTTER, width - _SECTION_WIDTH - _GUTTER])]


class _DrawnBeads(Flowable):  # type: ignore[misc]
    def __init__(self, section: BeadSection) -> None:
        super().__init__()
        self._section, self._scale = section, _SECTION_WIDTH / section.width
        self.width, self.height = _SECTION_WIDTH, section.height * self._scale

    def draw(self) -> None:
        canvas, scale = self.canv, self._scale
        window = canvas.beginPath()
        window.rect(0, 0, self.width, self.height)
        canvas.clipPath(window, stroke=0)
        canvas.translate(self.width / 2, self.height / 2)
        canvas.scale(scale, scale)
        canvas.setStrokeColor(white)
        canvas.setLineWidth(_BEAD_LINE / scale)
        for part in self._section.parts:
            canvas.setFillColor(HexColor(part.colour))
            for bead in part.beads:
                canvas.roundRect(*bead, min(bead.width, bead.height) / 2, fill=1)
        canvas.setStrokeColor(style.TEXT)
        canvas.setLineWidth(_IDEAL_LINE / scale)
        for outline in (outline.tolist() for part in self._section.parts for outline in part.ideal):
            path = canvas.beginPath()
            path.moveTo(*outline[-1])
            for point in outline:
                path.lineTo(*point)
            canvas.drawPath(path)
