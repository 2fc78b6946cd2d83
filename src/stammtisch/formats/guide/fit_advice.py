"""What to do when a joint is tight or loose."""

from collections.abc import Callable, Iterator

from reportlab.lib.colors import HexColor, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from stammtisch.base.messages import Message, Phrases
from stammtisch.base.sizes import exact, rounded_down
from stammtisch.drawing.stage import Stage
from stammtisch.formats.guide import style
from stammtisch.formats.guide.edition import Edition
from stammtisch.formats.guide.style import CELL, HEADING, SMALL, STRONG, grid, text
from stammtisch.joints.fit_window import joint_windows, measured_fit
from stammtisch.joints.hinge.sizes import MIN_HINGE_CLEARANCE
from stammtisch.joints.screw.sizes import holding_clearance
from stammtisch.joints.screw.spare_lids import LidChoice, called, first_to_try, next_to_try, own_lid
from stammtisch.joints.section import BeadSection, bead_section, shown_screw
from stammtisch.joints.slide.sizes import MIN_SLIDE_CLEARANCE
from stammtisch.kit.colours import Role
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import Fit, HingeJoint, ScrewJoint, SeamJoint, SlideJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import without_inlays
from stammtisch.printing.process import Process
from stammtisch.printing.rules import CLEARANCE_STEP, MAX_CLEARANCE
from stammtisch.settings.declarations import as_flag

_TUNING_STEP = 0.1
_LEAST_CLEARANCES = {"screw": 0, "hinge": MIN_HINGE_CLEARANCE, "slide": MIN_SLIDE_CLEARANCE}


_WIDTH = 54 * mm
_GUTTER = 6 * mm
_BEAD_LINE, _IDEAL_LINE = 0.25, 0.5


def tight_or_loose(manifest: Manifest, edition: Edition, phrases: Phrases, width: float) -> list[Flowable]:
    remedies_for = _with_the_files_alone if edition.is_shared else _by_building_again
    rows = [
        [text(symptom, STRONG), text(remedy, CELL)]
        for joint in _one_of_each_kind(manifest)
        for symptom, remedy in remedies_for(joint, manifest, phrases)
    ]
    if not rows:
        return []
    return [
        text(phrases("fit.heading"), HEADING),
        text(" ".join(window.said.words(phrases.language) for window in joint_windows(manifest)), CELL),
        Spacer(0, CELL.leading / 2),
        grid(rows, [width * 0.25, width * 0.75]),
        text(phrases("shared.caveat") if edition.is_shared else _caveat(manifest, phrases), SMALL),
        Spacer(0, SMALL.leading),
    ]


def _one_of_each_kind(manifest: Manifest) -> list[Fit]:
    """Samples are meant to be tight or loose."""
    fits = {_kind(joint): joint for joint in manifest.joints if isinstance(joint, Fit) and not joint.sample}
    return [joint for joint in fits.values() if not isinstance(joint, ScrewJoint) or joint.retains]


def _kind(joint: Fit) -> str:
    return "seam" if isinstance(joint, SeamJoint) else joint.kind


def _figures(joint: Fit, manifest: Manifest) -> dict[str, object]:
    figures: dict[str, object] = {"setting": joint.clearance_setting, "clearance": joint.clearance}
    if isinstance(joint, ScrewJoint):
        gap = measured_fit(manifest, joint).gap
        figures["gap"] = round(gap.measured, 2) if gap else 0
    if isinstance(joint, HingeJoint):
        figures["hole"] = joint.axle + 2 * joint.clearance
    if isinstance(joint, SlideJoint):
        has_a_cover = any(part.role == Role.LID for part in manifest.parts)
        figures["part"] = Message(f"guide.fit.slide.{'keeper_or_cover' if has_a_cover else 'keeper'}")
    return figures


def _other_lids(
    manifest: Manifest, in_hand: Callable[[Manifest], LidChoice], phrases: Phrases
) -> dict[str, str]:
    """By trouble with the lid in hand: what the one is called that mends it."""
    others = next_to_try(manifest, in_hand(manifest)) if manifest.spares else {}
    return {trouble: called(lid, phrases) for trouble, lid in others.items()}


def _with_the_files_alone(joint: Fit, manifest: Manifest, phrases: Phrases) -> Iterator[tuple[str, str]]:
    lids = _other_lids(manifest, first_to_try, phrases) if isinstance(joint, ScrewJoint) else {}
    figures = _figures(joint, manifest)
    for trouble in ("tight", "loose"):
        symptom, _ = phrases.each(f"fit.{_kind(joint)}.{trouble}", **figures)
        key = f"shared.{'spare' if trouble in lids else _kind(joint)}.{trouble}"
        yield symptom, phrases(key, lid=lids.get(trouble), **figures)


def _by_building_again(joint: Fit, manifest: Manifest, phrases: Phrases) -> Iterator[tuple[str, str]]:
    """Each remedy has the command for the next clearance to try, where there is one."""
    lids = _other_lids(manifest, own_lid, phrases) if isinstance(joint, ScrewJoint) else {}
    play = measured_fit(manifest, joint).play
    for trouble, value in next_clearances(joint, play, manifest.process).items():
        symptom, *remedy = phrases.each(f"fit.{_kind(joint)}.{trouble}", **_figures(joint, manifest))
        if value is None:
            remedy.append(phrases("fit.at_the_limit"))
        else:
            flag = f"{as_flag(joint.clearance_setting)} {round(value, 3):g}"
            remedy.append(phrases(f"fit.{_kind(joint)}.rebuild", flag=flag))
        if trouble in lids:
            remedy.append(phrases("fit.or_a_spare", lid=lids[trouble]))
        yield symptom, " ".join(remedy)


def next_clearances(joint: Fit, printed_play: Finding | None, process: Process) -> dict[str, float | None]:
    """By trouble: the one to try next, unless the joint would then bind or no longer hold."""
    present = exact(joint.clearance)
    more = exact(min(present + _TUNING_STEP, _most_clearance(joint, process)))
    less = exact(max(present - _TUNING_STEP, _least_clearance(joint, printed_play)))
    return {"tight": more if more > present else None, "loose": less if less < present else None}


def _most_clearance(joint: Fit, process: Process) -> float:
    if isinstance(joint, ScrewJoint):
        return holding_clearance(joint.pitch, process.layer_height)
    return MAX_CLEARANCE


def _least_clearance(joint: Fit, printed_play: Finding | None) -> float:
    least = _LEAST_CLEARANCES[joint.kind]
    # Whoever has asked for a joint that binds means to re-cut it.
    if printed_play is None or printed_play.measured < printed_play.limit:
        return least
    to_spare = rounded_down(printed_play.measured - printed_play.limit, CLEARANCE_STEP)
    return max(joint.clearance - to_spare, least)


def _caveat(manifest: Manifest, phrases: Phrases) -> str:
    """It names the calibration print that is made as this kit is. A kit without hinges has only a thread."""
    axles = {joint.axle for joint in manifest.joints if isinstance(joint, HingeJoint)}
    flags = [f" --axle {axle:g}" for axle in axles] or [" --joints thread"]
    flags += [
        f" {as_flag(name)} {value}" for name, value in manifest.process if (name, value) not in Process()
    ]
    return phrases("fit.caveat", flags="".join(flags))


def why_layers_matter(stage: Stage, edition: Edition, phrases: Phrases, width: float) -> list[Flowable]:
    manifest = stage.manifest
    screw = shown_screw(manifest)
    play = screw and measured_fit(manifest, screw).play
    if not (screw and play):
        return []
    caption = phrases(
        "beads.caption", layer=manifest.process.layer_height, clearance=screw.clearance, play=play.measured
    )
    if not edition.is_shared:
        caption += " " + phrases("beads.rebuild")
    drawing = _DrawnBeads(bead_section(manifest, without_inlays(stage.meshes), screw))
    words = [text(phrases("beads.heading"), STRONG), text(caption, CELL)]
    return [grid([[drawing, words]], [_WIDTH + _GUTTER, width - _WIDTH - _GUTTER])]


class _DrawnBeads(Flowable):  # type: ignore[misc]
    def __init__(self, section: BeadSection) -> None:
        super().__init__()
        self._section, self._scale = section, _WIDTH / section.width
        self.width, self.height = _WIDTH, section.height * self._scale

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
